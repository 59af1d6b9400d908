"""Labels and scores out of a table."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rocteach.display import Rows, Tabular
from rocteach.files.cells import as_text, first_rows, folded, is_missing, printable, quoted
from rocteach.files.choices import choose_label, choose_score, is_words
from rocteach.files.columns import find_column, without_copies
from rocteach.files.confidence import confidence_doubt, could_be_confidence, refuse_confidence
from rocteach.files.errors import ChoiceNeededError
from rocteach.files.labels import Classes, choose_positive, classes_of, require_two
from rocteach.files.numbers import parse_numbers, require_decimal_mark
from rocteach.files.order import as_ranks, levels_of
from rocteach.files.table import Source, read_table
from rocteach.glossary import count
from rocteach.language import tr

_CLOSING_ROWS = 12
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|avg|median|count|summe|gesamt|mittelwert|moyenne"
    r"|(ผล|ยอด)?รวม(ทั้งหมด|ทั้งสิ้น)?|(ค่า)?(เฉลี่ย|มัธยฐาน)) ?:?"
)
# A cell is folded before it is matched, which splits the vowel of ต่ำ in two.
_EXTREME = re.compile(
    folded(r"((min|max)(imum|\.)?|lowest|highest|(ค่า|คะแนน)?(ต่ำ|สูง)(ที่)?สุด)( score| value)? ?:?")
)


@dataclass(frozen=True, eq=False, repr=False)
class Scores(Tabular):
    """The cases of a file, and how they were read.

    Attributes
    ----------
    y_true : ndarray of int
        1 for each case of the class `positive`, and 0 for `negative`.
    y_score : ndarray
        Each case's score.
    label, score : str
        The two columns that were used.
    positive, negative : str
        The two labels, as the file spells them.
    dropped : int
        The number of rows left out under `drop_missing`.
    kept : ndarray of bool
        For each row of the table, whether it is among the cases.
    levels : tuple of str
        Where the scores were words, the words that 1, 2, 3 and so on stand for.

    Examples
    --------
    >>> import io
    >>> import rocteach as rt
    >>> cases = rt.read_scores(io.BytesIO(b"sick,risk\\nno,0.1\\nyes,0.8\\n"))
    >>> cases.positive, rt.roc_auc(cases.y_true, cases.y_score)
    ('yes', 1.0)
    """

    y_true: NDArray[np.int64]
    y_score: NDArray[Any]
    label: str
    score: str
    positive: str
    negative: str
    dropped: int
    kept: NDArray[np.bool_]
    levels: tuple[str, ...]

    def _note(self) -> str:
        return doubt_about(self)

    def _rows(self) -> Rows:
        return [
            (tr("Label column"), printable(self.label)),
            (tr("Score column"), printable(self.score)),
            *order_rows(self),
            *class_rows(self),
        ]


def class_rows(cases: Scores) -> Rows:
    """Which labels were used and how many cases each has, for a table."""
    positives = int(cases.y_true.sum())

    def members(label: str, size: int) -> str:
        name = printable(label)
        if size == 1:
            return tr("{name} (1 case)", name=name)
        return tr("{name} ({cases} cases)", name=name, cases=count(size))

    negatives = len(cases.y_true) - positives
    return [
        (tr("Positive class"), members(cases.positive, positives)),
        (tr("Negative class"), members(cases.negative, negatives)),
        (tr("Rows dropped"), count(cases.dropped)),
    ]


def order_rows(cases: Scores) -> Rows:
    """Which number each word stands for, if the scores were words."""
    ranks = " < ".join(f"{printable(word)} ({at})" for at, word in enumerate(cases.levels, 1))
    return [(tr("Order"), ranks)] if ranks else []


def doubt_about(cases: Scores) -> str:
    """A sentence on why these may be no scores, or ""."""
    return confidence_doubt(cases.score) if could_be_confidence(cases.y_score) else ""


def read_scores(
    path: Source,
    label: Hashable | None = None,
    score: Hashable | None = None,
    pos_label: object = None,
    drop_missing: bool = False,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    order: Sequence[str] = (),
) -> Scores:
    """Read true labels and scores from a CSV, xlsx, JSON Lines or Parquet file.

    Where a guess could change the result, a ValueError asks instead, and names the option to set.

    Parameters
    ----------
    path : path or binary file
        A table with one row for each case.
    label, score : str, optional
        The columns of true labels and of scores. Needed unless the heading says what the column
        is, as "label" and "score" do, or the table has just these two columns besides its ids.
    pos_label : optional
        The label that high scores point to. Not needed for 1/0, yes/no, true/false and the like.
    drop_missing : bool, default=False
        Leave out, and count, the rows that lack a label or a score.
    sheet : str, optional
        The sheet to read, if several hold a table.
    decimal : {".", ","}, optional
        The decimal mark, if the file leaves it in doubt.
    order : list of str, optional
        For scores that are words, all of them from the lowest to the highest. Not needed for
        low/medium/high and the like.

    Returns
    -------
    Scores
        The arrays `y_true` and `y_score`, with the columns and classes that were used.

    Examples
    --------
    >>> import io
    >>> import rocteach as rt
    >>> file = io.BytesIO(b"id;sick;risk\\n1;no;0,1\\n2;no;0,6\\n3;yes;0,4\\n4;yes;0,9\\n")
    >>> cases = rt.read_scores(file)
    >>> cases.y_true.tolist(), cases.y_score.tolist()
    ([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
    """
    table = read_table(path, as_text=decimal is not None, sheet=sheet)
    return scores_from_table(
        table, label, score, pos_label, drop_missing, decimal=decimal, order=order
    )


def scores_from_table(
    table: pd.DataFrame,
    label: Hashable | None = None,
    score: Hashable | None = None,
    pos_label: object = None,
    drop_missing: bool = False,
    *,
    decimal: str | None = None,
    order: Sequence[str] = (),
) -> Scores:
    """Take true labels and scores from a table that is already in memory.

    Parameters
    ----------
    table : DataFrame
        The result of `read_table`, or any other.
    label, score, pos_label, drop_missing, decimal, order
        As in `read_scores`.

    Returns
    -------
    Scores

    Examples
    --------
    >>> import pandas as pd
    >>> from rocteach.files import scores_from_table
    >>> scores_from_table(pd.DataFrame({"sick": ["no", "yes"], "risk": [0.1, 0.8]})).y_true.tolist()
    [0, 1]
    """
    require_decimal_mark(decimal)
    table = without_copies(table)
    label, names = find_columns(table, label, [] if score is None else [score])
    return paired_scores(table, label, names, pos_label, drop_missing, decimal, order)[0]


def find_columns(
    table: pd.DataFrame, label: Hashable | None, scores: Sequence[Hashable]
) -> tuple[Hashable, list[Hashable]]:
    """The table's own names for the label column, named or not, and for the named others."""
    names = list(dict.fromkeys(find_column(table, name) for name in scores))
    label = choose_label(table, names) if label is None else find_column(table, label)
    if label in names:
        column = quoted(label)
        raise ValueError(
            tr(
                "Column {column} cannot be both the label and the score. Choose two columns.",
                column=column,
            )
        )
    return label, names


def paired_scores(
    table: pd.DataFrame,
    label: Hashable,
    scores: Sequence[Hashable],
    pos_label: object,
    drop_missing: bool,
    decimal: str | None,
    order: Sequence[str],
) -> list[Scores]:
    """Several score columns on the same cases: a row that one lacks is dropped from all."""
    classes = classes_of(table[label])
    if len(classes.names) > 2 and not drop_missing:
        require_two(classes, table[label])
    names = list(scores) or [choose_score(table, label, decimal)]
    # Beside a column of words, one of numbers needs no order.
    ordered = [name for name in names if is_words(table[name])] or names
    levels = {name: levels_of(table[name], order if name in ordered else ()) for name in names}
    table = table.copy(deep=False)
    for name in filter(levels.get, names):
        table[name] = as_ranks(table[name], levels[name])
    scores_of, kept, usable = read_rows(table, {label: classes}, names, drop_missing, decimal)

    # Dropping rows is not advised until it is known to leave two classes.
    classes = Classes(classes.names, np.where(kept, classes.codes, -1))
    require_two(classes, table[label])
    if not drop_missing:
        refuse_missing(table, usable)
    for name, values in scores_of.items():
        if could_be_confidence(values):
            refuse_confidence(table[kept], label, name, values)
    codes = np.flatnonzero(classes.sizes)
    pair = [classes.names[code] for code in codes]
    at = choose_positive(pair, pos_label, label)
    y_true = (classes.codes[kept] == codes[at]).astype(np.int64)
    common = pair[at], pair[1 - at], len(table) - len(y_true), kept
    return [
        Scores(y_true, values, str(label), str(name), *common, levels[name])
        for name, values in scores_of.items()
    ]


def read_rows(
    table: pd.DataFrame,
    labels: dict[Hashable, Classes],
    scores: Sequence[Hashable],
    drop_missing: bool,
    decimal: str | None,
) -> tuple[dict[Hashable, NDArray[Any]], NDArray[np.bool_], dict[Hashable, NDArray[np.bool_]]]:
    """The scores in the rows that lack nothing, those rows, and the rows that each column has."""
    parsed = {name: parse_numbers(table[name], decimal) for name in scores}
    usable = {name: classes.codes >= 0 for name, classes in labels.items()}
    usable |= {name: valid for name, (_, valid) in parsed.items()}
    kept = np.logical_and.reduce(list(usable.values()))
    _refuse_short_rows(table, kept)
    for name, (values, valid) in parsed.items():
        _refuse_summaries(table, next(iter(labels)), values, kept)
        _refuse_text(table[name][~valid], drop_missing)
    return {name: values[kept] for name, (values, _) in parsed.items()}, kept, usable


def _refuse_short_rows(table: pd.DataFrame, kept: NDArray[np.bool_]) -> None:
    for row in table.index[kept & table.index.isin(table.attrs.get("short_rows", ()))][:1]:
        raise ValueError(
            tr(
                "Row {row} has fewer cells than the header, so its values may be in the wrong "
                "columns. Add the missing cell, or leave it blank between two separators.",
                row=row,
            )
        )


def _refuse_summaries(
    table: pd.DataFrame, label: Hashable, scores: NDArray[Any], kept: NDArray[np.bool_]
) -> None:
    """A total, mean or maximum at either end of the table can pass for a case."""

    def is_summary(at: int, cell: object, column: pd.Series) -> bool:
        if _EXTREME.fullmatch(folded(cell)):
            # Min and Max are names too. A summary repeats an extreme, or closes the table as a pair.
            is_extreme = scores[at] in (scores[kept].min(), scores[kept].max())
            is_pair = all(_EXTREME.fullmatch(folded(last)) for last in column.iloc[-2:])
            return is_pair or (is_extreme and (scores[kept] == scores[at]).sum() > 1)
        return bool(_SUMMARY.fullmatch(folded(cell))) and (column == cell).sum() == 1

    positions = range(len(table))
    ends = sorted({*positions[:2], *positions[-_CLOSING_ROWS:]})
    for name, column in table.items():
        cells = zip(ends, column.iloc[ends], strict=True)
        found = [at for at, cell in cells if kept[at] and is_summary(at, cell, column)]
        if found and name != label:
            rows = _rows_with_cells(column.iloc[found])
            raise ValueError(
                tr(
                    "The table holds a summary that would be counted as a case. Delete {rows}.",
                    rows=rows,
                )
            )


def _refuse_text(unread: pd.Series, drop_missing: bool) -> None:
    """A cell such as *0.8 or <0.01 holds a score, and the rows that do are no random few."""
    texts = unread.dropna().map(as_text)
    refused = [
        text
        for text in texts.unique()
        if not is_missing(text) and (not drop_missing or any(map(str.isdigit, text)))
    ]
    if refused:
        column, rows = quoted(unread.name), _rows_with_cells(texts[texts.isin(refused)])
        raise ValueError(
            tr(
                "Column {column} has no finite number in {rows}. Write each score as a plain "
                "number, and leave a cell blank only if its score is unknown.",
                column=column,
                rows=rows,
            )
        )


def refuse_missing(table: pd.DataFrame, usable: dict[Hashable, NDArray[np.bool_]]) -> None:
    for name, valid in usable.items():
        if not valid.all():
            column, rows = quoted(name), _rows_with_cells(table[name][~valid])
            cause = tr("Column {column} has missing values in {rows}.", column=column, rows=rows)
            raise ChoiceNeededError("drop_missing", cause)


def _rows_with_cells(cells: pd.Series) -> str:
    rows = (
        f"{row} ({quoted(cell)})" if pd.notna(cell) and as_text(cell) else row
        for row, cell in cells.items()
    )
    return first_rows(rows, len(cells))
