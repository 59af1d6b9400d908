"""`rocteach assign`"""

import argparse
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from rocteach.commands.teaching import add_course_options, open_course, tell
from rocteach.language import tr

if TYPE_CHECKING:
    from rocteach.classroom.master.cells import Student

_STUDENTS_SHOWN = 5


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("assign", help="make a personal handout for each student")
    add_course_options(parser, "language of these students' handouts and feedback")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--roster", type=Path, help="CSV or xlsx with the columns id and name")
    task.add_argument(
        "--copy-only", action="store_true", help="only copy the master, to change it in private"
    )
    parser.add_argument(
        "--id-column", metavar="HEADING", help="the roster's column of ids or email addresses"
    )
    parser.add_argument(
        "--replace", action="store_true", help="replace all handouts after a change of given code"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    with open_course(options, create=True) as course:
        from rocteach.classroom.assigning import assign, copy_master

        if options.copy_only:
            path = copy_master(options.assignment, course)
            print(tr("Edit {path}, then run `rocteach assign` with --roster.", path=path))
            return
        is_new, folder = not course.record["assignments"], course.folder
        choices = (options.lang, options.replace, options.id_column)
        made = assign(options.assignment, options.roster, course, *choices)
        if is_new:
            print(tr("Made a new course in {folder}, with a new seed.", folder=folder))
        tell(_report(made))


def _report(made: dict[Path, "Student"]) -> list[str]:
    students, folder = list(made.values()), next(iter(made)).parent
    languages = Counter(student.language for student in students)
    counts = ", ".join(f"{language} {count}" for language, count in languages.items())
    total = len(students)
    return [
        tr("The first students, as read (id, name):"),
        *(f"  {student.id}  {student.name}" for student in students[:_STUDENTS_SHOWN]),
        tr(
            "Handouts in {folder}: {total} ({counts}). Give each student only their own.",
            folder=folder,
            total=total,
            counts=counts,
        ),
    ]
