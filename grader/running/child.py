"""The student's process, from the order that it is sent to its exit."""

import os
import signal
import struct
import sys
import tempfile
import traceback
from contextlib import suppress
from typing import NoReturn

from grader.running import packing, scratch
from grader.running.events import Cell, Harness, Script
from grader.running.records import Problem, Request
from grader.running.wire import Sender

_LENGTH = struct.Struct("<Q")


def pack_order(script: Script, request: Request, result_bytes: int) -> bytes:
    cells = [(packing.clean(cell.source), cell.number, cell.first_line) for cell in script.cells]
    head = (script.language, packing.clean(script.file), script.notebook)
    order = packing.encode((head, cells, packing.pack_request(request), result_bytes))
    return _LENGTH.pack(len(order)) + order


def read_order(descriptor: int) -> tuple[Script, Request, int]:
    (length,) = _LENGTH.unpack(_read(descriptor, _LENGTH.size))
    (language, file, notebook), cells, request, result_bytes = packing.decode(_read(descriptor, length))
    script = Script(language, file, tuple(Cell(*cell) for cell in cells), notebook)
    return script, packing.unpack_request(request), result_bytes


def _read(descriptor: int, length: int) -> bytes:
    parts = []
    while length:
        parts.append(os.read(descriptor, min(length, 1 << 20)))
        if not parts[-1]:
            raise EOFError
        length -= len(parts[-1])
    return b"".join(parts)


def enter(folder: str) -> None:
    os.chdir(folder)
    os.environ.update(scratch.variables(folder))
    tempfile.tempdir = folder


def limit_resources(seconds: float, memory_bytes: int, file_bytes: int) -> None:
    """The limits that the kernel keeps by itself, where it can. The judge watches the totals."""
    if sys.platform == "win32":
        return
    import resource

    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: int(seconds * 1.5) + 5,  # for when the judge is not there to end the run
        resource.RLIMIT_FSIZE: file_bytes,
    }
    if sys.platform == "linux":
        # On top of what is loaded, so that the limit does not depend on what earlier submissions imported.
        descriptor = os.open("/proc/self/statm", os.O_RDONLY)
        loaded = int(os.read(descriptor, 100).split()[0]) * resource.getpagesize()
        os.close(descriptor)
        limits[resource.RLIMIT_AS] = loaded + memory_bytes
    for kind, value in limits.items():
        with suppress(ValueError):  # a lower limit is in force already
            resource.setrlimit(kind, (value, value))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)


def execute(harness: Harness, script: Script, request: Request, sender: Sender) -> NoReturn:
    streams = sys.stdout, sys.stderr
    try:
        try:
            harness.execute(script, request, sender)
        except MemoryError:
            sender.problem(Problem("memory", file=script.file))
        except (SystemExit, KeyboardInterrupt):
            sender.problem(Problem("exit", file=script.file))
        except BaseException:
            sender.fault(traceback.format_exc(limit=-3))
        for stream in streams:
            with suppress(Exception):
                stream.flush()
        sender.done()
    finally:
        os._exit(0)  # no waiting for the student's threads, and no time spent tearing modules down
