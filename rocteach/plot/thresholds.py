"""Rates and net benefit, drawn against the threshold."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from rocteach.glossary import term
from rocteach.language import tr
from rocteach.metrics import Roc
from rocteach.metrics.reliability import are_probabilities
from rocteach.plot.histogram import score_range
from rocteach.plot.palette import INK, REFERENCE_LINE, THRESHOLD_LINE, next_curve_style
from rocteach.plot.style import NEW_AXES, describe, legend, picture, threshold_entry


def threshold_grid(*curves: Roc) -> NDArray[np.float64]:
    """Thresholds about a pixel apart, across the scale of the scores."""
    extremes = np.concatenate([curve.distinct_scores[[0, -1]] for curve in curves])
    return np.linspace(*score_range(extremes), 501)


@picture
def trade_off(curve: Roc, *, threshold: float | None = None, ax: Axes = NEW_AXES) -> Axes:
    """Draw precision and recall at each threshold.

    Parameters
    ----------
    curve : Roc
        The result of `rt.roc`.
    threshold : float, optional
        Draws a line at this threshold.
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
    >>> ax = rt.plot.trade_off(curve, threshold=0.5)
    """
    grid = threshold_grid(curve)
    points = curve.indices_at(grid)
    for key, rates in (("precision", curve.precision), ("recall", curve.tpr)):
        ax.plot(grid, rates[points], label=term(key), **next_curve_style(ax))
    if threshold is not None:
        entry = threshold_entry(threshold, curve.distinct_scores)
        ax.axvline(threshold, label=entry, **THRESHOLD_LINE | {"linewidth": 1.2})
    ax.set(xlabel=term("threshold"), ylabel=tr("Rate"), ylim=(0, 1.02))
    legend(ax, loc="lower left")
    describe(
        ax,
        tr("Precision and recall at each threshold."),
    )
    return ax


@picture
def net_benefit(curve: Roc, *, ax: Axes = NEW_AXES) -> Axes:
    """Draw the decision curve, beside flagging everyone and flagging no one.

    Parameters
    ----------
    curve : Roc
        The result of `rt.roc` for scores that are probabilities.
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
    >>> ax = rt.plot.net_benefit(curve)
    """
    if not are_probabilities(curve.distinct_scores[[0, -1]]):
        raise ValueError(
            tr(
                "Net benefit needs scores from 0 to 1. Pass probabilities, such as those of "
                "predict_proba."
            )
        )
    grid = np.linspace(0, 0.99, 397)
    total = curve.positives + curve.negatives

    def benefit(points: Any) -> Any:
        return (curve.tp[points] - curve.fp[points] * grid / (1 - grid)) / total

    model = tr("Model")
    ax.plot(grid, benefit(curve.indices_at(grid)), label=model, **next_curve_style(ax))
    everyone = tr("Flag everyone")
    ax.plot(grid, benefit(-1), color=INK, linestyle="--", linewidth=1.3, label=everyone)
    no_one = tr("Flag no one")
    ax.axhline(0, label=no_one, **REFERENCE_LINE)
    ax.set(
        xlabel=tr("Threshold: the risk at which you would act"),
        ylabel="Net benefit",
        xlim=(0, 1),
        ylim=(-0.3 * curve.prevalence, 1.08 * curve.prevalence),
    )
    legend(ax, loc="upper right")
    describe(
        ax,
        tr(
            "Net benefit at each threshold, of the model, of flagging everyone and of flagging "
            "no one."
        ),
    )
    return ax
