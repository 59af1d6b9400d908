"""The scores that a learner's model gives to points of the plane."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocteach.language import say
from rocteach.metrics.arrays import as_column, plain, require_paired
from rocteach.metrics.display import listing

Floats = NDArray[np.float64]
Scorer = Callable[[Floats], Floats]


def scorer(model: Any, X: Any, pos_label: Any) -> Scorer:
    """The positive class's scores from a fitted scikit-learn classifier, or from a function."""
    if callable(model) and not hasattr(model, "classes_") and not isinstance(model, type):
        return lambda points: _one_score_each(model(points), points)
    column = positive_column(model, X, pos_label)

    def score(points: Floats) -> Floats:
        table: Any = points
        if hasattr(model, "feature_names_in_"):
            from pandas import DataFrame

            table = DataFrame(points, columns=model.feature_names_in_)
        if hasattr(model, "predict_proba"):
            return model.predict_proba(table)[:, column]
        margins = model.decision_function(table)
        return margins[:, column] if margins.ndim == 2 else margins * (1 if column else -1)

    return score


def positive_column(model: Any, X: Any, pos_label: Any) -> int:
    """Where the positive class is among those of a classifier that was fitted to X's features."""
    can_score = hasattr(model, "predict_proba") or hasattr(model, "decision_function")
    if not (can_score and hasattr(model, "classes_")):
        raise ValueError(
            say(
                "The model must be a fitted classifier that gives scores. Call model.fit(X, y) first, and pass the model before X.",
                th="แบบจำลองต้องเป็นตัวจำแนกที่ฝึกแล้วและให้คะแนนได้ ให้เรียก model.fit(X, y) ก่อน และส่งแบบจำลองไว้หน้า X",
            )
        )
    fitted = list(getattr(model, "feature_names_in_", []))
    given = [name for name in getattr(X, "columns", []) if isinstance(name, str)]
    if getattr(model, "n_features_in_", 2) != 2 or (fitted and given and fitted != given):
        known = listing(fitted) or model.n_features_in_
        raise ValueError(
            say(
                f"The model was fitted to other features ({known}) than the two of X. Fit it to those two, in the same order.",
                th=f"แบบจำลองฝึกด้วยคุณลักษณะ ({known}) ที่ไม่ตรงกับสองคอลัมน์ของ X ให้ฝึกด้วยสองคอลัมน์นั้นในลำดับเดียวกัน",
            )
        )
    classes = [plain(label) for label in model.classes_]
    if pos_label is None and len(classes) == 2:
        return 1
    if pos_label not in classes:
        raise ValueError(
            say(
                f"pos_label={pos_label!r} is not a class of the model. Choose one of {listing(classes)}.",
                th=f"pos_label={pos_label!r} ไม่ใช่คลาสของแบบจำลอง ให้เลือกจาก {listing(classes)}",
            )
        )
    return classes.index(pos_label)


def _one_score_each(scores: Any, points: Floats) -> Floats:
    column = as_column(scores, "model(X)")
    require_paired(points, column, "model(X)", first="X")
    return column.astype(float)
