"""Two bells of scores, and the ROC curve that their overlap leaves."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from numpy.typing import NDArray
from scipy.special import ndtr

from rocteach import plot
from rocteach.explore.live import (
    Explorer,
    PagePlan,
    Pointer,
    nearest_point,
    roc_tip,
    slider,
    snapped,
)
from rocteach.glossary import rate, term
from rocteach.language import tr
from rocteach.metrics import Roc
from rocteach.plot.arguments import checked
from rocteach.plot.palette import (
    CURVES,
    INK,
    KNOB,
    NEGATIVE,
    OPERATING_POINT,
    POSITIVE,
    THRESHOLD_LINE,
    class_styles,
)
from rocteach.plot.style import course_style, describe, legend, new_figure

_LOW, _HIGH = -5, 10
_SCORES = np.linspace(_LOW, _HIGH, 241)
_STANDARD = np.linspace(-5, 5, 81)
_PEAK = 1 / np.sqrt(2 * np.pi)
_STOPS = {
    "separation": [*np.arange(9) / 2, 2.85, 5, 6],
    "spread": [0.5, 0.75, 1, 1.5, 2, 3],
    "threshold": [_LOW, -3, -2, *np.arange(-6, 13) / 4, 3.5, 4, 5, 6, 8, _HIGH],
}


@checked
def distributions(
    separation: float = 1.5,
    spread: float = 1.0,
    *,
    threshold: float = 1.0,
    names: tuple[str, str] | None = None,
) -> Explorer:
    """Move two bells of scores apart, and see the ROC curve that their overlap leaves.

    The negatives' scores are normal, with mean 0 and standard deviation 1.

    Parameters
    ----------
    separation : float, default 1.5
        The mean of the positives' scores, from 0 to 6.
    spread : float, default 1
        Their standard deviation, from 0.5 to 3.
    threshold : float, default 1
        Where the threshold starts, from -5 to 10.
    names : pair of str, optional
        What to call the negative and the positive class.

    Returns
    -------
    Explorer
        Its controls are `separation`, `spread` and `threshold`. Its results are the exact `auc`,
        `tpr` and `fpr`.

    Examples
    --------
    >>> import rocteach as rt
    >>> explorer = rt.explore.distributions(separation=0)
    >>> explorer.auc
    0.5
    """
    controls = {
        "separation": slider(tr("Separation"), separation, 0, 6, 0.05),
        "spread": slider(tr("Spread"), spread, 0.5, 3, 0.05),
        "threshold": slider(term("threshold"), threshold, _LOW, _HIGH, 0.05),
    }
    negative_name, positive_name = (each.name for each in class_styles(names))
    negatives = bell(_SCORES, 0, 1)
    figure, axes = new_figure("DR", size=(9.2, 3.9), width_ratios=[1.45, 1])
    bells, square = axes["D"], axes["R"]
    with course_style():
        bells.fill(*_outline(_SCORES, negatives), facecolor=to_rgba(NEGATIVE, 0.25), edgecolor=NEGATIVE,
                   linestyle="--", linewidth=1.5, label=negative_name)  # fmt: skip
        (positives,) = bells.fill([0], [0], facecolor=to_rgba(POSITIVE, 0.25), edgecolor=POSITIVE,
                                  linewidth=1.5, label=positive_name)  # fmt: skip
        (overlap,) = bells.fill([0], [0], color=INK, alpha=0.35, linewidth=0,
                                label=tr("overlap"))  # fmt: skip
        line = bells.axvline(0, **THRESHOLD_LINE)
        (knob,) = bells.plot([], [], **KNOB)
        bells.set(xlim=(_LOW, _HIGH), ylim=(0, 0.86), yticks=[], xlabel=term("score"),
                  ylabel=tr("How common the score is"))  # fmt: skip
        legend(bells, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False,
               borderaxespad=0)  # fmt: skip
        describe(bells, tr("A bell of scores for each class."))
        plot.roc_space(ax=square)
        (area,) = square.fill([0], [0], color=CURVES[0], alpha=0.12, linewidth=0)
        (trace,) = square.plot([], [], color=CURVES[0])
        (point,) = square.plot([], [], **OPERATING_POINT)
        figures = square.set_title(" ")
    now: dict[str, Any] = {}

    def update(separation: float, spread: float, threshold: float) -> dict[str, Any]:
        heights = bell(_SCORES, separation, spread)
        positives.set_xy(np.transpose(_outline(_SCORES, heights)))
        overlap.set_xy(np.transpose(_outline(_SCORES, np.minimum(heights, negatives))))
        knob.set_data([separation], [_PEAK / spread])
        line.set_xdata([threshold, threshold])
        now["curve"] = curve = _curve(separation, spread)
        trace.set_data(curve.fpr, curve.tpr)
        area.set_xy(np.transpose(_outline(curve.fpr, curve.tpr)))
        fpr, tpr = float(ndtr(-threshold)), float(ndtr((separation - threshold) / spread))
        auc = float(ndtr(separation / np.hypot(1, spread)))
        point.set_data([fpr], [tpr])
        figures.set_text(f"AUC {rate(auc)}    TPR {rate(tpr)}    FPR {rate(fpr)}")
        return {"auc": auc, "tpr": tpr, "fpr": fpr}

    def move_bell_or_line(at: Pointer) -> dict[str, float]:
        if at.pressed:
            x, y = np.ravel(knob.get_xydata())
            on_knob = abs(at.x - x) < 0.6 and abs(at.y - y) < 0.06
            now["on_line"] = not on_knob and abs(at.x - controls["threshold"].value) < 0.5
            now["grip"] = (at.x - x, at.y - y if on_knob else None)
        if now["on_line"]:
            return {"threshold": snapped(controls["threshold"], at.x)}
        aside, above = now["grip"]
        moved = {"separation": at.x - aside}
        if above is not None:
            moved["spread"] = _PEAK / max(at.y - above, 0.01)
        return {name: snapped(controls[name], value) for name, value in moved.items()}

    def move_point(at: Pointer) -> dict[str, float]:
        nearest = max(nearest_point(now["curve"], at), 1)
        return {"threshold": snapped(controls["threshold"], now["curve"].thresholds[nearest])}

    return Explorer(
        figure,
        update,
        moving=[positives, overlap, line, knob, area, trace, point, figures],
        controls=controls,
        on_drag={bells: move_bell_or_line, square: move_point},
        handles=[line, knob, point],
        on_hover={square: lambda at: roc_tip(now["curve"], at)},
        plan=PagePlan(
            stops=_STOPS,
            grips=[
                (knob, 0, ["separation", "spread"]),
                (line, None, ["threshold"]),
                (point, 0, ["threshold"]),
            ],
        ),
    )


def bell(scores: NDArray[Any], mean: float, spread: float) -> NDArray[np.float64]:
    return _PEAK / spread * np.exp(-(((scores - mean) / spread) ** 2) / 2)


def _outline(x: NDArray[Any], y: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The shape between a curve and the axis."""
    return np.concatenate([x[:1], x, x[-1:]]), np.pad(y, 1)


def _curve(separation: float, spread: float) -> Roc:
    """The true curve, at thresholds that lie close together wherever either class has cases."""
    falling = np.union1d(_STANDARD.round(2), (separation + spread * _STANDARD).round(2))[::-1]
    tpr, fpr = ndtr((separation - falling) / spread), ndtr(-falling)
    return Roc(falling, np.append(0, tpr), np.append(0, fpr))
