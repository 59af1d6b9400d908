"""The rules for multi-class input: which column of scores belongs to which class."""

import re
from numbers import Real
from typing import Any

import numpy as np

from rocteach.display import listing
from rocteach.language import tr
from rocteach.metrics.arrays import (
    as_array,
    as_column,
    as_numbers,
    column_names,
    plain,
    require_complete,
    require_paired,
)
from rocteach.metrics.inputs import distinct, warn_if_predictions


def multiclass_cases(
    y_true: Any, y_score: Any, classes: Any = None
) -> tuple[list[Any], list[np.ndarray], np.ndarray]:
    """For each column of scores its class and that class's rows, then the scores."""
    labels, scores = as_column(y_true, "y_true"), as_array(y_score, "y_score")
    shape = scores.shape
    if len(shape) != 2 or shape[1] < 2:
        raise ValueError(
            tr(
                "y_score has shape {shape}, but a row for each case and a column for each class "
                "are needed. Pass all of predict_proba, after the labels.",
                shape=shape,
            )
        )
    require_paired(y_true, y_score, "y_score")
    require_complete(labels, "y_true")
    scores = as_numbers(scores, "y_score")
    found = distinct(labels)
    if len(found) < 2:
        shown = listing(found)
        raise ValueError(
            tr("y_true holds only one class, {shown}. Include cases of two or more.", shown=shown)
        )
    headers, columns = column_names(y_score), shape[1]
    if classes is not None:
        names = _given_classes([plain(name) for name in as_column(classes, "classes")], headers)
    elif headers:
        names = _classes_by_name(found, headers)
    else:
        names = _classes_by_position(found, columns)
    _require_match(found, names, columns)
    warn_if_predictions(scores, "y_score")
    return names, [np.flatnonzero(labels == name) for name in names], scores


def _given_classes(given: list[Any], headers: list[Any]) -> list[Any]:
    """`classes` in column order, unless the columns' own names say otherwise."""
    named = _spelled_as(headers, given)
    if len(named) == len(given) and set(named) == set(given):
        return named
    if [_spelling(header) for header in headers] == [str(i) for i in range(len(headers))]:
        return given  # A CSV file turns the numbers of unnamed columns into text.
    named = _in_one_pattern(headers, given) or named
    if any(name in given and name != own for name, own in zip(named, given, strict=False)):
        columns, order = listing(headers), listing(given)
        raise ValueError(
            tr(
                "The columns of y_score are named {columns}, which disagrees with classes: "
                "{order}. List classes in column order, or pass y_score.to_numpy() if the names "
                "are wrong.",
                columns=columns,
                order=order,
            )
        )
    return given


def _classes_by_name(found: list[Any], headers: list[Any]) -> list[Any]:
    named = _in_one_pattern(headers, found) or _spelled_as(headers, found)
    if set(named) & set(found):
        return named
    columns, labels = listing(headers), listing(found)
    raise ValueError(
        tr(
            "The columns of y_score are named {columns}, which does not say which belongs to "
            "which label ({labels}). Pass classes=[...] in column order, or name each column "
            "after its class.",
            columns=columns,
            labels=labels,
        )
    )


def _classes_by_position(found: list[Any], columns: int) -> list[Any]:
    """Numeric labels in rising order, as scikit-learn's `predict_proba` has them."""
    if all(isinstance(label, Real) for label in found):
        if len(found) == columns:
            return sorted(found)
        if 0 in found and set(found) <= set(range(columns)):
            return list(range(columns))
    labels = listing(found)
    raise ValueError(
        tr(
            "Nothing says which of the {columns} columns of y_score belongs to which label "
            "({labels}). Pass classes=[...] in column order, such as classes=model.classes_, or "
            "a data frame whose columns are named after the classes.",
            columns=columns,
            labels=labels,
        )
    )


def _spelled_as(headers: list[Any], classes: list[Any]) -> list[Any]:
    """The headers, with each that spells a class replaced by that class."""
    by_spelling = {_spelling(name): name for name in classes}
    return [by_spelling.get(_spelling(header), header) for header in headers]


def _in_one_pattern(headers: list[Any], classes: list[Any]) -> list[Any]:
    """Each header's class, if they are all the classes amid the same text: p3, p1, p2."""
    if len(headers) != len(classes):
        return []
    texts = [_spelling(header).casefold() for header in headers]
    spellings = [_spelling(name).casefold() for name in classes]
    for spelling in spellings:
        for place in re.finditer(re.escape(spelling), texts[0]):
            before, after = texts[0][: place.start()], texts[0][place.end() :]
            by_text = dict(zip((before + each + after for each in spellings), classes, strict=True))
            if sorted(by_text) == sorted(texts):
                return [by_text[text] for text in texts]
    return []


def _spelling(name: Any) -> str:
    """A file's headers are text even where its labels are numbers."""
    return str(int(name) if isinstance(name, float) and name.is_integer() else name)


def _require_match(found: list[Any], names: list[Any], columns: int) -> None:
    shown = listing(names)
    if not len(set(names)) == len(names) == columns:
        raise ValueError(
            tr(
                "y_score has {columns} columns, but the classes are {shown}. Name each column's "
                "class exactly once.",
                columns=columns,
                shown=shown,
            )
        )
    if unmatched := listing(label for label in found if label not in names):
        raise ValueError(
            tr(
                "y_true holds {unmatched}, but the columns of y_score are for {shown}. Give "
                "every label a column, and spell it the same way in classes or in the column's "
                "name.",
                unmatched=unmatched,
                shown=shown,
            )
        )
