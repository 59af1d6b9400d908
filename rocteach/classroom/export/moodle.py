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
from rocteach.language import say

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
            notes.append(
                say(
                    f"{id}  is not in the files for Moodle. {reason}",
                    th=f"{id}  ไม่อยู่ในไฟล์สำหรับ Moodle {reason}",
                )
            )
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
        return say(
            "No one row of the worksheet is known to be theirs. Give --roster a list with the "
            "email addresses that Moodle has, and check that the worksheet is of this assignment.",
            th="ระบุไม่ได้ว่าแถวใดใน worksheet เป็นของนักศึกษาคนนี้ ให้ใส่ --roster เป็นรายชื่อที่มีอีเมลตรงกับใน Moodle และตรวจว่า worksheet เป็นของงานนี้",
        )
    if participant_number(row.record.file) not in ("", participant.number) and not row.is_chosen:
        file = row.record.file
        return say(
            f"{file} came from another participant, or the worksheet is of another assignment.",
            th=f"{file} ส่งมาจากบัญชีของคนอื่น หรือ worksheet นี้เป็นของงานอื่น",
        )
    if participant.is_locked:
        return say("Moodle has locked their grade.", th="คะแนนของคนนี้ถูกล็อกไว้ใน Moodle")
    if (grade := participant.grade) is not None and grade not in ours:
        return say(
            f"Moodle holds {grade:g}, which did not come from here. To replace it, clear that "
            "cell of the worksheet and give it again.",
            th=f"ใน Moodle มีคะแนน {grade:g} ซึ่งไม่ได้มาจากที่นี่ ถ้าจะแทนที่ ให้ลบค่าในช่องนั้นของ worksheet แล้วสั่งใหม่",
        )
    return ""


def _summary(
    master: Master, rows: list[Row], participants: dict[str, Participant], sent: int
) -> Iterator[str]:
    points, everyone = master.points, len(participants)
    for maximum in {each.maximum for each in participants.values()} - {points}:
        yield say(
            f"Marks out of {points:g} are scaled to Moodle's maximum of {maximum:g}.",
            th=f"คะแนนเต็ม {points:g} ถูกเทียบเป็นคะแนนเต็ม {maximum:g} ตามที่ตั้งไว้ใน Moodle",
        )
    waiting = sum(bool(row.scores) and row.final_score is None for row in rows)
    yield say(
        f"For Moodle: {sent} of {everyone} participants have a final mark, and {waiting} wait for "
        "you. Upload the worksheet, then the zip. To change marks that you uploaded before, give "
        "--moodle a fresh worksheet.",
        th=f"สำหรับ Moodle: มีคะแนนสุดท้ายแล้ว {sent} จาก {everyone} คน และรอผู้สอนอีก {waiting} คน "
        "ให้อัปโหลด worksheet ก่อนแล้วตามด้วย zip ถ้าจะแก้คะแนนที่เคยอัปโหลดแล้ว ให้ใส่ --moodle เป็น worksheet ที่ดาวน์โหลดใหม่",
    )


def _zipped(pages: dict[str, Path]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, page in pages.items():
            archive.writestr(zipfile.ZipInfo(name), page.read_bytes(), zipfile.ZIP_DEFLATED)
    return file.getvalue()
