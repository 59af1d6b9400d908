"""Files whose cells have types of their own: JSON Lines and Parquet."""

import io
import json
import re
from typing import Any

import numpy as np
import pandas as pd

from rocteach.files import cells
from rocteach.files.errors import needing, refuse_past_limit
from rocteach.language import tr


def is_parquet(raw: bytes) -> bool:
    # The second byte tells it from a CSV whose first heading is PAR1.
    return raw.startswith(b"PAR1\x15")


def is_json(content: bytes) -> bool:
    """Under a stray first line too, so that the message can name it."""
    return bool(re.match(rb'\s*(\[\s*)?\{\s*"|.*\n\{"[^"].*\}\n', content))


def read_parquet(raw: bytes, as_text: bool) -> pd.DataFrame:
    with needing("pyarrow"):
        from pyarrow import ArrowException, parquet
    try:
        size = parquet.read_metadata(io.BytesIO(raw))
        refuse_past_limit("rows", size.num_rows)
        refuse_past_limit("cells", size.num_rows * size.num_columns)
        table = pd.read_parquet(io.BytesIO(raw))
    except (ArrowException, OSError) as error:
        raise ValueError(
            tr("The Parquet file is damaged or was cut short. Save it again.")
        ) from error
    table = table.reset_index(drop=not any(table.index.names), allow_duplicates=True)
    return _as_cells(table.set_axis(pd.RangeIndex(1, len(table) + 1)), as_text)


def read_json_lines(content: bytes, as_text: bool) -> pd.DataFrame:
    """Each line is parsed by itself, so that a fault has a row and a float keeps its last digit."""
    lines = enumerate(content.decode().split("\n"), 1)
    records = {row: _record(line, row) for row, line in lines if line.strip()}
    rows, keys = list(records.values()), set().union(*records.values())
    refuse_past_limit("cells", len(rows) * len(keys))
    is_nested = any(isinstance(value, dict) for value in rows[0].values())
    table = pd.json_normalize(rows) if is_nested else pd.DataFrame(rows, dtype=object)
    return _as_cells(table.set_axis(list(records)), as_text)


def _record(line: str, row: int) -> dict[str, Any]:
    try:
        if isinstance(record := json.loads(line), dict):
            return record
    except (ValueError, RecursionError):
        pass
    raise ValueError(
        tr(
            "Row {row} is not one whole JSON object. Write each case on a line of its own, "
            "between braces (JSON Lines).",
            row=row,
        )
    )


def _as_cells(table: pd.DataFrame, as_text: bool) -> pd.DataFrame:
    """As the other formats give them: floats as floats, and the rest as text."""
    columns = {j: _column(column, as_text) for j, (_, column) in enumerate(table.items())}
    return pd.DataFrame(columns).set_axis(list(map(cells.as_text, table.columns)), axis="columns")


def _column(column: pd.Series, as_text: bool) -> pd.Series:
    if not as_text and (column.dtype.kind == "f" or getattr(column.dtype, "ordered", False)):
        return column
    if column.dtype == object:
        if not as_text and pd.api.types.infer_dtype(column) in ("floating", "mixed-integer-float"):
            return column.astype(float)
        column = column.map(cells.as_text, na_action="ignore")
    codes, distinct = pd.factorize(column)
    texts = np.array([*map(cells.as_text, distinct), ""], dtype=object)
    return pd.Series(texts[codes], column.index, dtype=object)
