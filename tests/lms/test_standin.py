"""The Moodle stand-in, against what was observed on a Moodle 4.5.6.

moodle_shapes.json lists, by function, each field that the stand-in sends and its types in the real replies.
"""

import json
from pathlib import Path

import httpx
import pytest

from tests.lms.moodle_standin import COMMENT, FILES
from tests.lms.people import fill_groups
from tests.lms.standin import DUE, TOKEN

LISTS = {"assignmentids[0]": 1}
READS = {
    "get_assignments": {"courseids[0]": 7},
    "list_participants": {"assignid": 1, "groupid": 0, "filter": ""},
    "get_submissions": LISTS,
    "get_grades": LISTS,
    "get_user_flags": LISTS,
    "get_user_mappings": LISTS,
    "get_participant": {"assignid": 1, "userid": 4},
    "get_submission_status": {"assignid": 1, "userid": 4},
}
SAVE = {"assignmentid": 1, "userid": 4, "grade": 5, "attemptnumber": -1, "addattempt": 0}
SAVE |= {"workflowstate": "", "applytoall": 0}
WITH_COMMENT = SAVE | {f"{COMMENT}[text]": "x", f"{COMMENT}[format]": 1}


def call(site, function, parameters):
    form = {"wstoken": TOKEN, "wsfunction": f"mod_assign_{function}", **parameters}
    reply = httpx.post(f"{site.site}/webservice/rest/server.php", data=form, trust_env=False)
    assert reply.status_code == 200
    return reply.json()


def fields(value, path=""):
    if isinstance(value, dict):
        return {field for key, inner in value.items() for field in fields(inner, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for inner in value for field in fields(inner, f"{path}[]")}
    return {f"{path.lstrip('.')}: {type(value).__name__}"}


def shapes(site):
    fill_groups(site).people[4].extension = DUE
    site.edit_grade(4, 7.5)
    site.record(4).files = {"/feedback.html": b"x"}
    found = {function: fields(call(site, function, parameters)) for function, parameters in READS.items()}
    site.settings["teamsubmission"] = 0
    site.hand_in(4, {"solution.py": b"x"})
    found["get_submission_status"] = fields(call(site, "get_submission_status", READS["get_submission_status"]))
    del site.settings["group_category_id"]
    found["get_assignments"] = fields(call(site, "get_assignments", {}))
    return {function: sorted(names) for function, names in found.items()}


def test_replies_have_the_fields_and_types_of_the_real_ones(moodle):
    assert shapes(moodle) == json.loads(Path(__file__).with_name("moodle_shapes.json").read_text())


@pytest.mark.parametrize(
    ("function", "parameters", "code"),
    [
        ("save_grade", SAVE, "dmlwriteexception"),
        ("save_grade", SAVE | {"grade": "7,5"}, "invalidparameter"),
        ("save_grade", SAVE | {"addattempt": "False"}, "invalidparameter"),
        ("list_participants", {"assignid": 1}, "invalidparameter"),
        ("list_participants", READS["list_participants"] | {"assignid": 9999}, "invalidrecord"),
        ("nope", {}, "invalidrecord"),
        ("get_assignments", {"wstoken": "0"}, "invalidtoken"),
    ],
)
def test_errors_come_with_http_200(moodle, function, parameters, code):
    fill_groups(moodle).record(4).comment = "earlier"
    assert call(moodle, function, parameters)["errorcode"] == code


@pytest.mark.parametrize(("grade", "locked"), [(11, False), (-2, False), (5, True)])
def test_a_grade_is_dropped_in_silence_while_the_comment_is_saved(moodle, grade, locked):
    fill_groups(moodle).people[4].locked = locked
    assert call(moodle, "save_grade", WITH_COMMENT | {"grade": grade}) is None
    assert (moodle.grade(4), moodle.record(4).comment) == (None, "x")


def test_a_careless_save_does_the_harm_that_it_does_in_moodle(moodle):
    fill_groups(moodle).people[4].state = "released"
    moodle.record(4).files = {"/scan.pdf": b"%PDF"}
    moodle.leave(4)
    assert call(moodle, "save_grade", WITH_COMMENT | {FILES: 1, "applytoall": 1}) is None
    assert (moodle.people[4].state, moodle.reports(4), moodle.grade(4), moodle.grade(5)) == ("", [], 5, 5)
