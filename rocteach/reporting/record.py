"""The report as plain data, ready for strict JSON."""

import math
from dataclasses import asdict
from typing import Any

import numpy as np

from rocteach.metrics.matrix import CELLS
from rocteach.reporting import findings, tables
from rocteach.reporting.analysis import Analysis, Model

FORMAT_VERSION = 1


def as_record(report: Analysis) -> dict[str, Any]:
    first = report.models[0]
    record = {
        "format_version": FORMAT_VERSION,
        "file": report.file or None,
        "label": first.cases.label,
        "positive": first.cases.positive,
        "negative": first.cases.negative,
        "cases": len(first.cases.y_true),
        "positives": first.curve.positives,
        "negatives": first.curve.negatives,
        "dropped": first.cases.dropped,
        "cautions": list(map(asdict, findings.about_cases(first))),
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
        "thresholds": [
            {"threshold": point.threshold, "origin": point.origin}
            | {key: getattr(point.counts, key) for key in (*CELLS, *tables.RATES)}
            for point in model.points
        ],
        "calibration": model.calibration and asdict(model.calibration),
        "why_no_calibration": None if model.calibration else findings.why_no_calibration(model),
        "cautions": list(map(asdict, findings.about_model(model))),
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
