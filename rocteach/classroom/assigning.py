"""Make the handouts: one notebook for the whole class, or one for each student."""

import dataclasses
import re
import tempfile
from contextlib import chdir, suppress
from itertools import cycle
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from tqdm import tqdm

from rocteach import bundle
from rocteach.classroom.course import Course
from rocteach.classroom.enrolling import Roster, enrol_for_handouts
from rocteach.classroom.grading import handed_out
from rocteach.classroom.handout import plain_id, seed_of
from rocteach.classroom.intake.submission import read_submission
from rocteach.classroom.marks import gradebook
from rocteach.classroom.marks.trial import check_master, check_within
from rocteach.classroom.master import attached, notebooks
from rocteach.classroom.master.cells import Master, Student
from rocteach.classroom.master.reader import read_editions
from rocteach.classroom.record import Record
from rocteach.classroom.sandbox.bubblewrap import sandbox_command
from rocteach.classroom.sandbox.process import Limits
from rocteach.lab.starter import TAG as STARTER
from rocteach.lab.starter import self_starting
from rocteach.language import current_language, speaking, tr
from rocteach.writing import write

# With no roster, the master is tried on this many made-up ids.
_TRIALS = 40


def copy_master(assignment: str, course: Course) -> Path:
    """Put the master in the course folder, to be changed in private before it is handed out."""
    master = _find_master(course, assignment).read_bytes()
    course.protect()
    write(course.master(assignment), master)
    return course.master(assignment)


def post(
    assignment: str,
    course: Course,
    language: str | None = None,
    replace: bool = False,
    spec: str | None = None,
) -> list[Path]:
    """The class's notebook in this language, or in each that the master has."""
    source, is_new = _source(course, assignment)
    entry, key = course.entry(assignment), course.key(assignment)
    entry.setdefault("language", language or current_language())
    editions = course.editions(assignment, source)
    languages = [language] if language else list(read_editions(source))
    if _data_changed(entry, editions, source, replace):
        languages = [
            each for each in editions if _posted(course, assignment, each).exists()
        ] + languages
    trials = zip(range(_TRIALS), cycle(languages))
    _check(
        course, editions, [Student(str(n), "", each, seed_of(str(n), key)) for n, each in trials]
    )

    texts = {}
    for each in dict.fromkeys(languages):
        notebook = _starting(notebooks.for_class(editions[each], key, each), each, spec)
        text = texts[_posted(course, assignment, each)] = notebooks.as_text(notebook)
        _remember(course, assignment, text, entry.setdefault("posted", []))
    _hand_out(course, editions, source, is_new, texts)
    return list(texts)


def assign(
    assignment: str,
    roster: Roster,
    course: Course,
    language: str | None = None,
    replace: bool = False,
    spec: str | None = None,
) -> dict[Path, Student]:
    """The handouts of the roster's students. Unless `replace`, earlier ones keep their data."""
    source, is_new = _source(course, assignment)
    ids = enrol_for_handouts(course, assignment, roster, language)
    entry, editions = course.entry(assignment), course.editions(assignment, source)
    by_id = {student.id: student for student in course.students(assignment)}
    if _data_changed(entry, editions, source, replace):
        ids = list(by_id)  # Nobody may be left with other data than grading uses.
    _check(course, editions, [by_id[id] for id in ids])

    paths = {course.personal("handouts", assignment, by_id[id], ".ipynb"): by_id[id] for id in ids}
    texts = {}
    for path, student in paths.items():
        notebook = notebooks.handout(editions[student.language], student)
        if spec or not entry.get("handed_out_by_0_1_0"):
            notebook = _starting(notebook, student.language, spec)
        texts[path] = notebooks.as_text(notebook)
        _remember(course, assignment, texts[path], entry["students"][student.id]["handouts"])
    _hand_out(course, editions, source, is_new, texts)
    return paths


def solve(assignment: str, id: str, course: Course, language: str | None = None) -> Path:
    """The teacher's key to the version that this student worked on, or would be given."""
    editions = handed_out(course, assignment)
    known = {plain_id(student.id): student for student in course.students(assignment)}
    if not (student := known.get(plain_id(id))):
        if not (course.is_posted(assignment) and plain_id(id)):
            raise ValueError(
                tr(
                    "No student with the id {id!r} was given {assignment}.",
                    id=id,
                    assignment=assignment,
                )
            )
        student = Student(plain_id(id), "", current_language(), seed_of(id, course.key(assignment)))
    if typed := Record.load(course.personal("records", assignment, student, ".json")).typed_id:
        student = dataclasses.replace(student, seed=seed_of(typed, course.key(assignment)))
    student = dataclasses.replace(student, language=language or student.language)
    path = course.personal("solved", assignment, student, ".ipynb")
    master = editions.get(student.language, editions["en"])
    write(path, notebooks.as_text(notebooks.solved(master, student)))
    return path


def _source(course: Course, assignment: str) -> tuple[Path, bool]:
    """The master, and whether this is its first handing out."""
    source = _find_master(course, assignment)
    _refuse_to_overwrite(course, assignment)
    return source, assignment not in course.record["assignments"]


def _posted(course: Course, assignment: str, language: str) -> Path:
    name = assignment if language == "en" else f"{assignment}-{language}"
    return course.folder / "handouts" / assignment / f"{name}.ipynb"


def _data_changed(
    entry: dict[str, Any], editions: dict[str, Master], source: Path, replace: bool
) -> bool:
    digest = editions["en"].data_digest
    changed = entry.get("data", digest) != digest
    if changed and not replace:
        raise ValueError(
            tr(
                "The given code, data files or choices of {source} have changed since handouts "
                "were made, and answers worked on the old ones would lose marks. Undo the change "
                "or, if nobody has started, add --replace and send everyone the new handout.",
                source=source,
            )
        )
    entry["data"] = digest
    return changed


def _starting(notebook: NotebookNode, language: str, spec: str | None) -> NotebookNode:
    with speaking(language):
        return self_starting(notebook, spec)


def _remember(course: Course, assignment: str, handout: str, wordings: list[str]) -> None:
    """What was handed out, so that it is never taken for a student's work."""
    file, entry = read_submission("", handout.encode()), course.entry(assignment)
    if file.wording not in wordings:
        wordings.append(file.wording)
    # Lessons have the same first cell, so it is kept apart from what tells this assignment.
    starters = {cell.source for cell in file.cells if STARTER in cell.names}
    entry["starters"] = sorted(starters.union(entry.get("starters", ())))
    texts = (cell.source for cell in file.cells if {STARTER, "identity"}.isdisjoint(cell.names))
    course.remember_texts(assignment, texts)


def _hand_out(
    course: Course, editions: dict[str, Master], source: Path, is_new: bool, texts: dict[Path, str]
) -> None:
    assignment = editions["en"].name
    if is_new:  # An interruption must not leave a source folder that looks like someone else's.
        course.save()
    with gradebook.open_gradebook(course) as book:
        gradebook.register(book, course, editions[course.entry(assignment)["language"]])
    # The course keeps its own copy, so that an upgrade cannot change work already handed out.
    write(course.master(assignment), source.read_bytes())
    course.save()
    for path, text in texts.items():
        write(path, text)


def _check(course: Course, editions: dict[str, Master], students: list[Student]) -> None:
    for master in editions.values():
        prose = (cell.source for cell in master.cells if cell.role == "prose")
        attached.require_sendable(prose, master.pictures, course.master(master.name).parent)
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
