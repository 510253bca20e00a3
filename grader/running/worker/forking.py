"""Makes a fork cheap. Most of a short run's time goes into copying the pages that it writes to."""

import ctypes
import gc
import os
import threading
from typing import Any

_libc = ctypes.PyDLL(None, use_errno=True)
_malloc = _libc["malloc"]
_BLOCK_BYTES, _ROOM_BYTES = 16_376, 2 << 20
_MOST_GAPS = 5000  # of one size
_COLLAPSE = 25  # for madvise, since Linux 6.1


def fork() -> int:
    gc.freeze()  # or a child's collector would write to every object
    if threading.active_count() > 1:
        return os.fork()
    # The hooks that os.fork runs only mend what other threads held, and touch a few hundred pages for it.
    pid: int = _libc.fork()
    if pid < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return pid


def settle() -> None:
    """Fills the gaps in Python's heap and in C's, so that what a child allocates lies together on few pages."""
    gc.freeze()
    gc.collect()  # finds nothing, but gives up the spare tuples, dicts and floats
    for size in range(16, 513, 16):
        _fill_gaps(ctypes.pythonapi["PyObject_Malloc"], size, run=min(200, 16_000 // size - 2))
    for size in (_BLOCK_BYTES, 4088, 2040, *range(1032, 23, -16)):
        _fill_gaps(_malloc, size, run=8)
    _leave_room()
    _gather_heap()


def _leave_room() -> None:
    """Or each child would grow the heap, and the kernel would clear a whole huge page for it."""
    *blocks, _ = [_malloc(_BLOCK_BYTES) for _ in range(_ROOM_BYTES // _BLOCK_BYTES)]  # the last keeps the rest
    for block in blocks:
        _libc.free(ctypes.c_size_t(block))


def _gather_heap() -> None:
    """Into huge pages of this process's own, which a fork and an exit pass over quickly. The kernel may decline."""
    with open("/proc/self/maps") as maps:
        heaps = [line.split()[0].split("-") for line in maps if line.endswith(" [heap]\n")]
    for start, end in heaps:
        _libc.madvise(ctypes.c_size_t(int(start, 16)), ctypes.c_size_t(int(end, 16) - int(start, 16)), _COLLAPSE)


def _fill_gaps(allocate: Any, size: int, run: int) -> None:
    """No gap is left once so many blocks in a row lie side by side."""
    allocate.restype, allocate.argtypes = ctypes.c_size_t, [ctypes.c_size_t]
    last = adjacent = 0
    for _ in range(_MOST_GAPS):
        block = allocate(size)
        adjacent, last = (adjacent + 1 if 0 < block - last < 2 * size else 0), block
        if adjacent == run:
            break
