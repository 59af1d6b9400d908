"""Words and number formats that tables, plots, explorers and reports share."""

import math
from decimal import ROUND_FLOOR, ROUND_HALF_EVEN, Decimal

import numpy as np
from numpy.typing import ArrayLike

from rocteach.language import current_language

# Metric names stay in English in Thai, where ความแม่นยำ can mean accuracy or precision.
_TERMS = {
    "positive": {"en": "Positive", "th": "คลาสบวก"},
    "negative": {"en": "Negative", "th": "คลาสลบ"},
    "truth": {"en": "Truth", "th": "ผลเฉลย"},
    "prediction": {"en": "Prediction", "th": "ผลการทำนาย"},
    "score": {"en": "Score", "th": "คะแนน"},
    "cases": {"en": "Cases", "th": "จำนวนตัวอย่าง"},
    "threshold": {"en": "Threshold", "th": "Threshold"},
    "chance": {"en": "Chance", "th": "เดาสุ่ม"},
    "mistake": {"en": "Mistake", "th": "ทำนายผิด"},
    "prevalence": {"en": "Prevalence", "th": "ความชุก"},
    "undefined": {"en": "undefined", "th": "ไม่นิยาม"},
    "tp": {"en": "True positive", "th": "ผลบวกจริง"},
    "fp": {"en": "False positive", "th": "ผลบวกปลอม"},
    "fn": {"en": "False negative", "th": "ผลลบปลอม"},
    "tn": {"en": "True negative", "th": "ผลลบจริง"},
    "tpr": {"en": "True positive rate (TPR)", "th": "อัตราผลบวกจริง (TPR)"},
    "fpr": {"en": "False positive rate (FPR)", "th": "อัตราผลบวกปลอม (FPR)"},
    "accuracy": {"en": "Accuracy", "th": "Accuracy"},
    "precision": {"en": "Precision", "th": "Precision"},
    "recall": {"en": "Recall", "th": "Recall"},
    "specificity": {"en": "Specificity", "th": "Specificity"},
    "f1": {"en": "F1", "th": "F1"},
}


def term(key: str) -> str:
    return _TERMS[key][current_language()]


def rate(value: float, digits: int = 3) -> str:
    """A rate for reading; one that is undefined says so, and never shows as 0."""
    return term("undefined") if math.isnan(value) else f"{value:.{digits}f}"


def count(value: float) -> str:
    """A number of cases, which weights can make fractional."""
    return f"{value:,.0f}" if value == round(value) else f"{value:,.2f}"


def threshold_text(threshold: float, scores: ArrayLike, digits: int = 3) -> str:
    """The threshold with as few decimals, from `digits`, as still flag exactly the same scores."""
    scores, threshold = np.asarray(scores), float(threshold)
    flagged = np.count_nonzero(scores >= threshold)
    for places in range(digits, 13 if abs(threshold) < 1e15 else 0):
        for rounding in (ROUND_HALF_EVEN, ROUND_FLOOR):
            text = f"{Decimal(repr(threshold)).quantize(Decimal(1).scaleb(-places), rounding):f}"
            if np.count_nonzero(scores >= float(text)) == flagged:
                return text
    return repr(threshold)
