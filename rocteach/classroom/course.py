"""The course folder: nbgrader's layout, and a record of the seed and of who was given what."""

import hashlib
import hmac
import json
import re
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rocteach.classroom.cells import Master, Student
from rocteach.language import say
from rocteach.writing import write

FORMAT = 1
FILES = {"course.json", "gradebook.db", "nbgrader_config.py"}
FOLDERS = (
    *("assignments", "handouts", "grades", "feedback", "records", "accepted"),
    *("source", "release", "submitted", "autograded"),
)
_NBGRADER_CONFIG = """c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "default_course"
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
                say(
                    f"{path} is damaged ({error}). Restore it from a backup: it holds the seed.",
                    th=f"{path} เสียหาย ({error}) โปรดกู้จากไฟล์สำรอง เพราะไฟล์นี้เก็บ seed ของรายวิชา",
                )
            ) from error
        if newer:
            raise ValueError(
                say(
                    f"A newer rocteach made {folder}. Upgrade rocteach to open it.",
                    th=f"{folder} สร้างด้วย rocteach รุ่นใหม่กว่า โปรดอัปเกรด rocteach ก่อน",
                )
            )
        return cls(folder, record)

    def save(self) -> None:
        write(self.folder / "course.json", json.dumps(self.record, indent=1, ensure_ascii=False))
        if not (config := self.folder / "nbgrader_config.py").exists():
            write(config, _NBGRADER_CONFIG)

    def language(self, chosen: str | None) -> str:
        """That of messages: the last one that the teacher chose."""
        self.record["language"] = chosen or self.record.get("language", "en")
        return self.record["language"]

    def entry(self, assignment: str) -> dict[str, Any]:
        return self.record["assignments"].setdefault(assignment, {"students": {}})

    def students(self, assignment: str) -> list[Student]:
        return [
            Student(id, facts["name"], facts["language"], self._seed(assignment, id))
            for id, facts in self.entry(assignment)["students"].items()
        ]

    def _seed(self, assignment: str, student_id: str) -> int:
        """One student's seed tells nothing of the course's, nor of a friend's."""
        message = f"{assignment}\n{student_id}".encode()
        return int.from_bytes(hmac.digest(self.record["seed"].encode(), message, "sha256")[:4])

    def master(self, assignment: str) -> Path:
        return self.folder / "assignments" / f"{assignment}.md"

    def personal(self, kind: str, assignment: str, student: Student, suffix: str) -> Path:
        return self.folder / kind / assignment / f"{file_name(student.id)}{suffix}"

    def nbgrader_copy(self, step: str, assignment: str, student: Student | None = None) -> Path:
        owner = file_name(student.id) if student else "."
        return self.folder / step / owner / assignment / f"{assignment}.ipynb"


def course_part(path: Path) -> str:
    """Which of `FOLDERS` holds this path, in this course, a backup of it or last year's."""
    for place in (path.resolve(), *path.resolve().parents):
        if place.name in FOLDERS and all((place.parent / name).exists() for name in FILES):
            return place.name
    return ""


def file_name(student_id: str) -> str:
    """The id with `_` for what a path, a pattern or an address would read as more than text."""
    return re.sub(r"""[\x00-\x1f/\\:*?"'<>|%#&{}\[\]]|^\.+|\.$""", "_", student_id)


def data_digest(master: Master) -> str:
    """Changes when the code that makes the students' data does."""
    given = "\n".join(cell.source for cell in master.cells if cell.role == "given")
    return hashlib.sha256(given.encode()).hexdigest()
