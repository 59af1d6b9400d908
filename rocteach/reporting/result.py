"""Making a report, and the forms that it takes."""

from __future__ import annotations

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
from rocteach.language import current_language, speaking, tr
from rocteach.reporting import analysis, page, record, terminal
from rocteach.reporting.analysis import Analysis, assess, compare, without_warnings

MOST_SCORES = 20
MOST_THRESHOLDS = 20


@dataclass(frozen=True, eq=False, repr=False)
class Report(Analysis):
    """What `report` found. It shows as a summary in a notebook, and prints in full.

    Attributes
    ----------
    models : tuple
        For each score column: its `name`, `cases`, `curve`, `interval` and `calibration`.
    comparisons : tuple
        For each pair of columns: their names `a` and `b`, the `test`, and `p_holm`.

    Examples
    --------
    >>> import pandas as pd
    >>> import rocteach as rt
    >>> report = rt.report(pd.DataFrame({"label": [0, 0, 1, 1], "score": [0.1, 0.6, 0.4, 0.9]}))
    >>> report.models[0].curve.auc
    0.75
    """

    source: Path | None

    def to_dict(self) -> dict[str, Any]:
        """The figures as plain data, with None for what is undefined."""
        with speaking(self.language):
            return record.as_record(self)

    def to_json(self) -> str:
        """The result of `to_dict` as strict JSON."""
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)

    def to_html(self) -> str:
        """The page, with its figures and fonts inside."""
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
    """Judge one or more columns of scores against the true labels.

    Parameters
    ----------
    source : path, binary file or DataFrame
        A CSV or xlsx file, or a pandas or polars table, with one row for each case.
    label : str, optional
        The column of true labels. It is chosen unasked as in `read_scores`.
    score : str or list of str, optional
        The column of scores, or up to 20 columns to compare.
    pos_label : optional
        The label that high scores point to. Not needed for 1/0, yes/no, true/false and the like.
    thresholds : float or list of float, optional
        Up to 20 thresholds to count the mistakes at. By default 0.5, for probabilities, and one
        that is chosen on half of the cases and judged on the rest.
    drop_missing : bool, default=False
        Leave out, and count, the rows that lack the label or any of the scores.
    sheet, decimal : str, optional
        As in `read_scores`.
    language : str, optional
        The report's language, such as "th". By default, the current one.

    Returns
    -------
    Report
        Show it, print it, or use its `save` and `to_json`.

    Examples
    --------
    >>> import pandas as pd
    >>> import rocteach as rt
    >>> table = pd.DataFrame({"label": [0, 0, 1, 1], "old": [1, 6, 4, 9], "new": [1, 3, 4, 9]})
    >>> report = rt.report(table, score=["old", "new"])
    >>> [(model.name, model.curve.auc) for model in report.models]
    [('old', 0.75), ('new', 1.0)]
    """
    with speaking(language or current_language()), without_warnings():
        names, cuts = _score_names(score), _thresholds(thresholds)
        path = _path_of(source)
        is_long = path is not None and path.stat().st_size > analysis.LONG_BYTES
        with analysis.progress_bar(2, tr("Reading"), is_long) as reading:
            table = _table(source, sheet, decimal)
            reading.update()
            columns = paired_scores(table, label, names, pos_label, drop_missing, decimal)
        file = table.attrs.get("file", "")
        del table

        is_long = len(columns) * len(columns[0].y_true) > analysis.LONG_CASES
        measuring = analysis.with_progress(columns, tr("Measuring"), is_long)
        models = tuple(assess(cases, cuts) for cases in measuring)
        return Report(models, tuple(compare(models)), current_language(), file, path)


def check_target(target: Path, source: Path | None) -> None:
    name = quoted(target.name or target)
    if not target.parent.is_dir():
        raise ValueError(
            tr(
                "The folder for {name} does not exist. Make it, or save the page elsewhere.",
                name=name,
            )
        )
    if not target.exists():
        return
    if source is not None and source.exists() and target.samefile(source):
        raise ValueError(
            tr(
                "Saving the page as {name} would overwrite the input file. Choose another name.",
                name=name,
            )
        )
    if target.is_dir() or (target.is_file() and not _is_report(target)):
        raise ValueError(
            tr(
                "Saving the page as {name} would overwrite something that is not an earlier "
                "report. Choose another name.",
                name=name,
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


def _as_list(given: Any) -> list[Any]:
    is_many = isinstance(given, Iterable) and not isinstance(given, str)
    return list(given) if is_many else [] if given is None else [given]


def _score_names(score: Any) -> list[Hashable]:
    names, most = _as_list(score), MOST_SCORES
    if len(names) > most:
        raise ValueError(
            tr(
                "score takes the names of columns, not their contents, and at most {most} of them.",
                most=most,
            )
        )
    return names


def _thresholds(thresholds: Any) -> list[float]:
    values, most = _as_list(thresholds), MOST_THRESHOLDS
    if len(values) > most:
        raise ValueError(tr("A report takes up to {most} thresholds. Give fewer.", most=most))
    return list(dict.fromkeys(map(_threshold, values)))


def _threshold(value: Any) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        given = quoted(value)
        raise ValueError(
            tr("A threshold must be a finite number, such as 0.5, not {given}.", given=given)
        )
    return int(value) if isinstance(value, int | np.integer) else float(value)
