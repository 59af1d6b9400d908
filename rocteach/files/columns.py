"""Columns by name, and what their headings say that they hold."""

from __future__ import annotations

import re
from collections.abc import Hashable

import pandas as pd

from rocteach.files.cells import folded, listed, quoted
from rocteach.language import tr

LABEL = re.compile(
    r"(true |actual |real )?(labels?|class|outcome)|(ground )?truth|y( ?true| ?test)?|true|actual"
    r"|target|obs|observed|gold( standard| label)?|ผลเฉลย|เฉลย|ผลจริง|ค่าจริง|คลาส"
)
SCORE = re.compile(
    r"(y )?(model |predicted |prediction |pred )?(scores?|probs?|proba|probability)"
    r"|s|คะแนน|ความน่าจะเป็น"
)
# A prediction may be a score or a class.
PREDICTION = re.compile(
    r"(y )?(pred|predicted|predictions?)( labels?| class)?|y ?hat|(ผล|ค่า)?(การ)?ทำนาย"
)
ID = re.compile(
    r"(.* )?(uu)?id|id .*|(patient|case|student|subject|customer|user|sample|row)(id| no| number)"
    r"|index|idx|no|nr|row|unnamed( \d+)?|row ?names?|hn|fold|รหัส.*|ลำดับ.*|เลขที่|ที่|"
    r"|(first |last |full |student |file )?name|ชื่อ([ -]*(นาม)?สกุล)?"
)


def says(pattern: re.Pattern[str], heading: object) -> bool:
    """Whether the whole heading fits, however its words are joined: y_true, Y True or yTrue."""
    return any(pattern.fullmatch(spelling) for spelling in _spellings(heading))


def mentions(pattern: re.Pattern[str], heading: object) -> bool:
    """Whether the heading or one of its words fits, as "new score" does a score."""
    words = [word for spelling in _spellings(heading) for word in spelling.split()]
    return says(pattern, heading) or any(len(w) > 1 and pattern.fullmatch(w) for w in words)


def mentions_result(heading: object) -> bool:
    return any(mentions(kind, heading) for kind in (LABEL, SCORE, PREDICTION))


def _spellings(heading: object) -> list[str]:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(heading))
    return [
        re.sub(r"[\s_.:#%()*-]+", " ", text.casefold()).strip() for text in (str(heading), parted)
    ]


def is_usual_heading(cell: str) -> bool:
    could_be_value = cell.casefold() in ("true", "y", "s", "no") or any(map(str.isdigit, cell))
    is_known = any(says(pattern, cell) for pattern in (LABEL, SCORE, ID))
    return is_known and any(map(str.isalpha, cell)) and not could_be_value


def name_by_position(position: int) -> str:
    return f"({position + 1})"


def has_no_heading(name: object) -> bool:
    return bool(re.fullmatch(r"\(\d+\)", str(name)))


def find_column(table: pd.DataFrame, name: object) -> Hashable:
    """The table's own spelling of a heading.

    Parameters
    ----------
    table : DataFrame
    name : str
        The heading, in any letter case or with stray spaces.

    Returns
    -------
    str
        A key of `table`. A ValueError says so if there is no such column, or more than one.

    Examples
    --------
    >>> import pandas as pd
    >>> from rocteach.files import find_column
    >>> find_column(pd.DataFrame({"Risk Score": [0.2]}), "risk  score")
    'Risk Score'
    """
    alike = [column for column in table.columns if folded(column) == folded(name)]
    found = [column for column in alike if column == name] or alike
    if len(found) == 1:
        return found[0]
    column, count, columns = quoted(name), len(found), listed(table.columns, 30)
    if found:
        message = tr(
            "{count} columns are named {column}, and they differ. Give each its own name.",
            count=count,
            column=column,
        )
    elif folded(name) in map(folded, table.attrs.get("empty_columns", ())):
        message = tr(
            "Column {column} is empty. Fill it in or, if it holds formulas, open the file in a "
            "spreadsheet and save it.",
            column=column,
        )
    else:
        message = tr(
            "There is no column {column}. The columns are {columns}.",
            column=column,
            columns=columns,
        )
    raise ValueError(message)


def without_copies(table: pd.DataFrame) -> pd.DataFrame:
    """Without the columns that repeat an earlier one, in both heading and cells."""
    if table.columns.is_unique:
        return table
    first: dict[Hashable, pd.Series] = {}
    kept = []
    for name, column in table.items():
        earlier = first.setdefault(name, column)
        kept.append(earlier is column or not earlier.equals(column))
    return table.loc[:, kept]
