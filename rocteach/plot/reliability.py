"""The reliability diagram."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from rocteach.language import tr
from rocteach.metrics import Calibration
from rocteach.plot.palette import REFERENCE_LINE, UNIT_SQUARE, next_curve_style
from rocteach.plot.style import NEW_AXES, describe, legend, legend_entry, picture


@picture
def calibration_space(*, ax: Axes = NEW_AXES) -> Axes:
    """The empty square of promised and observed shares, with the line where they agree."""
    if not any(line.get_gid() == "calibrated" for line in ax.lines):
        name = tr("Perfectly calibrated")
        ax.plot([0, 1], [0, 1], gid="calibrated", label=name, **REFERENCE_LINE)
        ax.set(
            xlabel=tr("Predicted probability"),
            ylabel=tr("Share that was positive"),
            **UNIT_SQUARE,
        )
        describe(
            ax,
            tr("The share of positives in each bin against its predicted probability."),
        )
    return ax


def bin_dots(bins: Calibration) -> tuple[NDArray[Any], NDArray[Any]]:
    """The place and the area of a dot for each bin that has cases."""
    filled = bins.counts > 0
    places = np.column_stack([bins.mean_predicted, bins.observed])[filled]
    return places, 12 + 300 * bins.counts[filled] / bins.counts.sum()


@picture
def calibration(bins: Calibration, *, label: str | None = None, ax: Axes = NEW_AXES) -> Axes:
    """Draw the reliability diagram: each bin's share of positives against its probability.

    A dot's area grows with the cases behind it.

    Parameters
    ----------
    bins : Calibration
        The result of `rt.calibration`.
    label : str, optional
        The curve's name in the legend.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> y, score = rt.datasets.blob_scores()
    >>> ax = rt.plot.calibration(rt.calibration(y, score))
    """
    calibration_space(ax=ax)
    places, areas = bin_dots(bins)
    name = legend_entry(label, f"Brier {bins.brier:.3f}")
    style = next_curve_style(ax)
    ax.plot(*places.T, label=name, linewidth=1.2, alpha=0.45, **style)
    ax.scatter(places[:, 0], places[:, 1], s=areas, color=style["color"], zorder=3, clip_on=False)
    legend(ax, loc="upper left")
    describe(ax, f"{name}.")
    return ax
