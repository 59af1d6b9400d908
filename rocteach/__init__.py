"""Metrics, plots and explorers for a course on judging a classifier."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rocteach.language import set_language

if TYPE_CHECKING:
    from rocteach import datasets, explore, plot
    from rocteach.exercises import check
    from rocteach.files import read_scores
    from rocteach.metrics import (
        auc_interval,
        average_precision,
        calibration,
        compare_auc,
        compare_groups,
        confusion,
        multiclass_roc,
        roc,
        roc_auc,
        roc_band,
    )
    from rocteach.reporting import report

__all__ = [
    "auc_interval",
    "average_precision",
    "calibration",
    "check",
    "compare_auc",
    "compare_groups",
    "confusion",
    "datasets",
    "explore",
    "multiclass_roc",
    "plot",
    "read_scores",
    "report",
    "roc",
    "roc_auc",
    "roc_band",
    "set_language",
]

# Loaded on first use: a metric does not wait for matplotlib or pandas, nor a grader for either.
_MODULES = {"datasets", "explore", "metrics", "plot"}
_OUTSIDE_METRICS = {"check": "exercises", "read_scores": "files", "report": "reporting"}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"rocteach.{name}")
    if name not in __all__:
        raise AttributeError(f"module 'rocteach' has no attribute {name!r}")
    module = import_module(f"rocteach.{_OUTSIDE_METRICS.get(name, 'metrics')}")
    return globals().setdefault(name, getattr(module, name))


def __dir__() -> list[str]:
    return __all__
