"""The judges of one machine. The first is a fresh interpreter, so a caller's script needs no main guard.

Nothing heavy is imported here: a judge and its worker start while the coordinator is still loading.
Pickle is safe on these pipes, since student code never holds an end of them.
"""

from __future__ import annotations

import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Any

from grader.errors import GraderError
from grader.grading.judges.process import CHECK_DATA, MAKE_TWIN
from grader.running import launch

if TYPE_CHECKING:
    from grader.grading.judges.ruling import Brief, Case, Ruling

ATTEMPTS = 3  # judges that one submission may outlive
_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from grader.grading.judges.process import serve; serve({})"


class JudgeDied(Exception):
    pass


class _Judge:
    """The pipes to one process. It ends, and clears up, when its questions do: so also when we are killed."""

    def __init__(self, questions: IO[bytes], answers: IO[bytes], *, briefed: bool) -> None:
        self._questions, self._answers, self.briefed = questions, answers, briefed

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
        self._answers.close()

    def twin(self, cores: set[int]) -> _Judge | None:
        return None


class _FreshJudge(_Judge):
    """It outlives its twins, so waiting for it is waiting for them."""

    def __init__(self) -> None:
        self._cradle, theirs = socket.socketpair()
        with theirs:
            # In its own session, a Ctrl-C or a kill of our process group does not cut its clearing up short.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _BOOT.format(theirs.fileno()), *launch.import_path()],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | launch.ONE_THREAD,
                start_new_session=True,
                pass_fds=[theirs.fileno()] if launch.forks_by_default() else [],
            )
        assert self._process.stdin and self._process.stdout
        super().__init__(self._process.stdin, self._process.stdout, briefed=False)

    def wait(self) -> None:
        try:
            self._process.wait(10)
        except subprocess.TimeoutExpired:
            if sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
        self._cradle.close()
        super().wait()

    def twin(self, cores: set[int]) -> _Judge | None:
        (asked, asking), (hearing, answering) = os.pipe(), os.pipe()
        twin = _Judge(os.fdopen(asking, "wb"), os.fdopen(hearing, "rb"), briefed=True)
        try:
            with suppress(OSError, JudgeDied):
                socket.send_fds(self._cradle, [pickle.dumps(cores)], [asked, answering])
                if self.ask(MAKE_TWIN):
                    return twin
        finally:
            os.close(asked)
            os.close(answering)
        twin.dismiss()
        twin.wait()
        return None


class Panel:
    """Each thread that asks gets a judge of its own. A copy on another machine starts its own judges."""

    def __init__(self, brief: Brief | None = None) -> None:
        self.brief = brief
        self._judges: list[_Judge] = []
        self._idle: list[_Judge] = []
        self._lock = threading.Lock()
        self._is_dismissed = False
        self._ending = weakref.finalize(self, _end, self._judges, self._lock)

    def __reduce__(self) -> tuple[type[Panel], tuple[Brief | None]]:
        return Panel, (self.brief,)

    def dismiss(self) -> None:
        """The judges begin to clear up. `close` waits for that."""
        self._is_dismissed = True
        _dismiss(self._judges, self._lock)

    def close(self) -> None:
        self.dismiss()
        self._ending()

    def start(self, count: int) -> None:
        """Has that many judges loading, and does not wait for them."""
        with self._lock:
            while len(self._idle) < count:
                self._idle.append(self._new_judge())

    def convene(self, brief: Brief, count: int) -> None:
        """Has that many judges ready. One checks the data, since it needs pandas and the expected values anyway."""
        self.brief = brief
        forks = count > 1 and launch.forks_by_default()
        self.start(1 if forks else count)
        try:
            self._ask(CHECK_DATA)
        except JudgeDied:
            raise GraderError("The exercise's solver crashed on the data. Try `grader verify`.") from None
        if forks:
            original = self._idle.pop()
            shares = _share_out(os.sched_getaffinity(0), count)
            while len(self._idle) < count and (twin := original.twin(shares.pop())):
                self._judges.append(twin)
                self._idle.append(twin)
            self._idle = self._idle or [original]

    def rule(self, case: Case) -> Ruling:
        try:
            ruling: Ruling = self._ask(case)
        except JudgeDied:
            from grader.grading.judges.ruling import failure

            assert self.brief
            return failure(self.brief, case, f"The judging process ended {ATTEMPTS} times.")
        return ruling

    def _new_judge(self) -> _Judge:
        if self._is_dismissed:
            raise GraderError("Grading has been stopped. Run the same command again to go on.")
        self._judges.append(_FreshJudge())
        return self._judges[-1]

    def _ask(self, question: Case | str) -> Any:
        for attempt in range(ATTEMPTS):
            with self._lock:
                # Whatever ended one judge may have ended the idle ones too.
                judge = self._idle.pop(0) if self._idle and not attempt else self._new_judge()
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


def _share_out(cores: set[int], count: int) -> list[set[int]]:
    """With a judge for each core, each keeps to its own: its runs then find the caches warm, and slow no other."""
    return [{core} for core in cores] if len(cores) == count else [cores] * count


def _dismiss(judges: list[_Judge], lock: threading.Lock) -> None:
    with lock:
        for judge in judges:
            judge.dismiss()


def _end(judges: list[_Judge], lock: threading.Lock) -> None:
    _dismiss(judges, lock)
    for judge in judges:
        judge.wait()
