"""The worker process: it loads a language once, then forks a child for each run.

A child inherits the worker's memory, so nothing of a submission ever enters it. The worker only passes on
descriptors: the order goes from the judge to the child, and results and output go straight back.
"""

import gc
import io
import os
import select
import signal
import socket
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn, cast

gc.disable()  # all that loads here stays, so collecting during the imports is wasted time

from grader.running import child, packing, scratch, wire  # noqa: E402
from grader.running.events import Cell, Harness, Script  # noqa: E402
from grader.running.records import Language, LanguageMissing  # noqa: E402

MESSAGE_BYTES = 1 << 17


def main() -> NoReturn:
    language, fork = cast(Language, sys.argv[1]), sys.argv[2] == "1"
    del sys.argv[1:]
    root = Path.cwd()
    # The judge's ends move away from the standard descriptors, which belong to the student.
    inbound, outbound = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    cast(io.TextIOWrapper, sys.stdout).reconfigure(line_buffering=True, errors="backslashreplace")
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        if fork:
            os.close(outbound)
            _Server(socket.socket(fileno=inbound), language, root).serve()
        else:
            _serve_once(inbound, outbound, language, root)
    except (EOFError, ConnectionError, KeyboardInterrupt):
        os.chdir(root.parent)
        scratch.remove(root)  # the judge is gone and cannot do it
    os._exit(0)


def _load(language: Language) -> Harness:
    harness = cast(Harness, import_module(f"grader.running.harness.{language}"))
    harness.warm()
    return harness


def _failure(error: Exception) -> tuple[str, str]:
    if isinstance(error, LanguageMissing):
        return "missing", str(error)
    return "fault", packing.clean("".join(traceback.format_exception_only(error)).strip(), 2000)


def _serve_once(inbound: int, outbound: int, language: Language, root: Path) -> None:
    """Without fork: this process is the student's."""
    try:
        harness = _load(language)
        seconds, memory_bytes, file_bytes = map(float, os.read(inbound, 96).split())
        script, request, result_bytes = child.read_order(inbound)
        harness.preload(script)
    except ValueError:
        raise EOFError from None
    except Exception as error:
        os.write(outbound, " ".join(_failure(error)).encode())
        return
    child.enter(str(root / scratch.NAME))
    child.limit_resources(seconds, int(memory_bytes), int(file_bytes))
    gc.freeze()
    gc.enable()
    os.write(outbound, b"\0")
    child.execute(harness, script, request, wire.Sender(outbound, request, result_bytes))


class _Server:
    def __init__(self, control: socket.socket, language: Language, root: Path) -> None:
        self._control, self._language = control, language
        self._folder = str(root / scratch.NAME)
        self._sandbox: Any = None

    def serve(self) -> None:
        try:
            self._harness = _load(self._language)
            self._prepare(*self._receive()[0])
        except (EOFError, ConnectionError):
            raise
        except Exception as error:
            self._control.send(packing.encode(_failure(error)))
            return
        self._control.send(packing.encode(("ready", "")))
        while True:
            hints, descriptors = self._receive()
            with suppress(Exception):  # the child meets the same error, as its own
                self._harness.preload(Script(self._language, "", (Cell(hints),)))
            gc.freeze()  # or a child's collector would touch, and so copy, every page
            pid = os.fork()
            if not pid:
                self._become_child(*descriptors)
            for descriptor in descriptors:
                os.close(descriptor)
            self._control.send(packing.encode(("ended", self._wait(pid))))

    def _prepare(self, limits: tuple[float, int, int], isolate: bool, protected: list[bytes]) -> None:
        from grader.running.isolation import kernel

        self._limits = limits
        kernel.prctl(kernel.SET_CHILD_SUBREAPER, 1)
        if isolate:
            from grader.running.isolation.sandbox import Sandbox

            hidden = [os.fsdecode(path) for path in protected]
            self._sandbox = Sandbox(self._folder, self._harness.readable_paths(), hidden)
        self._woken, self._wake = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        signal.set_wakeup_fd(self._wake, warn_on_full_buffer=False)

    def _receive(self) -> tuple[Any, list[int]]:
        message, descriptors, _, _ = socket.recv_fds(self._control, MESSAGE_BYTES, 3)
        if not message:
            raise EOFError
        return packing.decode(message), descriptors

    def _wait(self, pid: int) -> int:
        """Until the child ends or the judge is gone. Then nothing of the run is left. Gives the exit code."""
        try:
            while not os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                if self._control in select.select([self._control, self._woken], [], [])[0]:
                    raise EOFError
                os.read(self._woken, 4096)
        finally:
            os.kill(pid, signal.SIGKILL)
            with suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)
            status = os.waitpid(pid, 0)[1]
            with suppress(ChildProcessError):
                while True:
                    os.waitpid(-pid, 0)
        return os.waitstatus_to_exitcode(status)

    def _become_child(self, link: int, results: int, output: int) -> NoReturn:
        try:
            os.setsid()
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            os.dup2(output, 1)
            os.dup2(output, 2)
            for descriptor in (self._control.detach(), self._woken, self._wake, output):
                os.close(descriptor)
            os.set_inheritable(results, False)
            script, request, result_bytes = child.read_order(link)
            child.enter(self._folder)
            child.limit_resources(*self._limits)
            greeting = b"%d" % os.getpid()
            if self._sandbox:
                self._sandbox.enter(link, greeting)
            else:
                os.write(link, greeting)
            os.close(link)
            gc.enable()
            child.execute(self._harness, script, request, wire.Sender(results, request, result_bytes))
        except BaseException as error:
            os.write(link, repr(error).encode())
        finally:
            os._exit(1)
