"""`rocteach lab`: open the course."""

import argparse
from pathlib import Path
from typing import Any

from rocteach.bundle import NOTEBOOKS, lesson_folder
from rocteach.language import LANGUAGES, say, set_language


def add_to(commands: Any) -> None:
    parser = commands.add_parser(
        "lab",
        help="open the lessons in JupyterLab",
        usage="rocteach lab [FOLDER] [--lang en|th] [--copy-only] [-- JUPYTERLAB OPTIONS]",
        description="Copy the lessons to a working folder and open JupyterLab on the first. "
        "A notebook that you changed is never overwritten; delete it to get a fresh copy.",
    )
    parser.add_argument(
        "folder", nargs="?", type=Path, default="~/rocteach-lessons", metavar="FOLDER",
        help="where your copy lives (default: %(default)s)",
    )  # fmt: skip
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="the edition to open")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from rocteach.lab.folder import copy_lessons

    set_language(options.lang)
    folder = options.folder.expanduser().resolve()
    copied = copy_lessons(folder)
    print(say(f"Your lessons are in {folder}", th=f"บทเรียนของคุณอยู่ที่ {folder}"), flush=True)
    for name in copied.outdated:
        print(
            say(
                f"Kept your {name}. The course has a newer one: rename or delete yours to get it.",
                th=f"เก็บ {name} ที่คุณแก้ไว้ตามเดิม บทนี้มีฉบับใหม่กว่า หากต้องการให้เปลี่ยนชื่อหรือลบไฟล์เดิม",
            ),
            flush=True,
        )
    if not options.copy_only:
        from rocteach.lab.server import serve

        first = min(lesson_folder(options.lang).glob("*.ipynb"))
        serve(folder, first.relative_to(NOTEBOOKS).as_posix(), options.passed_on)
