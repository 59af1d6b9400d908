"""The engine under every explorer: the live figure, its controls, the recorder and the painter."""

from rocteach.explore.live.controls import Button, Player
from rocteach.explore.live.explorer import Explorer
from rocteach.explore.live.plan import PagePlan
from rocteach.explore.live.pointer import Pointer, Tip
from rocteach.explore.live.sliders import slider, snapped
from rocteach.explore.live.thresholds import (
    RocPanel,
    in_full,
    nearest_among,
    nearest_point,
    roc_tip,
    score_slider,
    threshold_at,
    threshold_slider,
)

__all__ = [
    "Button",
    "Explorer",
    "PagePlan",
    "Player",
    "Pointer",
    "RocPanel",
    "Tip",
    "in_full",
    "nearest_among",
    "nearest_point",
    "roc_tip",
    "score_slider",
    "slider",
    "snapped",
    "threshold_at",
    "threshold_slider",
]
