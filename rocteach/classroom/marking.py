"""The work of one core: restore a submission, run it and test it."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from rocteach.classroom.cells import Cell, Master, Student
from rocteach.classroom.examiner import Result, examine
from rocteach.classroom.kernel import Kernel
from rocteach.classroom.process import Limits
from rocteach.classroom.restore import restore
from rocteach.classroom.submission import read_submission


@dataclass(frozen=True)
class Marked:
    student: Student
    status: str
    cells: list[Cell]
    results: dict[str, Result]
    lacked: list[str]


def mark(master: Master, student: Student, file: Path, limits: Limits) -> Marked:
    cells = restore(master, student, read_submission(file.name, file.read_bytes()).cells)
    with closing(Kernel(limits)) as kernel:
        results = examine(master, student, cells, kernel)
    status = next(iter(kernel.stops), "graded")
    return Marked(student, status, cells, results, sorted(kernel.lacked)[:10])
