"""An exercise written with pandas: labelled results, categories, gaps, dates and years."""

import shutil

import pytest

from grader import GraderError
from grader.authoring.handout import write_handout
from grader.cli.main import main

DEFINITION = "title: Sales\ndata: sales.csv\ntasks: [{id: counts}, {id: means}, {id: yearly}, {id: gaps}, {id: may}]"
SOLVER = """
import pandas as pd
def counts(data): return data["region"].value_counts()
def means(data): return data.groupby("region")[["units", "price"]].mean()
def yearly(data): return data.groupby("year")["units"].sum()
def gaps(data): return data["price"].isna().sum()
def may(data): return data["units"][pd.to_datetime(data["date"]).dt.month == 5].sum()
"""
REGIONS = ["west"] * 14 + ["east"] * 10 + ["north"] * 6
SALES = "date,year,region,units,price\n" + "".join(
    f"2026-0{n % 9 + 1}-0{n % 7 + 1},{2020 + n % 3},{region},{7 * n % 41},{'' if n == 4 else f'{n * 1.37:.2f}'}\n"
    for n, region in enumerate(REGIONS)
)
READ = "import pandas as pd\nd = pd.read_csv('sales.csv')\n"
RIGHT = f"""{READ}
counts = d.groupby("region").size()
means = d.groupby("region")[["price", "units"]].mean().sort_values("price").reset_index()
yearly = d.groupby("year")["units"].sum().reset_index()[::-1]
gaps = d["price"].isna().sum()
may = d["units"][d["date"].str[5:7] == "05"].sum()
"""


@pytest.fixture
def sales(exercise_folder):
    return exercise_folder(DEFINITION, SOLVER, **{"sales.csv": SALES, "solution.py": RIGHT})


def earning(result):
    return [task.id for task in result.tasks if task.verdict == "correct"]


def test_results_are_compared_by_label_also_in_a_handout(assess, sales, tmp_path):
    assert main(["verify", str(sales)]) == 0
    assert assess(RIGHT, write_handout(sales, tmp_path / "handout")[0]).score == 5
    swapped = READ + "counts = d['region'].value_counts()\ncounts.index = counts.index[::-1]"
    assert earning(assess(swapped, sales)) == []


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_labels_in_r(assess, sales):
    code = """d <- read.csv("sales.csv"); counts <- table(d$region)
    means <- aggregate(d[c("price", "units")], d["region"], mean, na.rm = TRUE)
    yearly <- aggregate(units ~ year, d, sum)"""
    assert earning(assess(code, sales, file="s.R")) == ["counts", "means", "yearly"]


@pytest.mark.parametrize("seed", range(3))
def test_typed_counts_fail_on_the_general_hidden_data(assess, sales, seed):
    assert assess("counts = {'west': 14, 'east': 10, 'north': 6}\ngaps = 1", sales, seed=seed).score == 0


def test_german_dates_are_read_and_ambiguous_ones_named(assess, sales, tmp_path):
    rows = [line.split(",", 1) for line in SALES.splitlines()[1:]]
    for name, mark in (("german.csv", "."), ("slashes.csv", "/")):
        lines = [f"{mark.join(date.split('-')[::-1])},{rest}" for date, rest in rows]
        (tmp_path / name).write_text("\n".join([SALES.splitlines()[0], *lines]))
    assert assess(RIGHT, sales, data=tmp_path / "german.csv").score == 5
    assert main(["check", str(sales), str(sales / "solution.py"), "--data", str(tmp_path / "slashes.csv")]) == 2


def test_a_step_that_gives_no_numbers_is_named(exercise_folder):
    folder = exercise_folder("title: T\ntasks: [{id: best}]", "def best(): return 'west'")
    with pytest.raises(GraderError, match="'best' gives a str"):
        write_handout(folder, folder / "out")
