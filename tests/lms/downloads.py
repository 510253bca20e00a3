"""The invented class as the bulk downloads and rosters that the two systems give."""

import csv
import io
import re

from tests.lms.people import CLASS, solution

ENGLISH = [
    "Identifier",
    "Full name",
    "Email address",
    "Status",
    "Group",
    "Grade",
    "Maximum grade",
    "Grade can be changed",
    "Last modified (submission)",
    "Online text",
    "Last modified (grade)",
    "Feedback comments",
]
GERMAN = [
    "ID",
    "Vollständiger Name",
    "E-Mail-Adresse",
    "Status",
    "Gruppe",
    "Bewertung",
    "Bestwertung",
    "Bewertung kann geändert werden",
    "Zuletzt geändert (Abgabe)",
    "Texteingabe online",
    "Zuletzt geändert (Bewertung)",
    "Feedback als Kommentar",
]


def moodle_zip():
    return {
        f"{name.replace(chr(39), '')}_{participant}_assignsubmission_file/solution.py": solution(tasks)
        for _, name, participant, tasks in CLASS
        if tasks
    }


def worksheet(changes=None, *, german=False, without=("Group",)):
    """`changes` has cells by participant number and English heading. Times are those of Berlin."""
    rows = []
    for user, name, participant, tasks in CLASS:
        cells = [
            f"Participant {participant}",
            name,
            f"s{user}@example.com",
            "Submitted for grading -  - ",
            "",
        ]
        cells += ["", "10.00", "Yes", "Tuesday, 14 November 2023, 11:03 PM", "", "-", ""]
        if german:
            cells[0], cells[3] = f"Teilnehmer/in{participant}", "Zur Bewertung abgegeben -  - "
            cells[6:9] = "10,00", "Ja", "Dienstag, 14. November 2023, 23:03"
        if not tasks:
            cells[3], cells[8] = "Keine Abgabe" if german else "No submission", "-"
        rows.append(dict(zip(ENGLISH, cells, strict=True)) | (changes or {}).get(participant, {}))
    rows.insert(0, dict(zip(ENGLISH, GERMAN if german else ENGLISH, strict=True)))
    return table([cell for heading, cell in row.items() if heading not in without] for row in rows)


def canvas_zip():
    def sortable(name):
        return re.sub(r"\W", "", "".join(reversed(name.lower().split())))

    return {f"{sortable(name)}_{u}_{u + 700}_solution.py": solution(tasks) for u, name, _, tasks in CLASS if tasks}


def canvas_gradebook(titles=("Sheet 1 (45)",), held=None, separator=","):
    blank, maximum = [""] * 4, "10,00" if separator == ";" else "10.00"
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles, "Current Score"],
        ["", *blank, *["Manual Posting"] * len(titles), ""],
        ["    Points Possible", *blank, *[maximum] * len(titles), "(read only)"],
    ]
    for user, name, _, _ in [*CLASS, (99, "Test Student", 0, "")]:
        cells = [(held or {}).get(user, "")] * len(titles)
        rows.append([", ".join(reversed(name.split())), user, f"00{user}", f"s{user}", "A", *cells, ""])
    return table(rows, separator)


def table(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()
