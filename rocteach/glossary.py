"""Words and number formats that tables, plots, explorers and reports share."""

import math
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocteach.language import say

_FLOAT_DIGITS = 17
# Past either of these, a threshold is written with an exponent.
_LONGEST_WHOLE_PART, _MOST_LEADING_ZEROS = 15, 6

# Metric names stay in English in Thai, where ความแม่นยำ can mean accuracy or precision.
_TERMS: dict[str, Callable[[], str]] = {
    "positive": lambda: say("Positive", th="คลาสบวก"),
    "negative": lambda: say("Negative", th="คลาสลบ"),
    "truth": lambda: say("Truth", th="ผลเฉลย"),
    "prediction": lambda: say("Prediction", th="ผลการทำนาย"),
    "score": lambda: say("Score", th="คะแนน"),
    "cases": lambda: say("Cases", th="จำนวนตัวอย่าง"),
    "threshold": lambda: say("Threshold", th="Threshold"),
    "chance": lambda: say("Chance", th="เดาสุ่ม"),
    "mistake": lambda: say("Mistake", th="ทำนายผิด"),
    "prevalence": lambda: say("Prevalence", th="ความชุก"),
    "undefined": lambda: say("undefined", th="ไม่นิยาม"),
    "tp": lambda: say("True positive", th="ผลบวกจริง"),
    "fp": lambda: say("False positive", th="ผลบวกปลอม"),
    "fn": lambda: say("False negative", th="ผลลบปลอม"),
    "tn": lambda: say("True negative", th="ผลลบจริง"),
    "tpr": lambda: say("True positive rate (TPR)", th="อัตราผลบวกจริง (TPR)"),
    "fpr": lambda: say("False positive rate (FPR)", th="อัตราผลบวกปลอม (FPR)"),
    "accuracy": lambda: say("Accuracy", th="Accuracy"),
    "precision": lambda: say("Precision", th="Precision"),
    "recall": lambda: say("Recall", th="Recall"),
    "specificity": lambda: say("Specificity", th="Specificity"),
    "f1": lambda: say("F1", th="F1"),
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
