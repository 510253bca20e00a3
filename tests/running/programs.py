"""Short ways to run a few lines of code."""

import sys
import textwrap
import time
from pathlib import Path

import msgspec
import psutil
import pytest

from grader.running.records import Program, Request
from grader.settings import resolve

CHECKOUT = Path(__file__).parents[2]
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="isolation needs Linux")


def limits(**changes):
    return msgspec.structs.replace(resolve().limits, **changes)


def run(runner, source, *variables, name="work.py", files=None, **request):
    program = Program({name: textwrap.dedent(source).lstrip("\n").encode(), **(files or {})}, name)
    return runner.run(program, Request(variables, **request))


def kinds(result):
    return [problem.kind for problem in result.problems]


def is_gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return result
