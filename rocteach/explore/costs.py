"""The line of equal cost rolls along the convex hull as the costs and the prevalence change."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocteach import metrics
from rocteach.explore.live import (
    Explorer,
    PagePlan,
    Pointer,
    in_full,
    roc_tip,
    slider,
    snapped,
    threshold_at,
)
from rocteach.glossary import rate, term
from rocteach.language import tr
from rocteach.metrics import Roc
from rocteach.metrics.inputs import share
from rocteach.plot.arguments import checked
from rocteach.plot.costs import hull, no_model_level, require_costs
from rocteach.plot.palette import CURVES, INK, OPERATING_POINT
from rocteach.plot.style import course_style, describe, legend, new_figure
from rocteach.plot.thresholds import threshold_grid


@checked
def costs(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    cost_fp: float = 1,
    cost_fn: float = 1,
    prevalence: float | None = None,
) -> Explorer:
    """Price the two mistakes, and see which threshold is cheapest.

    Parameters
    ----------
    y_true : array-like of shape (n_cases,)
        The true class of each case.
    y_score : array-like of shape (n_cases,)
        Scores on any scale; higher means positive.
    pos_label : optional
        The positive class. Not needed for 0 and 1, or False and True.
    cost_fp, cost_fn : float, default 1
        The cost of a false alarm, and of a miss.
    prevalence : float, optional
        The share of positives where the threshold will be used; by default, the data's.

    Returns
    -------
    Explorer
        Its controls are `cost_fn`, `cost_fp` and `prevalence`. Its results are the `slope` of the
        line of equal cost, the best `threshold`, its `cost` per case at that prevalence, and the
        data's own `confusion` there.

    Examples
    --------
    >>> import rocteach as rt
    >>> explorer = rt.explore.costs([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8], cost_fn=5)
    >>> explorer.threshold, explorer.cost
    (0.3, 0.25)
    """
    require_costs(cost_fp, cost_fn)
    curve = metrics.roc(y_true, y_score, pos_label=pos_label)
    if prevalence is None:
        prevalence = curve.prevalence
    controls = _sliders(cost_fp, cost_fn, share(prevalence, "prevalence", zero=False, one=False))
    # Only a corner of the hull can be cheapest, and there are few however many the cases.
    corner_points = curve.hull()
    corners = curve.through(corner_points)
    grid = threshold_grid(curve)
    beyond = grid[-1] + 0.02 * (grid[-1] - grid[0])
    grid = np.append(grid, [np.nextafter(grid[-1], math.inf), beyond])
    points = curve.indices_at(grid)

    figure, axes = new_figure("RC", width_ratios=[1, 1.15])
    square, by_threshold = axes["R"], axes["C"]
    with course_style():
        hull(curve, ax=square)
        (line,) = square.plot([], [], color=INK, label=tr("Equal cost"))
        legend(square, loc="lower right")
        (point,) = square.plot([], [], **OPERATING_POINT)
        (trace,) = by_threshold.plot([], [], color=CURVES[0])
        no_model_level(1, by_threshold)
        legend(by_threshold, loc="upper center")
        (lowest,) = by_threshold.plot([], [], **OPERATING_POINT)
        by_threshold.set(
            xlabel=term("threshold"),
            ylabel=tr("Cost, relative to no model"),
            xlim=(2 * grid[0] - grid[10], beyond),
            ylim=(0, 2.5),
        )
        describe(
            by_threshold,
            tr("The cost at each threshold, with the cheapest marked."),
        )
        rates, cheapest = square.set_title(" "), by_threshold.set_title(" ")

    def update(cost_fn: float, cost_fp: float, prevalence: float) -> dict[str, Any]:
        all_alarms, all_misses = cost_fp * (1 - prevalence), cost_fn * prevalence
        slope, no_model = all_alarms / all_misses, min(all_alarms, all_misses)
        threshold = corners.best_threshold(cost_fp=cost_fp, cost_fn=cost_fn, prevalence=prevalence)
        best = corners.at(threshold)
        cost = all_alarms * best.fpr + all_misses * (1 - best.recall)
        reach = 2 * np.array([-1, 1]) / math.hypot(1, slope)
        line.set_data(best.fpr + reach, best.recall + slope * reach)
        point.set_data([best.fpr], [best.recall])
        each = all_alarms * curve.fpr[points] + all_misses * (1 - curve.tpr[points])
        trace.set_data(grid, np.minimum(each / no_model, 10))
        lowest.set_data([min(threshold, beyond)], [cost / no_model])
        rates.set_text(
            tr("Slope {slope:.3g}", slope=slope)
            + f"    TPR {rate(best.recall)}    FPR {rate(best.fpr)}"
        )
        shown = in_full(threshold_at(curve, corner_points[corners.indices_at(threshold)]))
        cheapest.set_text(
            tr("Best threshold {shown}    Cost per case {cost:.3g}", shown=shown, cost=cost)
        )
        return {"slope": slope, "threshold": threshold, "cost": cost, "confusion": best}

    def turn_line(at: Pointer) -> dict[str, float]:
        prevalence, cheap = controls["prevalence"].value, controls["cost_fp"].min
        ratio = (1 - prevalence) / prevalence / _slope_near(corners, at)
        wanted = {"cost_fn": cheap * max(ratio, 1), "cost_fp": cheap * max(1 / ratio, 1)}
        return {name: snapped(controls[name], cost) for name, cost in wanted.items()}

    return Explorer(
        figure,
        update,
        moving=[line, point, trace, lowest, rates, cheapest],
        controls=controls,
        on_drag={square: turn_line},
        on_hover={square: lambda at: roc_tip(curve, at)},
        plan=PagePlan(
            _stops(controls["cost_fn"]), [(point, 0, ["cost_fn", "cost_fp"])], fixed_tips=True
        ),
    )


def _sliders(cost_fp: float, cost_fn: float, prevalence: float) -> dict[str, Any]:
    unit = 10.0 ** math.floor(math.log10(min(cost_fp, cost_fn)))
    scale = (unit, unit * max(20, math.ceil(2 * max(cost_fp, cost_fn) / unit)), unit / 10)
    low, high = min(0.01, prevalence), max(0.99, prevalence)
    return {
        "cost_fn": slider(tr("Cost of a miss (FN)"), cost_fn, *scale),
        "cost_fp": slider(tr("Cost of a false alarm (FP)"), cost_fp, *scale),
        "prevalence": slider(term("prevalence"), prevalence, low, high, 0.01, ".1%"),
    }


def _stops(cost: Any) -> dict[str, list[float]]:
    """For a saved page. A miss is usually the dearer mistake, so its cost has more."""
    misses = np.unique(np.linspace(1, cost.max / cost.min, 20).round())
    return {
        "cost_fn": [snapped(cost, times * cost.min) for times in misses],
        "cost_fp": [*(snapped(cost, times * cost.min) for times in (1, 2, 3, 5, 10)), cost.max],
        "prevalence": [0.01, 0.05, 0.1, 0.2, 0.5, 0.7, 0.9, 0.99],
    }


def _slope_near(corners: Roc, at: Pointer) -> float:
    """The slope of a line that rests on the hull where the pointer is."""
    progress = corners.fpr + corners.tpr
    angles = np.arctan2(np.diff(corners.tpr), np.diff(corners.fpr))
    angle = np.interp(at.x + at.y, (progress[:-1] + progress[1:]) / 2, angles)
    return math.tan(np.clip(angle, 1e-9, math.pi / 2 - 1e-9))
