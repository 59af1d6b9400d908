"""Words and number formats that tables, plots, explorers and reports share."""

import math
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocteach.language import tr

_FLOAT_DIGITS = 17
# Past either of these, a threshold is written with an exponent.
_LONGEST_WHOLE_PART, _MOST_LEADING_ZEROS = 15, 6

# Metric names stay in English in Thai, where ความแม่นยำ can mean accuracy or precision.
_TERMS: dict[str, Callable[[], str]] = {
    "positive": lambda: tr("Positive"),
    "negative": lambda: tr("Negative"),
    "truth": lambda: tr("Truth"),
    "prediction": lambda: tr("Prediction"),
    "score": lambda: tr("Score"),
    "cases": lambda: tr("Cases"),
    "threshold": lambda: tr("Threshold"),
    "chance": lambda: tr("Chance"),
    "mistake": lambda: tr("Mistake"),
    "prevalence": lambda: tr("Prevalence"),
    "undefined": lambda: tr("undefined"),
    "tp": lambda: tr("True positive"),
    "fp": lambda: tr("False positive"),
    "fn": lambda: tr("False negative"),
    "tn": lambda: tr("True negative"),
    "tpr": lambda: tr("True positive rate (TPR)"),
    "fpr": lambda: tr("False positive rate (FPR)"),
    "accuracy": lambda: tr("Accuracy"),
    "precision": lambda: tr("Precision"),
    "recall": lambda: tr("Recall"),
    "specificity": lambda: tr("Specificity"),
    "f1": lambda: tr("F1"),
}


def term(key: str) -> str:
    """A word of the subject, in the current language."""
    return _TERMS[key]()


def rate(value: float, digits: int = 3) -> str:
    """A rate for reading; one that is undefined says so, and never shows as 0."""
    return term("undefined") if math.isnan(value) else f"{value:.{digits}f}"


def count(value: float) -> str:
    """A number of cases, which weights can make fractional."""
    return f"{value:,.0f}" if value == round(value) else f"{value:,.2f}"


def threshold_text(threshold: float, scores: ArrayLike, digits: int = 3) -> str:
    """The threshold, written so that `scores >= <text>` flags the same cases as it does.

    It has `digits` decimals, or the fewest more that this takes. A whole threshold of integer
    scores has none, and a huge or tiny one has an exponent.
    """
    scores = np.asarray(scores)
    value: Any = threshold.item() if isinstance(threshold, np.generic) else threshold
    if not abs(value) < math.inf:
        return str(float(value))
    # NumPy rounds a typed number to the scores' own type, in which it may overflow.
    with np.errstate(over="ignore"):
        flagged = np.count_nonzero(scores >= threshold)
        for text, typed in _literals_near(value, digits, integers=scores.dtype.kind in "biu"):
            if np.count_nonzero(scores >= typed) == flagged:
                return text
        if scores.dtype.kind == "f" and not isinstance(threshold, scores.dtype.type):
            # Each number near it rounds down to a score; the type's next one does not.
            following = np.nextafter(scores.dtype.type(threshold), np.inf)
            return threshold_text(following, scores, digits)
    return str(value)


def _literals_near(value: Any, digits: int, integers: bool) -> Iterator[tuple[str, float]]:
    """Ever closer numbers, each as text and as what Python reads that text to be."""
    exact = Fraction(*value.as_integer_ratio())
    whole = str(round(exact)), round(exact)
    if integers and exact.denominator == 1 and abs(exact) < 2**64:
        yield whole
    power = (Decimal(exact.numerator) / exact.denominator).adjusted()
    first = digits - power if power >= _LONGEST_WHOLE_PART else digits
    for places in (first, *range(max(first + 1, -power), _FLOAT_DIGITS - power)):
        nearest = round(exact * Fraction(10) ** places)
        for units in (nearest, nearest - 1, nearest + 1):
            number = Decimal(f"{units}e{-places}")
            is_plain = -_MOST_LEADING_ZEROS <= number.adjusted() < _LONGEST_WHOLE_PART
            text = format(number, "f" if is_plain else "e") if units else f"{0:.{digits}f}"
            yield text, float(text)
    yield whole  # Python's integers go on where floats can no longer tell neighbours apart.
