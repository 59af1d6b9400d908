"""Spreadsheet workbooks: xlsx, xls and ods."""

import io
import re
import zipfile
from typing import NamedTuple

import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from rocteach.files import cells, xlsx
from rocteach.files.errors import ChoiceNeededError, refuse_past_limit
from rocteach.files.header import TOP_ROWS, find_header
from rocteach.language import tr


class _Sheet(NamedTuple):
    cells: CalamineSheet
    hidden_rows: list[int]


def read_workbook(raw: bytes, sheet: str | None, as_text: bool) -> pd.DataFrame:
    try:
        chosen = _choose_sheet(raw, sheet)
    except (CalamineError, *xlsx.DAMAGE) as error:
        if span := re.search(r"(\d+) cells requested", str(error)):
            refuse_past_limit("sheet cells", int(span[1]))
        raise ValueError(
            tr(
                "The file is not a workbook that can be opened: it is damaged, has a password or "
                "is another kind of file. Save it again as xlsx or CSV."
            )
        ) from error
    if chosen is None:
        return pd.DataFrame()
    table = _as_table(chosen.cells, as_text)
    _refuse_hidden_cases(table, chosen.hidden_rows)
    return table


def _as_table(sheet: CalamineSheet, as_text: bool) -> pd.DataFrame:
    refuse_past_limit("sheet cells", sheet.height * sheet.width)
    rows = sheet.to_python(preserve_errors=True)
    at = find_header([list(map(_text, row)) for row in rows[:TOP_ROWS]])
    start = 0 if at is None else at + 1
    first = (sheet.start or (0, 0))[0] + start + 1
    index = pd.RangeIndex(first, first + len(rows) - start)
    columns = {}
    for j in range(sheet.width):
        values = [row[j] for row in rows[start:]]
        if not as_text and set(map(type, values)) == {float}:
            columns[j] = pd.Series(values, index=index, dtype=float)
        else:
            texts = ["" if value == "" else _text(value) for value in values]
            columns[j] = pd.Series(texts, index=index, dtype=object)
    header = [""] * sheet.width if at is None else list(map(_text, rows[at]))
    return pd.DataFrame(columns).set_axis(header, axis="columns")


def _text(value: object) -> str:
    return value.value if isinstance(value, CellError) else cells.as_text(value)


def _refuse_hidden_cases(table: pd.DataFrame, hidden_rows: list[int]) -> None:
    """Whoever hid them may have meant to leave them out, or only to look at the rest."""
    hidden = table[table.index.isin(hidden_rows)]
    numbers = hidden.index[(hidden != "").any(axis="columns")]
    if len(numbers):
        rows = cells.first_rows(numbers, len(numbers))
        raise ValueError(
            tr(
                "The sheet hides or filters out {rows}. To use such rows, show them. To leave "
                "them out, copy the visible rows to a new file.",
                rows=rows,
            )
        )


def _choose_sheet(raw: bytes, wanted: str | None) -> _Sheet | None:
    if raw.startswith(xlsx.SIGNATURE):
        parts = zipfile.ZipFile(io.BytesIO(raw)).infolist()
        refuse_past_limit("unpacked bytes", sum(part.file_size for part in parts))
    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))

    def load(name: str) -> _Sheet:
        trimmed, hidden_rows = (
            xlsx.inspect(raw, name) if raw.startswith(xlsx.SIGNATURE) else (None, [])
        )
        source = book if trimmed is None else CalamineWorkbook.from_filelike(trimmed)
        return _Sheet(source.get_sheet_by_name(name, load_merged_cells=False), hidden_rows)

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is not None:
        return load(_find_sheet([sheet.name for sheet in sheets], wanted))
    shown = [load(sheet.name) for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    filled = [sheet for sheet in shown if sheet.cells.height]
    tables = [sheet for sheet in filled if min(sheet.cells.height, sheet.cells.width) > 1]
    if len(tables) > 1:
        choices = [sheet.cells.name for sheet in tables]
        names = cells.listed(choices)
        cause = tr("Several sheets hold a table: {names}.", names=names)
        raise ChoiceNeededError("sheet", cause, choices)
    return next(iter(tables or filled), None)


def _find_sheet(choices: list[str], wanted: str) -> str:
    for name in choices:
        if cells.folded(name) == cells.folded(wanted):
            return name
    sheet, names = cells.quoted(wanted), cells.listed(choices)
    cause = tr("There is no sheet {sheet}. The sheets are {names}.", sheet=sheet, names=names)
    raise ChoiceNeededError("sheet", cause, choices)
