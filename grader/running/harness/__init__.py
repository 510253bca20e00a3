"""What runs inside the student's process: one package for each language."""

from importlib import import_module
from typing import cast

from grader.running.events import Harness
from grader.running.records import Language


def load_harness(language: Language) -> Harness:
    return cast(Harness, import_module(f"{__name__}.{language}"))
