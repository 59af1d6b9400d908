"""What `assign` and `grade` share."""

import argparse
import atexit
import gc
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from rocteach.language import LANGUAGES, current_language, speaking, tr

if TYPE_CHECKING:
    from rocteach.classroom.course import Course


def add_course_options(parser: argparse.ArgumentParser, language_help: str) -> None:
    parser.add_argument("assignment", help="hw1 to hw4, or the name of a master of your own")
    parser.add_argument("--course", type=Path, required=True, metavar="DIR", help="course folder")
    parser.add_argument("--lang", choices=LANGUAGES, help=language_help)


@contextmanager
def open_course(options: argparse.Namespace, create: bool = False) -> Iterator["Course"]:
    """The course, up to date and for this command alone, with messages in the teacher's language.

    That is the language of the course's first command, until `rocteach grade --lang` names another.
    """
    with speaking(options.lang or "en"):
        _prepare()
        from rocteach.classroom.course import Course, locked
        from rocteach.classroom.migration import migrate

        course = Course.open(options.course)
    chosen = None if create else options.lang
    with speaking(chosen or course.record.get("language") or options.lang or "en"):
        if not create and not course.exists:
            yield course
            return
        with locked(options.course):
            course = Course.open(options.course)  # The command before this one may have changed it.
            course.record["language"] = chosen or course.record.get("language", current_language())
            if course.exists:
                course.protect()
                migrate(course)
            yield course


def tell(lines: Iterable[str]) -> None:
    for line in lines:  # A file's or a student's name could hold a terminal's control codes.
        print("".join(letter if letter.isprintable() else " " for letter in line).rstrip())


def _prepare() -> None:
    # nbgrader's imports leave the collector much to search and nothing to find, even at exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # A master's plt.show() must not wait for someone to close a window.
    os.environ["MPLBACKEND"] = "agg"
    if not all(map(find_spec, ("nbgrader", "jupytext", "filelock"))):
        raise ValueError(
            tr('This command needs the teach extra. In the rocteach folder: pip install ".[teach]"')
        )
