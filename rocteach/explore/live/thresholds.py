"""What the explorers of a threshold share: its slider, the ROC panel, and the tip on a curve.

Each threshold that they print flags exactly the cases that are counted beside it.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rocteach import plot
from rocteach.explore.live.pointer import Pointer, Tip
from rocteach.explore.live.sliders import Slider, make_slider, unit_for
from rocteach.glossary import term, threshold_text
from rocteach.language import tr
from rocteach.metrics import Confusion, Roc
from rocteach.metrics.arrays import plain
from rocteach.plot.curves import visible_points
from rocteach.plot.histogram import score_range
from rocteach.plot.palette import GREY, OPERATING_POINT

_LEAST_DIGITS = 4
# Each curve's visible points, with their FPR and TPR: a saved page asks at thousands of places.
_VISIBLE: WeakKeyDictionary[Roc, tuple[np.ndarray, ...]] = WeakKeyDictionary()


def threshold_at(curve: Roc, point: int, as_score: Callable[[Any], float] | None = None) -> float:
    """A short number that, as a threshold, reaches this point of the curve."""
    if point == 0:
        return math.inf
    # The lowest score that is flagged, and the highest that is not.
    around = curve.distinct_scores[point - 1 : point + 1]
    if as_score is not None:
        around = np.array([as_score(score) for score in around])
    if around.dtype.kind in "iu":
        return int(around[0])
    decimals = _LEAST_DIGITS - 1 - Decimal(float(around[0])).adjusted()
    return float(threshold_text(around[0], around, max(decimals, 0)))


def in_full(number: float) -> str:
    """Every digit of a number, and no more."""
    return "∞" if number == math.inf else str(number).removesuffix(".0")


def threshold_slider(*curves: Roc, value: float | None = None) -> Slider:
    """Round steps from "everyone is positive" to "no one is", on the scale of the curves' scores."""
    extremes = np.concatenate([curve.distinct_scores[[0, -1]] for curve in curves])

    def flags_the_same(value: float, shown: float) -> bool:
        return all(curve.at(value) == curve.at(shown) for curve in curves)

    return score_slider(term("threshold"), extremes, value, plain(extremes.max()), flags_the_same)


def score_slider(
    label: str,
    scores: np.ndarray,
    value: float | None,
    beyond: float = -math.inf,
    may_round: Callable[[float, float], bool] = lambda *_: True,
) -> Slider:
    """About a thousand round steps that span the scores, and end above `beyond`."""
    low, high = score_range(scores)
    digits = 3 - round(math.log10(high - low))
    step = 10.0**-digits
    if value is None:
        value = round((low + high) / 2, digits - 1)
    if not math.isfinite(value):
        raise ValueError(tr("The threshold must be a finite number."))
    start = round(math.floor(min(low, value) / step) * step, digits)
    end = round(math.ceil(max(high, value) / step) * step, digits)
    # Rounding must not leave the lowest score below the start, or the highest at the end.
    start = start if start <= min(low, value) else round(start - step, digits)
    end = end if end > beyond and end >= value else round(end + step, digits)
    decimals = max(1 - round(math.log10(step / unit_for(step))), 0)
    return make_slider(label, value, start, end, step, f".{decimals}f", may_round)


def _nearest(curve: Roc, at: Pointer) -> tuple[float, int]:
    """The squared distance to the closest point, and its index."""
    if curve not in _VISIBLE:
        shown = visible_points(curve)
        _VISIBLE[curve] = shown, curve.fpr[shown], curve.tpr[shown]
    shown, fpr, tpr = _VISIBLE[curve]
    distances = (fpr - at.x) ** 2 + (tpr - at.y) ** 2
    closest = distances.argmin()
    return distances[closest], int(shown[closest])


def nearest_point(curve: Roc, at: Pointer) -> int:
    """The index of the point of a ROC curve that is closest to the pointer."""
    return _nearest(curve, at)[1]


def nearest_among(curves: Mapping[str, Roc], at: Pointer) -> tuple[str, int]:
    """The name of the curve that is closest to the pointer, and the index of its closest point."""
    found = {name: _nearest(curve, at) for name, curve in curves.items()}
    name = min(found, key=lambda name: found[name][0])
    return name, found[name][1]


def roc_tip(
    curves: Roc | Mapping[str, Roc], at: Pointer, as_score: Callable[[float], float] | None = None
) -> Tip:
    """Describe the point of a ROC curve that is closest to the pointer.

    Parameters
    ----------
    curves : Roc, or dict of str to Roc
        One result of `rt.roc`, or several by name.
    at : Pointer
        In axes of FPR and TPR.
    as_score : callable, optional
        A rising function that converts the threshold, for a curve ranked on another scale.

    Returns
    -------
    Tip
        The point's TPR and FPR, and a threshold that gives exactly those.

    Examples
    --------
    >>> import rocteach as rt
    >>> curve = rt.roc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> at = rt.explore.Pointer(rt.plot.roc(curve), 0.45, 0.95)
    >>> print(rt.explore.roc_tip(curve, at).text)
    Threshold 0.35
    TPR 1.000   FPR 0.500
    """
    named = curves if isinstance(curves, Mapping) else {"": curves}
    name, point = nearest_among(named, at)
    curve = named[name]
    if as_score is not None and point > 0:
        # A sigmoid rounds extreme scores into ties, and no threshold can part those.
        scores = curve.distinct_scores
        level = as_score(scores[point - 1])
        point = bisect_left(scores, True, lo=point, key=lambda score: as_score(score) < level)
    fpr, tpr = curve.fpr[point], curve.tpr[point]
    threshold = in_full(threshold_at(curve, point, as_score))
    text = f"{name}\nThreshold {threshold}\nTPR {tpr:.3f}   FPR {fpr:.3f}"
    return Tip(fpr, tpr, text.lstrip("\n"))


class RocPanel:
    """A ROC curve with a dot that a threshold moves, and that moves the threshold."""

    def __init__(self, ax: Axes, curve: Roc) -> None:
        self._curve = curve
        plot.roc(curve, fill=True, ax=ax)
        (self._guides,) = ax.plot([], [], color=GREY, linewidth=0.8)
        (self.dot,) = ax.plot([], [], **OPERATING_POINT)
        self.artists: list[Artist] = [self._guides, self.dot]

    def show(self, counts: Confusion) -> None:
        self._guides.set_data([-1, counts.fpr, counts.fpr], [counts.recall, counts.recall, -1])
        self.dot.set_data([counts.fpr], [counts.recall])

    def drag(self, at: Pointer) -> dict[str, Any]:
        return {"threshold": threshold_at(self._curve, nearest_point(self._curve, at))}

    def hover(self, at: Pointer) -> Tip:
        return roc_tip(self._curve, at)
