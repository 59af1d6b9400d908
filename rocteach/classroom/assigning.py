"""Make each student's handout."""

import re
import tempfile
from contextlib import chdir, suppress
from pathlib import Path

from tqdm import tqdm

from rocteach import bundle
from rocteach.classroom.course import Course
from rocteach.classroom.marks import gradebook
from rocteach.classroom.marks.trial import check_master, check_within
from rocteach.classroom.master import notebooks
from rocteach.classroom.master.cells import Master, Student, wording_of
from rocteach.classroom.sandbox.bubblewrap import sandbox_command
from rocteach.classroom.sandbox.process import Limits
from rocteach.language import tr
from rocteach.writing import write


def copy_master(assignment: str, course: Course) -> Path:
    """Put the master in the course folder, to be changed in private before it is handed out."""
    master = _find_master(course, assignment).read_bytes()
    course.protect()
    write(course.master(assignment), master)
    return course.master(assignment)


def assign(
    assignment: str,
    roster: Path,
    course: Course,
    language: str | None = None,
    replace: bool = False,
    id_column: str | None = None,
) -> dict[Path, Student]:
    """The handouts of the roster's students. Unless `replace`, earlier ones keep their data."""
    source = _find_master(course, assignment)
    _refuse_to_overwrite(course, assignment)
    is_new = assignment not in course.record["assignments"]
    ids = _enrol(course, assignment, roster, id_column, language)
    entry, editions = course.entry(assignment), course.editions(assignment, source)

    by_id = {student.id: student for student in course.students(assignment)}
    if entry.setdefault("data", editions["en"].data_digest) != editions["en"].data_digest:
        if not replace:
            raise ValueError(
                tr(
                    "The given code of {source} has changed since handouts were made, and "
                    "answers worked on the old data would lose marks. Undo the change or, if "
                    "nobody has started, add --replace and send everyone their new handout.",
                    source=source,
                )
            )
        # A student who is not on this roster must not be left with other data than grading uses.
        entry["data"], ids = editions["en"].data_digest, list(by_id)
    students = [by_id[id] for id in ids]
    _check(course, editions, students)
    for student in students:
        _remember_handout(course, editions[student.language], student)

    if is_new:  # An interruption must not leave a source folder that looks like someone else's.
        course.save()
    with gradebook.open_gradebook(course) as book:
        gradebook.register(book, course, editions[entry["language"]])
    # The course keeps its own copy, so that an upgrade cannot change work already handed out.
    write(course.master(assignment), source.read_bytes())
    course.save()
    paths = {course.personal("handouts", assignment, each, ".ipynb"): each for each in students}
    for path, student in paths.items():
        write(path, notebooks.as_text(notebooks.handout(editions[student.language], student)))
    return paths


def _enrol(
    course: Course, assignment: str, roster: Path, id_column: str | None, language: str | None
) -> list[str]:
    """Enter the roster's students, and give their ids."""
    entry = course.entry(assignment)
    spoken = {
        id: facts["language"]
        for each in (*course.record["assignments"].values(), entry)
        for id, facts in each["students"].items()
    }
    names = course.take_roster(roster, id_column, known=spoken)
    for id, name in names.items():
        facts = entry["students"].setdefault(id, {"handouts": []})
        facts.update(name=name, language=language or spoken.get(id) or _usual_language(id, spoken))
        entry.setdefault("language", facts["language"])
    return list(names)


def _check(course: Course, editions: dict[str, Master], students: list[Student]) -> None:
    sandbox: list[str] = []
    with suppress(ValueError):  # Handouts can be made on a machine that cannot grade them.
        sandbox = sandbox_command([course.folder])
    # An empty folder, since a file that lies beside the teacher does not lie beside a student.
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for student in tqdm(students, desc=editions["en"].name, disable=None, leave=False):
            check_master(editions[student.language], student)
        # The limits are the business of `grade`, which has options for them.
        generous = Limits(tuple(sandbox), seconds=600, megabytes=2**15)
        check_within(generous, editions[students[0].language], students[0])


def _remember_handout(course: Course, master: Master, student: Student) -> None:
    course.remember_texts(master.name, (cell.source for cell in master.cells))
    wording = wording_of(cell.source for cell in master.cells_for(student))
    if wording not in (given := course.entry(master.name)["students"][student.id]["handouts"]):
        given.append(wording)


def _usual_language(id: str, spoken: dict[str, str]) -> str:
    if len(set(spoken.values())) > 1:
        raise ValueError(
            tr(
                "This course has more than one language. Add --lang for the new student {id}.",
                id=id,
            )
        )
    return next(iter(spoken.values()), "en")


def _refuse_to_overwrite(course: Course, assignment: str) -> None:
    existing = course.nbgrader_copy("source", assignment).parent
    if existing.exists() and assignment not in course.record["assignments"]:
        raise ValueError(
            tr(
                "{existing} exists, but course.json has no record of it. Restore course.json if "
                "it was lost; otherwise choose another course folder or assignment name.",
                existing=existing,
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
        choices, own = ", ".join(masters), folders[1]
        raise ValueError(
            tr(
                "There is no assignment {assignment!r}. Choose one of {choices}, or put your own "
                "NAME.md (letters, digits, - or _) in {own}.",
                assignment=assignment,
                choices=choices,
                own=own,
            )
        )
    return masters[assignment]
