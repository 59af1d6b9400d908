"""Labels and scores out of a table."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rocteach.files.cells import as_text, folded, printable, quoted
from rocteach.files.choices import choose_label, choose_score
from rocteach.files.columns import find_column
from rocteach.files.labels import Classes, choose_positive, classes_of, require_two
from rocteach.files.numbers import parse_numbers, require_decimal_mark
from rocteach.files.table import Source, read_table
from rocteach.glossary import count, term
from rocteach.language import say
from rocteach.display import Rows, Tabular

_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|avg|median|count|summe|gesamt|mittelwert|moyenne"
    r"|(ผล|ยอด)?รวม(ทั้งหมด|ทั้งสิ้น)?|(ค่า)?เฉลี่ย) ?:?"
)


@dataclass(frozen=True, eq=False, repr=False)
class Scores(Tabular):
    """The cases of a file: `y_true` is 1 for the class `positive` and 0 for `negative`."""

    y_true: NDArray[np.int64]
    y_score: NDArray[Any]
    label: str
    score: str
    positive: str
    negative: str
    dropped: int

    def class_rows(self) -> Rows:
        """Which labels were used and how many cases each has, for a table."""
        positives = int(self.y_true.sum())

        def members(name: str, cases: int) -> str:
            word = say("case" if cases == 1 else "cases", th="ตัวอย่าง")
            return f"{printable(name)} ({count(cases)} {word})"

        return [
            (say("Positive class", th=term("positive")), members(self.positive, positives)),
            (
                say("Negative class", th=term("negative")),
                members(self.negative, len(self.y_true) - positives),
            ),
            (say("Rows dropped", th="แถวที่ตัดออก"), count(self.dropped)),
        ]

    def _rows(self) -> Rows:
        return [
            (say("Label column", th="คอลัมน์ผลเฉลย"), printable(self.label)),
            (say("Score column", th="คอลัมน์คะแนน"), printable(self.score)),
            *self.class_rows(),
        ]


def read_scores(
    path: Source,
    label: Hashable | None = None,
    score: Hashable | None = None,
    pos_label: object = None,
    drop_missing: bool = False,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
) -> Scores:
    """True labels and scores from a CSV or spreadsheet file, by its path or as a binary file.

    `label` and `score` name the columns, and `pos_label` the positive class, where the file leaves
    a choice. A blank cell or a score that is no number is an error, unless `drop_missing`.
    """
    table = read_table(path, as_text=decimal is not None, sheet=sheet)
    return scores_from_table(table, label, score, pos_label, drop_missing, decimal=decimal)


def scores_from_table(
    table: pd.DataFrame,
    label: Hashable | None = None,
    score: Hashable | None = None,
    pos_label: object = None,
    drop_missing: bool = False,
    *,
    decimal: str | None = None,
) -> Scores:
    """`read_scores` for the result of `read_table`, or any other DataFrame."""
    names = [] if score is None else [score]
    return paired_scores(table, label, names, pos_label, drop_missing, decimal)[0]


def paired_scores(
    table: pd.DataFrame,
    label: Hashable | None,
    scores: Sequence[Hashable],
    pos_label: object,
    drop_missing: bool,
    decimal: str | None,
) -> list[Scores]:
    """Several score columns on the same cases: a row that one lacks is dropped from all."""
    require_decimal_mark(decimal)
    names = list(dict.fromkeys(find_column(table, name) for name in scores))
    label = choose_label(table, names) if label is None else find_column(table, label)
    names = names or [choose_score(table, label)]
    if label in names:
        raise ValueError(
            say(
                f"Column {quoted(label)} cannot be both the label and the score. Choose two columns.",
                th=f"คอลัมน์ {quoted(label)} เป็นทั้งผลเฉลยและคะแนนพร้อมกันไม่ได้ ให้เลือกคนละคอลัมน์",
            )
        )

    classes = classes_of(table[label])
    parsed = {name: parse_numbers(table[name], decimal) for name in names}
    usable = {label: classes.codes >= 0} | {name: valid for name, (_, valid) in parsed.items()}
    kept = np.logical_and.reduce(list(usable.values()))
    _refuse_odd_rows(table, kept, label)
    if not drop_missing:
        for name, valid in usable.items():
            _refuse_unusable(table[name], valid, is_label=name == label)

    classes = Classes(classes.names, np.where(kept, classes.codes, -1))
    require_two(classes, table[label])
    codes = np.flatnonzero(classes.sizes)
    pair = [classes.names[code] for code in codes]
    at = choose_positive(pair, pos_label, label)
    y_true = (classes.codes[kept] == codes[at]).astype(np.int64)
    dropped = len(table) - len(y_true)
    return [
        Scores(y_true, values[kept], str(label), str(name), pair[at], pair[1 - at], dropped)
        for name, (values, _) in parsed.items()
    ]


def _refuse_odd_rows(table: pd.DataFrame, kept: NDArray[np.bool_], label: Hashable) -> None:
    """Rows that would pass for cases, but are a summary or have lost a cell."""
    for row in table.index[kept & table.index.isin(table.attrs.get("short_rows", ()))][:1]:
        raise ValueError(
            say(
                f"Row {row} has fewer cells than the header, so its values may be in the wrong "
                "columns. Add the missing cell, or leave it blank between two separators.",
                th=f"แถวที่ {row} มีจำนวนเซลล์น้อยกว่าหัวตาราง ค่าจึงอาจเลื่อนไปอยู่ผิดคอลัมน์ "
                "ให้เติมเซลล์ที่ขาด หรือเว้นว่างไว้ระหว่างตัวคั่น",
            )
        )
    for name, column in table.items():
        ends = {*range(len(table))[:1], *range(len(table))[-5:]}
        for at in sorted(ends) if name != label else ():
            cell, row = column.iloc[at], table.index[at]
            if kept[at] and _SUMMARY.fullmatch(folded(cell)) and (column == cell).sum() == 1:
                raise ValueError(
                    say(
                        f"Row {row} ({quoted(cell)}) looks like a summary, not a case. Delete it.",
                        th=f"แถวที่ {row} ({quoted(cell)}) น่าจะเป็นแถวสรุป ไม่ใช่ตัวอย่าง ให้ลบแถวนี้ออก",
                    )
                )


def _refuse_unusable(column: pd.Series, valid: NDArray[np.bool_], is_label: bool) -> None:
    if valid.all():
        return
    bad = column[~valid]
    blank = say("blank or NA", th="ว่างหรือเป็น NA")
    rows = ", ".join(
        f"{row} ({quoted(cell) if pd.notna(cell) and as_text(cell) else blank})"
        for row, cell in bad.iloc[:5].items()
    )
    more = len(bad) - 5
    rows += say(f" and {more:,} more", th=f" และอีก {more:,} แถว") if more > 0 else ""
    lacking = say("label", th="ผลเฉลย") if is_label else say("finite number", th="ตัวเลขที่ใช้ได้")
    raise ValueError(
        say(
            f"Column {quoted(column.name)} has no {lacking} in row{'s' * (len(bad) > 1)} {rows}. "
            "Fix the file, or leave such rows out with drop_missing=True (--drop-missing).",
            th=f"คอลัมน์ {quoted(column.name)} ไม่มี{lacking}ในแถวที่ {rows} "
            "ให้แก้ไฟล์ หรือตัดแถวเหล่านี้ออกด้วย drop_missing=True (--drop-missing)",
        )
    )
