"""The harness for Python. All of it is imported here, since a sandboxed run cannot read our files."""

import os
import site
import sys
import sysconfig
from collections.abc import Callable
from functools import partial
from importlib import import_module

from grader.running.events import Encore, Script, Sink
from grader.running.harness.python import preloading, rehearsal, surroundings
from grader.running.harness.python.session import Session
from grader.running.harness.python.stage import set_stage
from grader.running.records import Request


def warm() -> None:
    os.environ["MPLBACKEND"] = "agg"
    import_module("numpy.random")
    import_module("pandas")
    surroundings.keep_eigenvalues_real()


def rehearse(request: Request, sink: Sink) -> None:
    set_stage()
    rehearsal.rehearse_loaded(request, sink)


def preload(script: Script) -> None:
    preloading.load_named(script.source)


def readable_paths() -> list[str]:
    installed = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
    installed += [*site.getsitepackages(), site.getusersitepackages()]
    installed += [os.path.dirname(sys.modules[name].__path__[0]) for name in ("numpy", "pandas")]
    for prefix in (sys.prefix, sys.base_prefix):  # shared libraries, and the interpreter for subprocesses
        installed += [os.path.join(prefix, name) for name in ("lib", "lib64", "bin", "pyvenv.cfg")]
    return [path for path in dict.fromkeys(installed) if os.path.exists(path)]


def execute(script: Script, request: Request, sink: Sink) -> Encore | None:
    """Changes the process for good, so each process runs one script."""
    preloading.forget_unnamed(script.source)
    session = Session(script, request, sink)
    session.become_main()
    stage = set_stage()
    stage.open(session, request, sink)
    figures = stage.figures

    def perform(request: Request, run: Callable[[Callable[[], None]], None]) -> None:
        stage.fix_randomness()
        if request.hidden:
            surroundings.hide()
        run(figures.show_all)
        figures.show_all()
        figures.stop()  # what a function draws when we call it is not the student's figure
        for call in request.calls:
            session.call(call)

    def encore(hidden: Request) -> None:
        stage.replace_data(hidden.data)
        perform(hidden, partial(session.run_again, hidden))

    perform(request, session.run)
    return None if session.has_modules else encore  # those would keep what they have read
