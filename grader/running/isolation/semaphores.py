"""Lets `multiprocessing` work in a run, which has no /dev/shm: other runs and programs share that folder."""

import ctypes
import mmap
import multiprocessing
from importlib import import_module
from typing import Any

_SEMAPHORE_BYTES = 64


def keep_private() -> None:
    """Its locks move to anonymous memory, which forks share, and its shared arrays to the run's folder."""
    native: Any = import_module("_multiprocessing")
    heap: Any = import_module("multiprocessing.heap")
    initialise = ctypes.CDLL(None).sem_init
    pages: list[mmap.mmap] = []

    class SemLock(native.SemLock):  # type: ignore[misc]
        def __new__(cls, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> Any:
            pages.append(mmap.mmap(-1, _SEMAPHORE_BYTES))
            address = ctypes.addressof(ctypes.c_char.from_buffer(pages[-1]))
            initialise(ctypes.c_void_p(address), True, value)
            return cls._rebuild(address, kind, maxvalue, None)

    native.SemLock = SemLock
    heap.Arena._dir_candidates = []
    if multiprocessing.get_all_start_methods()[0] != "fork":  # the default from 3.14 on listens on a socket
        context: Any = multiprocessing.context
        context._default_context._default_context = multiprocessing.get_context("fork")
