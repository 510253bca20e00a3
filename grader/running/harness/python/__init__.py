"""The harness for Python. All of it is imported here, since a run cannot import the grader."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from grader.running.harness import Rerun, Sink
from grader.running.harness.python import built_in_data, stand_ins, surroundings, undrawn, warm_up
from grader.running.harness.python.figures import Figures, forget_unnamed_seaborn
from grader.running.harness.python.paths import Paths
from grader.running.harness.python.session import Session
from grader.running.harness.python.versions.errors import watch_chained_assignment
from grader.running.harness.python.versions.restoring import restore
from grader.running.records import Request, Script


def warm() -> None:
    import_module("numpy.random")
    surroundings.keep_eigenvalues_real()
    surroundings.imitate_terminal()
    surroundings.tame_randomness()
    restore()
    warm_up.run_sample()


def preload(module: str) -> None:
    import_module(module)


def readable_paths() -> list[str]:
    return []  # every run may read Python and its packages


def execute(script: Script, request: Request, sink: Sink) -> Rerun | None:
    """Changes the process for good, so each process runs one script."""
    forget_unnamed_seaborn(script.source)
    session = Session(script, request, sink)
    session.become_main()
    paths, uploads = Paths(session.root, request.data), dict(request.data)
    paths.install()
    built_in_data.redirect(paths.data_file)
    figures = Figures(
        paths,
        session.problems.passed_over,
        sink if request.figures and not request.hidden else None,
        with_pictures=request.pictures,
    )
    figures.install()
    if not request.pictures:
        undrawn.put_off(None if session.has_modules else script.source)
    session.has_drawn = figures.has_drawn
    watch_chained_assignment(partial(session.problems.add_here, "other_version"))
    surroundings.furnish(vars(session.module), uploads, session.problems.passed_over)

    def run(request: Request, run_cells: Callable[[], None]) -> None:
        surroundings.start_random_numbers()
        if request.hidden:
            surroundings.hide()
        run_cells()
        figures.stop()  # what a function draws when we call it is not the student's figure
        for call in request.calls:
            session.call(call)

    def rerun(hidden: Request) -> None:
        paths.replace_data(hidden.data)
        uploads.update(hidden.data)
        stand_ins.replace_plotting()
        run(hidden, partial(session.run_again, hidden))

    run(request, partial(session.run, figures.show_all))
    return None if session.has_modules else rerun  # those would keep what they have read
