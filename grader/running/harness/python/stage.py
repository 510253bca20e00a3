"""The changes to Python and its packages that every script gets. A worker makes them once for all its forks."""

from collections.abc import Mapping
from functools import cache

from grader.running.events import Sink
from grader.running.harness.python import surroundings
from grader.running.harness.python.figures import Figures
from grader.running.harness.python.paths import Paths
from grader.running.harness.python.problems import Problems
from grader.running.harness.python.session import Session
from grader.running.records import Request


class Stage:
    """Until it is opened for a script, files and errors are left alone."""

    def __init__(self) -> None:
        self._problems: Problems | None = None
        self._uploads: dict[str, bytes] = {}  # what Colab's stand-in gives
        self._paths = Paths()
        self._paths.install()
        self.figures = Figures(self._paths, self._pass_over)
        self.figures.install()
        surroundings.furnish(self._uploads, self._pass_over)
        self.fix_randomness = surroundings.tame_randomness()

    def open(self, session: Session, request: Request, sink: Sink) -> None:
        self._problems = session.problems
        self._uploads.update(request.data)
        self._paths.enter(session.root, request.data)
        surroundings.move_in(vars(session.module))
        if request.figures and not request.hidden:
            self.figures.start(sink)

    def replace_data(self, data: Mapping[str, bytes]) -> None:
        self._paths.replace_data(data)
        self._uploads.update(data)

    def _pass_over(self, error: BaseException) -> None:
        if self._problems is None:
            raise error
        self._problems.passed_over(error)


set_stage = cache(Stage)
