"""Columns that sort the rows: into clusters, such as patients, or groups, such as sites."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import count, filterfalse

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rocteach.files.cells import as_text, first_rows, is_missing, quoted
from rocteach.files.columns import ID, LABEL, PREDICTION, SCORE, mentions, says
from rocteach.files.labels import label_key
from rocteach.files.order import in_usual_order
from rocteach.language import say

_PERSON = re.compile(
    r"(patient|subject|participant|person|student|customer|user|case|sample|speaker|author"
    r"|household|family|animal|cluster) ?(id|no|number|code|name|key)?"
    r"|pid|ptid|mrn|u?subj(id)?|ผู้ป่วย|คนไข้|นักศึกษา|นักเรียน"
)
# These number the rows, and start again where files were joined.
_COUNTER = re.compile(r"index|idx|row|unnamed( \d+)?|fold( id)?")


@dataclass(frozen=True, eq=False)
class Partition:
    """Each row's position among the `size` values of a column, whatever the rows' order."""

    column: str
    codes: NDArray[np.intp]
    size: int
    names: tuple[str, ...] = ()


def groups_of(cells: pd.Series) -> Partition:
    """A blank is a group like any other, since leaving it out would change the totals."""
    codes, distinct = pd.factorize(cells)
    texts = [*map(as_text, distinct), *[""] * bool((codes < 0).any())]
    keys = list(map(label_key, texts))
    spellings = dict(zip(keys[::-1], texts[::-1], strict=True))
    names = in_usual_order(list(spellings.values()))
    place = {label_key(name): at for at, name in enumerate(names)}
    places = np.array([place[key] for key in keys])
    return Partition(str(cells.name), places[codes], len(names), tuple(names))


def clusters_of(cells: pd.Series) -> Partition:
    clusters, is_blank = _clusters(cells)
    if is_blank.any():
        column, rows = quoted(cells.name), first_rows(cells.index[is_blank], is_blank.sum())
        raise ValueError(
            say(
                f"Column {column} does not give the cluster of {rows}. Fill it in; a row that "
                "stands alone needs an id of its own.",
                th=f"คอลัมน์ {column} ไม่ได้บอกคลัสเตอร์ของ{rows} ให้กรอกให้ครบ "
                "แถวที่ไม่เกี่ยวกับแถวอื่นให้ใส่รหัสของตัวเอง",
            )
        )
    return clusters


def could_name_clusters(heading: Hashable) -> bool:
    is_result = any(mentions(kind, heading) for kind in (LABEL, SCORE, PREDICTION))
    is_id = says(ID, heading) or says(_PERSON, heading)
    return is_id and not is_result and not says(_COUNTER, heading)


def repeated_ids(table: pd.DataFrame) -> list[Partition]:
    """The different ways in which the table's id columns tie rows together."""
    found: list[Partition] = []
    for heading, cells in table.items():
        if not could_name_clusters(heading) or cells.is_unique:
            continue
        ids = _clusters(cells)[0]
        # A column called "patient" may say who is one.
        fewest = 2 if says(ID, heading) else 3
        if fewest <= ids.size < len(cells) and not any(_are_alike(ids, other) for other in found):
            found.append(ids)
    return found


def _clusters(cells: pd.Series) -> tuple[Partition, NDArray[np.bool_]]:
    """The clusters, with each row that has no id in one of its own, and which rows those are."""
    codes, distinct = pd.factorize(cells)
    texts = [str(value).strip() for value in distinct.tolist()]
    known = sorted(dict.fromkeys(filterfalse(is_missing, texts)))
    place = dict(zip(known, count()))
    codes = np.array([*(place.get(text, -1) for text in texts), -1])[codes]
    is_blank = codes < 0
    size = len(known) + int(is_blank.sum())
    codes[is_blank] = np.arange(len(known), size)
    return Partition(str(cells.name), codes, size), is_blank


def _are_alike(a: Partition, b: Partition) -> bool:
    return a.size == b.size == len(pd.unique(a.codes * b.size + b.codes))
