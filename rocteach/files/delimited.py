"""Text files with a comma, semicolon, tab, bar or space between the cells."""

import csv
import io
import re
from collections import Counter
from itertools import islice

import chardet
import numpy as np
import pandas as pd

from rocteach.files import limits
from rocteach.files.cells import MISSING, is_number, visible
from rocteach.files.header import TOP_ROWS, find_header
from rocteach.files.numbers import plain_decimal_mark
from rocteach.language import say

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp874", "cp1252"]


def read_delimited(raw: bytes, as_text: bool) -> pd.DataFrame:
    limits.refuse_past(limits.ROWS, max(raw.count(b"\n"), raw.count(b"\r")) - 1, "rows")
    content = _plain_utf8(raw)
    # Excel obeys such a first line and does not show it.
    hint = re.match(rb'"?sep=([,;\t| ])"?[,;\t]*\n', content, re.IGNORECASE)
    content = content[hint.end() :] if hint else content
    lines = [line.decode() for line in islice(io.BytesIO(content), TOP_ROWS)]
    delimiter = hint[1].decode() if hint else _delimiter(lines)
    limits.refuse_past(limits.CELLS, content.count(delimiter.encode()), "cells")

    top = _split(lines, delimiter)
    at = find_header(top)
    start = 0 if at is None else at + 1
    header = [""] * _usual_width(top) if at is None else top[at]
    if at is not None and _has_row_names(header, top[start:], lines[-1]):
        header = ["", *header]

    table = _parse(content, delimiter, top, start, as_text)
    table.index += start + 1
    beyond = (table.iloc[:, len(header) :].fillna("") != "").any(axis="columns")
    if beyond.any():
        raise _too_many_cells(beyond.idxmax())
    table = table.iloc[:, : len(header)].set_axis(header, axis="columns")
    table.attrs["delimiter"] = delimiter
    return table


def _plain_utf8(raw: bytes) -> bytes:
    encoding = chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=len(raw))["encoding"]
    text = raw.decode(encoding or "ascii", errors="replace")
    if not encoding or "\0" in text:
        raise ValueError(
            say(
                "The file is not a table, or is damaged. Save it as CSV or xlsx.",
                th="ไฟล์นี้ไม่ใช่ตารางหรือไฟล์เสียหาย ให้บันทึกใหม่เป็น CSV หรือ xlsx",
            )
        )
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return visible(text).rstrip("\x1a").encode()


def _split(lines: list[str], delimiter: str) -> list[list[str]]:
    if delimiter == " ":
        lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error:
        raise _open_quote(1) from None


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(len(row) for row in rows if any(row))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _delimiter(lines: list[str]) -> str:
    """The separator that cuts the most lines into the same number of cells."""
    agreeing = {}
    for delimiter in "\t;|,":
        widths = Counter(len(row) for row in _split(lines, delimiter) if len(row) > 1 and any(row))
        agreeing[delimiter] = max(widths.values(), default=0)
    best = max(agreeing, key=agreeing.__getitem__)
    rows = [row for row in _split(lines, " ") if any(row)]
    body = rows[len(rows) // 2 :]
    mark = "\t" if best == "\t" else best
    cut_up = sum(mark in line for line in lines[len(lines) // 2 :]) * 2 > len(body)
    decimal_commas = best == "," and all(
        re.fullmatch(r"[^,]*|[-+−]?\d+,\d+([eE][-+]?\d+)?%?", cell) for row in body for cell in row
    )
    spaced = _usual_width(body) > 1 and any(is_number(cell) for row in body for cell in row)
    return " " if spaced and (decimal_commas or not cut_up) else best


def _has_row_names(header: list[str], rows: list[list[str]], sample_line: str) -> bool:
    """R's `write.table` starts each row with its name, and gives that column no header."""
    rows = [row for row in rows if any(row)]
    if not all(header) or _usual_width(rows) != len(header) + 1 or not any(r[-1] for r in rows):
        return False
    names = [row[0] for row in rows]
    counted = any(names == [str(j + first) for j in range(len(names))] for first in (0, 1))
    return counted or (sample_line.startswith('"') and len(set(names)) == len(names))


def _parse(
    content: bytes, delimiter: str, top: list[list[str]], start: int, as_text: bool
) -> pd.DataFrame:
    """The rows from `start` on. Plain decimals skip the detour through text, unless `as_text`."""
    # The spare column catches a long row, which pandas would at times cut short.
    width = max(map(len, top), default=0) + 1
    marks = [
        None if as_text else plain_decimal_mark([row[j] for row in top[start:] if j < len(row)])
        for j in range(width)
    ]
    mark = "," if "," in marks else "."
    decimals = [j for j in range(width) if marks[j] == mark]
    try:
        table = pd.read_csv(
            io.BytesIO(content),
            sep=r"\s+" if delimiter == " " else delimiter,
            header=None,
            names=range(width),
            skiprows=start,
            skip_blank_lines=False,
            skipinitialspace=True,
            dtype={j: float if j in decimals else object for j in range(width)},
            decimal=mark,
            float_precision="round_trip",
            keep_default_na=False,
            na_values=dict.fromkeys(decimals, MISSING),
        )
    except pd.errors.ParserError as error:
        row = int(found[1]) if (found := re.search(r"(?:line|row) (\d+)", str(error))) else 0
        raise (_open_quote(row + 1) if "EOF" in str(error) else _too_many_cells(row)) from None
    except ValueError:
        if not decimals:
            raise
        return _parse(content, delimiter, top, start, as_text=True)
    for j in set(range(width)) - set(decimals):
        cells = np.array(list(map(str.strip, table[j].to_numpy())), dtype=object)
        table[j] = pd.Series(cells, index=table.index, dtype=object)
    return table


def _too_many_cells(row: int) -> ValueError:
    return ValueError(
        say(
            f"Row {row} has more cells than the header. If a number has a decimal comma or a text "
            'holds the separator, put it in quotes ("0,75"), or save the file as xlsx.',
            th=f"แถวที่ {row} มีจำนวนเซลล์มากกว่าหัวตาราง ถ้าตัวเลขใช้จุลภาคเป็นจุดทศนิยม "
            'หรือข้อความมีตัวคั่นอยู่ข้างใน ให้ครอบด้วยอัญประกาศ ("0,75") หรือบันทึกเป็น xlsx',
        )
    )


def _open_quote(row: int) -> ValueError:
    return ValueError(
        say(
            f"A cell in or after row {row} never ends: a quotation mark is not closed, "
            "or the file was cut short. Close the quote, or save the file again.",
            th=f"มีเซลล์ที่ไม่จบตั้งแต่แถวที่ {row} อาจลืมปิดอัญประกาศหรือไฟล์ขาดหายไปบางส่วน "
            "ให้ปิดอัญประกาศหรือบันทึกไฟล์ใหม่",
        )
    )
