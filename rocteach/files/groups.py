"""Columns that sort the rows: into clusters, such as patients, or groups, such as sites."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rocteach.files.cells import as_text, first_rows, is_missing, is_number, quoted, visible
from rocteach.files.choices import sample
from rocteach.files.columns import ID, mentions_result, says
from rocteach.files.labels import label_key
from rocteach.files.order import in_usual_order
from rocteach.language import tr

_PERSON = re.compile(
    r"(patient|subject|participant|person|student|customer|user|case|sample|speaker|author"
    r"|household|family|animal|cluster|pat|respondent|client|member|account|encounter)"
    r" ?(id|no|nbr|num|number|code|name|key)?|[eprsu]id|ptid|mrn|seqn|u?subj(id)?|e ?mail"
    r"|(เลข(ที่|ประจำตัว)|หมายเลข|ชื่อ)?(ผู้ป่วย|คนไข้|นักศึกษา|นักเรียน|ลูกค้า)"
)
# These number the rows, and start again where files were joined.
_COUNTER = re.compile(r"index|idx|row|unnamed( \d+)?|fold( id)?")
# P017, scan_12.png or an email address; not a number, a date or a time.
_CODE = re.compile(r"(?=.*[^\W\d_])(?=.*[\d@])[^\s:]+")
# Fewer different codes are more often the levels of a factor, such as T1 to T4.
_FEWEST_CODES = 20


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
        column, rows = quoted(cells.name), first_rows(cells.index[is_blank], int(is_blank.sum()))
        raise ValueError(
            tr(
                "Column {column} does not give the cluster of {rows}. Fill it in; a row that "
                "stands alone needs an id of its own.",
                column=column,
                rows=rows,
            )
        )
    return clusters


def could_name_clusters(heading: Hashable) -> bool:
    return (says(ID, heading) or says(_PERSON, heading)) and not _is_for_another_use(heading)


def holds_codes(cells: pd.Series) -> bool:
    """Whether its cells look like ids, whatever its heading."""
    if cells.dtype.kind != "O" or _is_for_another_use(cells.name):
        return False
    texts = set(sample(cells))
    return len(texts) >= _FEWEST_CODES and all(
        _CODE.fullmatch(text) and not is_number(text) for text in texts
    )


def _is_for_another_use(heading: Hashable) -> bool:
    return mentions_result(heading) or says(_COUNTER, heading)


def repeated_ids(table: pd.DataFrame) -> list[Partition]:
    """The different ways in which the table's id columns tie rows together."""
    headed = (cells for heading, cells in table.items() if could_name_clusters(heading))
    coded = (cells for _, cells in table.items() if holds_codes(cells))
    return _ties(headed) or _ties(coded)


def _ties(columns: Iterable[pd.Series]) -> list[Partition]:
    found: list[Partition] = []
    for cells in columns:
        if cells.is_unique:
            continue
        ids = _clusters(cells)[0]
        # A column called "patient" may say who is one.
        fewest = 2 if says(ID, cells.name) else 3
        if fewest <= ids.size < len(cells) and not any(_are_alike(ids, other) for other in found):
            found.append(ids)
    return found


def _clusters(cells: pd.Series) -> tuple[Partition, NDArray[np.bool_]]:
    """The clusters, with each row that has no id in one of its own, and which rows those are."""
    codes, distinct = pd.factorize(cells)
    texts = [visible(str(value)).strip() for value in distinct.tolist()]
    # P017 and p017 are one person, who must not land on both sides of a split.
    texts = ["" if is_missing(text) else text.casefold() for text in texts]
    known = sorted(set(texts) - {""})
    place = dict(zip(known, count()))
    codes = np.array([*(place.get(text, -1) for text in texts), -1])[codes]
    is_blank = codes < 0
    size = len(known) + int(is_blank.sum())
    codes[is_blank] = np.arange(len(known), size)
    return Partition(str(cells.name), codes, size), is_blank


def _are_alike(a: Partition, b: Partition) -> bool:
    return a.size == b.size == len(pd.unique(a.codes * b.size + b.codes))
