"""The filled worksheet and the feedback zip that Moodle takes."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

from rocteach.classroom.course import Course
from rocteach.classroom.intake.worksheet import (
    Participant,
    participant_number,
    participants_of,
    students_by_number,
    unique,
)
from rocteach.classroom.marks.rows import Row
from rocteach.classroom.marks.sheets import as_csv
from rocteach.classroom.master.cells import Master
from rocteach.language import tr

# No "Feedback comments": Moodle would put each, even a blank, over what the teacher wrote there.
_HEADINGS = [
    "Identifier",
    "Full name",
    "Email address",
    "Grade",
    "Maximum grade",
    "Last modified (grade)",
]


def moodle_files(course: Course, master: Master, rows: list[Row]) -> tuple[bytes, bytes, list[str]]:
    """The worksheet, the zip, and what the teacher should know of them."""
    participants = {each.number: each for each in participants_of(course, master.name)}
    # The roster says who is who. Where it cannot, a mark goes to whoever sent the file.
    senders = unique({row.student.id: participant_number(row.record.file) for row in rows})
    known = students_by_number(course, master.name)
    unknown = {n: id for n, id in senders.items() if n not in known and id not in known.values()}
    by_id = {id: participants.get(number) for number, id in (known | unknown).items()}
    exported = course.entry(master.name).setdefault("exported", {})
    sheet, pages, notes = [_HEADINGS], {}, []
    for row in rows:
        if row.final_score is None:
            continue
        id, participant = row.student.id, by_id.get(row.student.id)
        ours = exported.setdefault(id, [])
        grade = _scaled(row.final_score, master, participant.maximum) if participant else 0
        reason = _why_left_out(row, participant, [*ours, grade])
        if reason or participant is None:
            notes.append(tr("{id}  is not in the files for Moodle. {reason}", id=id, reason=reason))
            continue
        exported[id] = sorted({*ours, grade})
        sheet.append(_line(participant, grade))
        folder = f"Participant_{participant.number}_assignsubmission_file"
        pages[f"{folder}/{master.name}-feedback.html"] = course.feedback(master.name, row.student)
    return (
        as_csv(sheet),
        _zipped(pages),
        [*notes, *_summary(master, rows, participants, len(pages))],
    )


def _scaled(score: float, master: Master, maximum: float) -> float:
    """Moodle passes over a grade outside its range in silence."""
    return round(min(max(score / master.points, 0), 1) * maximum, 2)


def _line(participant: Participant, grade: float) -> list:
    who = [f"Participant {participant.number}", participant.name, participant.email]
    return [*who, grade, participant.maximum, participant.graded_at]


def _why_left_out(row: Row, participant: Participant | None, ours: list[float]) -> str:
    if participant is None:
        return tr(
            "No one row of the worksheet is known to be theirs. Give --roster a list with the "
            "email addresses that Moodle has, and check that the worksheet is of this assignment."
        )
    if participant_number(row.record.file) not in ("", participant.number) and not row.is_chosen:
        file = row.record.file
        return tr(
            "{file} came from another participant, or the worksheet is of another assignment.",
            file=file,
        )
    if participant.is_locked:
        return tr("Moodle has locked their grade.")
    if (grade := participant.grade) is not None and grade not in ours:
        return tr(
            "Moodle holds {grade:g}, which did not come from here. To replace it, clear that "
            "cell of the worksheet and give it again.",
            grade=grade,
        )
    return ""


def _summary(
    master: Master, rows: list[Row], participants: dict[str, Participant], sent: int
) -> Iterator[str]:
    points, everyone = master.points, len(participants)
    for maximum in {each.maximum for each in participants.values()} - {points}:
        yield tr(
            "Marks out of {points:g} are scaled to Moodle's maximum of {maximum:g}.",
            points=points,
            maximum=maximum,
        )
    waiting = sum(row.is_waiting for row in rows)
    yield tr(
        "For Moodle: {sent} of {everyone} participants have a final mark, and {waiting} wait for "
        "you.",
        sent=sent,
        everyone=everyone,
        waiting=waiting,
    )
    if sent:
        yield tr(
            "Upload the worksheet, then the zip. To change marks that you uploaded before, give "
            "--moodle a fresh worksheet."
        )


def _zipped(pages: dict[str, Path]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, page in pages.items():
            archive.writestr(zipfile.ZipInfo(name), page.read_bytes(), zipfile.ZIP_DEFLATED)
    return file.getvalue()
