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
    parser = commands.add_parser(
        "assign", help="make one notebook for a class, or one for each student"
    )
    add_course_options(parser, "language of the handouts")
    task = parser.add_mutually_exclusive_group()
    task.add_argument(
        "--roster", type=Path, help="for personal handouts: CSV or xlsx with id and name"
    )
    task.add_argument("--solved", metavar="ID", help="only write this student's model answers")
    task.add_argument(
        "--copy-only", action="store_true", help="only copy the master, to change it in private"
    )
    parser.add_argument(
        "--id-column", metavar="HEADING", help="the roster's column of ids or email addresses"
    )
    parser.add_argument(
        "--replace", action="store_true", help="replace all handouts after a change of given code"
    )
    parser.add_argument(
        "--install-from", metavar="SPEC", help="URL or path from which handouts install rocteach"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    with open_course(options, create=True) as course:
        from rocteach.classroom.assigning import assign, copy_master, post, solve
        from rocteach.classroom.enrolling import Roster
        from rocteach.lab.starter import checked_spec

        assignment = options.assignment
        if options.copy_only:
            path = copy_master(assignment, course)
            print(tr("Edit {path}, then run `rocteach assign` without --copy-only.", path=path))
            return
        if options.solved is not None:
            path = solve(assignment, options.solved, course, options.lang)
            print(tr("The model answers: {path}", path=path))
            return
        is_new, folder = not course.record["assignments"], course.folder
        spec = None if options.install_from is None else checked_spec(options.install_from)
        choices = (course, options.lang, options.replace, spec)
        if options.roster:
            lines = _report(assign(assignment, Roster(options.roster, options.id_column), *choices))
        else:
            lines = _to_post(post(assignment, *choices))
        if is_new:
            print(tr("Made a new course in {folder}, with a new seed.", folder=folder))
        tell(lines)


def _to_post(paths: list[Path]) -> list[str]:
    advice = tr("Post this for the whole class. Each student types their id in it:")
    return [advice, *(f"  {path}" for path in paths)]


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
