"""What a roster's columns are called, in English and German."""

import re
from functools import lru_cache

from grader.files.tables import Table, simplified

_WHEN = "(at|on|date|time|datetime|dateandtime|timestamp|am|um|datum|zeit|zeitpunkt)?(utc)?"
# By role, the spellings in their order of preference, without case, spaces and punctuation.
_SPELLINGS = {
    "id": (
        "id|identifier|studentid",
        "(student|user|participant|candidate|teilnehmer|studenten|studierenden|benutzer)(id|number|no|nr|nummer)"
        "|id(number|nummer|no|nr)|sid|matric(ulation)?(number|no)?|mat(r|rikel)?(nr|nummer)|matrikel|mtknr",
        "user(name)?|login(name|id)?|netid|uid|account|(benutzer|nutzer|anmelde)name|(benutzer|nutzer)?kennung"
        "|benutzer|kürzel",
    ),
    "student": ("students?|studentin|studierender?|teilnehmer(in)?|participant",),
    "name": ("(full|student|display|vollständiger|vollstaendiger)name", "name|namevorname|vorundnachname"),
    "first_name": ("(first|given|fore)names?|first|vornamen?",),
    "last_name": ("(last|family|sur|nach|familien|zu)name|last",),
    "email": ("(student)?e?mail(address|adresse)?",),
    "group": ("groupid",),
    "group_name": ("(group|team|gruppen?|abgabegruppe)(name)?",),
    "submitted": (
        "lastmodifiedsubmission|zuletztgeändertabgabe",
        f"(date|time)?(submitted|handedin|turnedin|received|uploaded|abgegeben|eingereicht){_WHEN}"
        f"|(submission|submit|handin|upload|abgabe|eingangs?|einreichungs?){_WHEN}|(date|time)ofsubmission",
        "timestamp|zeitstempel",
    ),
    "due": (f"(due|deadline|f(ä|ae)llig(keits?)?){_WHEN}|dueby|(abgabe)?frist|abgabe(termin|ende|schluss|bis)",),
    "extension": ("exten(sion|ded)(until|to|date|due|duedate|deadline)?|(frist)?verl(ä|ae)nger(ung|t)(bis)?",),
    "status": ("status",),
    "draft": ("draft|entwurf",),
    "grade": ("grade|bewertung",),
    "section": ("section",),
    "late_seconds": ("lateseconds",),
    "lms": ("lmsrecord",),
}
_PATTERNS = [
    (role, rank, re.compile(spelling))
    for role, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(spellings)
]


@lru_cache(maxsize=1024)
def role_of(heading: str) -> tuple[str, int] | None:
    """A heading's role and rank. A remark in brackets, as in `Due (local time)`, is tried without too."""
    for name in (simplified(heading[:80]), simplified(heading[:80].partition("(")[0])):
        for role, rank, pattern in _PATTERNS:
            if pattern.fullmatch(name):
                return role, rank
    return None


def find_columns(table: Table) -> dict[str, int]:
    """The place of each role's best column."""
    found = [(*role, place) for place, heading in enumerate(table.header) if (role := role_of(heading))]
    return {role: place for role, _, place in sorted(found, reverse=True)}
