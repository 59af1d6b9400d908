"""The rules for multi-class input: which column of scores belongs to which class."""

from numbers import Real
from typing import Any

import numpy as np

from rocteach.display import listing
from rocteach.language import say
from rocteach.metrics.arrays import (
    as_array,
    as_column,
    as_numbers,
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
    if scores.ndim != 2 or scores.shape[1] < 2:
        raise ValueError(
            say(
                f"y_score has shape {scores.shape}, but a row for each case and a column for each class are needed. Pass all of predict_proba, after the labels.",
                th=f"y_score มีขนาด {scores.shape} แต่ต้องมีหนึ่งแถวต่อตัวอย่างและหนึ่งคอลัมน์ต่อคลาส ให้ใส่ผลของ predict_proba ทั้งตาราง ต่อจาก label",
            )
        )
    require_paired(y_true, y_score, "y_score")
    require_complete(labels, "y_true")
    scores = as_numbers(scores, "y_score")
    found = distinct(labels)
    if len(found) < 2:
        raise ValueError(
            say(
                f"y_true holds only one class, {listing(found)}. Include cases of two or more.",
                th=f"y_true มีเพียงคลาสเดียวคือ {listing(found)} ต้องมีตัวอย่างอย่างน้อยสองคลาส",
            )
        )
    names = _column_classes(found, classes, _headers(y_score), scores.shape[1])
    _require_match(found, names, scores.shape[1])
    warn_if_predictions(scores, "y_score")
    return names, [np.flatnonzero(labels == name) for name in names], scores


def _headers(table: Any) -> list[Any]:
    """A data frame's column names; 0, 1, 2… are only positions."""
    headers = [plain(header) for header in getattr(table, "columns", [])]
    return [] if headers == list(range(len(headers))) else headers


def _column_classes(found: list[Any], classes: Any, headers: list[Any], columns: int) -> list[Any]:
    given = None if classes is None else [plain(name) for name in as_column(classes, "classes")]
    known = found if given is None else given
    # A file's headers are text even where its labels are numbers.
    spellings = {_spelling(name): name for name in known}
    named = [spellings.get(_spelling(header), header) for header in headers]
    if given is not None:
        return named if len(named) == len(given) and set(named) == set(given) else given
    if set(named) & set(found):
        return named
    if all(isinstance(label, Real) for label in found):
        if len(found) == columns:
            return sorted(found)
        if 0 in found and set(found) <= set(range(columns)):
            return list(range(columns))
    raise ValueError(
        say(
            f"Nothing says which of the {columns} columns of y_score belongs to which label ({listing(found)}). Pass classes=[...] in column order, such as classes=model.classes_, or a data frame whose columns are named after the classes.",
            th=f"ไม่ทราบว่าคอลัมน์ใดใน {columns} คอลัมน์ของ y_score เป็นของ label ใด ({listing(found)}) ให้ระบุ classes=[...] ตามลำดับคอลัมน์ เช่น classes=model.classes_ หรือใช้ data frame ที่ตั้งชื่อคอลัมน์ตามคลาส",
        )
    )


def _spelling(name: Any) -> str:
    return str(int(name) if isinstance(name, float) and name.is_integer() else name)


def _require_match(found: list[Any], names: list[Any], columns: int) -> None:
    if not len(set(names)) == len(names) == columns:
        raise ValueError(
            say(
                f"y_score has {columns} columns, but the classes are {listing(names)}. Name each column's class exactly once.",
                th=f"y_score มี {columns} คอลัมน์ แต่คลาสที่ระบุคือ {listing(names)} ต้องระบุคลาสของทุกคอลัมน์โดยไม่ซ้ำกัน",
            )
        )
    if strays := [label for label in found if label not in names]:
        raise ValueError(
            say(
                f"y_true holds {listing(strays)}, but the columns of y_score are for {listing(names)}. Give every label a column, and spell it the same way in classes or in the column's name.",
                th=f"y_true มี {listing(strays)} แต่คอลัมน์ของ y_score เป็นของ {listing(names)} ทุก label ต้องมีคอลัมน์ของตัวเอง และสะกดให้ตรงกับใน classes หรือชื่อคอลัมน์",
            )
        )
