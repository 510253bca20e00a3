"""Moodle's grading worksheet, filled in, and the zip of feedback files."""

import re
import zipfile
from datetime import datetime
from hashlib import sha256
from html import escape
from pathlib import Path

from grader.course.gradebook import Gradebook
from grader.course.roster.moodle import IDENTIFIER
from grader.course.spreadsheets import Cell, as_csv
from grader.course.submission import Roster
from grader.course.times import parse_time
from grader.errors import GraderError
from grader.files.tables import parse_number, read_table, simplified
from grader.lms.comment import REPORT, comment_on, scaled, without_ours
from grader.lms.exporting import Selection, label, replacing
from grader.lms.interface import DEFAULT_GROUP
from grader.marking.result import Result

NEEDED = (
    "Moodle's grading worksheet. Switch on the assignment's feedback type 'Offline grading worksheet', "
    "choose 'Download grading worksheet' on its Submissions tab"
)
HEADINGS = {
    "id": ("Identifier", "ID"),
    "grade": ("Grade", "Bewertung"),
    "maximum": ("Maximum grade", "Bestwertung"),
    "scale": ("Scale", "Skala"),
    "open": ("Grade can be changed", "Bewertung kann geändert werden"),
    "workflow": ("Marking workflow state", "Status des Bewertungsworkflows"),
    "modified": ("Last modified (grade)", "Zuletzt geändert (Bewertung)"),
    "comment": ("Feedback comments", "Feedback als Kommentar"),
}
_ROLES = {simplified(heading): role for role, headings in HEADINGS.items() for heading in headings}
# A backslash derails Moodle's CSV reader, and a spreadsheet could take the others for a formula.
_RISKY = re.compile(r'\\|(?<=[;,\s"])[=+\-@＝＋－＠]')


def export(book: Gradebook, to: Path, assignment: str | None) -> str:
    selection = Selection(book, "moodle", NEEDED)
    worksheet = _Worksheet(selection.roster, book.settings.deadline.timezone)
    if to.exists() and not to.is_dir():
        raise GraderError(f"{to}: this is a file. Give --to a folder for grades.csv and feedback.zip.")
    names = {student.id: student.name for student in selection.roster.students}
    by_groups = any(result.student.startswith("group-") for result in selection.graded.values())
    rows: list[list[Cell]] = []
    reports: dict[str, Result] = {}
    remarks: dict[str, list[str]] = {}
    for participant, row in worksheet.rows.items():
        if (result := selection.take(participant)) is None:
            continue  # uploaded untouched, the row would flatten its comment
        if worksheet.cell(row, "open").casefold() in ("no", "nein"):
            selection.leave_out(participant, names[participant], "the grade is locked or overridden in Moodle")
            continue
        who, held = label(participant, names[participant]), worksheet.cell(row, "grade")
        grade = scaled(result, worksheet.maximum)
        # In a group assignment, Moodle would take a participant's number for some group's.
        reachable = result.student != DEFAULT_GROUP and result.student.startswith("group-") == by_groups
        comment = comment_on(result, worksheet.maximum, book.settings.language, with_report=reachable)
        rows.append(worksheet.filled(row, grade, comment))
        if reachable:
            reports[result.student] = result
        else:
            remarks.setdefault("No report, since Moodle takes files only for real groups", []).append(who)
        if held and parse_number(held) != round(grade, 2):
            remarks.setdefault("This replaces grades that Moodle holds", []).append(f"{who} {held} -> {grade:g}")
        if without_ours(worksheet.cell(row, "comment")):
            remarks.setdefault("Earlier comments keep their text but lose their formatting", []).append(who)

    with replacing(to / "feedback.zip") as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for key, result in reports.items():
            archive.writestr(_entry_name(key, result.name), book.report_path(key).read_bytes())
    with replacing(to / "grades.csv") as file:
        file.write(as_csv([worksheet.header, *rows], for_excel=True))

    lines = [f"{to}: grades out of {worksheet.maximum:g}. Students: {len(rows)}. Reports: {len(reports)}."]
    lines += [*selection.left_out(), *(f"{what}: {', '.join(who)}" for what, who in remarks.items())]
    if any(result.penalty for result in reports.values()):
        lines.append("Late penalties are included. From Moodle 5.0, keep its own 'Grade penalties' switched off.")
    key = sha256(selection.roster.content).hexdigest()
    if key in book.recall("moodle exports"):
        lines.append(
            "This worksheet was exported before. If you uploaded that export, Moodle now skips these rows: "
            "grade again with a freshly downloaded worksheet as --roster, or tick the box named in step 1."
        )
    book.remember("moodle exports", key, "")
    return "\n".join(lines + _steps(worksheet))


