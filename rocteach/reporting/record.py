"""The report as plain data, ready for strict JSON."""

import math
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from rocteach.metrics.matrix import CELLS
from rocteach.reporting import findings
from rocteach.reporting.analysis import AVERAGES, Analysis, ManyClasses, Model
from rocteach.reporting.sample import Breakdown, Estimate, Group
from rocteach.reporting.thresholds import OperatingPoint

FORMAT_VERSION = 1


def as_record(report: Analysis) -> dict[str, Any]:
    first, clusters = next(iter(report.models), None), report.sample.clusters
    record = {
        "format_version": FORMAT_VERSION,
        "file": report.file or None,
        "label": report.cases.label,
        "positive": first and first.cases.positive,
        "negative": first and first.cases.negative,
        "cases": len(report.cases.y_true),
        "positives": first and first.curve.positives,
        "negatives": first and first.curve.negatives,
        "dropped": report.cases.dropped,
        "clusters": clusters and {"column": clusters.column, "count": clusters.size},
        "cautions": list(map(asdict, findings.about_cases(report))),
        "classes": report.classes and _classes(report.classes),
        "scores": list(map(_model, report.models)),
        "comparisons": [
            {
                "a": pair.a,
                "b": pair.b,
                **asdict(pair.test),
                "method": "score",
                "p_holm": pair.p_holm,
            }
            for pair in report.comparisons
        ],
    }
    return _plain(record)


def _model(model: Model) -> dict[str, Any]:
    return {
        "column": model.name,
        "auc": model.curve.auc,
        "interval": model.interval and asdict(model.interval),
        "average_precision": model.curve.average_precision,
        "order": list(model.cases.levels) or None,
        "thresholds": list(map(_point, model.points)),
        "by": model.breakdown and _breakdown(model.breakdown),
        "calibration": model.calibration and asdict(model.calibration),
        "why_no_calibration": None if model.calibration else findings.why_no_calibration(model),
        "cautions": list(map(asdict, findings.about_model(model))),
    }


def _point(point: OperatingPoint) -> dict[str, Any]:
    return {
        "threshold": point.threshold,
        "origin": point.origin,
        **{key: getattr(point.counts, key) for key in (*CELLS, *point.intervals, "f1", "kappa")},
        "intervals": _estimates(point.intervals),
        "rule": point.rule or None,
        "promise": point.promise and asdict(point.promise) | {"made": point.promise.is_made},
        "prevalence": point.prevalence,
        "in_use": _estimates(point.in_use),
    }


def _classes(result: ManyClasses) -> dict[str, Any]:
    return {
        "predicted": result.cases.predicted,
        "columns": result.cases.columns,
        "matrix": result.matrix,
        **_estimates({"accuracy": result.accuracy}),
        "kappa": result.kappa,
        **dict.fromkeys(AVERAGES) | result.averages,
        "each": list(map(_group, result.each)),
        "by": result.breakdown and _breakdown(result.breakdown),
    }


def _breakdown(breakdown: Breakdown) -> dict[str, Any]:
    return {
        "column": breakdown.column,
        "groups": list(map(_group, breakdown.groups)),
        "tests": {
            key: asdict(test) | {"p_holm": breakdown.p_holm[key]}
            for key, test in breakdown.tests.items()
        },
    }


def _group(group: Group) -> dict[str, Any]:
    return {"name": group.name, **group.sizes, **_estimates(group.figures)}


def _estimates(figures: Mapping[str, Estimate]) -> dict[str, Any]:
    return {
        key: {"estimate": found.estimate, "low": found.low, "high": found.high}
        for key, found in figures.items()
    }


def _plain(value: Any) -> Any:
    """JSON has no NaN, so what is undefined becomes null."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value
