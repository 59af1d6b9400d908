"""The numbers of the course, with no drawing. `counting.py` is the place to start reading."""

from rocteach.metrics.curve import PartialAuc, Roc, average_precision, roc, roc_auc
from rocteach.metrics.matrix import Confusion, confusion
from rocteach.metrics.multiclass import MulticlassRoc, multiclass_roc
from rocteach.metrics.reliability import Calibration, calibration
from rocteach.metrics.shares import RateInterval
from rocteach.metrics.uncertainty import (
    AucComparison,
    AucInterval,
    RocBand,
    auc_interval,
    compare_auc,
    roc_band,
)
from rocteach.metrics.unpaired import GroupComparison, compare_groups

__all__ = [
    "AucComparison",
    "AucInterval",
    "Calibration",
    "Confusion",
    "GroupComparison",
    "MulticlassRoc",
    "PartialAuc",
    "RateInterval",
    "Roc",
    "RocBand",
    "auc_interval",
    "average_precision",
    "calibration",
    "compare_auc",
    "compare_groups",
    "confusion",
    "multiclass_roc",
    "roc",
    "roc_auc",
    "roc_band",
]
