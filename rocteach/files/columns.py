"""Columns by name, and what their names suggest."""

import re
from collections.abc import Hashable

import pandas as pd

from rocteach.files.cells import folded, listed, quoted
from rocteach.language import say

LABEL_NAMES = re.compile(
    r"(true |actual |real )?(labels?|class|outcome)|(ground )?truth|y( ?true| ?test)?|true|actual"
    r"|target|obs|observed|gold( standard)?|ผลเฉลย|เฉลย|ผลจริง|ค่าจริง|คลาส"
)
SCORE_NAMES = re.compile(
    r"(y |model |predicted |pred )?(scores?|probs?|proba|probability)|s|คะแนน|ความน่าจะเป็น"
)
PREDICTION_NAMES = re.compile(r"(.* )?(pred|predicted|predictions?|yhat|y hat)( .*)?|.*ทำนาย.*")
ID_NAMES = re.compile(
    r"(.* )?id|id .*|(patient|case|student|user|sample|row)(id| no| number)|index|idx|no|nr|row"
    r"|unnamed( \d+)?|row ?names?|hn|fold|รหัส.*|ลำดับ.*|เลขที่|ที่|"
)
_PERSON_NAMES = re.compile(r"(first |last |full |student )?name|ชื่อ([ -]*(นาม)?สกุล)?")


def suggests(pattern: re.Pattern[str], name: object) -> bool:
    words = re.sub(r"[\s_.:#%()-]+", " ", str(name).casefold()).strip()
    return bool(pattern.fullmatch(words))


# What a nameless first column is called here, by R and by readr.
INDEX_NAMES = ("(1)", "X", "...1")


def unnamed(position: int) -> str:
    return f"({position + 1})"


def is_usual_name(cell: str) -> bool:
    usual = (LABEL_NAMES, SCORE_NAMES, ID_NAMES, _PERSON_NAMES)
    is_label_value = cell.casefold() in ("true", "y", "s", "no")
    is_id_value = any(character.isdigit() for character in cell)
    named = any(map(str.isalpha, cell)) and any(suggests(names, cell) for names in usual)
    return named and not is_label_value and not is_id_value


def find_column(table: pd.DataFrame, name: object) -> Hashable:
    """The table's own spelling of a header given in any letter case or with stray spaces.

    Raises a ValueError, listing the headers, if there is no such column or more than one.
    """
    alike = [column for column in table.columns if folded(column) == folded(name)]
    found = [column for column in alike if column == name] or alike
    if len(found) == 1:
        return found[0]
    if found:
        raise ValueError(
            say(
                f"{len(found)} columns are named {quoted(name)}. Give each its own name.",
                th=f"มีคอลัมน์ชื่อ {quoted(name)} อยู่ {len(found)} คอลัมน์ ให้ตั้งชื่อไม่ให้ซ้ำกัน",
            )
        )
    raise ValueError(
        say(
            f"There is no column {quoted(name)}. The columns are {listed(table.columns, 30)}.",
            th=f"ไม่พบคอลัมน์ {quoted(name)} คอลัมน์ที่มีคือ {listed(table.columns, 30)}",
        )
    )
