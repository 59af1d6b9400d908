"""The classes in a column of labels, and which of them is positive."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rocteach.files.cells import as_text, folded, is_missing, listed, quoted
from rocteach.files.numbers import plain_digits
from rocteach.language import say

# Positive first. A pair such as sick/healthy is absent: either could be what the score measures.
_PLAIN_PAIRS = [
    pair.split("/")
    for pair in (
        "1/0", "1/-1", "+/-", "true/false", "t/f", "yes/no", "y/n", "positive/negative", "pos/neg",
        "บวก/ลบ", "ผลบวก/ผลลบ", "ใช่/ไม่ใช่", "ใช่/ไม่", "จริง/เท็จ",
        # What Excel saves for TRUE and FALSE in other languages
        "wahr/falsch", "vrai/faux", "verdadero/falso", "verdadeiro/falso", "vero/falso",
        "waar/onwaar",
    )
]  # fmt: skip


@dataclass(frozen=True)
class Classes:
    """The classes in order of first appearance, and each row's position among them, or -1."""

    names: list[str]
    codes: NDArray[np.intp]

    @property
    def sizes(self) -> NDArray[np.intp]:
        return np.bincount(self.codes + 1, minlength=len(self.names) + 1)[1:]


def _spelling(value: object) -> str:
    """A label as it was written, except that 1.0, +1, 1,00 and ๑ are all 1."""
    text = as_text(value)
    whole = re.fullmatch(r"([-+]?\d{1,18})([.,]0*([eE]\+?0+)?)?", plain_digits(text))
    return str(int(whole[1])) if whole else text


def _key(value: object) -> str:
    return folded(plain_digits(_spelling(value)))


def classes_of(column: pd.Series) -> Classes:
    codes, distinct = pd.factorize(column)
    keys = [_key(value) for value in distinct]
    positions: dict[str, int] = {}
    names: list[str] = []
    merged = []
    for key, value in zip(keys, distinct, strict=True):
        if key not in positions and (
            not is_missing(as_text(value)) or (key == "-" and "+" in keys)
        ):
            positions[key] = len(names)
            names.append(_spelling(value))
        merged.append(positions.get(key, -1))
    return Classes(names, np.array([*merged, -1])[codes])


def obvious_positive(names: list[str]) -> str | None:
    """The positive one of two labels that cannot be misread, such as yes and no."""
    keys = [_key(name) for name in names]
    for pair in _PLAIN_PAIRS:
        if sorted(keys) == sorted(pair):
            return names[keys.index(pair[0])]
    return None


def choose_positive(names: list[str], pos_label: object, column: object) -> int:
    """The position of the positive class among two."""
    chosen = obvious_positive(names) if pos_label is None else pos_label
    if chosen is None:
        raise ValueError(
            say(
                f"Column {quoted(column)} has the labels {listed(names)}. Name the positive one, "
                "which high scores point to, with pos_label= (--positive).",
                th=f"คอลัมน์ {quoted(column)} มีค่า {listed(names)} ให้ระบุว่าค่าใดเป็นคลาสบวก "
                "(คลาสที่ควรได้คะแนนสูง) ด้วย pos_label= (--positive)",
            )
        )
    keys = [_key(name) for name in names]
    same = {"true": "1", "false": "0", "1": "true", "0": "false"}
    for key in (_key(chosen), same.get(_key(chosen))):
        if key in keys:
            return keys.index(key)
    raise ValueError(
        say(
            f"{quoted(chosen)} is not a label in column {quoted(column)}. "
            f"Choose the positive class from {listed(names)}.",
            th=f"ไม่มีค่า {quoted(chosen)} ในคอลัมน์ {quoted(column)} ให้เลือกคลาสบวกจาก {listed(names)}",
        )
    )


def require_two(classes: Classes, column: pd.Series) -> None:
    sizes, name = classes.sizes, quoted(column.name)
    present = [classes.names[at] for at in np.flatnonzero(sizes)]
    if len(present) < 2:
        raise ValueError(
            say(
                f"Column {name} has {f'only the label {listed(present)}' if present else 'no labels'} "
                "in the rows that can be used. A ROC curve needs both positive and negative cases.",
                th=f"แถวที่ใช้ได้ในคอลัมน์ {name} {f'มีแต่ค่า {listed(present)}' if present else 'ไม่มีผลเฉลยเลย'} "
                "เส้นโค้ง ROC ต้องมีตัวอย่างทั้งคลาสบวกและคลาสลบ",
            )
        )
    if len(present) > 2:
        rarest = len(sizes) - 1 - np.where(sizes > 0, sizes, len(column))[::-1].argmin()
        odd, row = quoted(classes.names[rarest]), column.index[(classes.codes == rarest).argmax()]
        raise ValueError(
            say(
                f"Column {name} has {len(present):,} labels, not two: {listed(present, 6)}. The "
                f"rarest is {odd}, in row {row}. Fix it or name another column with label= "
                "(--label). For more than two classes, use rt.multiclass_roc.",
                th=f"คอลัมน์ {name} มี {len(present):,} ค่า แต่ต้องมีเพียงสองค่า: {listed(present, 6)} "
                f"ค่าที่พบน้อยที่สุดคือ {odd} ในแถวที่ {row} ให้แก้ค่านั้นหรือเลือกคอลัมน์อื่นด้วย label= (--label) "
                "ถ้ามีมากกว่าสองคลาสจริง ให้ใช้ rt.multiclass_roc",
            )
        )
