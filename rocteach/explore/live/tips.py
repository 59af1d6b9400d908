"""The note that follows the pointer, and what it says on a ROC curve."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import IdentityTransform

from rocteach.explore.live.canvas import Pointer
from rocteach.metrics import Roc
from rocteach.plot.arguments import Curves
from rocteach.plot.curves import visible_points
from rocteach.plot.palette import INK
from rocteach.plot.style import FAMILY


@dataclass(frozen=True)
class Tip:
    """A ring at a point, in data coordinates, with words beside it."""

    x: float
    y: float
    text: str


class TipArtists:
    def __init__(self, figure: Figure) -> None:
        common: dict[str, Any] = {
            "transform": IdentityTransform(),
            "zorder": 20,
            "in_layout": False,
        }
        self._ring = Line2D([], [], marker="o", ms=9, mfc="white", mec=INK, mew=1.5, **common)
        self._words = figure.text(
            0, 0, "", color="white", size=11, va="top", family=FAMILY, parse_math=False,
            bbox={"facecolor": INK, "alpha": 0.9}, **common,
        )  # fmt: skip
        self.artists: list[Artist] = [figure.add_artist(self._ring), self._words]
        self.hide()

    def hide(self) -> None:
        for artist in self.artists:
            artist.set_visible(False)

    def show(self, ax: Axes, tip: Tip) -> None:
        x, y = ax.transData.transform((tip.x, tip.y))
        gap = 0.16 * ax.figure.dpi
        self._ring.set(data=([x], [y]), visible=True)
        self._words.set(position=(x + gap, y - gap), text=tip.text, visible=True)


def nearest_point(curve: Roc, at: Pointer) -> int:
    """The index of the point of a ROC curve that is closest to the pointer."""
    shown = visible_points(curve)
    return int(shown[np.argmin(np.hypot(curve.fpr[shown] - at.x, curve.tpr[shown] - at.y))])


def nearest_among(curves: Mapping[str, Roc], at: Pointer) -> tuple[str, int]:
    """The name of the curve that is closest to the pointer, and the index of its closest point."""
    points = {name: nearest_point(curve, at) for name, curve in curves.items()}
    places = [(curves[name].fpr[point], curves[name].tpr[point]) for name, point in points.items()]
    return list(points.items())[np.hypot(*np.subtract(places, (at.x, at.y)).T).argmin()]


def roc_tip(curves: Curves, at: Pointer, as_score: Callable[[float], float] = float) -> Tip:
    """Threshold, TPR and FPR at the closest point of one curve, or of several named ones.

    `as_score` converts the threshold, for a curve that was ranked on another scale.
    """
    named = curves if isinstance(curves, Mapping) else {"": curves}
    name, point = nearest_among(named, at)
    curve = named[name]
    fpr, tpr = curve.fpr[point], curve.tpr[point]
    threshold = f"{as_score(curve.thresholds[point]):.6g}" if point else "∞"
    text = f"{name}\nThreshold {threshold}\nTPR {tpr:.3f}   FPR {fpr:.3f}"
    return Tip(fpr, tpr, text.lstrip("\n"))
