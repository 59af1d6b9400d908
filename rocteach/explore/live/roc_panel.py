"""A ROC curve with a point that a threshold slider moves, and that moves the slider."""

from typing import Any

import ipywidgets
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rocteach import plot
from rocteach.explore.live.canvas import Pointer
from rocteach.explore.live.sliders import threshold_slider
from rocteach.explore.live.tips import Tip, nearest_point, roc_tip
from rocteach.metrics import Confusion, Roc
from rocteach.plot.histogram import score_range
from rocteach.plot.palette import GREY, OPERATING_POINT


def slider_for(curve: Roc, threshold: float | None) -> ipywidgets.FloatSlider:
    """A threshold slider on the scale of the curve's scores."""
    extremes = curve.distinct_scores[[0, -1]]
    return threshold_slider(*score_range(extremes), top_score=float(extremes[0]), value=threshold)


class RocPanel:
    def __init__(self, ax: Axes, curve: Roc) -> None:
        self._curve = curve
        plot.roc(curve, fill=True, ax=ax)
        (self._guides,) = ax.plot([], [], color=GREY, linewidth=0.8)
        (self._point,) = ax.plot([], [], **OPERATING_POINT)
        self.artists: list[Artist] = [self._guides, self._point]

    def show(self, counts: Confusion) -> None:
        self._guides.set_data([-1, counts.fpr, counts.fpr], [counts.recall, counts.recall, -1])
        self._point.set_data([counts.fpr], [counts.recall])

    def drag(self, at: Pointer) -> dict[str, Any]:
        return {"threshold": float(self._curve.thresholds[nearest_point(self._curve, at)])}

    def hover(self, at: Pointer) -> Tip:
        return roc_tip(self._curve, at)
