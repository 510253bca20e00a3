"""gradescope-utils: one Python process per submission, which runs it once and then the unit tests."""

import json
from collections.abc import Sequence
from pathlib import Path

from benchmarks.classes import NUMERIC, Student
from benchmarks.measuring import Command
from benchmarks.peers.peer import Peer

TESTS = """\
import runpy, sys, unittest

from checks import passes
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

class Worksheet(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.variables = runpy.run_path(sys.argv[1], run_name="__main__")
{tests}
with open(sys.argv[2], "w") as results:
    JSONTestRunner(stream=results).run(unittest.defaultTestLoader.loadTestsFromTestCase(Worksheet))
"""
TEST = """
    @weight(1)
    def test_{task}(self):
        "{task}"
        self.assertTrue(passes("{task}", self.variables))
"""


class Gradescope(Peer):
    name = "gradescope-utils"
    requirements = ("gradescope-utils",)

    def prepare(self, students: Sequence[Student], folder: Path) -> list[Command]:
        self.write_support(folder)
        tests = "".join(TEST.format(task=task) for task in NUMERIC)
        (folder / "run_tests.py").write_text(TESTS.format(tests=tests))
        return [self.python("run_tests.py", s.file, f"{s.id}.json", folder=folder) for s in students]

    def scores(self, folder: Path) -> dict[str, dict[str, float]]:
        return {
            file.stem: {test["name"]: test.get("score") for test in json.loads(file.read_bytes())["tests"]}
            for file in folder.glob("*.json")
        }
