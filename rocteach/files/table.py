"""The one reader that score files and rosters share."""

import io
import os
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd

from rocteach.files import limits
from rocteach.files.cells import printable
from rocteach.files.columns import unnamed
from rocteach.files.delimited import read_delimited
from rocteach.files.workbook import is_workbook, read_workbook
from rocteach.language import say

Source = str | os.PathLike[str] | BinaryIO


def read_table(source: Source, as_text: bool = False, sheet: str | None = None) -> pd.DataFrame:
    """The table in a CSV or spreadsheet file, indexed by the row numbers that a spreadsheet shows.

    Title rows, empty rows and empty columns are left out. Cells are stripped strings, and a blank
    one is "". Unless `as_text`, a column of plain decimals is floats, which is quicker and smaller.
    A column without a header is named by its position, as in "(3)".
    """
    raw = _read_bytes(source)
    table = read_workbook(raw, sheet, as_text) if is_workbook(raw) else read_delimited(raw, as_text)
    table.columns = [name or unnamed(j) for j, name in enumerate(table.columns)]
    filled = np.zeros(table.shape, dtype=bool)
    for j, (_, column) in enumerate(table.items()):
        filled[:, j] = column.notna() if column.dtype == float else column.to_numpy() != ""
    table.attrs["empty_columns"] = tuple(table.columns[~filled.any(axis=0)])
    table = table.loc[filled.any(axis=1), filled.any(axis=0)]
    if table.empty:
        raise ValueError(
            say(
                "The file holds no rows of data. It needs a header, then one row for each case.",
                th="ไม่พบข้อมูลในไฟล์ ไฟล์ต้องมีแถวหัวตาราง ตามด้วยข้อมูลแถวละหนึ่งรายการ",
            )
        )
    table.attrs["file"] = file_name(source)
    return table.rename_axis("row")


def file_name(source: Source) -> str:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    return Path(str(name)).name


def _read_bytes(source: Source) -> bytes:
    if not isinstance(source, str | os.PathLike):
        if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
            raise ValueError(
                say(
                    "Give the file's path, or a file opened in binary mode.",
                    th="ให้ระบุที่อยู่ของไฟล์ หรือส่งไฟล์ที่เปิดในโหมดไบนารี",
                )
            )
        if source.seekable():
            source.seek(0)
        raw = source.read(limits.BYTES + 1)
        limits.refuse_past(limits.BYTES, len(raw), "bytes")
        return raw
    path = Path(source).expanduser()
    if not path.exists() or path.is_dir():
        shown = printable(path.absolute(), 300)
        raise ValueError(
            say(
                f"There is no file {shown}. Check its name and folder.",
                th=f"ไม่พบไฟล์ {shown} ให้ตรวจชื่อไฟล์และโฟลเดอร์",
            )
        )
    limits.refuse_past(limits.BYTES, path.stat().st_size, "bytes")
    with path.open("rb") as file:
        return _read_bytes(file)
