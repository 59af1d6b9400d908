"""Confidence in the predicted class, which many tools call a score although it is none.

It is high for a sure negative as well as for a sure positive, and with two classes never below 0.5.
"""

from collections.abc import Hashable
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from rocteach.files.cells import folded, quoted
from rocteach.files.columns import LABEL, PREDICTION, mentions
from rocteach.files.labels import classes_of
from rocteach.language import say

_FEWEST_TO_TELL = 6


def could_be_confidence(scores: NDArray[Any]) -> bool:
    return len(scores) >= _FEWEST_TO_TELL and bool(0.5 <= scores.min() < scores.max() <= 1)


def confidence_doubt(name: Hashable) -> str:
    column = quoted(name)
    return say(
        f"No value in column {column} is below 0.5, so it may be the confidence in the predicted "
        "class, which is high for a sure negative too. If so, save the probability of the positive "
        "class instead, beside labels that are true and not predicted. Use this column only if a "
        "higher value always points to the positive class.",
        th=f"คอลัมน์ {column} ไม่มีค่าใดต่ำกว่า 0.5 จึงอาจเป็นความมั่นใจในคลาสที่ทำนาย "
        "ซึ่งมีค่าสูงแม้เมื่อมั่นใจว่าเป็นคลาสลบ ถ้าใช่ ให้บันทึกความน่าจะเป็นของคลาสบวกแทน "
        "คู่กับผลเฉลยจริง ไม่ใช่ผลการทำนาย จะใช้คอลัมน์นี้ได้ก็ต่อเมื่อค่ายิ่งสูงยิ่งชี้ว่าเป็นคลาสบวก",
    )


def refuse_confidence(
    cases: pd.DataFrame, label: Hashable, name: Hashable, scores: NDArray[Any]
) -> None:
    """Refuse scores from 0.5 up that run high for both classes in a column of predictions."""
    truth = set(map(folded, classes_of(cases[label]).names))
    for heading, cells in cases.items():
        if heading == label or not (mentions(PREDICTION, heading) or mentions(LABEL, heading)):
            continue
        predicted = classes_of(cells)
        if set(map(folded, predicted.names)) != truth:
            continue
        first, second = (scores[predicted.codes == code] for code in (0, 1))
        if first.max() > second.min() and second.max() > first.min():
            column, predictions = quoted(name), quoted(heading)
            raise ValueError(
                say(
                    f"Column {column} looks like the confidence in the predicted class: it is never "
                    f"below 0.5, whichever class {predictions} holds. A score must rise with the "
                    f"positive class. Make a column that is {column} where the prediction is "
                    f"positive, and 1 minus it elsewhere. If the two are unrelated, delete {predictions}.",
                    th=f"คอลัมน์ {column} น่าจะเป็นความมั่นใจในคลาสที่ทำนาย เพราะไม่เคยต่ำกว่า 0.5 "
                    f"ไม่ว่า {predictions} จะเป็นคลาสใด แต่คะแนนต้องยิ่งสูงยิ่งชี้ว่าเป็นคลาสบวก "
                    f"ให้สร้างคอลัมน์ใหม่ โดยใช้ค่า {column} ในแถวที่ทำนายว่าเป็นบวก และใช้ 1 ลบด้วยค่านั้นในแถวอื่น "
                    f"ถ้าสองคอลัมน์นี้ไม่เกี่ยวกัน ให้ลบ {predictions} ออก",
                )
            )
