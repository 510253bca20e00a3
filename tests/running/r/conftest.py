import shutil

import pytest

from grader.running.records import Program, Request
from grader.running.runner import Runner
from tests.running.r.scripts import DATA, limits


@pytest.fixture(scope="package", autouse=True)
def needs_r():
    if not shutil.which("Rscript"):
        pytest.skip("R is not installed")


@pytest.fixture(scope="package")
def runner():
    with Runner(limits(), isolate=True) as runner:
        yield runner


@pytest.fixture
def run(runner):
    def run(source, *variables, name="work.R", files=None, on=runner, **request):
        content = source if isinstance(source, bytes) else source.encode()
        program = Program({name: content, **(files or {})}, name)
        return on.run(program, Request(variables, DATA, **request))

    return run
