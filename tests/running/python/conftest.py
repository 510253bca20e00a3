import json
from textwrap import dedent

import pytest

from grader.running.records import Program, Request
from grader.running.runner import Runner
from grader.settings import resolve

VARIABLES = ("X", "C", "Q", "lam", "eigenvalues", "answers")
DATA = {"Body.csv": b"a,b\n1,2\n3,5\n"}


@pytest.fixture(scope="session")
def python_runner():
    with Runner(resolve({"limits": {"memory_mb": 512}}).limits, isolate=False) as runner:
        yield runner


@pytest.fixture
def run(python_runner):
    """Runs one text as a script, or a list of texts as a notebook's cells."""

    def run(source, *, files=None, main="work.py", variables=VARIABLES, **request):
        if isinstance(source, list):
            cells = [{"cell_type": "code", "source": dedent(cell).strip("\n")} for cell in source]
            main, text = "work.ipynb", json.dumps({"cells": cells})
        else:
            text = dedent(source).removeprefix("\n")
        files = {name: dedent(content).encode() for name, content in (files or {}).items()}
        program = Program({main: text.encode(), **files}, main)
        return python_runner.run(program, Request(variables, DATA, **request))

    return run
