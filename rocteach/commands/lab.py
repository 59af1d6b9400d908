"""`rocteach lab`: open the course."""

import argparse
from pathlib import Path
from typing import Any

from rocteach.lab.folder import copy_lessons, lessons_by_language
from rocteach.lab.resume import lesson_to_open
from rocteach.language import LANGUAGES, say, set_language


def add_to(commands: Any) -> None:
    languages = list(lessons_by_language())
    parser = commands.add_parser(
        "lab",
        help="open the lessons in JupyterLab",
        usage=f"rocteach lab [FOLDER] [--lang {'|'.join(languages)}] [--copy-only] [-- JUPYTERLAB OPTIONS]",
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
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    folder = options.folder.expanduser().resolve()
    language, lesson = lesson_to_open(folder, options.lang)
    # An edition may have lessons before it has a catalogue of messages.
    set_language(language if language in LANGUAGES else "en")
    copied = copy_lessons(folder)
    print(say(f"Your lessons are in {folder}", th=f"บทเรียนของคุณอยู่ที่ {folder}"), flush=True)
    if count := len(copied.renewed):
        print(
            say(
                f"Lessons brought up to date: {count}. None held anything that you wrote.",
                th=f"ปรับบทเรียนเป็นฉบับใหม่แล้ว {count} ไฟล์ เฉพาะไฟล์ที่คุณยังไม่ได้เขียนอะไรลงไป",
            ),
            flush=True,
        )
    for name in copied.outdated:
        print(
            say(
                f"Kept {name}, which holds your work. There is a newer version: to have both, "
                "rename yours and run this command again.",
                th=f"{name} มีงานของคุณอยู่ จึงเก็บไว้ตามเดิม บทนี้มีฉบับใหม่แล้ว "
                "ถ้าต้องการทั้งสองฉบับ ให้เปลี่ยนชื่อไฟล์ของคุณ แล้วรันคำสั่งนี้อีกครั้ง",
            ),
            flush=True,
        )
    if not options.copy_only:
        from rocteach.lab.server import serve

        serve(folder, lesson, options.passed_on)
