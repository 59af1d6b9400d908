"""`rocteach report`: judge the scores in a file."""

import argparse
import csv
import io
import sys
from pathlib import Path
from typing import Any

from rocteach.language import LANGUAGES, speaking, tr

_KEYWORDS = (
    "min_recall", "max_fpr", "confidence", "cost_fn", "cost_fp", "prevalence", "cluster", "by",
    "predicted", "order", "sheet", "decimal",
)  # fmt: skip


def add_to(commands: Any) -> None:
    summary = "report on a CSV, xlsx, JSON Lines or Parquet file of labels and scores"
    parser = commands.add_parser("report", help=summary, description=summary)
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a table with one row for each case")
    add("--label", metavar="COL", help="the column of true labels")
    add(
        "--score",
        metavar="COL",
        action="append",
        help="a column of scores; repeat to compare several, or to give one for each class",
    )
    add("--positive", metavar="VALUE", help="the label that high scores point to")
    add(
        "--threshold",
        metavar="T",
        type=number,
        action="append",
        help="show the matrix at T; can be repeated",
    )
    add(
        "--min-recall", metavar="R", type=float, help="choose a threshold with at least this recall"
    )
    add("--max-fpr", metavar="F", type=float, help="or with at most this false positive rate")
    add(
        "--confidence",
        metavar="C",
        type=float,
        default=0.95,
        help="how often that limit should hold on new cases (0.95)",
    )
    add("--cost-fn", metavar="C", type=float, help="or the cheapest one, at this cost of a miss")
    add("--cost-fp", metavar="C", type=float, help="and this cost of a false alarm")
    add(
        "--prevalence", metavar="P", type=float, help="the share of positives where it will be used"
    )
    either = parser.add_mutually_exclusive_group().add_argument
    either(
        "--cluster", metavar="COL", help="the column that ties rows together, such as the patient"
    )
    either(
        "--no-cluster",
        dest="cluster",
        action="store_const",
        const=False,
        help="take the rows as independent, though an id repeats",
    )
    add("--by", metavar="COL", help="a column of sites, groups or folds to compare")
    add("--predicted", metavar="COL", help="a column of predicted labels")
    add(
        "--order",
        metavar="A,B,C",
        type=words,
        default=(),
        help="scores that are words, from the lowest to the highest",
    )
    add("--drop-missing", action="store_true", help="leave out rows that lack a label or a score")
    add("--sheet", metavar="NAME", help="the sheet to read, if several hold a table")
    add(
        "--decimal",
        metavar="MARK",
        choices=(".", ","),
        help='"." or ",", if the file leaves it in doubt',
    )
    add("--html", metavar="OUT", type=Path, help="also save a self-contained page with figures")
    add("--json", action="store_true", help="print JSON in place of the summary")
    add("--lang", choices=LANGUAGES, default="en", help="the language of the report")
    parser.set_defaults(run=run)


def number(text: str) -> float:
    return int(text) if text.lstrip("+-").isdecimal() else float(text)


def words(text: str) -> list[str]:
    return next(csv.reader([text], skipinitialspace=True))


def run(options: argparse.Namespace) -> None:
    from rocteach.reporting.result import check_target, report

    with speaking(options.lang):
        if options.html:
            check_target(options.html.expanduser(), options.file.expanduser())
        result = report(
            options.file,
            options.label,
            options.score,
            options.positive,
            options.threshold,
            options.drop_missing,
            **{name: getattr(options, name) for name in _KEYWORDS},
        )
        if options.html:
            result.save(options.html)
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Redirected on Windows, stdout has a code page that may hold no Thai.
            sys.stdout.reconfigure(encoding="utf-8")
        print(result.to_json() if options.json else result, flush=True)
        if options.html:
            path = options.html
            print(tr("Saved {path}", path=path), file=sys.stderr)
