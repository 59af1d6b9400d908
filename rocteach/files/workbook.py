"""Spreadsheet workbooks: xlsx, xls and ods."""

import io
import re
import zipfile
from functools import partial

import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from rocteach.files import cells, limits
from rocteach.files.header import TOP_ROWS, find_header
from rocteach.language import say

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(raw: bytes, sheet: str | None, as_text: bool) -> pd.DataFrame:
    try:
        if raw.startswith(_ZIP):
            _refuse_huge(zipfile.ZipFile(io.BytesIO(raw)))
        page = _choose_sheet(CalamineWorkbook.from_filelike(io.BytesIO(raw)), sheet)
    except (CalamineError, zipfile.BadZipFile) as error:
        if span := re.search(r"(\d+) cells requested", str(error)):
            limits.refuse_past(limits.SHEET_CELLS, int(span[1]), "cells")
        raise ValueError(
            say(
                "The file is not a workbook that can be opened: it is damaged, has a password "
                "or is another kind of file. Save it again as xlsx or CSV.",
                th="เปิดไฟล์นี้เป็นสมุดงานไม่ได้ ไฟล์อาจเสียหาย ติดรหัสผ่าน หรือเป็นไฟล์ชนิดอื่น "
                "ให้บันทึกใหม่เป็น xlsx หรือ CSV",
            )
        ) from error
    if page is None:
        return pd.DataFrame()

    limits.refuse_past(limits.SHEET_CELLS, page.height * page.width, "cells")
    rows = page.to_python(preserve_errors=True)
    at = find_header([list(map(_text, row)) for row in rows[:TOP_ROWS]])
    start = 0 if at is None else at + 1
    first = (page.start or (0, 0))[0] + start + 1
    index = pd.RangeIndex(first, first + len(rows) - start)
    columns = {}
    for j in range(page.width):
        values = [row[j] for row in rows[start:]]
        if not as_text and set(map(type, values)) == {float}:
            columns[j] = pd.Series(values, index=index, dtype=float)
        else:
            columns[j] = pd.Series(list(map(_text, values)), index=index, dtype=object)
    header = [""] * page.width if at is None else list(map(_text, rows[at]))
    return pd.DataFrame(columns).set_axis(header, axis="columns")


def _text(value: object) -> str:
    return value.value if isinstance(value, CellError) else cells.as_text(value)


def _refuse_huge(archive: zipfile.ZipFile) -> None:
    unpacked = sum(part.file_size for part in archive.infolist())
    limits.refuse_past(limits.UNPACKED_BYTES, unpacked, "unpacked bytes")


def _choose_sheet(book: CalamineWorkbook, wanted: str | None) -> CalamineSheet | None:
    load = partial(book.get_sheet_by_name, load_merged_cells=False)
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is not None:
        for sheet in sheets:
            if cells.folded(sheet.name) == cells.folded(wanted):
                return load(sheet.name)
        names = cells.listed(sheet.name for sheet in sheets)
        raise ValueError(
            say(
                f"There is no sheet {cells.quoted(wanted)}. The sheets are {names}.",
                th=f"ไม่พบชีต {cells.quoted(wanted)} ชีตที่มีคือ {names}",
            )
        )
    shown = [load(s.name) for s in sheets if s.visible == SheetVisibleEnum.Visible]
    filled = [page for page in shown if page.height]
    tables = [page for page in filled if page.height > 1 and page.width > 1] or filled[:1]
    if len(tables) > 1:
        names = cells.listed(page.name for page in tables)
        raise ValueError(
            say(
                f"Several sheets hold a table: {names}. Save the one you want as a file of its "
                "own or, for scores, name it with sheet= (--sheet).",
                th=f"มีตารางอยู่หลายชีต: {names} ให้บันทึกชีตที่ต้องการแยกเป็นอีกไฟล์ "
                "หรือถ้าเป็นไฟล์คะแนน ระบุชื่อชีตด้วย sheet= (--sheet)",
            )
        )
    return tables[0] if tables else None
