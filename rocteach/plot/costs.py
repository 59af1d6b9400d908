"""What thresholds cost: along the scale of the scores, and in the ROC square."""

from __future__ import annotations

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from rocteach.glossary import count, term
from rocteach.language import tr
from rocteach.metrics import Roc
from rocteach.plot.arguments import Curves
from rocteach.plot.curves import roc
from rocteach.plot.palette import (
    CURVES,
    GREY,
    INK,
    OPERATING_POINT,
    REFERENCE_LINE,
    next_curve_style,
)
from rocteach.plot.style import NEW_AXES, describe, legend, picture, threshold_entry
from rocteach.plot.thresholds import threshold_grid


def require_costs(cost_fp: float, cost_fn: float) -> None:
    if not (0 < cost_fp < math.inf and 0 < cost_fn < math.inf):
        raise ValueError(
            tr(
                "cost_fp={cost_fp!r} and cost_fn={cost_fn!r} cannot be drawn. Give two numbers "
                "above 0, such as cost_fp=1, cost_fn=5.",
                cost_fp=cost_fp,
                cost_fn=cost_fn,
            )
        )


def _total_costs(curve: Roc, cost_fp: float, cost_fn: float) -> NDArray[np.float64]:
    require_costs(cost_fp, cost_fn)
    return float(cost_fp) * curve.fp + float(cost_fn) * (curve.positives - curve.tp)


@picture
def cost_curve(
    curves: Curves,
    *,
    cost_fp: float,
    cost_fn: float,
    threshold: float | None = None,
    ax: Axes = NEW_AXES,
) -> Axes:
    """Draw the total cost at each threshold, beside the least cost without a model.

    Parameters
    ----------
    curves : Roc or dict of str to Roc
        One result of `rt.roc`, or several by name. The level without a model is that of the first.
    cost_fp, cost_fn : float
        The cost of one false positive and of one false negative, both above 0.
    threshold : float, optional
        Marks this threshold on each curve.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> curve = rt.roc(*rt.datasets.blob_scores())
    >>> best = curve.best_threshold(cost_fp=1, cost_fn=5)
    >>> ax = rt.plot.cost_curve(curve, cost_fp=1, cost_fn=5, threshold=best)
    """
    named = {tr("Model"): curves} if isinstance(curves, Roc) else curves
    totals = {name: _total_costs(curve, cost_fp, cost_fn) for name, curve in named.items()}
    grid = threshold_grid(*named.values())
    for name, curve in named.items():
        ax.plot(grid, totals[name][curve.indices_at(grid)], label=name, **next_curve_style(ax))
    no_model = next(iter(totals.values()))[[0, -1]].min()
    no_model_level(no_model, ax)
    if threshold is not None:
        counts = [curve.at(threshold) for curve in named.values()]
        marked = [cost_fp * each.fp + cost_fn * each.fn for each in counts]
        entry = threshold_entry(threshold, *(curve.distinct_scores for curve in named.values()))
        ax.plot([min(threshold, grid[-1])] * len(marked), marked, label=entry, **OPERATING_POINT)
    # The cheapest point may lie anywhere along the bottom, so the legend gets a band at the top.
    legend_rows = (len(ax.lines) + 1) // 2
    top = (1.1 + 0.12 * legend_rows) * max(total.max() for total in totals.values())
    ax.set(xlabel=term("threshold"), ylabel=tr("Total cost"), ylim=(0, top))
    legend(ax, loc="upper center", ncols=2)
    describe(ax, tr("The total cost at each threshold."))
    return ax


def no_model_level(cost: float, ax: Axes) -> None:
    name = tr("Best without a model")
    ax.axhline(cost, label=name, **REFERENCE_LINE)


@picture
def cost_lines(curve: Roc, *, cost_fp: float, cost_fn: float, ax: Axes = NEW_AXES) -> Axes:
    """Draw lines of equal total cost over a ROC curve, and the cheapest one that touches it.

    Parameters
    ----------
    curve : Roc
        The result of `rt.roc`.
    cost_fp, cost_fn : float
        The cost of one false positive and of one false negative, both above 0.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> curve = rt.roc(*rt.datasets.blob_scores())
    >>> ax = rt.plot.cost_lines(curve, cost_fp=1, cost_fn=5)
    """
    least = _total_costs(curve, cost_fp, cost_fn).min()
    roc(curve, show_auc=False, ax=ax)
    all_alarms, all_misses = cost_fp * curve.negatives, cost_fn * curve.positives
    fpr, tpr = np.meshgrid(np.linspace(0, 1, 40), np.linspace(0, 1, 40))
    plane = all_alarms * fpr + all_misses * (1 - tpr)
    # The costliest lines would lie under the legend.
    costliest = 0.8 * plane.max()
    levels = [level for level in MaxNLocator(7).tick_values(0, costliest) if 0 < level < costliest]
    lines = ax.contour(fpr, tpr, plane, levels, colors="#B0B0B0", linewidths=0.9)
    ax.clabel(lines, fmt=count, colors=GREY, fontsize=9)
    ends = np.array([0, 1])
    cost = count(least)
    name = tr("Least cost: {cost}", cost=cost)
    ax.plot(ends, 1 - (least - all_alarms * ends) / all_misses, color=INK, label=name)
    best = curve.at(curve.best_threshold(cost_fp=cost_fp, cost_fn=cost_fn))
    ax.plot(best.fpr, best.recall, **OPERATING_POINT)
    legend(ax, loc="lower right")
    describe(
        ax,
        tr(
            "Parallel lines of equal cost. The line of cost {cost} just touches the curve.",
            cost=cost,
        ),
    )
    return ax


@picture
def hull(curve: Roc, *, ax: Axes = NEW_AXES) -> Axes:
    """Draw a ROC curve under its convex hull, with a dot at each corner.

    Parameters
    ----------
    curve : Roc
        The result of `rt.roc`.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> curve = rt.roc(*rt.datasets.blob_scores())
    >>> ax = rt.plot.hull(curve)
    """
    roc(curve, label=tr("ROC curve"), show_auc=False, linewidth=1.5, ax=ax)
    corners = curve.hull()
    total = len(corners)
    ax.plot(
        curve.fpr[corners], curve.tpr[corners], color=CURVES[1], linewidth=1.3, marker="o",
        markersize=4.5, label="Convex hull", clip_on=False,
    )  # fmt: skip
    legend(ax, loc="lower right")
    describe(
        ax,
        tr("Its convex hull has {total} corners.", total=total),
    )
    return ax
