"""Figures that follow the hand. Each explorer is an ipywidgets widget."""

from rocteach.explore.boundary import boundary
from rocteach.explore.canvas import Pointer
from rocteach.explore.confusion import confusion
from rocteach.explore.controls import slider
from rocteach.explore.live import Explorer
from rocteach.explore.threshold import threshold
from rocteach.explore.tips import Tip, roc_tip
from rocteach.explore.weights import weights

__all__ = [
    "Explorer",
    "Pointer",
    "Tip",
    "boundary",
    "confusion",
    "roc_tip",
    "slider",
    "threshold",
    "weights",
]
