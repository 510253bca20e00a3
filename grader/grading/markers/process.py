"""A marker: the process that marks one submission at a time, until its pool closes the pipe or dies."""

import gc
import logging
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from functools import lru_cache
from logging.handlers import QueueHandler
from queue import SimpleQueue
from typing import IO

from grader.course.gradebook.final_marks import TIE
from grader.course.similarity import hash_statements
from grader.errors import GraderError
from grader.exercise.other_files import remove_copies
from grader.grading.assessor import Assessor
from grader.grading.markers.graded import graded
from grader.grading.markers.messages import GradedSubmission, JobConfig, MarkingRequest, Reply
from grader.log import logger
from grader.running import interpreter
from grader.running.formats import UnreadableScript, read_script
from grader.running.workers import Workers

MOST_CANDIDATES = 8  # of one submission, marked so that a person can choose between them
MOST_EXERCISES = 16  # that stay loaded


def main() -> None:
    if sys.platform == "linux":
        # Workers and runs inherit it. Else one that wakes often pushes a run off the other core, while its own idles.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    inbound, outbound = interpreter.take_standard_streams()
    inbox: SimpleQueue[JobConfig | MarkingRequest] = SimpleQueue()
    log: SimpleQueue[logging.LogRecord] = SimpleQueue()
    logger.addHandler(QueueHandler(log))
    logger.setLevel(logging.DEBUG)
    with suppress(SystemExit, BrokenPipeError), open(outbound, "wb") as replies, Workers() as workers:
        with suppress(OSError):  # the first run will say what is wrong
            workers.start("python")  # it loads while the exercise does
        marker = _Marker(workers)
        try:
            signal.signal(signal.SIGTERM, _leave)
            threading.Thread(target=_listen, args=(os.fdopen(inbound, "rb"), inbox), daemon=True).start()
            while True:
                reply = marker.answer(inbox.get())
                reply.log = [log.get() for _ in range(log.qsize())]
                pickle.dump(reply, replies)
                replies.flush()
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
    remove_copies()
    os._exit(0)  # a solver's threads, or unloading pandas, would keep the pool waiting


class _Marker:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._load = lru_cache(MOST_EXERCISES)(self._loaded)

    def answer(self, message: JobConfig | MarkingRequest) -> Reply:
        try:
            if isinstance(message, MarkingRequest):
                return Reply(self._mark(message))
            self._config, self._assessor = self._load(message)
            return Reply()
        except GraderError as error:
            return Reply(refusal=str(error))
        except Exception as error:
            logger.exception("A marker failed.")
            return Reply(fault=f"{type(error).__name__}: {error}")

    def _loaded(self, config: JobConfig) -> tuple[JobConfig, Assessor]:
        config.job.check_data()
        gc.freeze()  # or each full collection would go through all that is loaded
        return config, Assessor(config.job, interim=config.interim, workers=self._workers)

    def _mark(self, request: MarkingRequest) -> GradedSubmission:
        student, contents = request.policy.entry.student, request.contents
        tied = any(notice.code == TIE for notice in contents.notices)
        others = contents.candidates[1:MOST_CANDIDATES] if tied else ()
        results = [self._assessor.assess(student, contents, file) for file in (None, *others)]
        outline, starters = b"", tuple(self._config.job.exercise.starters.values())
        with suppress(KeyError, UnreadableScript):
            outline = hash_statements(read_script(results[0].file, contents.files[results[0].file]).source, starters)
        return graded(self._config.setup, request, results, outline)


def _listen(pipe: IO[bytes], inbox: "SimpleQueue[JobConfig | MarkingRequest]") -> None:
    """In a thread, so that the end of the pool is noticed in the middle of a run."""
    try:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                inbox.put(pickle.load(pipe))
    finally:
        if sys.platform == "win32":
            os._exit(0)  # no signal can wake a waiting thread there
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)


def _leave(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second must not cut the clearing up short
    raise SystemExit
