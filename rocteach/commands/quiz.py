"""`rocteach quiz`: questions for Moodle, or papers to print."""

import argparse
import re
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from rocteach.language import LANGUAGES, speaking, tr
from rocteach.writing import write

_DEFAULT_VARIANTS = {"moodle": 20, "paper": 4}


def add_to(commands: Any) -> None:
    parser = commands.add_parser(
        "quiz",
        help="write a quiz for Moodle, or exam papers with their keys",
        description="Draw variants of each lesson's questions, so that students get other numbers.",
    )
    add = parser.add_argument
    add("out", type=Path, metavar="OUT", help="the folder to write in")
    add("--lessons", metavar="LIST", help="such as 1-5 or 1,3,8-10 (default: all)")
    add("--format", choices=_DEFAULT_VARIANTS, default="moodle", help="default: moodle")
    add("--variants", type=int, metavar="N", help="of each question (default: 20, or 4 on paper)")
    add("--per-lesson", type=int, metavar="N", help="draw only N of each lesson's questions")
    add("--lang", choices=LANGUAGES, default="en", help="default: en")
    add("--seed", type=int, metavar="N", help="repeats an earlier quiz (default: a new secret one)")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from rocteach.quiz.bank import LESSONS, MOST_VARIANTS, questions_of
    from rocteach.quiz.moodle import moodle_xml
    from rocteach.quiz.pages import papers

    with speaking(options.lang):
        seed = secrets.randbelow(10**12) if options.seed is None else options.seed
        variants = _count("--variants", options.variants, MOST_VARIANTS)
        variants = variants or _DEFAULT_VARIANTS[options.format]
        banks = [questions_of(lesson) for lesson in _lessons(options.lessons, LESSONS)]
        if wanted := _count("--per-lesson", options.per_lesson, min(map(len, banks))):
            banks = [Random(f"{seed} {bank[0].lesson}").sample(bank, wanted) for bank in banks]
        questions = [question for bank in banks for question in bank]
        out, count = options.out.expanduser(), len(questions)
        if out.is_file():
            raise ValueError(tr("{out} is a file. Name a folder.", out=out))
        if options.format == "moodle":
            path = out / f"moodle-{options.lang}.xml"
            _write_new({path: moodle_xml(questions, seed, variants)})
            done = tr(
                "Wrote {path}. Questions: {count}. Variants of each: {variants}. Import it into "
                "Moodle's question bank as Moodle XML, then give the quiz one random question "
                "from each category.",
                path=path,
                count=count,
                variants=variants,
            )
        else:
            pages = papers(questions, seed, variants)
            _write_new({out / name: page.encode() for name, page in pages.items()})
            sheets, keys = out / "papers", out / "keys"
            done = tr(
                "Wrote the papers in {sheets} and their keys in {keys}. Questions: {count}. "
                "Versions: {variants}. Open each in a browser, and print it.",
                sheets=sheets,
                keys=keys,
                count=count,
                variants=variants,
            )
        print(done)
        print(
            tr(
                "Keep the seed from students. With --seed {seed} you get the same numbers again, "
                "in either language.",
                seed=seed,
            )
        )


def _lessons(text: str | None, known: Sequence[int]) -> Sequence[int]:
    if text is None:
        return known
    chosen: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*(\d\d?)\s*(?:[-–]\s*(\d\d?)\s*)?", part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else ()
        if not span or not set(span) <= set(known):
            first, last = known[0], known[-1]
            raise ValueError(
                tr(
                    "--lessons cannot be {text!r}. Name lessons from {first} to {last}, as in "
                    "1-5 or 1,3,8-10.",
                    text=text,
                    first=first,
                    last=last,
                )
            )
        chosen.update(span)
    return sorted(chosen)


def _count(option: str, given: int | None, most: int) -> int | None:
    if given is not None and not 1 <= given <= most:
        raise ValueError(
            tr(
                "{option} cannot be {given}. Give a number from 1 to {most}.",
                option=option,
                given=given,
                most=most,
            )
        )
    return given


def _write_new(files: Mapping[Path, bytes]) -> None:
    """An earlier key may be the only one to papers that are already printed."""
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
            raise ValueError(
                tr(
                    "{path} holds another quiz, so nothing was written. Name a new folder.",
                    path=path,
                )
            )
    for path, content in files.items():
        write(path, content)
