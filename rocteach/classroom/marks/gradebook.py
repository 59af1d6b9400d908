"""nbgrader's gradebook, which Formgrader shares: automatic marks go in, final marks come out."""

from collections import defaultdict
from dataclasses import dataclass

from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbformat import NotebookNode
from nbgrader import api, dbutil, utils
from nbgrader.preprocessors import SaveCells
from sqlalchemy import URL, NullPool, create_engine, text

from rocteach.classroom.course import Course, file_name
from rocteach.classroom.master import notebooks
from rocteach.classroom.master.cells import Master, Student
from rocteach.language import tr
from rocteach.writing import write

# Without these, every submission that nbgrader loads scans the whole class.
_INDEXED = {"grade": "notebook_id", "comment": "notebook_id", "submitted_notebook": "assignment_id"}
_INDEXED |= {"submitted_assignment": "student_id"}


@dataclass(frozen=True)
class Mark:
    score: float
    to_mark: bool


def open_gradebook(course: Course) -> api.Gradebook:
    path = course.folder / "gradebook.db"
    url = URL.create("sqlite", database=str(path))
    if not path.exists():
        # nbgrader would call `alembic` by name, which fails unless the environment is activated.
        with create_engine(url, poolclass=NullPool).begin() as connection:
            api.Base.metadata.create_all(connection)
            versions = ScriptDirectory(dbutil.ALEMBIC_DIR)
            MigrationContext.configure(connection).stamp(versions, "head")
    return api.Gradebook(url)


def register(book: api.Gradebook, course: Course, master: Master) -> None:
    """Enter the assignment and its students, as `nbgrader generate_assignment` would."""
    for table, column in _INDEXED.items():
        book.db.execute(text(f"CREATE INDEX IF NOT EXISTS {table}_lookup ON {table} ({column})"))
    book.update_or_create_assignment(master.name)
    name, blank = master.name, notebooks.notebook_of(master, master.cells_for(Student("", "")))
    place = {"notebook": name, "assignment": name, "db_url": book.engine.url}
    try:
        SaveCells().preprocess(blank, {"nbgrader": place})
    except RuntimeError as error:
        raise ValueError(
            tr(
                "{name} has graded work, so its questions and code cells cannot be added, "
                "removed or renamed. Undo that change, or save the master under a new name.",
                name=name,
            )
        ) from error
    write(course.nbgrader_copy("source", name), notebooks.as_text(blank))
    add_students(book, course.students(master.name))


def add_students(book: api.Gradebook, students: list[Student]) -> None:
    known = {id for (id,) in book.db.query(api.Student.id)}
    for student in students:
        if (key := file_name(student.id)) not in known:
            # Formgrader shows "last, first" as HTML, and only if it has both.
            shown = student.name.translate(str.maketrans("<>", "‹›"))
            book.db.add(api.Student(id=key, last_name=shown, first_name=key))
    book.db.commit()


def save_marks(
    book: api.Gradebook, assignment: str, student: Student, graded: NotebookNode, changed: set[str]
) -> None:
    """A teacher's marks and comments stay. Those on `changed` cells ask for a second look."""
    with book.db.no_autoflush:  # nbgrader's half-built submission would set off warnings.
        submission = book.update_or_create_submission(assignment, file_name(student.id))
    cells = {cell.id: cell for cell in graded.cells}
    for grade in submission.notebooks[0].grades:
        was_blank = grade.auto_score is not None
        grade.auto_score, _ = utils.determine_grade(cells[grade.name])
        if grade.manual_score is None:
            grade.needs_manual_grade = grade.auto_score is None
        elif grade.name in changed or (was_blank and grade.auto_score is None):
            grade.needs_manual_grade = True
    book.db.commit()


def read_marks(book: api.Gradebook, assignment: str) -> dict[str, dict[str, Mark]]:
    """By the student's file name, then by cell."""
    marks: dict[str, dict[str, Mark]] = defaultdict(dict)
    columns = (api.Grade.score, api.Grade.needs_manual_grade)
    for student, cell, score, to_mark in _rows(book, assignment, api.Grade, columns):
        marks[student][cell] = Mark(score, to_mark)
    return marks


def read_comments(book: api.Gradebook, assignment: str) -> dict[tuple[str, str], str]:
    rows = _rows(book, assignment, api.Comment, (api.Comment.manual_comment,))
    return {(student, cell): comment for student, cell, comment in rows if comment}


def _rows(book: api.Gradebook, assignment: str, table: type[api.Grade], columns: tuple) -> list:
    return (
        book.db.query(api.SubmittedAssignment.student_id, api.BaseCell.name, *columns)
        .select_from(table)
        .join(api.BaseCell, api.BaseCell.id == table.cell_id)
        .join(api.SubmittedNotebook, api.SubmittedNotebook.id == table.notebook_id)
        .join(api.SubmittedNotebook.assignment)
        .join(api.SubmittedAssignment.assignment)
        .filter(api.Assignment.name == assignment)
        .all()
    )
