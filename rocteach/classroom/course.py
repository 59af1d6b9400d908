"""The course folder: nbgrader's layout, and a record of the seed and of who was given what."""

import hmac
import json
import re
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from rocteach.classroom.handout import seed_of
from rocteach.classroom.master.cells import Master, Student
from rocteach.classroom.master.interval_default import defaults_for
from rocteach.classroom.master.reader import read_editions
from rocteach.files.roster import Contact, read_class_list
from rocteach.language import current_language, tr
from rocteach.writing import write

FORMAT = 2
FILES = {"course.json", "gradebook.db", "nbgrader_config.py"}
LOCK = ".rocteach.lock"
FOLDERS = (
    *("assignments", "handouts", "grades", "feedback", "exports", "records", "accepted", "solved"),
    *("source", "release", "submitted", "autograded"),
)
_NBGRADER_CONFIG = """c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "default_course"
"""
_CONVERTERS_OFF = """
# Autograde would run students' code with no sandbox, and Generate Feedback show the marking guide.
c.BaseConverter.exporter_class = "rocteach.classroom.marks.formgrader.Disabled"
"""


@dataclass
class Course:
    folder: Path
    record: dict[str, Any]

    @classmethod
    def open(cls, folder: Path) -> "Course":
        """The course in this folder, or a new one that exists once it is saved."""
        path = folder / "course.json"
        if not path.exists():
            return cls(folder, {"format": FORMAT, "seed": secrets.token_hex(16), "assignments": {}})
        try:
            record = json.loads(path.read_bytes())
            newer = record["format"] > FORMAT
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(
                tr(
                    "{path} is damaged ({error}). Restore it from a backup: it holds the seed.",
                    path=path,
                    error=error,
                )
            ) from error
        if newer:
            raise ValueError(
                tr("A newer rocteach made {folder}. Upgrade rocteach to open it.", folder=folder)
            )
        return cls(folder, record)

    @property
    def exists(self) -> bool:
        return (self.folder / "course.json").exists()

    def save(self) -> None:
        self.protect()
        write(self.folder / "course.json", json.dumps(self.record, indent=1, ensure_ascii=False))

    def protect(self) -> None:
        """Close the folder to other accounts, and turn off what is unsafe in nbgrader."""
        try:
            self.folder.chmod(0o700)
        except PermissionError:
            folder = self.folder
            warning = tr(
                "{folder} cannot be made private. It holds the solutions and the marks, so move "
                "it to a folder of your own.",
                folder=folder,
            )
            print(warning, file=sys.stderr)
        path = self.folder / "nbgrader_config.py"
        config = path.read_bytes() if path.exists() else _NBGRADER_CONFIG.encode()
        if _CONVERTERS_OFF.splitlines()[-1].encode() not in config:
            write(path, config + _CONVERTERS_OFF.encode())

    def entry(self, assignment: str) -> dict[str, Any]:
        return self.record["assignments"].setdefault(assignment, {"students": {}})

    def students(self, assignment: str) -> list[Student]:
        return [
            Student(id, facts["name"], facts["language"], self._seed(assignment, id))
            for id, facts in self.entry(assignment)["students"].items()
        ]

    def key(self, assignment: str) -> str:
        """It stands in the class's notebook, and tells nothing of the course's seed."""
        return hmac.digest(self.record["seed"].encode(), assignment.encode(), "sha256").hex()[:12]

    def is_posted(self, assignment: str) -> bool:
        """Whether the class has one notebook for all. `posted` holds its wordings."""
        return "posted" in self.entry(assignment)

    def _seed(self, assignment: str, student_id: str) -> int:
        """One student's seed tells nothing of the course's, nor of a friend's."""
        if self.entry(assignment)["students"][student_id].get("types_id"):
            return seed_of(student_id, self.key(assignment))
        message = f"{assignment}\n{student_id}".encode()
        return int.from_bytes(hmac.digest(self.record["seed"].encode(), message, "sha256")[:4])

    def editions(self, assignment: str, master: Path) -> dict[str, Master]:
        """The master in the teacher's language and the students', as this course handed it out."""
        entry = self.entry(assignment)
        spoken = [facts["language"] for facts in entry["students"].values()]
        editions = read_editions(master, [current_language(), entry["language"], *spoken])
        defaults = defaults_for(
            editions["en"].grading_code, entry.get("handed_out_by_0_1_0", False)
        )
        texts = frozenset([*entry.get("texts", ()), *entry.get("starters", ())])
        return {
            language: replace(edition, handed_out=texts, interval_defaults=defaults)
            for language, edition in editions.items()
        }

    def remember_texts(self, assignment: str, texts: Iterable[str]) -> None:
        """So that a cell is still known for the teacher's after they have mended its wording."""
        entry = self.entry(assignment)
        entry["texts"] = sorted({*entry.get("texts", ()), *map(str.strip, texts)})

    def take_roster(
        self, roster: Path, id_column: str | None, known: Iterable[str]
    ) -> dict[str, str]:
        """Each student's name by their id. The course keeps their emails, sections and order."""
        listed = read_class_list(roster, id_column, known)
        contacts = self.record.setdefault("contacts", {})
        for id, (_, contact) in listed.items():
            earlier = contacts.pop(id, Contact())
            contacts[id] = [new or old for new, old in zip(contact, earlier, strict=True)]
        return {id: name for id, (name, _) in listed.items()}

    def contact(self, student_id: str) -> Contact:
        return Contact(*self.record.get("contacts", {}).get(student_id, ()))

    def feedback(self, assignment: str, student: Student) -> Path:
        return self.personal("feedback", assignment, student, ".html")

    def master(self, assignment: str) -> Path:
        return self.folder / "assignments" / f"{assignment}.md"

    def personal(self, kind: str, assignment: str, student: Student, suffix: str) -> Path:
        named = f"{assignment}-" if kind == "feedback" and self.is_posted(assignment) else ""
        return self.folder / kind / assignment / f"{named}{file_name(student.id)}{suffix}"

    def nbgrader_copy(self, step: str, assignment: str, student: Student | None = None) -> Path:
        owner = file_name(student.id) if student else "."
        return self.folder / step / owner / assignment / f"{assignment}.ipynb"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One command at a time writes to a course. Another waits its turn."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(folder / LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        waiting = tr("Waiting for another rocteach command to finish with {folder}.", folder=folder)
        print(waiting, file=sys.stderr, flush=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def course_part(path: Path) -> str:
    """Which of `FOLDERS` holds this path, in this course, a backup of it or last year's."""
    for place in (path.resolve(), *path.resolve().parents):
        if place.name in FOLDERS and all((place.parent / name).exists() for name in FILES):
            return place.name
    return ""


def file_name(student_id: str) -> str:
    """The id with `_` for what a path, a pattern or an address would read as more than text."""
    return re.sub(r"""[\x00-\x1f/\\:*?"'<>|%#&{}\[\]]|^\.+|\.$""", "_", student_id)
