"""Numbers as they are written in Thailand, Europe and the English-speaking world."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rocteach.files.cells import as_text, is_missing, quoted
from rocteach.files.errors import ChoiceNeededError
from rocteach.language import tr

_PLAIN = dict(zip("๐๑๒๓๔๕๖๗๘๙−–’．－％", "0123456789--'.-%", strict=True)) | {" %": "%"}
_OTHER = {".": ",", ",": "."}
_COULD_BE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}%?")
_WRITTEN_WITH = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{other} ']\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d+|%)?"
    )
    for mark, other in _OTHER.items()
}


def require_decimal_mark(decimal: object) -> None:
    if decimal not in (None, ".", ","):
        raise ValueError(tr('decimal must be "." or ",".'))


def plain_decimal_mark(cells: list[str]) -> str | None:
    """The mark of cells that are all plain decimals, if it cannot be a thousands separator."""
    cells = [cell for cell in cells if not is_missing(cell)]
    for mark in _OTHER:
        plain = re.compile(rf"[-+]?[0-9]+([{mark}][0-9]+)?([eE][-+]?[0-9]+)?")
        if all(map(plain.fullmatch, cells)) and any(
            mark in cell and not _COULD_BE_THOUSANDS.fullmatch(cell) for cell in cells
        ):
            return mark
    return None


def plain_digits(text: str) -> str:
    """Numbers spelled with the characters that `float` reads."""
    for odd, plain in _PLAIN.items():
        text = text.replace(odd, plain)
    return text


def parse_numbers(
    column: pd.Series, decimal: str | None = None
) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """The column's exact values, and which of its cells hold a finite number."""
    if column.dtype.kind in "fiub":
        kind = getattr(column.dtype, "numpy_dtype", column.dtype)
        values = column.fillna(kind.type(0)).to_numpy(kind)
        values = values.astype(np.int8) if kind.kind == "b" else values
        return values, column.notna().to_numpy() & np.isfinite(values)

    if pd.api.types.infer_dtype(column.to_numpy(), skipna=False) != "string":
        column = column.map(as_text)
    codes, distinct = pd.factorize(column.to_numpy())
    # One long string is rewritten many times faster than a million short ones.
    text = plain_digits("\0".join(distinct))
    cells = list(map(str.strip, text.split("\0")))
    if len(cells) != len(distinct):
        return parse_numbers(column.str.replace("\0", "?"), decimal)

    def where(cell: str) -> str:
        at = int(np.argmax(codes == cells.index(cell)))
        row, shown = column.index[at], quoted(column.iloc[at])
        return tr("{shown} in row {row}", shown=shown, row=row)

    mark = decimal or _decimal_mark(cells, text, column, where)
    valid = np.fromiter(map(bool, map(_WRITTEN_WITH[mark].fullmatch, cells)), bool, len(cells))
    cells_array = np.array(cells, dtype=object)
    for cell in cells_array[~valid]:
        if _WRITTEN_WITH[_OTHER[mark]].fullmatch(cell):
            raise _other_mark(column.name, where(cell), mark)
    cells_array[~valid] = "0"
    if "%" in text:
        _refuse_mixed_percentages(cells_array.tolist(), column.name, where)

    text = "\0".join(cells_array)
    for written, read in {_OTHER[mark]: "", " ": "", "'": "", mark: ".", "%": "e-2"}.items():
        text = text.replace(written, read)
    plain = text.split("\0")
    values = np.fromiter(map(float, plain), float, len(plain))
    valid &= np.isfinite(values)
    if 2**53 <= np.abs(values).max() < 2**63 - 1024 and not re.search("[.eE]", text):
        values = np.fromiter(map(int, plain), np.int64, len(plain))
    return values[codes], valid[codes]


def _decimal_mark(
    cells: list[str], text: str, column: pd.Series, where: Callable[[str], str]
) -> str:
    """The mark that a cell proves; failing that, the file's usual one, where it leaves no doubt."""
    if "." not in text and "," not in text:
        return "."
    doubtful = {}
    for cell in cells:
        if _COULD_BE_THOUSANDS.fullmatch(cell):
            doubtful["," if "," in cell else "."] = cell
        elif len(fits := [mark for mark in _OTHER if _WRITTEN_WITH[mark].fullmatch(cell)]) == 1:
            return _proven(fits[0], cells, column, where)
    usual = column.attrs.get("decimal", ".")
    standard = usual == "." and column.attrs.get("delimiter", ",") == ","
    # Among 987 and 654, 1.234 may well be a thousand and more.
    among_hundreds = not standard and any(len(cell) == 3 and cell.isdigit() for cell in cells)
    if not doubtful or (set(doubtful) == {usual} and not among_hundreds):
        return usual
    raise _doubtful(column.name, where(doubtful.get(_OTHER[usual]) or doubtful[usual]))


def _proven(mark: str, cells: list[str], column: pd.Series, where: Callable[[str], str]) -> str:
    """Among 0.5 and 0.75, 1,234 is a slip of the hand unless every thousand is written so."""
    grouped = [cell for cell in cells if _OTHER[mark] in cell]
    doubtful = list(filter(_COULD_BE_THOUSANDS.fullmatch, grouped))
    proven = any(_WRITTEN_WITH[mark].fullmatch(cell) for cell in set(grouped).difference(doubtful))
    if doubtful and not proven:
        raise _doubtful(column.name, where(doubtful[0]))
    return mark


def _refuse_mixed_percentages(cells: list[str], name: object, where: Callable[[str], str]) -> None:
    percentage = next((cell for cell in cells if "%" in cell), None)
    plain = next((cell for cell in cells if "%" not in cell and cell.strip("-+0.,")), None)
    if percentage and plain:
        column, one, other = quoted(name), where(percentage), where(plain)
        raise ValueError(
            tr(
                "Column {column} mixes percentages ({one}) with plain numbers ({other}). Write "
                "them all one way.",
                column=column,
                one=one,
                other=other,
            )
        )


def _doubtful(name: object, cell: str) -> ValueError:
    column = quoted(name)
    cause = tr(
        "In column {column}, {cell} could be a decimal or a number of thousands.",
        column=column,
        cell=cell,
    )
    return ChoiceNeededError("decimal", cause)


def _other_mark(name: object, cell: str, mark: str) -> ValueError:
    column = quoted(name)
    return ValueError(
        tr(
            'The decimal mark of column {column} is "{mark}", but not of {cell}. Use one mark '
            "throughout.",
            column=column,
            mark=mark,
            cell=cell,
        )
    )
