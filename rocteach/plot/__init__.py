"""One function a picture. Each takes `ax`, or makes its own, and returns it."""

from rocteach.plot.crowd import crowd
from rocteach.plot.curves import precision_recall, roc, roc_points, roc_space
from rocteach.plot.histogram import scores
from rocteach.plot.matrix import confusion
from rocteach.plot.means import two_means
from rocteach.plot.plane import boundary, points, surface
from rocteach.plot.reliability import calibration
from rocteach.plot.style import panels

__all__ = [
    "boundary",
    "calibration",
    "confusion",
    "crowd",
    "panels",
    "points",
    "precision_recall",
    "roc",
    "roc_points",
    "roc_space",
    "scores",
    "surface",
    "two_means",
]
