"""Makes a fork cheap. Most of a short run's time goes into copying the pages that it writes to."""

import ctypes
import gc
import os
import sys
import threading

_fork = ctypes.PyDLL(None, use_errno=True).fork
_allocate = ctypes.pythonapi["PyObject_Malloc"]
_allocate.restype, _allocate.argtypes = ctypes.c_size_t, [ctypes.c_size_t]
_SMALL_SIZES = range(16, 513, 16)
_POOL_BYTES = 16_000
_settled_modules = 0


def fork() -> int:
    _settle()
    if threading.active_count() > 1:
        return os.fork()
    # The hooks that os.fork runs only mend what other threads held, and touch a few hundred pages for it.
    pid: int = _fork()
    if pid < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return pid


def _settle() -> None:
    """After imports, fills the gaps in the heap, so that a child's objects lie together on few pages."""
    global _settled_modules
    if _settled_modules != len(sys.modules):
        _settled_modules = len(sys.modules)
        gc.freeze()
        gc.collect()  # finds nothing, but gives up Python's lists of spare tuples, dicts and floats
        for size in _SMALL_SIZES:
            last = adjacent = 0
            for _ in range(20_000):
                block = _allocate(size)
                adjacent, last = (adjacent + 1 if block == last + size else 0), block
                if adjacent >= min(200, _POOL_BYTES // size - 2):  # a fresh pool: no gap is left
                    break
    gc.freeze()  # or a child's collector would write to every object
