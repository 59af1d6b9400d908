"""A predicted class for each case: from a column of labels, or from a score for each class."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rocteach.files.cells import folded, listed, quoted
from rocteach.files.choices import as_labels, is_words, score_columns, unread_columns
from rocteach.files.columns import PREDICTION, SCORE, mentions, says
from rocteach.files.errors import ChoiceNeededError
from rocteach.files.labels import Classes, label_key, require_two
from rocteach.files.order import in_usual_order
from rocteach.files.scores import read_rows, refuse_missing
from rocteach.language import tr

MOST_CLASSES = 200


@dataclass(frozen=True, eq=False)
class Predictions:
    """`y_true` and `y_pred` are positions in `classes`, which `scores` has a column for each of."""

    label: str
    classes: list[str]
    y_true: NDArray[np.intp]
    y_pred: NDArray[np.intp]
    predicted: str | None
    columns: list[str]
    scores: NDArray[Any] | None
    kept: NDArray[np.bool_]

    @property
    def dropped(self) -> int:
        return len(self.kept) - len(self.y_true)


def read_predictions(
    table: pd.DataFrame,
    label: Hashable,
    scores: Sequence[Hashable],
    predicted: Hashable | None,
    drop_missing: bool,
    decimal: str | None,
) -> Predictions | None:
    """The cases, or None if the table is rather one of two classes and their scores."""
    if (truth := as_labels(table[label], MOST_CLASSES)) is None:
        if predicted is None:
            return None
        raise _not_classes(label)
    columns: dict[Hashable, str] = {}
    if len(truth.names) > 2 and (scores or predicted is None):
        columns = _class_columns(table, label, truth.names, scores)
    if predicted is None and not columns:
        predicted = _predicted_column(table, label, truth.names, scores)
    elif scores and not columns:
        raise ValueError(
            tr(
                "Give either scores or predicted labels; both go together only where each of "
                "three or more classes has a score column."
            )
        )
    if predicted is None and not columns:
        return None

    called = None if predicted is None else _predicted_classes(table, label, truth, predicted)
    labelled = {label: truth} | ({} if called is None else {predicted: called})
    values, kept, usable = read_rows(table, labelled, list(columns), drop_missing, decimal)
    present = Classes(truth.names, np.where(kept, truth.codes, -1))
    if np.count_nonzero(present.sizes) < 2:
        require_two(present, table[label])
    if not drop_missing:
        refuse_missing(table, usable)

    spelled = [*columns.values()] or in_usual_order(truth.names)
    spellings: dict[str, str] = {}
    for name in spelled + (in_usual_order(called.names) if called else []):
        spellings.setdefault(label_key(name), name)
    keys = list(spellings)

    def positions(classes: Classes) -> NDArray[np.intp]:
        return np.array([keys.index(label_key(name)) for name in classes.names])[
            classes.codes[kept]
        ]

    matrix = np.column_stack(list(values.values())) if columns else None
    return Predictions(
        label=str(label),
        classes=list(spellings.values()),
        y_true=positions(truth),
        y_pred=positions(called) if called else np.argmax(np.asarray(matrix), axis=1),
        predicted=None if predicted is None else str(predicted),
        columns=list(map(str, columns)),
        scores=matrix,
        kept=kept,
    )


def _class_columns(
    table: pd.DataFrame, label: Hashable, classes: list[str], named: Sequence[Hashable]
) -> dict[Hashable, str]:
    """Each score column's class, where the headings are all the classes amid the same text."""
    headings = {folded(name): name for name in named or table.columns if name != label}
    spellings = {folded(name): name for name in classes}
    patterns = [
        (before, after)
        for text in headings
        for place in re.finditer(re.escape(next(iter(spellings))), text)
        for before, after in [(text[: place.start()], text[place.end() :])]
        if all(before + spelling + after in headings for spelling in spellings)
    ]
    if not patterns and len(named) < 2:
        return {}
    if len(patterns) != 1:
        raise _which_scores(classes)
    pattern = re.compile("(.+)".join(map(re.escape, patterns[0])))
    fitting = {name: fit[1] for text, name in headings.items() if (fit := pattern.fullmatch(text))}
    own = {name: spellings[text] for name, text in fitting.items() if text in spellings}
    if named:
        if len(fitting) < len(named):
            raise _which_scores(classes)
        return {name: spellings.get(text, text) for name, text in fitting.items()}
    # Another column may be for a class with no cases, which could still have the highest score.
    others = set(fitting).difference(own).intersection(score_columns(table, label))
    if others and not _sum_to_one(table[list(own)]):
        raise _which_scores(classes)
    return own


def _sum_to_one(scores: pd.DataFrame) -> bool:
    totals = scores.apply(pd.to_numeric, errors="coerce").sum(axis=1, skipna=False).dropna()
    return bool(len(totals)) and np.allclose(totals, 1, atol=0.03)


def _predicted_column(
    table: pd.DataFrame, label: Hashable, classes: list[str], named: Sequence[Hashable]
) -> Hashable | None:
    """The one column that is named or could be meant, if it holds the classes themselves."""
    rest, numeric = unread_columns(table, label), score_columns(table, label)
    headed = [name for name in rest if says(PREDICTION, name)]
    could_be_scores = [name for name in rest if name in numeric or mentions(SCORE, name)]
    candidates = named or (rest if len(rest) == 1 else list({*headed, *could_be_scores}))
    if len(candidates) != 1 or (name := candidates[0]) not in table.columns:
        return None
    # With two classes, a column of 0 and 1 is judged as scores are.
    is_scores = len(classes) == 2 and not is_words(table[name])
    if is_scores or (called := as_labels(table[name], MOST_CLASSES)) is None:
        return None
    found, known = set(map(label_key, called.names)), set(map(label_key, classes))
    return name if found <= known or (name in headed and found & known) else None


def _predicted_classes(
    table: pd.DataFrame, label: Hashable, truth: Classes, predicted: Hashable
) -> Classes:
    if (called := as_labels(table[predicted], MOST_CLASSES)) is None:
        raise _not_classes(predicted)
    if set(map(label_key, called.names)).isdisjoint(map(label_key, truth.names)):
        column, found = quoted(predicted), listed(called.names)
        other, labels = quoted(label), listed(truth.names)
        raise ValueError(
            tr(
                "Column {column} has {found}, but the labels in {other} are {labels}. Spell each "
                "class the same way in both.",
                column=column,
                found=found,
                other=other,
                labels=labels,
            )
        )
    return called


def _not_classes(heading: Hashable) -> ValueError:
    column, most = quoted(heading), MOST_CLASSES
    return ValueError(
        tr(
            "Column {column} does not hold classes: it has fractions, or over {most} different "
            "values. If these are scores, name it with score= (--score).",
            column=column,
            most=most,
        )
    )


def _which_scores(classes: list[str]) -> ValueError:
    labels, example = listed(classes), quoted(f"p_{classes[0]}")
    cause = tr(
        "The headings do not say which scores belong to the classes {labels}. Each class needs "
        "one column that is named after it, such as {example}; list them all.",
        labels=labels,
        example=example,
    )
    return ChoiceNeededError("score", cause)
