"""The judges of one machine. Each is a fresh interpreter, so a caller's script needs no main guard.

Nothing heavy is imported here: a judge and its worker start while the coordinator is still loading.
Pickle is safe on these pipes, since student code never holds an end of them.
"""

from __future__ import annotations

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, BinaryIO

from grader.errors import GraderError
from grader.running import launch

if TYPE_CHECKING:
    from grader.grading.judge import Brief, Case, Ruling

ATTEMPTS = 3  # judges that one submission may outlive
_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from grader.grading.panel import serve; serve()"


class JudgeDied(Exception):
    pass


class _Judge:
    """One process. It ends, and clears up, when its standard input closes: so also when we are killed."""

    def __init__(self) -> None:
        # In its own session, a Ctrl-C or a kill of our process group does not cut its clearing up short.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, *launch.import_path()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self._questions, self._answers = self._process.stdin, self._process.stdout
        self.briefed = False

    def ask(self, question: object) -> Any:
        try:
            pickle.dump(question, self._questions)
            self._questions.flush()
            answer = pickle.load(self._answers)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise JudgeDied from None
        if isinstance(answer, GraderError):
            raise answer
        return answer

    def dismiss(self) -> None:
        with suppress(OSError):
            self._questions.close()

    def wait(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(10)
        self._process.kill()
        self._process.wait()
        self._answers.close()


class Panel:
    """Each thread that asks gets a judge of its own. A copy on another machine starts its own judges."""

    def __init__(self, brief: Brief | None = None) -> None:
        self.brief = brief
        self._judges: list[_Judge] = []
        self._idle: list[_Judge] = []
        self._lock = threading.Lock()
        self._ending = weakref.finalize(self, _end, self._judges, self._lock)

    def __reduce__(self) -> tuple[type[Panel], tuple[Brief | None]]:
        return Panel, (self.brief,)

    def close(self) -> None:
        self._ending()

    def assign(self, brief: Brief) -> None:
        """Before the first question. A judge that has had another brief is replaced."""
        self.brief = brief
        for judge in [judge for judge in self._idle if judge.briefed]:
            self._idle.remove(judge)
            judge.dismiss()

    def start(self, count: int) -> None:
        """Has that many judges loading, and does not wait for them."""
        with self._lock:
            while len(self._idle) < count:
                self._idle.append(self._new_judge())

    def check_data(self) -> None:
        """In a judge, which needs pandas and the expected values anyway."""
        try:
            self._ask(None)
        except JudgeDied:
            raise GraderError("The exercise's solver crashed on the data. Try `grader verify`.") from None

    def rule(self, case: Case) -> Ruling:
        try:
            ruling: Ruling = self._ask(case)
        except JudgeDied:
            from grader.grading.judge import failure

            assert self.brief
            return failure(self.brief, case, f"The judging process ended {ATTEMPTS} times.")
        return ruling

    def _new_judge(self) -> _Judge:
        if not self._ending.alive:
            raise GraderError("Grading has been stopped. Run the same command again to go on.")
        self._judges.append(_Judge())
        return self._judges[-1]

    def _ask(self, question: Case | None) -> Any:
        for _ in range(ATTEMPTS):
            with self._lock:
                judge = self._idle.pop(0) if self._idle else self._new_judge()
            try:
                if not judge.briefed:
                    judge.briefed = judge.ask(self.brief)
                answer = judge.ask(question)
            except JudgeDied:
                judge.dismiss()
                judge.wait()
                continue
            with self._lock:
                self._idle.append(judge)
            return answer
        if not judge.briefed:
            raise GraderError("No judging process could start. Check the free memory, and `grader doctor`.")
        raise JudgeDied


def _end(judges: list[_Judge], lock: threading.Lock) -> None:
    with lock:
        for judge in judges:
            judge.dismiss()
    for judge in judges:
        judge.wait()


def serve() -> None:
    """A judge's life: a Brief, then a Ruling for each Case. None asks for a check of the data."""
    gc.set_threshold(100_000)  # or loading pandas would be one collection after another
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a solver may print
    inbox: SimpleQueue[Any] = SimpleQueue()
    signal.signal(signal.SIGTERM, _leave)
    with suppress(SystemExit, BrokenPipeError), launch.head_start("python"):
        try:
            _answer_all(inbox, answers)
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os._exit(0)  # nothing is left to save, and unloading pandas would keep the coordinator waiting


def _leave(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise SystemExit


def _answer_all(inbox: SimpleQueue[Any], answers: BinaryIO) -> None:
    from grader.grading.assessor import Assessor
    from grader.grading.judge import rule

    def send(answer: object) -> None:
        pickle.dump(answer, answers)
        answers.flush()

    threading.Thread(target=_listen, args=(inbox,), daemon=True).start()
    try:
        brief: Brief = inbox.get()
        with Assessor(brief.job) as assessor:
            send(True)
            while True:
                if case := inbox.get():
                    send(rule(brief, case, assessor))
                else:
                    brief.job.check_data()
                    send(None)
    except GraderError as error:
        send(error)


def _listen(inbox: SimpleQueue[Any]) -> None:
    """In a thread, so that the end of the coordinator is noticed in the middle of a run."""
    try:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                inbox.put(pickle.load(sys.stdin.buffer))
    finally:
        if sys.platform == "win32":
            os._exit(0)  # no signal can wake a waiting thread there
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
