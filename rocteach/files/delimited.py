"""Text files with a comma, semicolon, tab, bar or space between the cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

import chardet
import numpy as np
import pandas as pd

from rocteach.files.cells import is_number, visible
from rocteach.files.errors import refuse_past_limit
from rocteach.files.header import TOP_ROWS, find_header
from rocteach.files.numbers import plain_decimal_mark
from rocteach.language import tr

# From 3.1 on, pandas reads floats exactly without being asked, and warns if it is.
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
_EXACT_FLOATS = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}
_CHARDET = tuple(map(int, chardet.__version__.split(".")[:2]))
_ENCODINGS = [
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be",
    "cp874", "cp1252", "cp1251", "gb18030", "cp932",
]  # fmt: skip


def read_delimited(content: bytes, as_text: bool) -> pd.DataFrame:
    """The table in the result of `plain_utf8`."""
    # Excel obeys such a first line and does not show it.
    hint = re.match(rb'"?sep=([,;\t| ])"?[,;\t]*\n', content, re.IGNORECASE)
    content = content[hint.end() :] if hint else content
    lines = [line.decode() for line in islice(io.BytesIO(content), TOP_ROWS)]
    widest = max((line.count(mark) for line in lines for mark in "\t;|,"), default=0)
    refuse_past_limit("columns", widest + 1)
    delimiter = hint[1].decode() if hint else _delimiter(lines)
    top = _split(lines, delimiter)
    if not any(map(any, top)):
        return pd.DataFrame()
    header, start = _header(top, lines[-1], delimiter)

    width, line_count = max(len(header), *map(len, top)), content.count(b"\n")
    refuse_past_limit("columns", width)
    refuse_past_limit("cells", width * (line_count - start))
    marks = [plain_decimal_mark([r[j] for r in top[start:] if j < len(r)]) for j in range(width)]
    usual = "," if "," in marks or (delimiter == ";" and "." not in marks) else "."
    decimals = [] if as_text else [j for j in range(len(header)) if marks[j] == usual]
    # The spare column catches a long row, which pandas would at times cut short.
    body = io.BytesIO(content)
    # pandas' `skiprows` has its own idea of a quote, and could skip a case with the title.
    list(islice(_rows(map(bytes.decode, body), delimiter), start))
    table = _parse(body, delimiter, start, width + 1, decimals, usual)

    beyond = (table.iloc[:, len(header) :].to_numpy() != "").any(axis=1)
    if beyond.any():
        raise _too_many_cells(table.index[beyond.argmax()])
    table = table.iloc[:, : len(header)].set_axis(header, axis="columns")
    if start + len(table) < line_count:
        _refuse_swallowed_rows(table, delimiter)
    table.attrs = {"delimiter": delimiter, "decimal": usual}
    if any(is_number(cell) for row in top[start:] for cell in row[len(header) - 1 :]):
        table.attrs["short_rows"] = _short_rows(table, content, delimiter)
    return table


def _header(top: list[list[str]], sample_line: str, delimiter: str) -> tuple[list[str], int]:
    """A name, perhaps blank, for each column, and the position of the first row of data."""
    at = find_header(top)
    if at is None:
        return [""] * _usual_width(top), 0
    header, rows = top[at], [row for row in top[at + 1 :] if any(row)]
    if _has_row_names(header, rows, sample_line):
        return ["", *header], at + 1
    named = max(j for j, name in enumerate(header) if name) + 1
    # Under a header with a trailing comma, the halves of 0,75 would pass for two columns.
    spills = [row[named - 1 : named + 1] for row in rows if any(row[named:])]
    if (
        delimiter == ","
        and spills
        and all(cell.lstrip("-").isdigit() for pair in spills for cell in pair)
    ):
        return header[:named], at + 1
    return header, at + 1


def _encoding(raw: bytes) -> str | None:
    if _CHARDET >= (7, 8):
        return chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=len(raw) + 1)["encoding"]
    # Colab has chardet 5, which its kernel may have loaded, so that a newer one needs a restart.
    # It takes no list, reads 2 MB a second, is misled by digits, and mistakes short UTF-8.
    with suppress(UnicodeDecodeError):
        raw.decode()
        return "utf-8-sig"
    telling = islice((line[:1000] for line in io.BytesIO(raw) if not line.isascii()), 100)
    found = chardet.detect(b"".join(telling))["encoding"]
    return {"TIS-620": "cp874", "ISO-8859-1": "cp1252"}.get(found or "", found)


def plain_utf8(raw: bytes) -> bytes:
    line_ends = max(raw.count(end) if end in raw else 0 for end in (b"\n", b"\r"))
    refuse_past_limit("rows", line_ends - 1)
    encoding = _encoding(raw)
    text = raw.decode(encoding or "ascii", errors="replace")
    if not encoding or "\0" in text:
        raise ValueError(tr("The file is not a table, or is damaged. Save it as CSV or xlsx."))
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return visible(text).rstrip("\x1a\n").encode() + b"\n"


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    try:
        yield from csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    except csv.Error:
        raise _open_quote(1) from None


def _split(lines: list[str], delimiter: str) -> list[list[str]]:
    return [[cell.strip() for cell in row] for row in _rows(lines, delimiter)]


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(len(row) for row in rows if any(row))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _delimiter(lines: list[str]) -> str:
    """The separator that cuts the most lines into the same number of cells."""
    rows = {mark: [row for row in _split(lines, mark) if any(row)] for mark in "\t;|, "}
    agreeing = {
        mark: max(Counter(len(row) for row in rows[mark] if len(row) > 1).values(), default=0)
        for mark in rows
    }
    best = max("\t;|,", key=agreeing.__getitem__)
    # Names and titles hold spaces too, so a space wins only where the cases have nothing better.
    body = _split(lines[len(lines) // 2 :], best)
    spaced = _split(lines[len(lines) // 2 :], " ")
    commas = [cell for row in spaced for cell in row if "," in cell]
    no_better = _usual_width(body) < 2 or (best == "," and all(map(is_number, commas)))
    return " " if no_better and _usual_width(spaced) > 1 and agreeing[" "] > 1 else best


def _has_row_names(header: list[str], rows: list[list[str]], sample_line: str) -> bool:
    """R's `write.table` starts each row with its name, and gives that column no header."""
    if not all(header) or _usual_width(rows) != len(header) + 1 or not any(r[-1] for r in rows):
        return False
    names = [row[0] for row in rows]
    # Neither half of a split 0,75 nor a student's name in two words is quoted or has decimals.
    decimals = any(re.fullmatch(r"-?\d+[.,]\d+", cell) for row in rows for cell in row[1:])
    like_r = sample_line.startswith('"') or (decimals and all(map(str.isdigit, names)))
    return like_r and len(set(names)) == len(names)


