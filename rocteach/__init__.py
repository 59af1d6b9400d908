"""Metrics, plots and explorers for a course on judging a classifier."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rocteach.language import set_language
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

if TYPE_CHECKING:
    from rocteach import datasets, explore, plot
    from rocteach.exercises import check
    from rocteach.files import read_scores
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

# Loaded on first use, so that a metric does not wait for matplotlib or pandas.
_LAZY_MODULES = {"datasets", "explore", "plot"}
_LAZY_FUNCTIONS = {"check": "exercises", "read_scores": "files", "report": "reporting"}


def __getattr__(name: str) -> Any:
    if name in _LAZY_MODULES:
        return import_module(f"rocteach.{name}")
    if name in _LAZY_FUNCTIONS:
        return getattr(import_module(f"rocteach.{_LAZY_FUNCTIONS[name]}"), name)
    raise AttributeError(f"module 'rocteach' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
