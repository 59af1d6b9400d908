"""`rocteach grade`"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from rocteach.commands.teaching import add_course_options, open_course, tell
from rocteach.language import tr

if TYPE_CHECKING:
    from rocteach.classroom.marks.results import ClassResults


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("grade", help="grade a class and write its feedback")
    add_course_options(parser, "language of the messages and the class summary")
    add = parser.add_argument
    submissions = parser.add_argument(
        "submissions", type=Path, help="a folder, a zip or one notebook; none to refresh the marks"
    )
    # With nargs="?", argparse would refuse SUBMISSIONS after an option.
    submissions.required, submissions.metavar = False, "[submissions]"
    add("--roster", type=Path, metavar="FILE", help="the class list, if `assign` had none")
    add("--id-column", metavar="HEADING", help="the roster's column of ids or email addresses")
    add(
        "--use",
        nargs=2,
        action="append",
        default=[],
        metavar=("ID", "FILE"),
        help="grade this file for this student, now and in later runs",
    )
    add("--moodle", type=Path, metavar="WORKSHEET", help="Moodle's grading worksheet, to fill in")
    add("--timeout", type=_at_least(1), metavar="SECONDS", help="for a cell; remembered (30)")
    add("--memory", type=_at_least(1024), metavar="MB", help="for a student; remembered (2048)")
    add("--jobs", type=_at_least(1), default=-1, help="submissions at once (one a core)")
    add("--force", action="store_true", help="also run the submissions that have not changed")
    add("--no-sandbox", action="store_true", help="run trusted work with your own rights")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    with open_course(options) as course:
        from rocteach.classroom.enrolling import Roster
        from rocteach.classroom.grading import grade
        from rocteach.classroom.intake.worksheet import read_worksheet
        from rocteach.classroom.sandbox.bubblewrap import sandbox_command

        if options.moodle and options.assignment in course.record["assignments"]:
            worksheet = list(map(asdict, read_worksheet(options.moodle)))
            course.entry(options.assignment)["worksheet"] = worksheet
        private = [course.folder, options.submissions or course.folder]
        limits = {"seconds": options.timeout, "megabytes": options.memory}
        results = grade(
            options.assignment,
            options.submissions,
            course,
            sandbox=lambda: () if options.no_sandbox else tuple(sandbox_command(private)),
            limits={name: limit for name, limit in limits.items() if limit},
            use=dict(options.use),
            jobs=options.jobs,
            force=options.force,
            roster=options.roster and Roster(options.roster, options.id_column),
        )
        tell([*_doubts(results), *_changes(results), *_where_to_look(results)])


def _doubts(results: "ClassResults") -> Iterator[str]:
    for row in results.rows:
        if row.needs_attention:
            yield f"{row.student.id}  {row.status}: {row.report}"
    for name in results.unmatched:
        yield tr("Matches no student: {name}", name=name)
    for id in (row.student.id for row in results.rows if row.status in ("duplicate", "mismatch")):
        yield tr("To choose a file, add: --use {id} FILE", id=id)


def _changes(results: "ClassResults") -> Iterator[str]:
    for row in results.rows:
        if row.student.id in results.earlier:
            now = row.status if row.score is None else f"{row.score:g}"
            yield f"{row.student.id}  {results.earlier[row.student.id]:g} → {now}"
    for edited in results.edited:
        yield tr("The grades file had been edited. Your version is now {edited}.", edited=edited)


def _where_to_look(results: "ClassResults") -> Iterator[str]:
    scored, everyone = sum(bool(row.scores) for row in results.rows), len(results.rows)
    ran, grades, summary, feedback = results.ran, results.grades, results.summary, results.feedback
    yield tr(
        "{scored} of {everyone} students have a score; {ran} run this time.",
        scored=scored,
        everyone=everyone,
        ran=ran,
    )
    yield tr("Grades:   {grades}", grades=grades)
    yield tr("Summary:  {summary}", summary=summary)
    yield tr("Feedback: {feedback}", feedback=feedback)
    exports = results.exports
    yield tr("To upload: {exports}", exports=exports)
    yield from results.export_notes
    if waiting := sum(len(row.to_mark) for row in results.rows):
        yield tr(
            "Answers to mark: {waiting}. Start `jupyter lab` in the course folder, choose "
            "Nbgrader > Formgrader, then run `rocteach grade` with no SUBMISSIONS. Formgrader "
            "saves a mark or a comment only when you leave its box.",
            waiting=waiting,
        )


def _at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be {least} or more")
        return int(text)

    return number
