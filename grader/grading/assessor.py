"""One submission, from its files to its Result: run on given and hidden data, then mark."""

import re
from functools import cache, lru_cache, partial
from typing import Any, Self

from msgspec.structs import replace

from grader.course.submission import Contents, Notice
from grader.errors import GraderError
from grader.exercise.datasets import Dataset
from grader.exercise.model import Exercise
from grader.grading.job import Job
from grader.grading.kept_runs import KeptRuns
from grader.grading.keys import Keys, stamp
from grader.grading.requests import named_paths, renamed_copies
from grader.grading.run_plan import Files, RunPlan
from grader.language import as_code, catalogue
from grader.log import logger
from grader.marking.interim import InterimKey
from grader.marking.key import Key
from grader.marking.mark import unmarked
from grader.marking.questions import answer_hashes
from grader.marking.result import Note, Result
from grader.running.records import LanguageMissing, Program
from grader.running.runner import Runner
from grader.running.workers import Workers

STAMP = re.compile(rb"\[data:([0-9a-f]{10})\]")  # names the data of a student's own starter
TELLING = 3  # blanks and results; this many more cannot fit other data by chance


class Assessor:
    def __init__(
        self,
        job: Job,
        *,
        own_check: bool = False,
        interim: bool = False,
        for_report: bool = True,
        workers: Workers | None = None,
    ) -> None:
        self._is_own_check, self._makes_interim, self._is_for_report = own_check, interim, for_report
        self._interim_key = lru_cache(1)(InterimKey)
        self._job = job
        self._say = catalogue(self._exercise.settings.language)
        limits = self._exercise.settings.limits
        self._runner = Runner(limits, isolate=job.isolate, protected=job.protected, workers=workers)
        self._shared_files = cache(Keys.files)
        self._hashes_of = lru_cache(1)(partial(answer_hashes.of_data, self._exercise))

    @property
    def _exercise(self) -> Exercise:
        return self._job.exercise

    def __enter__(self) -> Self:
        self._runner.__enter__()
        return self

    def __exit__(self, *details: Any) -> None:
        self._runner.__exit__(*details)

    def assess(self, student: str, contents: Contents, main: str | None = None) -> Result:
        """Never raises for one submission: a fault of the grader is held for review, not marked as zero."""
        notes = [self._note(notice) for notice in contents.notices]
        main = main or next(iter(contents.candidates), None)
        if main is None:
            if not any(note.holds for note in notes):
                notes.append(Note("nothing-to-run", self._say("marking.problem.nothing_to_run"), holds=True))
            return self._unmarked(student, notes, "")

        def with_notes(result: Result, sure: bool) -> Result:
            doubt = Note("other-data", self._say("marking.problem.other_data"), holds=True)
            doubts = [] if sure or self._is_own_check else [doubt]
            return replace(result, file=main, notes=(*notes, *doubts, *result.notes))

        try:
            program, runs = Program(contents.files, main), KeptRuns(self._runner.run_and_rerun)
            key, is_stamped_otherwise = self._key_for(student, program)
            run = runs.run if self._makes_interim else self._runner.run_and_rerun
            plan = RunPlan(run, program, for_report=self._is_for_report)
            result, sure = self._on_own_or_shared_data(student, plan, key)
            result = with_notes(result, sure and not is_stamped_otherwise)
            if not self._makes_interim:
                return result
            interim = self._interim(student, RunPlan(runs.reuse, program), key)
            return replace(result, interim=with_notes(interim, not is_stamped_otherwise))
        except Exception as error:
            code = "language-missing" if isinstance(error, LanguageMissing) else "grader-fault"
            if code == "grader-fault":
                logger.exception("Marking %r failed.", student)
            detail = str(error) if code == "language-missing" else f"{type(error).__name__}: {error}"
            notes.append(Note(code, self._say(f"marking.problem.{code}"), detail=detail[:500], holds=True))
            return self._unmarked(student, notes, main)

    def _unmarked(self, student: str, notes: list[Note], file: str) -> Result:
        result = replace(unmarked(self._exercise, student, notes), file=file)
        return replace(result, interim=result) if self._makes_interim else result

    @property
    def _is_undecided(self) -> bool:
        """Where the instructor has not said which data the class had, a submission speaks for itself alone."""
        is_auto = self._exercise.settings.data_per_student == "auto"
        return is_auto and bool(self._exercise.roots) and not self._is_own_check

    def _key_for(self, student: str, program: Program) -> tuple[Key, bool]:
        """The one to try first, and whether the program names other data."""
        keys, stamped = self._job.keys, _stamp_in(program)
        is_own = self._is_undecided and stamped and (data := self._own_data(student)) and stamp(data) == stamped
        key = keys.for_student(student) if self._exercise.settings.data_per_student is True or is_own else keys.shared
        return key, bool(stamped) and stamped != stamp(key.given)

    def _on_own_or_shared_data(self, student: str, plan: RunPlan, key: Key) -> tuple[Result, bool]:
        """The result, and whether it is sure that the work was done on the data that it was marked on."""
        keys, result = self._job.keys, self._marked(student, plan, key, "to mark it")
        if _stamp_in(plan.program) or not self._is_undecided:
            return result, True
        blanks = self._more_blanks_fit_own_data(student, result)
        by_hand = self._job.has_roster and key.hidden is None and result.raw_score < result.max_score
        if blanks > 0 or (by_hand and self._own_data(student)):
            own = self._marked(student, plan, keys.for_student(student), "on the student's own data")
            tasks = zip(self._exercise.file.tasks, own.tasks, result.tasks, strict=True)
            results = sum(task.is_code and mine.score > shared.score for task, mine, shared in tasks)
            if own.raw_score > result.raw_score:
                return own, blanks + results >= TELLING
        return replace(result, runs=tuple(plan.records)), True

    def _more_blanks_fit_own_data(self, student: str, result: Result) -> int:
        """Than fit the shared data. With no roster, only a telling number counts."""

        def misses(data: Dataset) -> int:
            right = self._hashes_of(data.evaluator)
            return sum(typed not in (0, answer) for typed, answer in zip(result.typed_prints, right, strict=True))

        least = 1 if self._job.has_roster else TELLING
        missed = misses(self._job.keys.shared.given) if any(result.typed_prints) else 0
        more = missed - misses(own) if missed >= least and (own := self._own_data(student)) else 0
        return more if more >= least else 0

    def _own_data(self, student: str) -> Dataset | None:
        try:
            return self._job.keys.own_data(student)
        except GraderError:  # then no handout with such data can have been made either
            return None

    def _forms(self, program: Program, key: Key) -> list[Files]:
        keys = self._job.keys
        files = partial(self._shared_files, keys) if key is keys.shared else partial(Keys.files, keys)

        def with_copies(form: int, data: Dataset) -> dict[str, bytes]:
            copies, own = renamed_copies(program.files, files(key.given, form)), files(data, form)
            copies |= named_paths(program.files[program.main], self._exercise.other_files)
            return own | {copy: own[name] for copy, name in copies.items()}

        return [partial(with_copies, form) for form in keys.forms]

    def _interim(self, student: str, plan: RunPlan, key: Key) -> Result:
        try:
            interim = self._interim_key(key)
            result = interim.completed(*plan.marked(interim.open, self._forms(plan.program, key), "", asking=key))
        except Exception:  # the mark stands all the same
            logger.exception("The interim feedback for %r failed.", student)
            return unmarked(self._exercise, student, [])
        return replace(result, student=student, runs=())

    def _marked(self, student: str, plan: RunPlan, key: Key, why: str) -> Result:
        per_student = key is not self._job.keys.shared
        result, findings = plan.marked(key, self._forms(plan.program, key), why)
        own_prints = self._hashes_of(key.given.evaluator) if per_student else ()
        typed_prints = answer_hashes.of_run(key, findings.runs.given) if self._exercise.roots else ()
        return replace(result, student=student, typed_prints=typed_prints, own_prints=own_prints, own_data=per_student)

    def _note(self, notice: Notice) -> Note:
        values = {name: as_code(value) for name, value in notice.values.items()}
        return Note(notice.code, self._say(f"intake.{notice.code}", **values), holds=notice.holds)


def _stamp_in(program: Program) -> str:
    found = STAMP.search(program.files[program.main])
    return found[1].decode() if found else ""
