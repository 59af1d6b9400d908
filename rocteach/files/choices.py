"""Which column holds the labels, and which the scores.

A column is chosen unasked only when its heading says what it is, or when the table, less its ids,
has just two columns. So a faulty column never passes its role to another one.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from rocteach.files.cells import as_text, is_missing, is_number, listed, quoted
from rocteach.files.columns import (
    ID,
    LABEL,
    PREDICTION,
    SCORE,
    find_column,
    has_no_heading,
    mentions,
    says,
)
from rocteach.files.confidence import confidence_doubt, could_be_confidence
from rocteach.files.errors import ChoiceNeededError, Option
from rocteach.files.labels import Classes, classes_of
from rocteach.files.numbers import parse_numbers, plain_digits
from rocteach.language import tr

_SAMPLE = 1000
_MOST_SPELLINGS = 100
# What a first column of row names is called here, by R and by readr.
_ROW_NAMES = ("(1)", "X", "...1")
_CASE = re.compile("patient|case|student|subject|participant|customer|user|sample|inst")


def label_columns(table: pd.DataFrame) -> list[Hashable]:
    """The columns that could hold the true labels, for a menu.

    Parameters
    ----------
    table : DataFrame

    Returns
    -------
    list of str
        The likeliest first. Ids and predictions are left out.

    Examples
    --------
    >>> import pandas as pd
    >>> from rocteach.files import label_columns
    >>> label_columns(pd.DataFrame({"sex": ["F", "M"], "label": [0, 1], "y_pred": [0, 1]}))
    ['label', 'sex']
    """
    columns = [(name, cells) for name, cells in _less_ids(table) if not _is_model_output(name)]
    named = [name for name, cells in columns if says(LABEL, name) and len(cells)]
    return named + [name for name, cells in columns if name not in named and _is_classes(cells)]


def score_columns(table: pd.DataFrame, label: Hashable | None = None) -> list[Hashable]:
    """The columns that could hold scores, for a menu.

    Parameters
    ----------
    table : DataFrame
    label : str, optional
        The column of labels, which is left out.

    Returns
    -------
    list of str
        The likeliest first. Ids and row numbers are left out.

    Examples
    --------
    >>> import pandas as pd
    >>> from rocteach.files import score_columns
    >>> score_columns(pd.DataFrame({"id": [7, 3, 9], "age": [50, 31, 44], "prob": [0.9, 0.2, 0.4]}))
    ['prob', 'age']
    """
    columns = [(name, cells) for name, cells in _less_ids(table) if name != label]
    named = [name for name, cells in columns if mentions(SCORE, name) and len(cells)]
    return named + [name for name, cells in columns if name not in named and _is_numbers(cells)]


def label_values(table: pd.DataFrame, label: Hashable) -> list[str]:
    """The different labels in a column.

    Parameters
    ----------
    table : DataFrame
    label : str
        The column's heading.

    Returns
    -------
    list of str
        Each label as it is first spelled.

    Examples
    --------
    >>> import pandas as pd
    >>> from rocteach.files import label_values
    >>> label_values(pd.DataFrame({"sick": ["No", "yes", "NO", ""]}), "sick")
    ['No', 'yes']
    """
    return classes_of(table[find_column(table, label)]).names


def choose_label(table: pd.DataFrame, scores: Sequence[Hashable]) -> Hashable:
    columns = [(name, cells) for name, cells in _less_ids(table) if name not in scores]
    possible = [(name, cells) for name, cells in columns if not _is_model_output(name)]
    named = [name for name, _ in possible if mentions(LABEL, name)]
    if len(set(named)) == 1 and says(LABEL, named[0]):
        return find_column(table, named[0])
    if len(columns) == (1 if scores else 2):
        fitting = [name for name, cells in possible if len(possible) == 1 or _is_classes(cells)]
        if len(fitting) == 1:
            return find_column(table, fitting[0])
    raise _which_column("label", table, [n for n in label_columns(table) if n not in scores])


def choose_score(table: pd.DataFrame, label: Hashable, decimal: str | None) -> Hashable:
    columns = [(name, cells) for name, cells in _less_ids(table) if name != label]
    named = [
        name
        for name, cells in columns
        if mentions(SCORE, name) or (says(PREDICTION, name) and _is_graded(cells))
    ]
    if len(set(named)) == 1 and (says(SCORE, named[0]) or says(PREDICTION, named[0])):
        name = find_column(table, named[0])
    elif len(columns) == 1 and label is not None:
        name = find_column(table, columns[0][0])
    else:
        raise _which_column("score", table, score_columns(table, label))
    if _sample_could_be_confidence(table[name], decimal):
        raise ChoiceNeededError("score", confidence_doubt(name))
    return name


def unread_columns(table: pd.DataFrame, label: Hashable) -> list[Hashable]:
    return [name for name, _ in _less_ids(table) if name != label]


def is_words(column: pd.Series) -> bool:
    """Whether it holds a few different words, and no number."""
    cells = set() if column.dtype.kind in "fiub" else set(sample(column))
    return 0 < len(cells) <= _MOST_SPELLINGS and not any(
        c[0].isdigit() or is_number(c) for c in cells
    )


def as_labels(column: pd.Series, most: int) -> Classes | None:
    """Its classes, if it holds up to `most` different words or whole numbers."""
    if len(set(sample(column))) > 2 * most:
        return None
    classes = classes_of(column)
    fits = 0 < len(classes.names) <= most and not any(map(_is_fraction, classes.names))
    return classes if fits else None


def _which_column(option: Option, table: pd.DataFrame, choices: list[Hashable]) -> ValueError:
    candidates, columns = listed(choices, 30), listed(table.columns, 30)
    if not choices and option == "score":
        cause = tr(
            "No column looks like scores, with a number for each case. The columns are {columns}.",
            columns=columns,
        )
    elif not choices:
        cause = tr(
            "No column looks like true labels, with one of two values for each case. The columns "
            "are {columns}.",
            columns=columns,
        )
    elif option == "label":
        cause = tr(
            "The headings do not say which column holds the true labels. They are {columns}.",
            columns=columns,
        )
    else:
        cause = tr(
            "The headings do not say which column holds the scores. It could be {candidates}.",
            candidates=candidates,
        )
    if empty := table.attrs.get("empty_columns"):
        column = quoted(empty[0])
        cause += " " + tr("Column {column} is empty.", column=column)
    return ChoiceNeededError(option, cause)


def _less_ids(table: pd.DataFrame) -> list[tuple[Hashable, pd.Series]]:
    """The columns that are not ids, groups or stray cells. An empty one with a heading counts."""
    empty = [(name, pd.Series([], dtype=object)) for name in table.attrs.get("empty_columns", ())]
    return [
        (name, cells)
        for position, (name, cells) in enumerate([*table.items(), *empty])
        if name not in table.attrs.get("stray_columns", ())
        and name not in table.attrs.get("sorting_columns", ())
        and not _is_id(name, cells)
        and not (position == 0 and _names_rows(table))
    ]


def _is_id(name: Hashable, cells: pd.Series) -> bool:
    if mentions(SCORE, name):
        return False
    # A column called "patient" may say who is one.
    return says(ID, name) or (says(_CASE, name) and not _is_classes(cells))


def _names_rows(table: pd.DataFrame) -> bool:
    """Whether the first column counts the rows, or is an index that pandas or R wrote."""
    name, cells = table.columns[0], [as_text(cell) for cell in table.iloc[:_SAMPLE, 0]]
    if _is_model_output(name) or len(set(cells)) < len(cells):
        return False
    if name in _ROW_NAMES and not all(map(has_no_heading, table.columns)):
        return not any(map(_is_fraction, cells))
    return len(cells) > 2 and any(
        cells == [str(first + j) for j in range(len(cells))] for first in (0, 1)
    )


def _is_model_output(name: Hashable) -> bool:
    return mentions(SCORE, name) or mentions(PREDICTION, name)


def _spread_out(column: pd.Series) -> pd.Series:
    return column.iloc[:: len(column) // _SAMPLE + 1]


def sample(column: pd.Series) -> list[str]:
    """Filled cells from all along the column."""
    cells = map(as_text, _spread_out(column).dropna())
    return [plain_digits(cell) for cell in cells if not is_missing(cell)]


def _is_fraction(cell: str) -> bool:
    return is_number(cell) and not cell.lstrip("+-").isdecimal()


def _is_numbers(column: pd.Series) -> bool:
    cells = sample(column)
    return 4 * sum(map(is_number, cells)) > len(cells)


def _is_graded(column: pd.Series) -> bool:
    return _is_numbers(column) and not _is_classes(column)


def _is_classes(column: pd.Series) -> bool:
    """Whether it holds a few words, or two whole numbers."""
    if len(set(sample(column))) > _MOST_SPELLINGS:
        return False
    names = classes_of(column).names
    numbers = [name for name in names if is_number(name)]
    return bool(names) and len(numbers) <= 2 and not any(map(_is_fraction, numbers))


def _sample_could_be_confidence(column: pd.Series, decimal: str | None) -> bool:
    # A fault in the numbers is reported when the whole column is read.
    with suppress(ValueError):
        values, valid = parse_numbers(_spread_out(column), decimal)
        return could_be_confidence(np.asarray(values)[valid])
    return False
