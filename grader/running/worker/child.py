"""The student's process, from the order that it is sent to its exit."""

import gc
import os
import struct
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, NoReturn

import numpy as np

from grader.running import packing, scratch
from grader.running.events import Cell, Encore, Harness, Script
from grader.running.records import Problem, Request
from grader.running.wire import Sender

if sys.platform != "win32":
    import resource

GREETING_BYTES = 10  # fixed, since a quick run may have more to say before the judge has read it
_LENGTH = struct.Struct("<Q")


class Allowance(NamedTuple):
    """The limits that hold inside the process. The judge watches the totals from outside."""

    seconds: float
    memory_bytes: int
    file_bytes: int
    result_bytes: int


def pack_order(script: Script, request: Request, allowance: Allowance) -> bytes:
    cells = [(packing.clean(c.source), c.number, c.first_line, packing.clean(c.condition)) for c in script.cells]
    head = (script.language, packing.clean(script.file), script.notebook)
    order = packing.encode((head, cells, packing.pack_request(request), tuple(allowance)))
    return _LENGTH.pack(len(order)) + order


def read_order(descriptor: int) -> tuple[Script, Request, Allowance]:
    (length,) = _LENGTH.unpack(_read(descriptor, _LENGTH.size))
    (language, file, notebook), cells, request, allowance = packing.decode(_read(descriptor, length))
    script = Script(language, file, tuple(Cell(*cell) for cell in cells), notebook)
    return script, packing.unpack_request(request), Allowance(*allowance)


def _read(descriptor: int, length: int) -> bytes:
    parts = []
    while length:
        parts.append(os.read(descriptor, min(length, 1 << 20)))
        if not parts[-1]:
            raise EOFError
        length -= len(parts[-1])
    return b"".join(parts)


def rehearse(harness: Harness) -> None:
    """Python caches look-ups, and specialises code that has run a few times. Done in the worker, no child has to."""
    request = Request(("X", "C", "n", "answers"), {"data": b""})
    order = pack_order(Script("python", "", (Cell(""),)), request, Allowance(1, 1, 1, 1))
    (inbound, outbound), nowhere = os.pipe(), os.open(os.devnull, os.O_WRONLY)
    sender = Sender(nowhere, request, 1 << 20)
    harness.rehearse(request, sender)
    for _ in range(12):
        os.write(outbound, order)
        read_order(inbound)
        sender.at(None, 1, "")
        sender.value("X", {"y": [np.eye(2).T, ""]})
        sender.names(["X"], {})
        sender.done()
    for descriptor in (inbound, outbound, nowhere):
        os.close(descriptor)


def enter(folder: str, allowance: Allowance) -> None:
    os.chdir(folder)
    os.environ.update(scratch.variables(folder))
    tempfile.tempdir = folder
    if sys.platform == "win32":
        return
    limits = {
        resource.RLIMIT_CORE: 1,  # unlike 0, this also keeps a crash from the system's crash reporter
        resource.RLIMIT_CPU: int(allowance.seconds * 1.5) + 5,  # for when the judge is not there to end the run
        resource.RLIMIT_FSIZE: allowance.file_bytes,
    }
    if sys.platform == "linux":
        # On top of what is loaded, so that the limit does not depend on what earlier submissions imported.
        descriptor = os.open("/proc/self/statm", os.O_RDONLY)
        loaded = int(os.read(descriptor, 100).split()[0]) * resource.getpagesize()
        os.close(descriptor)
        limits[resource.RLIMIT_AS] = loaded + allowance.memory_bytes
    for kind, value in limits.items():
        with suppress(ValueError, OverflowError):  # a lower limit is in force already
            resource.setrlimit(kind, (value, value + (kind == resource.RLIMIT_CPU)))


def execute(harness: Harness, script: Script, request: Request, sender: Sender, link: int | None = None) -> NoReturn:
    """Over `link`, the judge may ask for an encore: the same script on the hidden data."""
    gc.set_threshold(20_000)  # a short script ends before a first collection would
    gc.enable()
    process = os.getpid()
    try:
        encore = _perform(partial(harness.execute, script, request, sender), script, sender)
        if encore and link is not None and os.getpid() == process:
            os.write(link, b"\0")
            _, request, allowance = read_order(link)
            sender.begin(request, allowance.result_bytes)
            _perform(partial(encore, request), script, sender)
    finally:
        os._exit(0)  # no waiting for the student's threads, and no time spent tearing modules down


def _perform(run: Callable[[], Encore | None], script: Script, sender: Sender) -> Encore | None:
    streams, encore = (sys.stdout, sys.stderr), None
    try:
        encore = run()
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
    return encore
