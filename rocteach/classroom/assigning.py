"""Make each student's handout."""

import re
from pathlib import Path

from tqdm import tqdm

from rocteach import bundle
from rocteach.classroom import gradebook, notebooks
from rocteach.classroom.course import Course, data_digest, write
from rocteach.classroom.master import read_editions
from rocteach.classroom.rehearsal import require_sound
from rocteach.classroom.roster import read_roster
from rocteach.language import say


def assign(assignment: str, roster: Path, folder: Path, language: str | None = None) -> list[Path]:
    """The handouts of the roster's students. Those assigned earlier keep their data.

    Without `language`, a student keeps theirs and a new one gets the assignment's first.
    """
    course = Course.open(folder)
    source = _find_master(course, assignment)
    _refuse_to_overwrite(course, assignment)
    editions = read_editions(source)
    known = [id for entry in course.record["assignments"].values() for id in entry["students"]]
    names = read_roster(roster, known)
    is_new = assignment not in course.record["assignments"]
    entry = course.entry(assignment)
    usual = entry.setdefault("language", language or "en")
    for id, name in names.items():
        earlier = entry["students"].get(id, {}).get("language", usual)
        entry["students"][id] = {"name": name, "language": language or earlier}

    # A student who is not on this roster must not be left with other data than grading uses.
    digest = data_digest(editions["en"])
    data_changed = entry.get("data", digest) != digest
    entry["data"] = digest
    students = [s for s in course.students(assignment) if s.id in names or data_changed]
    paths = [course.personal("handouts", assignment, student, ".ipynb") for student in students]
    for student in tqdm(students, desc=assignment, disable=None, leave=False):
        require_sound(editions[student.language], student)

    if is_new:  # An interruption must not leave a source folder that looks like someone else's.
        course.save()
    with gradebook.open_gradebook(course) as book:
        gradebook.register(book, course, editions[usual])
    # The course keeps its own copy, so that an upgrade cannot change work already handed out.
    write(course.master(assignment), source.read_bytes())
    course.save()
    for student, path in zip(students, paths, strict=True):
        write(path, notebooks.as_text(notebooks.handout(editions[student.language], student)))
    return paths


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
