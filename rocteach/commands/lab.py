"""`rocteach lab`: open the course."""

import argparse
from pathlib import Path
from typing import Any

from rocteach.lab.folder import copy_lessons, lessons_by_language
from rocteach.lab.resume import lesson_to_open
from rocteach.language import LANGUAGES, set_language, tr


def add_to(commands: Any) -> None:
    languages = list(lessons_by_language())
    parser = commands.add_parser(
        "lab",
        help="open the lessons in JupyterLab",
        usage=f"rocteach lab [FOLDER] [--lang {'|'.join(languages)}] [--copy-only] [--install-from SPEC] [-- JUPYTERLAB OPTIONS]",
        description="Copy the lessons to a working folder, and open JupyterLab on the one that you "
        "were in. A lesson that you wrote in is never overwritten; rename it to get a fresh copy.",
    )
    parser.add_argument(
        "folder", nargs="?", type=Path, default="~/rocteach-lessons", metavar="FOLDER",
        help="where your copy lives (default: %(default)s)",
    )  # fmt: skip
    parser.add_argument(
        "--lang", choices=languages, help="the edition to open (default: the last one, or en)"
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument(
        "--install-from", metavar="SPEC",
        help="a pip URL or path: each lesson's first cell installs rocteach from there if it is missing",
    )  # fmt: skip
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    folder = options.folder.expanduser().resolve()
    language, lesson = lesson_to_open(folder, options.lang)
    # An edition may have lessons before it has a catalogue of messages.
    set_language(language if language in LANGUAGES else "en")
    copied = copy_lessons(folder, spec=options.install_from)
    print(tr("Your lessons are in {folder}", folder=folder), flush=True)
    if count := len(copied.renewed):
        print(
            tr(
                "Lessons brought up to date: {count}. None held anything that you wrote.",
                count=count,
            ),
            flush=True,
        )
    for name in copied.outdated:
        print(
            tr(
                "Kept {name}, which holds your work. There is a newer version: to have both, "
                "rename yours and run this command again.",
                name=name,
            ),
            flush=True,
        )
    if not options.copy_only:
        from rocteach.lab.server import serve

        serve(folder, lesson, options.passed_on)
