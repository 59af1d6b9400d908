"""`rocteach assign`"""

import argparse
from collections import Counter
from pathlib import Path

from rocteach.commands.teaching import add_course_options, open_course
from rocteach.language import say, speaking


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("assign", help="make a personal handout for each student")
    add_course_options(parser, "language of these students' handouts and feedback")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--roster", type=Path, help="CSV or xlsx with the columns id and name")
    task.add_argument(
        "--copy-only", action="store_true", help="only copy the master, to change it in private"
    )
    parser.add_argument(
        "--replace", action="store_true", help="replace all handouts after a change of given code"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    course = open_course(options)
    from rocteach.classroom.assigning import assign, copy_master

    with speaking(course.language(options.lang)):
        if options.copy_only:
            path = copy_master(options.assignment, course)
            print(
                say(
                    f"Edit {path}, then run `rocteach assign` with --roster.",
                    th=f"แก้ไข {path} แล้วรัน `rocteach assign` พร้อม --roster",
                )
            )
            return
        is_new = not course.record["assignments"]
        made = assign(options.assignment, options.roster, course, options.lang, options.replace)
        if is_new:
            print(
                say(
                    f"Made a new course in {course.folder}, with a new seed.",
                    th=f"สร้างรายวิชาใหม่พร้อม seed ใหม่ไว้ที่ {course.folder}",
                )
            )
        languages = Counter(student.language for student in made.values())
        counts = ", ".join(f"{language} {count}" for language, count in languages.items())
        folder = next(iter(made)).parent
        print(
            say(
                f"Handouts in {folder}: {len(made)} ({counts}). Give each student only their own.",
                th=f"สร้างใบงาน {len(made)} ชุด ({counts}) ไว้ที่ {folder} แจกให้นักศึกษาเฉพาะใบงานของตนเอง",
            )
        )
