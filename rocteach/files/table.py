"""The one reader that score files and rosters share."""

from __future__ import annotations

import io
import os
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rocteach.files import records, xlsx
from rocteach.files.cells import printable
from rocteach.files.columns import has_no_heading, name_by_position, without_copies
from rocteach.files.delimited import plain_utf8, read_delimited
from rocteach.files.errors import LIMITS, needing, refuse_past_limit
from rocteach.language import tr

Source = str | os.PathLike[str] | BinaryIO

_MOST_CLOSING_NOTES = 10
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_table(source: Source, as_text: bool = False, sheet: str | None = None) -> pd.DataFrame:
    """Read the table in a CSV, xlsx, JSON Lines or Parquet file, and nothing around it.

    Titles, empty rows and columns, repeats of the header, copies of a column and lone cells below
    the table are left out.

    Parameters
    ----------
    source : path or binary file
    as_text : bool, default=False
        Keep every cell as text. Otherwise a column of plain decimals is floats.
    sheet : str, optional
        The sheet to read, if several hold a table.

    Returns
    -------
    DataFrame
        Indexed by the row numbers that a spreadsheet shows. A blank text cell is "". A column
        without a heading is named by its position, as in "(3)".

    Examples
    --------
    >>> import io
    >>> from rocteach.files import read_table
    >>> table = read_table(io.BytesIO(b"Pilot study\\nid;risk\\n007;0,25\\n012;0,5\\n"))
    >>> table.to_dict()
    {'id': {3: '007', 4: '012'}, 'risk': {3: 0.25, 4: 0.5}}
    """
    table = _load(source, as_text, sheet)
    filled = _filled(table)
    filled[_repeated_headers(table)] = False
    is_stray = _stray_columns(table, filled)
    table.attrs["stray_columns"] = tuple(table.columns[is_stray])
    filled[~filled[:, ~is_stray].any(axis=1)] = False
    filled[_closing_notes(filled)] = False
    return _keep(table, filled)


def read_every_row(source: Source) -> pd.DataFrame:
    """`read_table` as text, for a caller that judges each row under the header itself."""
    table = _load(source, as_text=True, sheet=None)
    return _keep(table, _filled(table))


def file_name(source: Source) -> str:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    return Path(str(name)).name


def _load(source: Source, as_text: bool, sheet: str | None) -> pd.DataFrame:
    table = _parse(_read_bytes(source), as_text, sheet)
    table.columns = [name or name_by_position(j) for j, name in enumerate(table.columns)]
    table.attrs["file"] = file_name(source)
    return table


def _parse(raw: bytes, as_text: bool, sheet: str | None) -> pd.DataFrame:
    if raw.startswith((xlsx.SIGNATURE, _OLD_EXCEL)):
        with needing("python-calamine"):
            from rocteach.files.workbook import read_workbook
        return read_workbook(raw, sheet, as_text)
    if records.is_parquet(raw):
        return records.read_parquet(raw, as_text)
    content = plain_utf8(raw)
    read = records.read_json_lines if records.is_json(content) else read_delimited
    return read(content, as_text)


def _filled(table: pd.DataFrame) -> NDArray[np.bool_]:
    filled = np.zeros(table.shape, dtype=bool, order="F")
    for j, (_, column) in enumerate(table.items()):
        filled[:, j] = column.notna() if column.dtype != object else column.to_numpy() != ""
    return filled


def _keep(table: pd.DataFrame, filled: NDArray[np.bool_]) -> pd.DataFrame:
    """The rows and columns that hold a filled cell."""
    if not filled.any():
        raise ValueError(
            tr("The file holds no rows of data. It needs a header, then one row for each case.")
        )
    empty = table.columns[~filled.any(axis=0)]
    table.attrs["empty_columns"] = tuple(name for name in empty if not has_no_heading(name))
    return without_copies(table.loc[filled.any(axis=1), filled.any(axis=0)]).rename_axis("row")


def _repeated_headers(table: pd.DataFrame) -> NDArray[np.intp]:
    """The positions of rows that say the header again, as in files joined end to end."""
    named = [(name, cells) for name, cells in table.items() if not has_no_heading(name)]
    if not named or any(cells.dtype == float for _, cells in named):
        return np.arange(0)
    (heading, first), *others = named
    rows = np.flatnonzero(first.to_numpy() == heading)
    for name, cells in others:
        rows = rows[cells.to_numpy()[rows] == name]
    return rows


def _stray_columns(table: pd.DataFrame, filled: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which columns are no more than a cell or so beside the table, under no heading."""
    counts = filled.sum(axis=0)
    most = counts.max(initial=0)
    is_sparse = (counts < most) & (counts <= max(1, most // 20))
    return is_sparse & np.array(list(map(has_no_heading, table.columns)), dtype=bool)


def _closing_notes(filled: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The positions of the last rows, if they hold a cell each and a gap parts them from the table."""
    rows = np.flatnonzero(filled.any(axis=1))
    last = rows[-_MOST_CLOSING_NOTES - 1 :]
    cases = last[filled[last].sum(axis=1) > 1]
    # Where a gap comes before the last case too, a gap means nothing.
    if not len(cases) or cases[-1] + 1 in last or cases[-1] - 1 not in rows:
        return rows[:0]
    return last[last > cases[-1]]


def _read_bytes(source: Source) -> bytes:
    if not isinstance(source, str | os.PathLike):
        if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
            raise ValueError(tr("Give the file's path, or a file opened in binary mode."))
        if source.seekable():
            source.seek(0)
        raw = source.read(LIMITS["bytes"] + 1)
        refuse_past_limit("bytes", len(raw))
        return raw
    path = Path(source).expanduser()
    if not path.exists() or path.is_dir():
        shown = printable(path.absolute(), 300)
        raise ValueError(tr("There is no file {shown}. Check its name and folder.", shown=shown))
    refuse_past_limit("bytes", path.stat().st_size)
    with path.open("rb") as file:
        return _read_bytes(file)
