"""Making a report, and the forms that it takes."""

import json
import math
import os
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rocteach.files import read_table
from rocteach.files.cells import quoted
from rocteach.files.scores import paired_scores
from rocteach.files.table import Source
from rocteach.language import current_language, say, speaking
from rocteach.reporting import page, progress, record, terminal
from rocteach.reporting.analysis import Model, Pair, assess, compare, without_warnings

MOST_SCORES = 20
MOST_THRESHOLDS = 20


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """One of `models` for each score column, and one of `comparisons` for each pair of them."""

    models: tuple[Model, ...]
    comparisons: tuple[Pair, ...]
    language: str
    file: str
    source: Path | None

    def to_dict(self) -> dict[str, Any]:
        with speaking(self.language):
            return record.as_record(self)

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)

    def to_html(self) -> str:
        with speaking(self.language):
            return page.as_page(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the HTML page. It replaces an earlier report, and never any other file."""
        target = Path(path).expanduser()
        with speaking(self.language):
            check_target(target, self.source)
        target.write_bytes(self.to_html().encode(errors="replace"))

    def __repr__(self) -> str:
        with speaking(self.language):
            return terminal.as_text(self)

    def _repr_html_(self) -> str:
        with speaking(self.language):
            return page.as_summary(self)


def report(
    source: Source | pd.DataFrame,
    label: Hashable | None = None,
    score: Hashable | Iterable[Hashable] | None = None,
    pos_label: object = None,
    thresholds: float | Iterable[float] | None = None,
    drop_missing: bool = False,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    language: str | None = None,
) -> Report:
    """Judge one or more score columns of a file or DataFrame against its labels.

    The columns are chosen as in `read_scores`. Without `thresholds`, scores between 0 and 1 are
    cut at 0.5, and one more threshold is chosen on half of the cases and judged on the rest.
    """
    with speaking(language or current_language()), without_warnings():
        names = _several(score, MOST_SCORES, "score")
        cuts = list(
            dict.fromkeys(map(_threshold, _several(thresholds, MOST_THRESHOLDS, "thresholds")))
        )
        path = _path_of(source)
        is_long = path is not None and path.stat().st_size > progress.LONG_BYTES
        with progress.bar(2, say("Reading", th="กำลังอ่านไฟล์"), is_long) as reading:
            table = _table(source, sheet, decimal)
            reading.update()
            columns = paired_scores(table, label, names, pos_label, drop_missing, decimal)
        file = table.attrs.get("file", "")
        del table

        is_long = len(columns) * len(columns[0].y_true) > progress.LONG_CASES
        measuring = progress.steps(columns, say("Measuring", th="กำลังคำนวณ"), is_long)
        models = tuple(assess(cases, cuts) for cases in measuring)
        return Report(models, tuple(compare(models)), current_language(), file, path)


def check_target(target: Path, source: Path | None) -> None:
    name = quoted(target.name or target)
    if not target.parent.is_dir():
        raise ValueError(
            say(
                f"The folder for {name} does not exist. Make it, or save the page elsewhere.",
                th=f"ไม่มีโฟลเดอร์ที่จะบันทึก {name} ให้สร้างโฟลเดอร์ก่อน หรือบันทึกไว้ที่อื่น",
            )
        )
    if not target.exists():
        return
    is_source = source is not None and source.exists() and target.samefile(source)
    if is_source or target.is_dir() or (target.is_file() and not _is_report(target)):
        raise ValueError(
            say(
                f"Saving the page as {name} would overwrite "
                f"{'the input file' if is_source else 'something that is not an earlier report'}. "
                "Choose another name.",
                th=f"ถ้าบันทึกเป็น {name} จะเขียนทับ{'ไฟล์ข้อมูลต้นฉบับ' if is_source else 'ไฟล์อื่นที่ไม่ใช่รายงานฉบับก่อน'} "
                "ให้ตั้งชื่ออื่น",
            )
        )


def _is_report(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(200)
    return not start or b'<meta name="generator" content="rocteach report">' in start


def _path_of(source: object) -> Path | None:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if not isinstance(name, str | os.PathLike):
        return None
    path = Path(name).expanduser().absolute()
    return path if path.is_file() else None


def _table(source: Any, sheet: str | None, decimal: str | None) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        return source
    if hasattr(source, "columns"):  # such as a polars DataFrame
        return pd.DataFrame({name: source[name].to_numpy() for name in source.columns})
    return read_table(source, as_text=decimal is not None, sheet=sheet)


def _several(given: Any, most: int, option: str) -> list[Any]:
    is_many = isinstance(given, Iterable) and not isinstance(given, str)
    values = list(given) if is_many else [] if given is None else [given]
    if len(values) > most:
        raise ValueError(
            say(
                f"{option} has {len(values):,} values, and a report takes up to {most}. Give fewer."
                + " It takes the names of columns, not their contents." * (option == "score"),
                th=f"{option} มี {len(values):,} ค่า แต่รายงานหนึ่งฉบับรับได้ไม่เกิน {most} ค่า"
                + " และต้องเป็นชื่อคอลัมน์ ไม่ใช่ข้อมูลในคอลัมน์" * (option == "score"),
            )
        )
    return values


def _threshold(value: Any) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(
            say(
                f"A threshold must be a finite number, such as 0.5, not {quoted(value)}.",
                th=f"Threshold ต้องเป็นตัวเลขที่มีค่าจำกัด เช่น 0.5 ไม่ใช่ {quoted(value)}",
            )
        )
    return int(value) if isinstance(value, int | np.integer) else float(value)
