"""Scores that are words with an order, such as low, medium and high."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rocteach.files.cells import as_text, first_rows, folded, is_missing, listed, quoted
from rocteach.files.choices import is_words
from rocteach.files.errors import ChoiceNeededError
from rocteach.files.labels import classes_of, label_key
from rocteach.language import tr

# Lowest first. A scale such as poor/fair/good is absent: either end could be the positive one.
_SCALES = [
    {folded(word): rank for rank, step in enumerate(scale.split(" < ")) for word in step.split("/")}
    for scale in (
        "very low < low < medium/mid/moderate/intermediate < high < very high",
        "none < mild < moderate < severe",
        "ต่ำมาก < ต่ำ < ปานกลาง/กลาง < สูง < สูงมาก",
    )
]


def levels_of(column: pd.Series, order: Sequence[object]) -> tuple[str, ...]:
    """The column's words from lowest to highest; none if it holds numbers."""
    if order:
        return tuple(map(as_text, order))
    if not is_words(column):
        return ()
    if getattr(column.dtype, "ordered", False):
        return tuple(map(as_text, column.cat.categories))
    words = classes_of(column).names
    for scale in _SCALES:
        ranked = {scale.get(_key(word), -1): word for word in words}
        if len(ranked) == len(words) and -1 not in ranked:
            return tuple(ranked[rank] for rank in sorted(ranked))
    name, shown = quoted(column.name), listed(words)
    cause = tr(
        "Column {name} holds words, and their order is not known: {shown}.", name=name, shown=shown
    )
    raise ChoiceNeededError("order", cause, words)


def as_ranks(column: pd.Series, levels: Sequence[str]) -> pd.Series:
    """1 for the lowest word, 2 for the next and so on; NaN for a missing one."""
    rank_of = {_key(word): rank for rank, word in enumerate(levels, 1)}
    if len(rank_of) < len(levels):
        shown = listed(levels)
        cause = tr("The order has a word twice: {shown}.", shown=shown)
        raise ChoiceNeededError("order", cause)
    codes, distinct = pd.factorize(column)
    for code, word in enumerate(distinct):
        if _key(word) not in rank_of and not is_missing(as_text(word)):
            found = column.index[codes == code]
            name, cell, rows = quoted(column.name), quoted(word), first_rows(found, len(found))
            cause = tr(
                "Column {name} has {cell} in {rows}, and the order leaves it out.",
                name=name,
                cell=cell,
                rows=rows,
            )
            raise ChoiceNeededError("order", cause)
    ranks = np.array([*(rank_of.get(_key(word), np.nan) for word in distinct), np.nan])
    return pd.Series(ranks[codes], column.index, name=column.name)


def in_usual_order(names: Sequence[str]) -> list[str]:
    """Classes along their scale or by value, and otherwise by the alphabet, for showing."""
    for scale in _SCALES:
        if all(_key(name) in scale for name in names):
            return sorted(names, key=lambda name: scale[_key(name)])
    if all(name.removeprefix("-").isdecimal() for name in names):
        return sorted(names, key=int)
    return sorted(names, key=_key)


def _key(word: object) -> str:
    return label_key(word).replace("_", " ")
