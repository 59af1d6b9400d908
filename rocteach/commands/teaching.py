"""What `assign` and `grade` share."""

import argparse
import os
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from rocteach.language import LANGUAGES, say, speaking

if TYPE_CHECKING:
    from rocteach.classroom.course import Course


def add_course_options(parser: argparse.ArgumentParser, language_help: str) -> None:
    parser.add_argument("assignment", help="hw1 to hw4, or the name of a master of your own")
    parser.add_argument("--course", type=Path, required=True, metavar="DIR", help="course folder")
    parser.add_argument("--lang", choices=LANGUAGES, help=language_help)


def open_course(options: argparse.Namespace) -> "Course":
    with speaking(options.lang or "en"):
        _prepare()
        from rocteach.classroom.course import Course

        return Course.open(options.course)


def _prepare() -> None:
    # A master's plt.show() must not wait for someone to close a window.
    os.environ["MPLBACKEND"] = "agg"
    if not all(map(find_spec, ("nbgrader", "jupytext"))):
        raise ValueError(
            say(
                'This command needs the teach extra. In the rocteach folder: pip install ".[teach]"',
                th='คำสั่งนี้ต้องใช้ส่วนเสริม teach ติดตั้งได้ในโฟลเดอร์ rocteach ด้วย: pip install ".[teach]"',
            )
        )
