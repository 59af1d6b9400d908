"""The engine under every explorer: the live figure, its controls, the recorder and the painter."""

from rocteach.explore.live.canvas import Pointer
from rocteach.explore.live.controls import button, player
from rocteach.explore.live.explorer import Explorer
from rocteach.explore.live.roc_panel import RocPanel, slider_for
from rocteach.explore.live.sliders import slider, snapped, threshold_slider
from rocteach.explore.live.tips import Tip, nearest_among, nearest_point, roc_tip

__all__ = [
    "Explorer",
    "Pointer",
    "RocPanel",
    "Tip",
    "button",
    "nearest_among",
    "nearest_point",
    "player",
    "roc_tip",
    "slider",
    "slider_for",
    "snapped",
    "threshold_slider",
]