class _Worksheet:
    def __init__(self, roster: Roster, timezone: str | None) -> None:
        table = read_table(roster.content, roster.file_name, lambda cell: simplified(cell) in _ROLES)
        self.source, self.timezone = table.source, timezone
        width = max(place for place, heading in enumerate(table.header) if heading) + 1
        self.header = table.header[:width]
        places = reversed(list(enumerate(self.header)))
        self.columns = {_ROLES[key]: place for place, name in places if (key := simplified(name)) in _ROLES}
        if "scale" in self.columns:
            raise GraderError(
                f"{table.source}: the assignment is graded on a scale, so it cannot take a number. In its "
                "settings, set the grade type to Point, and download the worksheet again."
            )
        for role in ("id", "grade", "maximum", "modified"):
            if role not in self.columns:
                raise GraderError(
                    f"{table.source}, line {table.header_line}: the column '{HEADINGS[role][0]}' is missing. "
                    "Pass the worksheet to `grader grade` as Moodle wrote it, in English or German."
                )
        self.english = simplified(self.header[self.columns["id"]]) == "identifier"
        named = ((IDENTIFIER.search(self.cell(row, "id")), row[:width]) for row in table.rows)
        self.rows = {found[1]: row for found, row in named if found}
        maxima = {parse_number(self.cell(row, "maximum")) or 0 for row in self.rows.values()}
        if len(maxima) != 1 or min(maxima) <= 0:
            raise GraderError(
                f"{table.source}: the column '{self.header[self.columns['maximum']]}' does not hold one "
                "positive number. Download the worksheet again, and pass it to `grader grade` as --roster."
            )
        self.maximum = maxima.pop()
        times = [self._modified(row) for row in self.rows.values()]
        times += [datetime.fromisoformat(student.submitted) for student in roster.students if student.submitted]
        self.latest = max(filter(None, times), key=lambda time: time.replace(tzinfo=None), default=None)

    def cell(self, row: list[str], role: str) -> str:
        return row[self.columns[role]] if role in self.columns else ""

    def filled(self, row: list[str], grade: float, comment: str) -> list[Cell]:
        cells: list[Cell] = ["" if cell == "-" else cell.replace("\\", "&#92;") for cell in row]
        cells[self.columns["grade"]] = grade
        # Moodle skips a row whose record is newer than this cell, and reads "-" and German dates as 1970.
        # A time that the download is known to follow lets old records through and protects later edits.
        modified = self._modified(row)
        if not (modified and self.english) and (time := modified or self.latest):
            cells[self.columns["modified"]] = time.isoformat()
        if "comment" in self.columns:
            texts = filter(None, (without_ours(self.cell(row, "comment")), comment))
            html = "".join(f"<p>{escape(text, quote=False)}</p>" for text in texts).replace("\n", "<br>")
            cells[self.columns["comment"]] = _RISKY.sub(lambda found: f"&#{ord(found[0])};", html)
        return cells

    def _modified(self, row: list[str]) -> datetime | None:
        if (text := self.cell(row, "modified")) in ("", "-"):
            return None
        return parse_time(text, self.timezone, where=self.source, first_if_repeated=True)


def _entry_name(submission: str, name: str) -> str:
    """Moodle splits the name at underscores and reads only the number, which is a group's for a group."""
    words = " ".join(re.findall(r"[^\W_]+", name))[:60] or "Participant"
    return f"{words}_{submission.removeprefix('group-')}_assignsubmission_file_{REPORT}.html"


def _steps(worksheet: _Worksheet) -> list[str]:
    language = "English" if worksheet.english else "German"
    steps = [
        f"In Moodle, set to {language} like the worksheet, open the assignment's Submissions tab with all "
        "groups shown. Under Actions, in this order:",
        "  1. 'Upload grading worksheet': grades.csv (UTF-8, comma). Check the changes, then confirm.",
        "     A student who is not listed has this grade already, or was graded after the download.",
        "     To overwrite those, tick 'Allow updating records that have been modified more recently'.",
        "  2. 'Upload multiple feedback files in a zip': feedback.zip ('Feedback files' must be on).",
    ]
    if "workflow" in worksheet.columns:
        steps.append("  3. Select all students, and set the marking workflow state to Released.")
    return steps
