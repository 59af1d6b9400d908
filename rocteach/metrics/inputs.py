"""The rules for labels, scores, predictions and weights. Every metric's input enters here."""

from numbers import Integral, Real
from typing import Any

import numpy as np

from rocteach.display import listing, warn
from rocteach.language import tr
from rocteach.metrics.arrays import (
    as_column,
    as_numbers,
    name_rows,
    plain,
    require_complete,
    require_paired,
)

# NumPy would compare these with the labels item by item.
COLLECTIONS = (list, tuple, np.ndarray)
LARGEST_WEIGHT = 1e280


def binary_cases(
    y_true: Any, y_score: Any, pos_label: Any = None, *, name: str = "y_score"
) -> tuple[np.ndarray, np.ndarray]:
    """Which cases are positive, and their scores exactly as given.

    `name` is what messages call the scores. The scores may be the caller's own array.
    """
    labels, scores = as_column(y_true, "y_true"), as_column(y_score, name)
    require_paired(y_true, y_score, name)
    scores = as_numbers(scores, name)
    positive = _positive_cases(labels, pos_label, scores)
    warn_if_predictions(scores, name)
    return positive, scores


def binary_predictions(
    y_true: Any, y_pred: Any, pos_label: Any = None
) -> tuple[np.ndarray, np.ndarray]:
    """Which cases are positive, and which were called positive."""
    labels, predictions = as_column(y_true, "y_true"), as_column(y_pred, "y_pred")
    require_paired(y_true, y_pred, "y_pred")
    positive = _positive_cases(labels, pos_label, predictions)
    yes, no = plain(labels[positive.argmax()]), plain(labels[positive.argmin()])
    if predictions.dtype == object and set(map(type, predictions)) <= {bool, np.bool_}:
        predictions = predictions.astype(bool)
    if predictions.dtype == bool and not isinstance(yes, bool):
        if yes == 0 and no == 1:
            raise ValueError(
                tr(
                    "With pos_label=0, True in y_pred could mean label 1 or 'called positive'. "
                    "Give y_pred as the labels 0 and 1."
                )
            )
        return positive, predictions
    require_complete(predictions, "y_pred")
    called = predictions == yes
    if np.count_nonzero(called) + np.count_nonzero(predictions == no) < len(called):
        raise ValueError(_not_predictions(distinct(predictions), yes, no))
    return positive, called


def _not_predictions(found: list[Any], yes: Any, no: Any) -> str:
    numeric = all(isinstance(value, Real) for value in found)
    if numeric and (len(found) > 3 or any(value % 1 for value in found)):
        examples = listing(found, 3)
        return tr(
            "y_pred looks like scores ({examples}), not predicted labels. Apply a threshold "
            "first, such as y_score >= 0.5.",
            examples=examples,
        )
    shown = listing(found)
    return tr(
        "y_pred holds {shown}, but the labels of y_true are {no!r} and {yes!r}. Use the same "
        "labels in both. If y_pred holds scores, apply a threshold first.",
        shown=shown,
        no=no,
        yes=yes,
    )


def _positive_cases(labels: np.ndarray, pos_label: Any, partner: np.ndarray) -> np.ndarray:
    require_complete(labels, "y_true")
    wanted = 1 if pos_label is None else pos_label
    if not isinstance(wanted, COLLECTIONS) and not isinstance(labels[0], COLLECTIONS):
        positive = labels == wanted
        other = labels[positive.argmin()]
        if pos_label is not None or plain(other) in (0, -1):
            positives = np.count_nonzero(positive)
            if positives and positives + np.count_nonzero(labels == other) == len(labels):
                return positive
    found = distinct(labels)
    raise ValueError(f"{_not_binary(found, pos_label)} {_swap_hint(found, partner)}".rstrip())