def _parse(
    body: io.BytesIO, delimiter: str, start: int, width: int, decimals: list[int], mark: str
) -> pd.DataFrame:
    """The rows after the first `start`, as text but for the `decimals`, if those prove clean."""
    offset = body.tell()

    def read(floats: list[int], missing: list[str]) -> pd.DataFrame:
        body.seek(offset)
        return pd.read_csv(
            body,
            sep=r"\s+" if delimiter == " " else delimiter,
            header=None,
            names=range(width),
            skip_blank_lines=False,
            skipinitialspace=True,
            dtype=dict.fromkeys(range(width), object) | dict.fromkeys(floats, float),
            decimal=mark,
            keep_default_na=False,
            na_values=dict.fromkeys(floats, missing),
            **_EXACT_FLOATS,
        )

    try:
        try:
            table = read(decimals, ["", "NA", "NaN", "nan", "#N/A"])
            gaps = table[table[decimals].isna().all(axis="columns")] if decimals else table[:0]
            # A row of nothing but NA is a case to be counted, and must not pass for an empty row.
            if (gaps.drop(columns=decimals) == "").all(axis="columns").any():
                table = read(decimals, [""])
        except ValueError:
            table = read([], [])
    except pd.errors.ParserError as error:
        found = re.search(r"(?:line|row) (\d+)", str(error))
        row = start + (int(found[1]) if found else 1)
        raise (_open_quote(row + 1) if "EOF" in str(error) else _too_many_cells(row)) from None
    if not isinstance(table.index, pd.RangeIndex) and len(table):
        raise _too_many_cells(start + 1)
    table.index = pd.RangeIndex(start + 1, start + 1 + len(table))
    for j in table.columns[table.dtypes != np.float64]:
        cells = np.array(list(map(str.strip, table[j].to_numpy())), dtype=object)
        table[j] = pd.Series(cells, index=table.index, dtype=object)
    return table


def _refuse_swallowed_rows(table: pd.DataFrame, delimiter: str) -> None:
    """A stray quotation mark makes one cell of all the rows up to the next one."""
    for _, column in table.select_dtypes(exclude=float).items():
        for row, cell in column[["\n" in cell for cell in column.to_numpy()]].items():
            if cell.split("\n")[1].count(delimiter) >= table.shape[1] - 1 and delimiter != " ":
                raise _open_quote(row)


def _short_rows(table: pd.DataFrame, content: bytes, delimiter: str) -> tuple[int, ...]:
    """The first rows with too few cells, where a number may have slid into the wrong column."""
    last = table.iloc[:, -1]
    suspects = set(table.index[last.isna() | (last == "")])
    if not suspects:
        return ()
    rows = enumerate(_rows(io.TextIOWrapper(io.BytesIO(content), "utf-8"), delimiter), 1)
    short = (at for at, row in rows if 1 < len(row) < table.shape[1] and at in suspects)
    return tuple(islice(short, 1000))


def _too_many_cells(row: int) -> ValueError:
    return ValueError(
        tr(
            "Row {row} has more cells than the header. If a number has a decimal comma or a text "
            'holds the separator, put it in quotes ("0,75"), or save the file as xlsx.',
            row=row,
        )
    )


def _open_quote(row: int) -> ValueError:
    return ValueError(
        tr(
            "A cell in or after row {row} never ends: a quotation mark is not closed, or the "
            "file was cut short. Close the quote, or save the file again.",
            row=row,
        )
    )
