"""Figures that follow the hand. Each explorer is an ipywidgets widget."""

from rocteach.explore.boundary import boundary
from rocteach.explore.calibration import calibration
from rocteach.explore.case_mix import case_mix
from rocteach.explore.classes import classes
from rocteach.explore.confusion import confusion
from rocteach.explore.costs import costs
from rocteach.explore.distributions import distributions
from rocteach.explore.groups import groups
from rocteach.explore.label_errors import label_errors
from rocteach.explore.live import Explorer, PagePlan, Pointer, Tip, roc_tip, slider
from rocteach.explore.pairs import pairs
from rocteach.explore.prevalence import prevalence
from rocteach.explore.sampling import sampling
from rocteach.explore.threshold import threshold
from rocteach.explore.weights import weights
from rocteach.uploading import upload

__all__ = [
    "Explorer",
    "PagePlan",
    "Pointer",
    "Tip",
    "boundary",
    "calibration",
    "case_mix",
    "classes",
    "confusion",
    "costs",
    "distributions",
    "groups",
    "label_errors",
    "pairs",
    "prevalence",
    "roc_tip",
    "sampling",
    "slider",
    "threshold",
    "upload",
    "weights",
]