def _not_binary(found: list[Any], pos_label: Any) -> str:
    shown, total = listing(found), len(found)
    if total == 1:
        return tr(
            "y_true holds only one class, {shown}. Include both positive and negative cases.",
            shown=shown,
        )
    if total > 2:
        return tr(
            "y_true holds {total:,} different labels ({shown}), but two are needed. For three or "
            "more classes use multiclass_roc, or pick one class with y_true == label.",
            total=total,
            shown=shown,
        )
    if pos_label is None:
        first, second = found
        return tr(
            "The labels are {shown}. Say which is positive: pos_label={first!r} or "
            "pos_label={second!r}.",
            shown=shown,
            first=first,
            second=second,
        )
    return tr(
        "pos_label={pos_label!r} is not in y_true. Choose one of its labels: {shown}.",
        pos_label=pos_label,
        shown=shown,
    )


def _swap_hint(found: list[Any], partner: np.ndarray) -> str:
    """A sentence for when the labels look like scores, and their partner like labels."""
    fractional = any(isinstance(value, float) and value % 1 for value in found)
    if len(found) > (1 if fractional else 2) and len(distinct(partner)) == 2:
        return tr("The arguments may be swapped: the true labels come first.")
    return ""


def distinct(values: np.ndarray) -> list[Any]:
    """The different values: sorted, or as they first appear if they may not be sortable."""
    if values.dtype != object:
        return np.unique(values).tolist()
    try:
        return [plain(value) for value in dict.fromkeys(values.tolist())]
    except TypeError:
        raise ValueError(
            tr("A cell holds a list or another collection. Give one plain value for each case.")
        ) from None


def warn_if_predictions(scores: np.ndarray, name: str) -> None:
    # The first score nearly always settles it, which saves a pass over the rest.
    if scores.item(0) in (0, 1) and ((scores == 0) | (scores == 1)).all():
        warn(
            tr(
                "{name} holds only 0 and 1, which look like predicted labels. Pass scores, such "
                "as those of predict_proba or decision_function.",
                name=name,
            )
        )


def case_weights(sample_weight: Any, positive: np.ndarray, **partners: Any) -> np.ndarray:
    """One weight for each case, none negative, and some weight in each class."""
    column = as_column(sample_weight, "sample_weight")
    for name, partner in partners.items():
        require_paired(partner, sample_weight, "sample_weight", first=name)
    given = as_numbers(column, "sample_weight")
    if given.min() < 0:
        rows = name_rows(given < 0)
        raise ValueError(
            tr("sample_weight is negative in {rows}. Weights must be 0 or more.", rows=rows)
        )
    if plain(given.max()) > LARGEST_WEIGHT:
        limit = f"{LARGEST_WEIGHT:g}"
        raise ValueError(
            tr(
                "sample_weight goes past {limit}, too large to add up. Divide every weight by "
                "the same number; the rates do not change.",
                limit=limit,
            )
        )
    weights = given.astype(float, copy=False)
    if not (weights.any(where=positive) and weights.any(where=~positive)):
        raise ValueError(
            tr(
                "sample_weight leaves only one class, or none. Give weight to both positive and "
                "negative cases."
            )
        )
    return weights


def share(value: Any, name: str, *, zero: bool = True, one: bool = True) -> float:
    """A setting between 0 and 1; `zero` and `one` say whether each end is allowed."""
    if isinstance(value, Real):
        number = float(value)
        if 0 < number < 1 or (zero and number == 0) or (one and number == 1):
            return number
    rule = f"0 {'≤' if zero else '<'} {name} {'≤' if one else '<'} 1"
    raise ValueError(
        tr(
            "{name}={value!r} is out of range. Give a number with {rule}, such as 0.95 for 95%.",
            name=name,
            value=value,
            rule=rule,
        )
    )


def require_choice(value: str, name: str, *known: str) -> None:
    if value not in known:
        choices = listing(known, most=len(known))
        raise ValueError(
            tr(
                "Unknown {name} {value!r}. Choose one of {choices}.",
                name=name,
                value=value,
                choices=choices,
            )
        )


def whole_number(value: Any, name: str, least: int, most: int) -> int:
    if isinstance(value, Integral) and least <= int(value) <= most:
        return int(value)
    raise ValueError(
        tr(
            "{name}={value!r} is out of range. Give a whole number from {least:,} to {most:,}.",
            name=name,
            value=value,
            least=least,
            most=most,
        )
    )
