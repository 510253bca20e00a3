import runpy

import numpy as np
import pandas as pd
import pytest

from grader.files import bundled
from tests.exercises.worksheets import assert_figure

GENERATORS = runpy.run_path(str(bundled.REFERENCE / "generators" / "course_data.py"))


def test_the_generator_starts_as_published():
    assert_figure(GENERATORS["Z"](5150, 200, 2)[0], "-1.747148 -0.202894")


@pytest.mark.parametrize("file", GENERATORS["FILES"])
def test_the_shipped_file_is_what_its_generator_makes(file):
    shipped, generated = pd.read_csv(bundled.EXERCISES / file), GENERATORS["FILES"][file]()
    assert list(shipped.columns) == list(generated.columns)
    np.testing.assert_allclose(shipped, generated, rtol=1e-14)
