"""Two things that calamine cannot do for an xlsx sheet, done on the sheet's XML.

It does not say which rows are hidden. And it fills memory with every cell down to the last one,
even if that is a stray cell a million rows below the table.
"""

import io
import re
import zipfile
import zlib
from xml.etree import ElementTree

SIGNATURE = b"PK\x03\x04"
DAMAGE = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError)

_FAR_ROWS = 1000
_MOST_STRAYS = 10
_ROW_NUMBER = re.compile(rb'[^>]*?\sr="(\d+)"')
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row(?=[^<>]*\shidden="(?:1|true)")[^<>]*?\sr="(\d+)"')
_END_OF_VALUE = (b"</v>", b"</is>")


def inspect(raw: bytes, sheet: str) -> tuple[io.BytesIO | None, list[int]]:
    """The workbook without the sheet's far stray cells, if it has any, and the hidden rows."""
    archive = zipfile.ZipFile(io.BytesIO(raw))
    part = _part_of(archive, sheet)
    if part is None:
        return None, []
    xml = archive.read(part)
    hidden = list(map(int, _HIDDEN_ROW.findall(xml))) if b' hidden="' in xml else []
    end = _end_of_table(xml)
    if end == len(xml):
        return None, hidden
    trimmed = io.BytesIO()
    with zipfile.ZipFile(trimmed, "w") as copy:
        for name in set(archive.namelist()) - {part}:
            copy.writestr(name, archive.read(name))
        copy.writestr(part, xml[:end] + xml[xml.rfind(b"</sheetData>") :])
    trimmed.seek(0)
    return trimmed, hidden


def _part_of(archive: zipfile.ZipFile, sheet: str) -> str | None:
    """The name of the sheet's XML in the archive, or None if this is no xlsx."""
    names, indexes = archive.namelist(), ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
    if not set(indexes) <= set(names):
        return None
    book, links = (ElementTree.fromstring(archive.read(index)) for index in indexes)
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    parts = (
        "xl/" + targets.get(link, "").removeprefix("/xl/")
        for entry in book.iterfind("{*}sheets/{*}sheet")
        for key, link in entry.items()
        if entry.get("name") == sheet and key.endswith("}id")
    )
    return next((part for part in parts if part in names), None)


def _end_of_table(xml: bytes) -> int:
    """Where the closing rows begin that hold one cell each, far below the row before."""
    end = len(xml)
    for _ in range(_MOST_STRAYS):
        start, number = _last_filled_row(xml, end)
        above = _last_filled_row(xml, start)[1]
        values = sum(xml.count(mark, start, end) for mark in _END_OF_VALUE)
        if not above or values > 1 or number - above < _FAR_ROWS:
            break
        end = start
    return end


def _last_filled_row(xml: bytes, end: int) -> tuple[int, int]:
    """The offset and number of the last row before `end` that holds a value, or zeros."""
    value = max(0, *(xml.rfind(mark, 0, end) for mark in _END_OF_VALUE))
    start = xml.rfind(b"<row ", 0, value)
    number = _ROW_NUMBER.match(xml, start) if start > 0 else None
    return (start, int(number[1])) if number else (0, 0)
