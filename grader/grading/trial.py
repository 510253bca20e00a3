"""Which runs a program gets. Nothing that only happens on the hidden data may cost right work a mark."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from grader.exercise.datasets import Dataset
from grader.exercise.model import ANSWERS
from grader.marking.judge import Judge
from grader.marking.key import Key
from grader.running.records import Program, Request, Run
from grader.running.runner import Runner


@dataclass(frozen=True)
class Trial:
    runner: Runner
    program: Program
    key: Key
    ask: Callable[[Dataset], Request]

    def judge(self) -> Judge:
        """Most programs need one process. Each further run is made only where the one before leaves a doubt."""
        key = self.key
        if key.hidden is None:
            return Judge(key, self.runner.run(self.program, self.ask(key.given)), None)
        given, *encore = self.runner.run_with_encore(self.program, self.ask(key.given), self.ask(key.hidden))
        if not (given.returns or given.values.keys() - {ANSWERS}):
            return Judge(key, given, Run(given.language))
        if encore:
            judge = Judge(key, given, encore[0])
            if not (judge.depends_on_hidden_run() or judge.hidden_run_fell_short()):
                return judge
        hidden = self.runner.run(self.program, self.ask(key.hidden))
        judges = [Judge(key, given, hidden)]
        if judges[-1].hidden_run_fell_short():
            judges.append(self._leniently(key, given, hidden))
            if judges[-1].hidden_run_fell_short(stale_too=False) and key.nearby:
                judges.append(self._leniently(key.nearby, given, hidden))
        return max(judges, key=lambda judge: judge.points)

    def _leniently(self, key: Key, given: Run, strict: Run) -> Judge:
        """Functions that the exercise asks for keep their strict results: for those, failing is the fault."""
        assert key.hidden
        lenient = self.runner.run(self.program, replace(self.ask(key.hidden), lenient=True, calls=()))
        return Judge(key, given, replace(strict, values=lenient.values))
