"""`rocteach grade`"""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from rocteach.commands.teaching import add_course_options, open_course
from rocteach.language import say, speaking

if TYPE_CHECKING:
    from rocteach.classroom.results import ClassResults


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("grade", help="grade a class and write its feedback")
    add_course_options(parser, "language of the messages and the class summary")
    add = parser.add_argument
    submissions = parser.add_argument(
        "submissions", type=Path, help="a folder, a zip or one notebook; none to refresh the marks"
    )
    # With nargs="?", argparse would refuse SUBMISSIONS after an option.
    submissions.required, submissions.metavar = False, "[submissions]"
    add(
        "--use",
        nargs=2,
        action="append",
        default=[],
        metavar=("ID", "FILE"),
        help="grade this file for this student, now and in later runs",
    )
    add("--timeout", type=_at_least(1), default=30, metavar="SECONDS", help="for a cell (30)")
    add("--memory", type=_at_least(1024), default=2048, metavar="MB", help="for a student (2048)")
    add("--jobs", type=_at_least(1), default=-1, help="submissions at once (one a core)")
    add("--force", action="store_true", help="also run the submissions that have not changed")
    add("--no-sandbox", action="store_true", help="run trusted work with your own rights")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    course = open_course(options)
    from rocteach.classroom.grading import grade
    from rocteach.classroom.process import Limits
    from rocteach.classroom.sandbox import sandbox_command

    with speaking(course.language(options.lang)):
        private = [course.folder, options.submissions or course.folder]
        sandbox = [] if options.no_sandbox else sandbox_command(private)
        limits = Limits(tuple(sandbox), options.timeout, options.memory)
        choices = {"use": dict(options.use), "jobs": options.jobs, "force": options.force}
        _tell(grade(options.assignment, options.submissions, course, limits, **choices))


def _tell(results: "ClassResults") -> None:
    lines = [
        f"{row.student.id}  {row.status}: {row.report}"
        for row in results.rows
        if row.needs_attention
    ]
    lines += [
        say(f"Matches no student: {name}", th=f"ระบุเจ้าของไม่ได้: {name}") for name in results.strays
    ]
    lines += [
        say(f"To choose a file, add: --use {id} FILE", th=f"เลือกไฟล์ที่จะตรวจได้ด้วย: --use {id} FILE")
        for id in (
            row.student.id for row in results.rows if row.status in ("duplicate", "mismatch")
        )
    ]
    lines += [
        f"{row.student.id}  {results.earlier[row.student.id]:g} → "
        + (row.status if row.score is None else f"{row.score:g}")
        for row in results.rows
        if row.student.id in results.earlier
    ]
    if results.edited:
        lines.append(
            say(
                f"The grades file had been edited. Your version is now {results.edited}.",
                th=f"ไฟล์คะแนนมีการแก้ไข จึงเก็บฉบับที่แก้ไว้เป็น {results.edited}",
            )
        )
    scored, everyone = sum(bool(row.scores) for row in results.rows), len(results.rows)
    lines += [
        say(
            f"{scored} of {everyone} students have a score; {results.ran} run this time.",
            th=f"มีคะแนนแล้ว {scored} จาก {everyone} คน รอบนี้รันใหม่ {results.ran} ชุด",
        ),
        say(f"Grades:   {results.grades}", th=f"ไฟล์คะแนน: {results.grades}"),
        say(f"Summary:  {results.summary}", th=f"สรุปทั้งชั้น: {results.summary}"),
        say(f"Feedback: {results.feedback}", th=f"ผลการตรวจรายคน: {results.feedback}"),
    ]
    if waiting := sum(len(row.to_mark) for row in results.rows):
        lines.append(
            say(
                f"Answers to mark: {waiting}. Start `jupyter lab` in the course folder, choose "
                "Nbgrader > Formgrader, then run `rocteach grade` with no SUBMISSIONS.",
                th=f"มีคำตอบรอตรวจ {waiting} ข้อ เปิด `jupyter lab` ในโฟลเดอร์รายวิชา เลือก "
                "Nbgrader > Formgrader แล้วรัน `rocteach grade` อีกครั้งโดยไม่ต้องระบุ SUBMISSIONS",
            )
        )
    for line in lines:  # A file's name could hold a terminal's control codes.
        print("".join(letter if letter.isprintable() else " " for letter in line).rstrip())


def _at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be {least} or more")
        return int(text)

    return number
