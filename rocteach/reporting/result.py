"""Making a report, and the forms that it takes."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rocteach.files import Scores
from rocteach.files.cells import quoted
from rocteach.files.numbers import require_decimal_mark
from rocteach.files.predictions import Predictions, read_predictions
from rocteach.files.scores import paired_scores
from rocteach.files.table import Source
from rocteach.language import current_language, speaking, tr
from rocteach.reporting import analysis, page, record, sources, terminal
from rocteach.reporting.analysis import Analysis, assess, assess_classes, compare, without_warnings
from rocteach.reporting.sample import sample_of
from rocteach.reporting.sources import Roles, as_list
from rocteach.reporting.thresholds import Plan

MOST_SCORES = 20
MOST_THRESHOLDS = 20


@dataclass(frozen=True, eq=False, repr=False)
class Report(Analysis):
    """What `report` found. It shows as a summary in a notebook, and prints in full.

    Attributes
    ----------
    models : tuple
        For each score column: its `name`, `cases`, `curve`, `interval`, `calibration`, the
        `points` at its thresholds and its `breakdown` by group.
    comparisons : tuple
        For each pair of columns: their names `a` and `b`, the `test`, and `p_holm`.
    classes : object or None
        For many classes or predicted labels, which have no `models`: the `matrix`, `accuracy`,
        `kappa` and `curves`.
    cases : object
        What was read, as `read_scores` gives it for the first score column.
    sample : object
        The rows' `clusters` and `groups`, if any.
    language : str
        The language of its text and its page.
    file, source : str, path
        The name and the path of the file, or "" and None.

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
        """The figures as plain data, with None for what is undefined.

        Returns
        -------
        dict

        Examples
        --------
        >>> import rocteach as rt
        >>> report = rt.report([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
        >>> report.to_dict()["scores"][0]["auc"]
        0.75
        """
        with speaking(self.language):
            return record.as_record(self)

    def to_json(self) -> str:
        """The result of `to_dict` as strict JSON.

        Returns
        -------
        str

        Examples
        --------
        >>> import rocteach as rt
        >>> report = rt.report([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
        >>> '"auc": 0.75' in report.to_json()
        True
        """
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)

    def to_html(self) -> str:
        """The page, with its figures and fonts inside.

        Returns
        -------
        str
            A whole HTML document.

        Examples
        --------
        >>> import rocteach as rt
        >>> report = rt.report([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
        >>> "0.7500" in report.to_html()
        True
        """
        with speaking(self.language):
            return page.as_page(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the HTML page. It replaces an earlier report, and never any other file.

        Parameters
        ----------
        path : str or path
            The file to write, in a folder that exists.

        Examples
        --------
        >>> import rocteach as rt
        >>> report = rt.report([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
        >>> report.save("report.html")
        """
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
    source: Source | pd.DataFrame | ArrayLike,
    label: Hashable | ArrayLike | None = None,
    score: Hashable | Iterable[Hashable] | None = None,
    pos_label: object = None,
    thresholds: float | Iterable[float] | None = None,
    drop_missing: bool = False,
    *,
    min_recall: float | None = None,
    max_fpr: float | None = None,
    confidence: float = 0.95,
    cost_fn: float | None = None,
    cost_fp: float | None = None,
    prevalence: float | None = None,
    cluster: Hashable | ArrayLike | None = None,
    by: Hashable | ArrayLike | None = None,
    predicted: Hashable | ArrayLike | None = None,
    order: Sequence[str] = (),
    classes: ArrayLike | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    language: str | None = None,
) -> Report:
    """Judge scores or predicted labels against the true labels, and choose a threshold.

    Call it as `report(table, ...)` with the names of columns, or as `report(y_true, y_score, ...)`
    with arrays for `cluster`, `by` and `predicted` too.

    Parameters
    ----------
    source : path, binary file, DataFrame, dict of columns or array-like
        A CSV, xlsx, JSON Lines or Parquet file, or a pandas or polars table, with one row for each
        case. Or the true labels.
    label : str or array-like, optional
        The column of true labels; it is chosen unasked as in `read_scores`. After an array of
        labels, the scores: one column, a dict of columns to compare, or a column for each class.
    score : str or list of str, optional
        The column of scores, up to 20 columns to compare, or one named after each class.
    pos_label : optional
        The label that high scores point to. Not needed for 1/0, yes/no, true/false and the like.
    thresholds : float or list of float, optional
        Up to 20 thresholds to count the mistakes at. By default 0.5, for probabilities, and one
        that is chosen on half of the cases and judged on the rest.
    drop_missing : bool, default=False
        Leave out, and count, the rows that lack the label or any of the scores.
    min_recall, max_fpr : float, optional
        Choose a threshold that keeps this floor or this ceiling on new cases. It is chosen on half
        of the cases and judged on the rest.
    confidence : float, default=0.95
        The share of studies in which that limit should hold.
    cost_fn, cost_fp : float, optional
        Or choose the cheapest threshold, at these costs of a miss and of a false alarm.
    prevalence : float, optional
        The share of positives where the threshold will be used, for costs, precision and NPV.
    cluster : str or False, optional
        The column that says which rows belong together, such as the patient. By default, an id
        column whose values repeat. False declares the rows independent.
    by : str, optional
        A column of sites, groups or folds to compare.
    predicted : str, optional
        A column of predicted labels.
    order, sheet, decimal : optional
        As in `read_scores`.
    classes : array-like, optional
        For an array with a column for each class, as in `multiclass_roc`.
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
    >>> masses, is_malignant = rt.datasets.breast_cancer()
    >>> point = rt.report(is_malignant, masses["worst area"], min_recall=0.9).models[0].points[0]
    >>> point.counts.recall > 0.9
    True
    """
    with speaking(language or current_language()), without_warnings():
        rule = {
            "min_recall": min_recall,
            "max_fpr": max_fpr,
            "cost_fn": cost_fn,
            "cost_fp": cost_fp,
        }
        rule = {name: value for name, value in rule.items() if value is not None}
        plan = Plan(_thresholds(thresholds), rule, prevalence, confidence)
        require_decimal_mark(decimal)
        roles, path = Roles(label, score, predicted, cluster, by), sources.path_of(source)
        is_long = path is not None and path.stat().st_size > analysis.LONG_BYTES
        with analysis.progress_bar(2, tr("Reading"), is_long) as reading:
            if sources.is_array(source):
                table, roles = sources.table_of_arrays(source, roles, classes)
            else:
                table = sources.table_of(source, sheet, decimal)
            reading.update()
            roles = sources.settle(table, roles)
            cases = _cases(table, roles, pos_label, drop_missing, decimal, as_list(order))
            sample = sample_of(sources.other_columns(table, roles, cases), roles.cluster, roles.by)
        rest = sample, current_language(), table.attrs.get("file", ""), path
        del table

        if isinstance(cases, Predictions):
            _refuse_thresholds(plan)
            return Report((), (), assess_classes(cases, sample), *rest)
        is_long = len(cases) * len(cases[0].y_true) > analysis.LONG_CASES
        measuring = analysis.with_progress(cases, tr("Measuring"), is_long)
        models = tuple(assess(column, sample, plan) for column in measuring)
        return Report(models, tuple(compare(models, sample)), None, *rest)


def _cases(
    table: pd.DataFrame,
    roles: Roles,
    pos_label: object,
    drop_missing: bool,
    decimal: str | None,
    order: Sequence[str],
) -> Predictions | list[Scores]:
    if roles.predicted is not None or not order:
        found = read_predictions(
            table, roles.label, roles.scores, roles.predicted, drop_missing, decimal
        )
        if found:
            return found
    if len(roles.scores) > MOST_SCORES:
        raise sources.too_many_scores(MOST_SCORES)
    return paired_scores(table, roles.label, roles.scores, pos_label, drop_missing, decimal, order)


def _refuse_thresholds(plan: Plan) -> None:
    if plan.stated or plan.rule or plan.prevalence:
        raise ValueError(
            tr(
                "A threshold, a limit, costs and a prevalence need two classes and a score. "
                "Leave them out, or give scores with labels that set one class against the rest."
            )
        )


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


def _thresholds(thresholds: Any) -> tuple[float, ...]:
    values, most = as_list(thresholds), MOST_THRESHOLDS
    if len(values) > most:
        raise ValueError(tr("A report takes up to {most} thresholds. Give fewer.", most=most))
    return tuple(dict.fromkeys(map(_threshold, values)))


def _threshold(value: Any) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        given = quoted(value)
        raise ValueError(
            tr("A threshold must be a finite number, such as 0.5, not {given}.", given=given)
        )
    return int(value) if isinstance(value, int | np.integer) else float(value)
