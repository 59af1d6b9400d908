"""Which columns could be the label or the score. Between two, nothing is guessed."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from rocteach.files.cells import as_text, is_missing, is_number, listed, quoted
from rocteach.files.columns import (
    ID_NAMES,
    INDEX_NAMES,
    LABEL_NAMES,
    PREDICTION_NAMES,
    SCORE_NAMES,
    find_column,
    suggests,
)
from rocteach.files.labels import classes_of
from rocteach.files.numbers import plain_digits
from rocteach.language import say

_MOST_SPELLINGS = 100


def label_columns(table: pd.DataFrame) -> list[Hashable]:
    """The columns that could hold the true labels, the likeliest first."""
    named = [name for name in table.columns if suggests(LABEL_NAMES, name)]
    return named + [
        name
        for name, column in table.items()
        if name not in named
        and not any(suggests(names, name) for names in (SCORE_NAMES, PREDICTION_NAMES, ID_NAMES))
        and _has_two_classes(column)
    ]


def score_columns(table: pd.DataFrame, label: Hashable | None = None) -> list[Hashable]:
    """The columns that could hold scores, the likeliest first. Ids and row numbers are left out."""
    others = [(name, column) for name, column in table.items() if name != label]
    named = [name for name, _ in others if suggests(SCORE_NAMES, name)]
    numeric = [(n, column) for n, column in others if n not in named and _could_be_scores(column)]
    graded = [name for name, column in numeric if not _has_two_classes(column, typos=False)]
    return named + graded or [name for name, _ in numeric]


def label_values(table: pd.DataFrame, label: Hashable) -> list[str]:
    """The different labels in a column, each spelled as it first appears."""
    return classes_of(table[find_column(table, label)]).names


def choose_label(table: pd.DataFrame, scores: list[Hashable]) -> Hashable:
    choices = [name for name in label_columns(table) if name not in scores]
    choices += [n for n in table.attrs.get("empty_columns", ()) if suggests(LABEL_NAMES, n)]
    return _only(choices, table, say("true labels", th="ผลเฉลย"), "label")


def choose_score(table: pd.DataFrame, label: Hashable) -> Hashable:
    choices = score_columns(table, label)
    choices += [n for n in table.attrs.get("empty_columns", ()) if suggests(SCORE_NAMES, n)]
    return _only(choices, table, say("scores", th="คะแนน"), "score")


def _only(choices: list[Hashable], table: pd.DataFrame, role: str, option: str) -> Hashable:
    if empty := [name for name in choices if name not in table.columns]:
        message = say(
            f"Column {quoted(empty[0])} is empty. Fill it in, or name the column of {role} with "
            f"{option}= (--{option}). If it holds formulas, open the file in a spreadsheet and save it.",
            th=f"คอลัมน์ {quoted(empty[0])} ว่างทั้งคอลัมน์ ให้กรอกข้อมูลหรือระบุคอลัมน์{role}ด้วย "
            f"{option}= (--{option}) ถ้าคอลัมน์นี้เป็นสูตร ให้เปิดไฟล์ในโปรแกรมสเปรดชีตแล้วบันทึกใหม่",
        )
    elif len(set(choices)) == 1:
        return find_column(table, choices[0])
    elif choices:
        message = say(
            f"Several columns could hold the {role}: {listed(choices, 30)}. "
            f"Choose with {option}= (--{option}).",
            th=f"มีหลายคอลัมน์ที่อาจเป็น{role}: {listed(choices, 30)} ให้เลือกด้วย {option}= (--{option})",
        )
    else:
        message = say(
            f"No column looks like {role}. The columns are {listed(table.columns, 30)}. The table "
            "needs one row for each case, with one of two labels and a number for the score. "
            f"If it has them, name the column with {option}= (--{option}).",
            th=f"ไม่พบคอลัมน์ที่น่าจะเป็น{role} คอลัมน์ที่มีคือ {listed(table.columns, 30)} "
            "ตารางต้องมีแถวละหนึ่งตัวอย่าง โดยมีผลเฉลยที่เป็นได้สองค่าและคะแนนที่เป็นตัวเลข "
            f"ถ้ามีครบแล้วให้ระบุคอลัมน์ด้วย {option}= (--{option})",
        )
    raise ValueError(message)


def _sample(column: pd.Series) -> list[str]:
    """Filled cells from all along the column."""
    cells = map(as_text, column.iloc[:: len(column) // 1000 + 1].dropna())
    return [plain_digits(cell) for cell in cells if not is_missing(cell)]


def _is_whole(cell: str) -> bool:
    return cell.lstrip("+-").isdecimal()


def _has_two_classes(column: pd.Series, typos: bool = True) -> bool:
    """Labels with a few typos count, or another two-valued column would be taken for them."""
    if len(set(_sample(column))) > _MOST_SPELLINGS:
        return False
    classes = classes_of(column)
    sizes = np.sort(classes.sizes)
    if len(sizes) < 2:
        return False
    main = [classes.names[at] for at in np.argsort(classes.sizes)[-2:]]
    if any(is_number(name) and not _is_whole(name) for name in main):
        return False
    few_typos = sizes[-2] > 1 and sizes[:-2].sum() <= max(1, len(column) // 20)
    return len(sizes) == 2 or bool(typos and few_typos and len(column) > 5)


def _could_be_scores(column: pd.Series) -> bool:
    cells = _sample(column) or _sample(column[column.notna() & (column != "")])
    numbers = [cell for cell in cells if is_number(cell)]
    if 4 * len(numbers) <= len(cells):
        return False
    if not all(_is_whole(cell) and len(cell) < 30 for cell in numbers):
        return True
    first = [as_text(cell) for cell in column.iloc[:50]]
    start = int(numbers[0])
    counts_rows = len(first) > 3 and first == [str(start + j) for j in range(len(first))]
    padded = any(len(cell) > 1 and cell[0] == "0" for cell in numbers)
    is_index = column.name in INDEX_NAMES and len(set(numbers)) == len(numbers)
    return not (counts_rows or padded or is_index or suggests(ID_NAMES, column.name))
