import numpy as np
import pytest
from msgspec.structs import replace
from scipy.stats import pearsonr

from grader.feedback.statistics import ClassStatistics
from grader.marking.result import Note, Override, Part
from tests.feedback.examples import SHEET, changed, flawed, perfect


def suspects(results):
    return [(suspect.task.id, suspect.part) for suspect in ClassStatistics(SHEET, results).suspects]


def test_difficulty_and_discrimination_agree_with_scipy():
    random = np.random.default_rng(3)
    points = np.array([task.points for task in SHEET.tasks])
    scores = points * (random.random((60, 6)) < random.random((60, 1)))
    results = (
        replace(perfect(), tasks=tuple(replace(t, score=s) for t, s in zip(perfect().tasks, row, strict=True)))
        for row in scores.tolist()
    )
    statistics = ClassStatistics(SHEET, results)
    assert statistics.median == np.median(scores.sum(axis=1))
    for place, task in enumerate(statistics.tasks.values()):
        rest = np.delete(scores, place, axis=1).sum(axis=1)
        assert task.mean_share == pytest.approx(scores[:, place].mean() / points[place])
        assert task.discrimination == pytest.approx(pearsonr(scores[:, place], rest)[0])


@pytest.mark.parametrize("results", [[], [perfect(), flawed()], [perfect()] * 9])
@pytest.mark.filterwarnings("error")
def test_there_is_no_discrimination_without_enough_variety(results):
    assert {task.discrimination for task in ClassStatistics(SHEET, results).tasks.values()} == {None}


def test_a_bin_holds_its_lower_edge_and_the_last_holds_full_marks():
    seven = changed(changed(perfect(), "C", score=0), "exam", score=0)
    assert ClassStatistics(SHEET, [flawed(penalty=5), seven, perfect()]).distribution == [0] * 6 + [
        1,
        1,
        0,
        1,
    ]


def test_missing_held_and_pending_work_does_not_make_a_task_look_hard():
    held = flawed("held", notes=(Note("grader-fault", "Our fault.", holds=True),))
    waiting = changed(perfect("waiting"), "essay", score=0, verdict="pending")
    statistics = ClassStatistics(SHEET, [perfect(), held, waiting, flawed("absent", handed_in=False)])
    assert {task.mean_share for task in statistics.tasks.values()} == {1}
    assert statistics.mistakes == []
    assert statistics.statuses == {"graded": 1, "review": 2, "missing": 1}
    assert (statistics.held, statistics.pending) == ({"Our fault.": ["held"]}, {"essay": ["waiting"]})


def test_a_mistake_counts_once_for_a_student():
    twice = changed(flawed("twice"), "lambda", mistakes=("ascending-order", "divided-by-n"))
    first, second = ClassStatistics(SHEET, [twice, *map(flawed, "abcd")]).mistakes
    assert (first.code, first.students, first.examples) == ("divided-by-n", 5, ["twice", "a", "b"])
    assert (second.code, second.students) == ("ascending-order", 1)


def test_options_are_counted_when_ticked_and_not_when_only_revealed():
    exam = ClassStatistics(SHEET, [flawed()] * 3).tasks["exam"]
    assert (exam.chosen, exam.right_options) == ({"b": 3}, {"a"})


def test_a_key_is_suspect_when_nearly_everyone_fails_it():
    wrong = changed(perfect(), "C", score=0, verdict="incorrect")
    assert suspects([wrong] * 8 + [perfect()] * 2) == [("C", "")]
    assert suspects([wrong] * 7 + [perfect()] * 3) == []
    assert suspects([wrong] * 4) == []
    assert suspects([changed(wrong, "C", score=2, override=Override("Fine.", "Kim", "", 0))] * 8) == []


def test_one_bad_blank_is_named_and_scattered_slips_are_not():
    def cloze(*verdicts):
        parts = tuple(Part(id, verdict, "x") for id, verdict in zip(("n", "top_name"), verdicts, strict=True))
        return changed(perfect(), "cloze", score=verdicts.count("correct"), verdict="incorrect", parts=parts)

    assert suspects([cloze("correct", "incorrect")] * 6) == [("cloze", "top_name")]
    assert suspects([cloze("incorrect", "incorrect")] * 6) == [("cloze", "")]
    assert suspects([cloze("correct", "incorrect"), cloze("incorrect", "correct")] * 3) == []
