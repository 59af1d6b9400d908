"""The grades file, and the rows that the feedback pages and the summary are made from."""

import itertools
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from nbgrader.api import Gradebook

from rocteach.classroom.course import Course, file_name
from rocteach.classroom.export import tables
from rocteach.classroom.export.moodle import moodle_files
from rocteach.classroom.handout import plain_id
from rocteach.classroom.marks import gradebook, pages
from rocteach.classroom.marks.rows import Row
from rocteach.classroom.marks.sheets import as_csv, write_sheet
from rocteach.classroom.master.cells import Master
from rocteach.classroom.record import Record
from rocteach.language import current_language, speaking
from rocteach.writing import write


@dataclass(frozen=True)
class ClassResults:
    """`unmatched` are files that are nobody's; `ran` counts the submissions run this time.

    `earlier` holds the scores that changed. `edited` is where the sheets that the teacher had
    edited went. `export_notes` tell what is in the files for Moodle, and what is not.
    """

    rows: list[Row]
    unmatched: list[str]
    ran: int
    grades: Path
    summary: Path
    feedback: Path
    earlier: dict[str, float]
    edited: list[Path]
    exports: Path
    export_notes: list[str]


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
        write(course.feedback(master.name, row.student), page)

    by_download = course.entry(master.name).get("unmatched", {})
    unmatched = list(dict.fromkeys(name for files in by_download.values() for name in files))
    grades = course.folder / "grades" / f"{master.name}.csv"
    summary = grades.with_name(f"{master.name}-summary.html")
    write(summary, pages.summary(editions, rows, unmatched))
    try:
        own = write_sheet(grades, _grades_file(master, rows), course.entry(master.name), "grades")
        edited, notes = _export(book, course, master, rows)
    finally:
        course.save()  # Or a sheet just written would pass for one that the teacher edited.

    earlier = {}
    for row in (row for row in rows if row.record.score != row.score):
        if row.record.score is not None:
            earlier[row.student.id] = row.record.score
        row.record.score = row.score
        row.record.save()
    feedback, exports = (course.folder / kind / master.name for kind in ("feedback", "exports"))
    edited = [own, *edited] if own else edited
    return ClassResults(
        rows, unmatched, ran, grades, summary, feedback, earlier, edited, exports, notes
    )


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
    _name_shared_ids(rows)
    return rows


def _name_shared_ids(rows: list[Row]) -> None:
    users = defaultdict(list)
    for row in rows:
        users[plain_id(row.typed_id)].append(row)
    for group in users.values():
        for row, other in itertools.permutations(group, 2):
            row.same_id.append(f"{other.student.name} ({other.student.id})".lstrip())


def _term(book: Gradebook, course: Course) -> dict[str, list[Row]]:
    """The rows of every assignment, from the gradebook alone and so by cell, not by question."""
    term: dict[str, list[Row]] = {}
    for name in course.record["assignments"]:
        marks, term[name] = gradebook.read_marks(book, name), []
        for student in course.students(name):
            record = Record.load(course.personal("records", name, student, ".json"))
            cells = marks[file_name(student.id)] if record.fingerprint else {}
            scores = {cell: mark.score for cell, mark in cells.items()}
            to_mark = [cell for cell, mark in cells.items() if mark.to_mark]
            term[name].append(Row(student, record, scores, to_mark=to_mark))
        _name_shared_ids(term[name])
    return term


def _export(
    book: Gradebook, course: Course, master: Master, rows: list[Row]
) -> tuple[list[Path], list[str]]:
    """Write the files for learning platforms. Gives the copies of edited ones, and any notes."""
    name, notes = master.name, list[str]()
    sheets = {
        "grades/all assignments.csv": tables.term_table(course, _term(book, course)),
        f"exports/{name}/canvas.csv": tables.canvas_import(course, master, rows),
        f"exports/{name}/google-classroom.csv": tables.classroom_sheet(course, master, rows),
    }
    if course.entry(name).get("worksheet"):
        worksheet, archive, notes = moodle_files(course, master, rows)
        sheets[f"exports/{name}/moodle-worksheet.csv"] = worksheet
        write(course.folder / "exports" / name / "moodle-feedback.zip", archive)
    digests = course.record.setdefault("sheets", {})
    copies = [
        write_sheet(course.folder / key, sheet, digests, key) for key, sheet in sheets.items()
    ]
    return list(filter(None, copies)), notes


def _grades_file(master: Master, rows: list[Row]) -> bytes:
    """Work that was not run has no score, not 0."""
    questions = [f"q_{name}" for name in master.questions]
    headings = ["id", "name", "score", "max_score", "status", "to_mark", *questions, "file", "note"]
    lines = (
        [
            *(row.student.id, row.student.name, row.score, master.points, row.status),
            len(row.to_mark),
            *map(row.scores.get, master.questions),
            *(row.record.file, row.note),
        ]
        for row in rows
    )
    return as_csv([headings, *lines])
