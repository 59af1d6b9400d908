"""The rules for labels, scores, predictions and weights. Every metric's input enters here."""

from numbers import Integral, Real
from typing import Any

import numpy as np

from rocteach.display import listing, warn
from rocteach.language import say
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
                say(
                    "With pos_label=0, True in y_pred could mean label 1 or 'called positive'. Give y_pred as the labels 0 and 1.",
                    th="เมื่อ pos_label=0 ค่า True ใน y_pred อาจหมายถึง label 1 หรือ 'ทำนายว่าบวก' ก็ได้ ให้ใส่ y_pred เป็น label 0 และ 1",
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
        return say(
            f"y_pred looks like scores ({examples}), not predicted labels. Apply a threshold first, such as y_score >= 0.5.",
            th=f"y_pred ดูเหมือนคะแนน ({examples}) ไม่ใช่ผลการทำนาย ให้ตัดด้วย threshold ก่อน เช่น y_score >= 0.5",
        )
    shown = listing(found)
    return say(
        f"y_pred holds {shown}, but the labels of y_true are {no!r} and {yes!r}. Use the same labels in both. If y_pred holds scores, apply a threshold first.",
        th=f"y_pred มีค่า {shown} แต่ label ของ y_true คือ {no!r} และ {yes!r} ทั้งสองต้องใช้ label ชุดเดียวกัน ถ้า y_pred เป็นคะแนน ให้ตัดด้วย threshold ก่อน",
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
        return say(
            f"y_true holds only one class, {shown}. Include both positive and negative cases.",
            th=f"y_true มีเพียงคลาสเดียวคือ {shown} ต้องมีตัวอย่างทั้งคลาสบวกและคลาสลบ",
        )
    if total > 2:
        return say(
            f"y_true holds {total:,} different labels ({shown}), but two are needed. For three or more classes use multiclass_roc, or pick one class with y_true == label.",
            th=f"y_true มี label ต่างกัน {total:,} ค่า ({shown}) แต่ต้องมีสองค่า ถ้ามีตั้งแต่สามคลาสให้ใช้ multiclass_roc หรือเลือกคลาสเดียวด้วย y_true == label",
        )
    if pos_label is None:
        first, second = found
        return say(
            f"The labels are {shown}. Say which is positive: pos_label={first!r} or pos_label={second!r}.",
            th=f"label ที่พบคือ {shown} ให้ระบุว่าค่าใดเป็นคลาสบวก: pos_label={first!r} หรือ pos_label={second!r}",
        )
    return say(
        f"pos_label={pos_label!r} is not in y_true. Choose one of its labels: {shown}.",
        th=f"ไม่พบ pos_label={pos_label!r} ใน y_true ให้เลือกจาก label ที่มีคือ {shown}",
    )


def _swap_hint(found: list[Any], partner: np.ndarray) -> str:
    """A sentence for when the labels look like scores, and their partner like labels."""
    fractional = any(isinstance(value, float) and value % 1 for value in found)
    if len(found) > (1 if fractional else 2) and len(distinct(partner)) == 2:
        return say(
            "The arguments may be swapped: the true labels come first.",
            th="อาจใส่อาร์กิวเมนต์สลับกัน ต้องใส่ผลเฉลยก่อน",
        )
    return ""


def distinct(values: np.ndarray) -> list[Any]:
    """The different values: sorted, or as they first appear if they may not be sortable."""
    if values.dtype != object:
        return np.unique(values).tolist()
    try:
        return [plain(value) for value in dict.fromkeys(values.tolist())]
    except TypeError:
        raise ValueError(
            say(
                "A cell holds a list or another collection. Give one plain value for each case.",
                th="มีช่องที่เก็บ list หรือค่าหลายค่า ต้องมีเพียงค่าเดียวต่อหนึ่งตัวอย่าง",
            )
        ) from None


def warn_if_predictions(scores: np.ndarray, name: str) -> None:
    # The first score nearly always settles it, which saves a pass over the rest.
    if scores.item(0) in (0, 1) and ((scores == 0) | (scores == 1)).all():
        warn(
            say(
                f"{name} holds only 0 and 1, which look like predicted labels. Pass scores, such as those of predict_proba or decision_function.",
                th=f"{name} มีแต่ค่า 0 กับ 1 ซึ่งดูเหมือนผลการทำนาย ควรใส่คะแนน เช่น ค่าจาก predict_proba หรือ decision_function",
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
            say(
                f"sample_weight is negative in {rows}. Weights must be 0 or more.",
                th=f"sample_weight ติดลบใน{rows} น้ำหนักต้องไม่น้อยกว่า 0",
            )
        )
    if plain(given.max()) > LARGEST_WEIGHT:
        limit = f"{LARGEST_WEIGHT:g}"
        raise ValueError(
            say(
                f"sample_weight goes past {limit}, too large to add up. Divide every weight by the same number; the rates do not change.",
                th=f"sample_weight มีค่าเกิน {limit} ซึ่งใหญ่เกินกว่าจะรวมได้ ให้หารน้ำหนักทุกค่าด้วยจำนวนเดียวกัน อัตราต่าง ๆ จะไม่เปลี่ยน",
            )
        )
    weights = given.astype(float, copy=False)
    if not (weights.any(where=positive) and weights.any(where=~positive)):
        raise ValueError(
            say(
                "sample_weight leaves only one class, or none. Give weight to both positive and negative cases.",
                th="sample_weight ทำให้เหลือไม่ถึงสองคลาส ต้องให้น้ำหนักกับตัวอย่างทั้งคลาสบวกและคลาสลบ",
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
        say(
            f"{name}={value!r} is out of range. Give a number with {rule}, such as 0.95 for 95%.",
            th=f"{name}={value!r} อยู่นอกช่วง ต้องเป็นตัวเลขที่ {rule} เช่น 0.95 แทน 95%",
        )
    )


def whole_number(value: Any, name: str, least: int, most: int) -> int:
    if isinstance(value, Integral) and least <= int(value) <= most:
        return int(value)
    raise ValueError(
        say(
            f"{name}={value!r} is out of range. Give a whole number from {least:,} to {most:,}.",
            th=f"{name}={value!r} อยู่นอกช่วง ต้องเป็นจำนวนเต็มตั้งแต่ {least:,} ถึง {most:,}",
        )
    )
