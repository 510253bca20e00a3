"""The judge's side of a worker that forks. It supervises each run from outside."""

import fcntl
import os
import select
import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from grader.running import packing, scratch
from grader.running.events import Script
from grader.running.hints import package_hints
from grader.running.isolation.gate import Gate
from grader.running.launch import Worker
from grader.running.meter import Meter
from grader.running.outcome import START_SECONDS, Outcome, WorkerLost, failure, order_for
from grader.running.records import Program, Request, Run
from grader.settings import Limits

_PIPE_BYTES = 1 << 20
_QUIET_MS = 25  # most runs end within this, and are read at one go instead of waking the judge per frame


class ForkedRuns:
    def __init__(self, worker: Worker, limits: Limits, isolate: bool, protected: Sequence[Path]) -> None:
        self._worker, self._limits, self._isolate = worker, limits, isolate
        self._pristine = self._folder_state()
        self.reusable = True
        with suppress(ConnectionError):  # it has said why already
            worker.control.send(packing.encode((isolate, list(map(bytes, protected)))))
        if not self._poller(worker.control.fileno()).poll(START_SECONDS * 1000):
            raise self._lost()
        kind, message = self._receive()
        if kind != "ready":
            raise failure(kind, message)

    def run(self, script: Script, program: Program, request: Request) -> Run:
        outcome = Outcome(script, request, self._limits)
        with ExitStack() as stack:
            link, results, output = self._fork(script, request.hidden, stack)
            given = scratch.fill(self._worker.folder, program.files, request.data)
            order = order_for(script, request, self._limits)
            pid, listener = self._start(link, order, stack)
            meter = Meter(pid, self._limits, self._worker.folder, given)
            gate = None if listener is None else Gate(listener, pid, self._limits.processes)
            readers: dict[int, Callable[[bytes], None]] = {results: outcome.results.feed}
            if output is not None:
                readers[output] = outcome.printed
            try:
                exit_code = self._watch(pid, readers, gate, meter, outcome, quiet=len(order) < _PIPE_BYTES / 8)
            except BaseException:
                _kill(pid)
                raise
        if gate and exit_code == -signal.SIGKILL and not (gate.signalled or outcome.ended_by_judge):
            raise WorkerLost("The system ended the run, perhaps for lack of memory. Try fewer --jobs.")
        run = outcome.finish(exit_code, meter)
        try:
            scratch.empty(self._worker.folder)
            self.reusable = self._folder_state() == self._pristine
        except OSError:
            self.reusable = False
        return run

    def _folder_state(self) -> tuple[int, ...]:
        """The folder is used again only if no trace of a run is left, not even in its size."""
        state = os.lstat(self._worker.folder)
        return state.st_ino, state.st_mode, state.st_size

    def _fork(self, script: Script, hidden: bool, stack: ExitStack) -> tuple[socket.socket, int, int | None]:
        with ExitStack() as theirs:

            def pipe() -> tuple[int, int]:
                ours, other = os.pipe()
                stack.callback(os.close, ours)
                theirs.callback(os.close, other)
                os.set_blocking(ours, False)
                with suppress(OSError):
                    fcntl.fcntl(ours, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
                return ours, other

            link, their_link = socket.socketpair()
            stack.enter_context(link)
            theirs.enter_context(their_link)
            results, their_results = pipe()
            output: int | None = None
            if hidden:
                their_output = os.open(os.devnull, os.O_WRONLY)
                theirs.callback(os.close, their_output)
            else:
                output, their_output = pipe()
            descriptors = [their_link.fileno(), their_results, their_output]
            try:
                socket.send_fds(self._worker.control, [packing.encode(package_hints(script))], descriptors)
            except ConnectionError:
                raise self._lost() from None
        return link, results, output

    def _start(self, link: socket.socket, order: bytes, stack: ExitStack) -> tuple[int, int | None]:
        """The child greets once it is confined, before any of the student's code runs."""
        link.settimeout(START_SECONDS)
        try:
            link.sendall(order)
            greeting, descriptors, _, _ = socket.recv_fds(link, 4096, 1)
        except OSError:
            raise self._lost() from None
        for descriptor in descriptors:
            stack.callback(os.close, descriptor)
        if not greeting:
            raise self._lost()
        if not greeting.isdigit():
            raise failure("fault", greeting.decode(errors="replace"))
        return int(greeting), descriptors[0] if descriptors else None

    def _watch(
        self,
        pid: int,
        readers: dict[int, Callable[[bytes], None]],
        gate: Gate | None,
        meter: Meter,
        outcome: Outcome,
        quiet: bool,
    ) -> int:
        control = self._worker.control.fileno()
        poller = self._poller(control, *([gate.listener] if gate else []))
        if quiet:
            poller.poll(_QUIET_MS)
        for descriptor in readers:
            poller.register(descriptor, select.POLLIN)
        while not outcome.ended_by_judge:
            events = dict(poller.poll(meter.until_due() * 1000))
            if control in events:
                break
            for descriptor, event in events.items():
                if not event & select.POLLIN:
                    poller.unregister(descriptor)
                elif descriptor in readers:
                    readers[descriptor](os.read(descriptor, _PIPE_BYTES))
                elif gate and not gate.answer():
                    outcome.stopped = "processes"
            if not outcome.stopped and not meter.until_due():
                outcome.stopped = meter.exceeded()
        else:
            _kill(pid)
        exit_code: int = self._receive()[1]
        for descriptor, take in readers.items():
            with suppress(BlockingIOError):
                take(os.read(descriptor, _PIPE_BYTES))
        return exit_code

    @staticmethod
    def _poller(*descriptors: int) -> "select.poll":
        poller = select.poll()
        for descriptor in descriptors:
            poller.register(descriptor, select.POLLIN)
        return poller

    def _receive(self) -> Any:
        for _ in range(2):  # a worker that left our message unread causes one error ahead of its last words
            with suppress(ConnectionError):
                if message := self._worker.control.recv(1 << 16):
                    return packing.decode(message)
        raise self._lost()

    def _lost(self) -> WorkerLost:
        log, pipe = b"", self._worker.process.stdout
        if pipe and self._poller(pipe.fileno()).poll(0):
            log = os.read(pipe.fileno(), 1 << 16)
        return WorkerLost(f"The worker stopped. {log[-1000:].decode(errors='replace')}".strip())


def _kill(leader: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)
