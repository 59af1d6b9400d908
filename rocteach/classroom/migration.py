"""Bring a course folder of format 1 up to date. Each step can be run twice."""

from pathlib import Path

from rocteach.classroom.course import FORMAT, Course
from rocteach.classroom.intake.owners import COMMON_NUMBER, ClassIndex
from rocteach.classroom.intake.submission import read_submission
from rocteach.classroom.master.cells import Student
from rocteach.classroom.record import Record


def migrate(course: Course) -> None:
    if course.record["format"] == FORMAT:
        return
    for assignment, entry in course.record["assignments"].items():
        entry["handed_out_by_0_1_0"] = True
        students = course.students(assignment)
        index = ClassIndex(students, {})
        numbered = [student.id for student in students if COMMON_NUMBER.fullmatch(student.id)]
        for student in students:
            _remember_handout(course, assignment, student)
            _drop_runnable_copy(course, assignment, student)
            path = course.personal("records", assignment, student, ".json")
            _drop_false_disputes(path, index, numbered)
    course.record["format"] = FORMAT
    course.save()


def _remember_handout(course: Course, assignment: str, student: Student) -> None:
    """Unless the teacher has filled it in to try it: its answers would pass for their wording."""
    path = course.personal("handouts", assignment, student, ".ipynb")
    if path.exists():
        handout = read_submission(path.name, path.read_bytes())
        if handout.wording in course.entry(assignment)["students"][student.id]["handouts"]:
            texts = (cell.source for cell in handout.cells if "identity" not in cell.names)
            course.remember_texts(assignment, texts)


def _drop_runnable_copy(course: Course, assignment: str, student: Student) -> None:
    """`nbgrader autograde` runs what lies in `submitted`. `accepted` holds the same notebook."""
    copy = course.nbgrader_copy("submitted", assignment, student)
    accepted = course.personal("accepted", assignment, student, "").glob("*.ipynb")
    if copy.exists() and copy.read_bytes() in map(Path.read_bytes, accepted):
        copy.unlink()


def _drop_false_disputes(path: Path, index: ClassIndex, numbered: list[str]) -> None:
    """Format 1 took the 1 in `Homework 1.zip` for an id, and noted it as a sign of copying."""

    def is_false(kind: str, file: str, under: str = "", *_: str) -> bool:
        named = {id for id in numbered if f"({id})" in under}
        only_numbers = kind == "dispute" and bool(named) and index.spell(named) == under
        return only_numbers and named.isdisjoint(set().union(*index.in_path(file)))

    if path.exists():
        record = Record.load(path)
        record.notes = [note for note in record.notes if not is_false(*note)]
        record.save()
