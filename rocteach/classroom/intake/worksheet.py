"""Moodle's grading worksheet, and which student each of its participants is."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from rocteach.classroom.course import Course
from rocteach.files.cells import listed
from rocteach.files.table import read_every_row
from rocteach.language import tr

_NEEDED = ("Identifier", "Maximum grade", "Last modified (grade)")


@dataclass(frozen=True)
class Participant:
    """`number` is Moodle's own, for this assignment alone. `graded_at` is its text for a date."""

    number: str
    name: str
    email: str
    id_number: str
    grade: float | None
    maximum: float
    is_locked: bool
    graded_at: str


def read_worksheet(path: Path) -> list[Participant]:
    table = read_every_row(path)
    if lacking := listed(name for name in _NEEDED if name not in table.columns):
        raise ValueError(
            tr(
                "{path} lacks the columns {lacking}. In Moodle, with its language set to English "
                "and the assignment graded in points, choose Submissions > Actions > Download "
                "grading worksheet.",
                path=path,
                lacking=lacking,
            )
        )
    participants = []
    for row, cells in table.to_dict("index").items():
        try:
            participants.append(_participant(cells))
        except ValueError as error:
            raise ValueError(
                tr(
                    "{path}, row {row}, is not as Moodle writes it ({error}). Download the "
                    "worksheet again.",
                    path=path,
                    row=row,
                    error=error,
                )
            ) from error
    return participants


def _participant(cells: dict[str, str]) -> Participant:
    grade = cells.get("Grade", "")
    return Participant(
        number=str(int(cells["Identifier"].removeprefix("Participant "))),
        name=cells.get("Full name", ""),
        email=cells.get("Email address", ""),
        id_number=cells.get("ID number", ""),
        grade=float(grade.replace(",", ".")) if grade else None,
        maximum=float(cells["Maximum grade"].replace(",", ".")),
        is_locked=cells.get("Grade can be changed") == "No",
        graded_at=cells["Last modified (grade)"] or "-",
    )


def participant_number(path: str) -> str:
    """Moodle's number in the path of a file of its download, which comes before a student's words."""
    found = re.search(r"_(\d+)_assignsubmission_", path)
    return found[1] if found else ""


def participants_of(course: Course, assignment: str) -> list[Participant]:
    """Those of the last worksheet that was given for the assignment."""
    return [Participant(**facts) for facts in course.entry(assignment).get("worksheet", ())]


def students_by_number(course: Course, assignment: str) -> dict[str, str]:
    """The id of each participant who is known to be one student, and the only one who is."""
    students, participants = course.students(assignment), participants_of(course, assignment)
    ids = {_plain(student.id): student.id for student in students}
    emails = {student.id: _plain(course.contact(student.id).email) for student in students}
    by_email = unique({id: email for id, email in emails.items() if email})
    by_name = unique({student.id: _plain(student.name) for student in students})
    namesakes = Counter(_plain(participant.name) for participant in participants)

    def student_of(participant: Participant) -> str:
        number, email, name = map(
            _plain, (participant.id_number, participant.email, participant.name)
        )
        known = {ids.get(number), ids.get(email), by_email.get(email)} - {None}
        if known:
            return str(known.pop()) if len(known) == 1 else ""
        id = by_name.get(name, "") if name and namesakes[name] == 1 else ""
        # A name settles it only if no email address says otherwise.
        return "" if email and emails.get(id) else id

    owners = unique({each.number: student_of(each) for each in participants})
    return {number: id for id, number in owners.items() if id}


def unique(values: dict[str, str]) -> dict[str, str]:
    """The keys by their values, for the values that only one key has."""
    counts = Counter(values.values())
    return {value: key for key, value in values.items() if counts[value] == 1}


def _plain(text: str) -> str:
    return re.sub(r"\s+", " ", normalize("NFKC", text)).strip().casefold()
