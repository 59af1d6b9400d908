"""The classes in a column of labels, and which of them is positive."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rocteach.files.cells import as_text, folded, is_missing, listed, quoted
from rocteach.files.errors import ChoiceNeededError
from rocteach.files.numbers import plain_digits
from rocteach.language import tr

# Positive first. A pair such as sick/healthy is absent: either could be what the score measures.
_PLAIN_PAIRS = [
    pair.split("/")
    for pair in (
        "1/0", "1/-1", "+/-", "true/false", "t/f", "yes/no", "y/n", "positive/negative", "pos/neg",
        "บวก/ลบ", "ผลบวก/ผลลบ", "ใช่/ไม่ใช่", "ใช่/ไม่", "จริง/เท็จ",
        # What Excel saves for TRUE and FALSE in other languages
        "wahr/falsch", "vrai/faux", "verdadero/falso", "verdadeiro/falso", "vero/falso",
        "waar/onwaar",
    )
]  # fmt: skip
# Programs write these for a missing value, but so do people for "no disorder".
_CLASS_OR_MISSING = {"none", "null"}


@dataclass(frozen=True)
class Classes:
    """The classes in order of first appearance, and each row's position among them, or -1."""

    names: list[str]
    codes: NDArray[np.intp]

    @property
    def sizes(self) -> NDArray[np.intp]:
        return np.bincount(self.codes + 1, minlength=len(self.names) + 1)[1:]


def _spelling(value: object) -> str:
    """A label as it was written, except that 1.0, +1, 1,00 and ๑ are all 1."""
    text = as_text(value)
    whole = re.fullmatch(r"([-+]?\d{1,18})([.,]0*)?([eE]\+?0+)?", plain_digits(text))
    return str(int(whole[1])) if whole else text


def label_key(value: object) -> str:
    return folded(plain_digits(_spelling(value)))


def classes_of(column: pd.Series) -> Classes:
    codes, distinct = pd.factorize(column)
    keys = [label_key(value) for value in distinct]
    present = {
        key for key, value in zip(keys, distinct, strict=True) if not is_missing(as_text(value))
    }
    if "+" in present:
        present.add("-")
    if not _plain_pair(present):
        present |= _CLASS_OR_MISSING
    spellings: dict[str, str] = {}
    for key, value in zip(keys, distinct, strict=True):
        if key in present and key not in spellings:
            spellings[key] = _spelling(value)
    positions = {key: at for at, key in enumerate(spellings)}
    merged = [positions.get(key, -1) for key in keys]
    return Classes(list(spellings.values()), np.array([*merged, -1])[codes])


def _plain_pair(keys: set[str]) -> list[str] | None:
    return next((pair for pair in _PLAIN_PAIRS if set(pair) == keys), None)


def obvious_positive(names: list[str]) -> str | None:
    """The positive one of two labels that cannot be misread, such as yes and no.

    Parameters
    ----------
    names : list of str

    Returns
    -------
    str or None
        None if the user must say which is positive.

    Examples
    --------
    >>> from rocteach.files import obvious_positive
    >>> obvious_positive(["No", "Yes"]), obvious_positive(["1", "2"])
    ('Yes', None)
    """
    keys = [label_key(name) for name in names]
    pair = _plain_pair(set(keys))
    return names[keys.index(pair[0])] if pair else None


def choose_positive(names: list[str], pos_label: object, heading: object) -> int:
    """The position of the positive class among two."""
    chosen = obvious_positive(names) if pos_label is None else pos_label
    column, labels, given = quoted(heading), listed(names), quoted(chosen)
    if chosen is None:
        cause = tr("Column {column} has the labels {labels}.", column=column, labels=labels)
        raise ChoiceNeededError("pos_label", cause)
    keys = [label_key(name) for name in names]
    same = {"true": "1", "false": "0", "1": "true", "0": "false"}
    for key in (label_key(chosen), same.get(label_key(chosen))):
        if key in keys:
            return keys.index(key)
    cause = tr(
        "{given} is not a label in column {column}, which has {labels}.",
        given=given,
        column=column,
        labels=labels,
    )
    raise ChoiceNeededError("pos_label", cause)


def require_two(classes: Classes, cells: pd.Series) -> None:
    sizes, column = classes.sizes, quoted(cells.name)
    present = [classes.names[at] for at in np.flatnonzero(sizes)]
    labels, count = listed(present, 6), len(present)
    if count == 0:
        raise ValueError(
            tr(
                "No row has both a label in column {column} and a score. Fill them in.",
                column=column,
            )
        )
    if count == 1:
        raise ValueError(
            tr(
                "Column {column} has only the label {labels} in the rows that can be used. A ROC "
                "curve needs both positive and negative cases, each with its label.",
                column=column,
                labels=labels,
            )
        )
    if count > 2:
        rarest = len(sizes) - 1 - np.where(sizes > 0, sizes, len(cells))[::-1].argmin()
        odd, row = quoted(classes.names[rarest]), cells.index[(classes.codes == rarest).argmax()]
        cause = tr(
            "Column {column} has {count:,} labels, not two: {labels}. The rarest is {odd}, in "
            "row {row}. Correct it if it is a slip. More than two classes need a report, on a "
            "score column named after each class or on predicted= (--predicted). Or this may be "
            "the wrong column.",
            column=column,
            count=count,
            labels=labels,
            odd=odd,
            row=row,
        )
        raise ChoiceNeededError("label", cause)
