"""The grades file, and the rows that the feedback pages and the summary are made from."""

import csv
import hashlib
import io
import itertools
from dataclasses import dataclass
from pathlib import Path

from nbgrader.api import Gradebook

from rocteach.classroom.course import Course, file_name
from rocteach.classroom.marks import gradebook, pages
from rocteach.classroom.marks.rows import Row
from rocteach.classroom.master.cells import Master
from rocteach.classroom.record import Record
from rocteach.language import current_language, speaking
from rocteach.writing import refusal, write


@dataclass(frozen=True)
class ClassResults:
    """`unmatched` are files that are nobody's; `ran` counts the submissions run this time.

    `earlier` holds the scores that changed. `edited` is where the teacher's own grades file went.
    """

    rows: list[Row]
    unmatched: list[str]
    ran: int
    grades: Path
    summary: Path
    feedback: Path
    earlier: dict[str, float]
    edited: Path | None


def publish(
    book: Gradebook,
    course: Course,
    editions: dict[str, Master],
    records: dict[str, Record],
    ran: int,
) -> ClassResults:
    master = editions[current_language()]
    rows = _rows(book, course, master, records)
    for row in rows:
        with speaking(row.student.language):
            page = pages.feedback(editions[row.student.language], row)
        write(course.personal("feedback", master.name, row.student, ".html"), page)

    by_download = course.entry(master.name).get("unmatched", {})
    unmatched = list(dict.fromkeys(name for files in by_download.values() for name in files))
    grades = course.folder / "grades" / f"{master.name}.csv"
    summary = grades.with_name(f"{master.name}-summary.html")
    write(summary, pages.summary(editions, rows, unmatched))
    edited = _write_grades(course, master, grades, _grades_file(master, rows))

    earlier = {}
    for row in (row for row in rows if row.record.score != row.score):
        if row.record.score is not None:
            earlier[row.student.id] = row.record.score
        row.record.score = row.score
        row.record.save()
    feedback = course.folder / "feedback" / master.name
    return ClassResults(rows, unmatched, ran, grades, summary, feedback, earlier, edited)


def _rows(book: Gradebook, course: Course, master: Master, records: dict[str, Record]) -> list[Row]:
    marks = gradebook.read_marks(book, master.name)
    comments = gradebook.read_comments(book, master.name)
    rows = [Row(student, records[student.id]) for student in course.students(master.name)]
    for row in (row for row in rows if row.record.fingerprint):
        key = file_name(row.student.id)
        for name, question in master.questions.items():
            mark = marks[key][question.grade_id]
            row.scores[name] = mark.score
            row.comments[name] = comments.get((key, question.answer_id), "")
            if mark.to_mark:
                row.to_mark.append(name)
    return rows


def _write_grades(course: Course, master: Master, path: Path, content: bytes) -> Path | None:
    """A file that is not as it was last written first moves to a numbered copy, which is given."""
    entry, copy = course.entry(master.name), None
    if path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() != entry.get("grades"):
        copies = (path.with_stem(f"{path.stem}.edited-{n}") for n in itertools.count(1))
        try:
            copy = path.rename(next(name for name in copies if not name.exists()))
        except PermissionError as error:
            raise refusal(path) from error
    write(path, content)
    entry["grades"] = hashlib.sha256(content).hexdigest()
    course.save()
    return copy


def _grades_file(master: Master, rows: list[Row]) -> bytes:
    """With the mark by which Excel knows UTF-8. Work that was not run has no score, not 0."""
    table = csv.writer(text := io.StringIO())
    questions = [f"q_{name}" for name in master.questions]
    table.writerow(
        ["id", "name", "score", "max_score", "status", "to_mark", *questions, "file", "note"]
    )
    for row in rows:
        table.writerow(
            [
                *map(_as_text, (row.student.id, row.student.name)),
                *map(_as_number, (row.score, master.points)),
                row.status,
                len(row.to_mark),
                *(_as_number(row.scores.get(name)) for name in master.questions),
                *map(_as_text, (row.record.file, row.note)),
            ]
        )
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_number(points: float | None) -> str:
    return "" if points is None else f"{points:g}"


def _as_text(text: str) -> str:
    """A spreadsheet would run it as a formula without the apostrophe."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
