"""Figures that follow the hand. Each explorer is an ipywidgets widget."""

from rocteach.explore.boundary import boundary
from rocteach.explore.calibration import calibration
from rocteach.explore.classes import classes
from rocteach.explore.confusion import confusion
from rocteach.explore.costs import costs
from rocteach.explore.distributions import distributions
from rocteach.explore.groups import groups
from rocteach.explore.live import Explorer, Pointer, Tip, roc_tip, slider
from rocteach.explore.pairs import pairs
from rocteach.explore.prevalence import prevalence
from rocteach.explore.sampling import sampling
from rocteach.explore.threshold import threshold
from rocteach.explore.weights import weights
from rocteach.uploading import upload

__all__ = [
    "Explorer",
    "Pointer",
    "Tip",
    "boundary",
    "calibration",
    "classes",
    "confusion",
    "costs",
    "distributions",
    "groups",
    "pairs",
    "prevalence",
    "roc_tip",
    "sampling",
    "slider",
    "threshold",
    "upload",
    "weights",
]
