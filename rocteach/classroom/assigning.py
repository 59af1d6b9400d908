"""Make each student's handout."""

import re
from pathlib import Path

from tqdm import tqdm

from rocteach import bundle
from rocteach.classroom import gradebook, notebooks
from rocteach.classroom.cells import Student
from rocteach.classroom.course import Course, data_digest
from rocteach.classroom.master import read_editions
from rocteach.classroom.rehearsal import require_sound
from rocteach.classroom.submission import wording_of
from rocteach.files.roster import read_roster
from rocteach.language import say
from rocteach.writing import write


def copy_master(assignment: str, course: Course) -> Path:
    """Put the master in the course folder, to be changed in private before it is handed out."""
    write(course.master(assignment), _find_master(course, assignment).read_bytes())
    return course.master(assignment)


def assign(
    assignment: str,
    roster: Path,
    course: Course,
    language: str | None = None,
    replace: bool = False,
) -> dict[Path, Student]:
    """The handouts of the roster's students. Unless `replace`, earlier ones keep their data."""
    source = _find_master(course, assignment)
    _refuse_to_overwrite(course, assignment)
    editions = read_editions(source)
    entries = course.record["assignments"]
    is_new = assignment not in entries
    entry = course.entry(assignment)
    spoken = {
        id: facts["language"]
        for each in (*entries.values(), entry)
        for id, facts in each["students"].items()
    }
    names = read_roster(roster, known=spoken)
    for id, name in names.items():
        facts = entry["students"].setdefault(id, {"handouts": []})
        facts.update(name=name, language=language or spoken.get(id) or _usual_language(id, spoken))
    usual = entry.setdefault("language", facts["language"])

    digest = data_digest(editions["en"])
    data_changed = entry.get("data", digest) != digest
    if data_changed and not replace:
        raise ValueError(
            say(
                f"The given code of {source} has changed since handouts were made, and answers "
                "worked on the old data would lose marks. Undo the change or, if nobody has "
                "started, add --replace and send everyone their new handout.",
                th=f"โค้ดที่โจทย์ให้มาใน {source} เปลี่ยนไปหลังจากสร้างใบงานแล้ว คำตอบที่ทำจากข้อมูลชุดเดิม"
                "จะเสียคะแนน โปรดย้อนการแก้ไข หรือหากยังไม่มีใครเริ่มทำ ให้เติม --replace แล้วแจกใบงานใหม่แก่ทุกคน",
            )
        )
    entry["data"] = digest
    # A student who is not on this roster must not be left with other data than grading uses.
    students = [s for s in course.students(assignment) if s.id in names or data_changed]
    paths = [course.personal("handouts", assignment, student, ".ipynb") for student in students]
    for student in tqdm(students, desc=assignment, disable=None, leave=False):
        require_sound(editions[student.language], student)
        wording = wording_of(cell.source for cell in editions[student.language].cells_for(student))
        if wording not in (given := entry["students"][student.id]["handouts"]):
            given.append(wording)

    if is_new:  # An interruption must not leave a source folder that looks like someone else's.
        course.save()
    with gradebook.open_gradebook(course) as book:
        gradebook.register(book, course, editions[usual])
    # The course keeps its own copy, so that an upgrade cannot change work already handed out.
    write(course.master(assignment), source.read_bytes())
    course.save()
    for student, path in zip(students, paths, strict=True):
        write(path, notebooks.as_text(notebooks.handout(editions[student.language], student)))
    return dict(zip(paths, students, strict=True))


def _usual_language(id: str, spoken: dict[str, str]) -> str:
    if len(set(spoken.values())) > 1:
        raise ValueError(
            say(
                f"This course has two languages. Add --lang for the new student {id}.",
                th=f"รายวิชานี้มีสองภาษา โปรดระบุ --lang สำหรับนักศึกษาใหม่ {id}",
            )
        )
    return next(iter(spoken.values()), "en")


def _refuse_to_overwrite(course: Course, assignment: str) -> None:
    existing = course.nbgrader_copy("source", assignment).parent
    if existing.exists() and assignment not in course.record["assignments"]:
        raise ValueError(
            say(
                f"{existing} exists, but course.json has no record of it. Restore course.json if "
                "it was lost; otherwise choose another course folder or assignment name.",
                th=f"มี {existing} อยู่แล้ว แต่ไม่มีบันทึกใน course.json หากไฟล์นี้หายไปโปรดกู้คืน "
                "มิฉะนั้นให้ใช้โฟลเดอร์รายวิชาอื่นหรือตั้งชื่องานใหม่",
            )
        )


def _find_master(course: Course, assignment: str) -> Path:
    folders = (bundle.ASSIGNMENTS, course.master(assignment).parent)
    masters = {
        path.stem: path
        for folder in folders
        for path in sorted(folder.glob("*.md"))
        if re.fullmatch(r"[A-Za-z0-9_-]+", path.stem)
    }
    if assignment not in masters:
        choices = ", ".join(masters)
        raise ValueError(
            say(
                f"There is no assignment {assignment!r}. Choose one of {choices}, or put your own "
                f"NAME.md (letters, digits, - or _) in {folders[1]}.",
                th=f"ไม่มีงานชื่อ {assignment!r} เลือกได้จาก {choices} หรือวางต้นฉบับของคุณเองชื่อ "
                f"NAME.md (อักษรอังกฤษ ตัวเลข - หรือ _) ไว้ใน {folders[1]}",
            )
        )
    return masters[assignment]
