"""`rocteach assign`"""

import argparse
from pathlib import Path

from rocteach.commands.teaching import add_course_options, prepare
from rocteach.language import say, speaking


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("assign", help="make a personal handout for each student")
    add_course_options(parser, "language of these students' handouts and feedback")
    parser.add_argument(
        "--roster", type=Path, required=True, help="CSV or xlsx with the columns id and name"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    with speaking(options.lang or "en"):
        prepare()
        from rocteach.classroom.assigning import assign

        paths = assign(options.assignment, options.roster, options.course, options.lang)
        print(
            say(
                f"Handouts in {paths[0].parent}: {len(paths)}. Give each student only their own.",
                th=f"สร้างใบงาน {len(paths)} ชุดไว้ที่ {paths[0].parent} แจกให้นักศึกษาเฉพาะใบงานของตนเอง",
            )
        )
