"""CSV files for a teacher's spreadsheet."""

import csv
import hashlib
import io
import itertools
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rocteach.writing import refusal, write


def as_csv(rows: Iterable[Iterable[str | float | None]]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_cell(value: str | float | None) -> str:
    if not isinstance(value, str):
        return "" if value is None else f"{value:g}"
    # A spreadsheet would run it as a formula without the apostrophe.
    return (
        f"'{value}" if value != "-" and value.lstrip().startswith(("=", "+", "-", "@")) else value
    )


def write_sheet(path: Path, content: bytes, digests: dict[str, Any], key: str) -> Path | None:
    """A file that is not as `digests[key]` says first moves to a numbered copy, which is given."""
    copy = None
    if path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() != digests.get(key):
        copies = (path.with_stem(f"{path.stem}.edited-{n}") for n in itertools.count(1))
        try:
            copy = path.rename(next(name for name in copies if not name.exists()))
        except PermissionError as error:
            raise refusal(path) from error
    write(path, content)
    digests[key] = hashlib.sha256(content).hexdigest()
    return copy
