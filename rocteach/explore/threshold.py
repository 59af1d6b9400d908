"""One threshold, seen in the histogram, the matrix, the rates and the ROC curve at once."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from rocteach import metrics, plot
from rocteach.explore.live import (
    Explorer,
    PagePlan,
    Player,
    RocPanel,
    in_full,
    snapped,
    threshold_slider,
)
from rocteach.language import tr
from rocteach.plot.arguments import checked
from rocteach.plot.histogram import stretch_low_bars
from rocteach.plot.matrix import MatrixCells, RateBars
from rocteach.plot.palette import INK, NEGATIVE, POSITIVE, THRESHOLD_LINE
from rocteach.plot.style import course_style, legend, new_figure


@checked
def threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    threshold: float | None = None,
    names: tuple[str, str] | None = None,
) -> Explorer:
    """Drag a threshold, and see the histogram, the matrix, the rates and the ROC curve follow.

    Parameters
    ----------
    y_true : array-like of shape (n_cases,)
        The true class of each case.
    y_score : array-like of shape (n_cases,)
        Scores on any scale; higher means positive.
    pos_label : optional
        The positive class. Not needed for 0 and 1, or False and True.
    threshold : float, optional
        Where the threshold starts; by default, in the middle of the scale.
    names : pair of str, optional
        What to call the negative and the positive class.

    Returns
    -------
    Explorer
        Its control is `threshold`, and its result the `confusion` there.

    Examples
    --------
    >>> import rocteach as rt
    >>> y, score = rt.datasets.blob_scores()
    >>> explorer = rt.explore.threshold(y, score)
    >>> explorer.threshold = 0.2
    >>> explorer.confusion.fn
    13
    """
    curve = metrics.roc(y_true, y_score, pos_label=pos_label)
    slider = threshold_slider(curve, value=threshold)
    figure, axes = new_figure(
        "HHR;MBR", size=(9.2, 4.8), width_ratios=[1.9, 1.7, 3.5], height_ratios=[1.6, 1]
    )
    histogram = axes["H"]
    with course_style():
        plot.scores(y_true, y_score, pos_label=pos_label, names=names, bins=20, mirror=True,
                    ax=histogram)  # fmt: skip
        legend(histogram, loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False,
               borderpad=0, borderaxespad=0.2, columnspacing=1)  # fmt: skip
        bars_span, reach = histogram.dataLim.intervalx, 1.15 * np.abs(histogram.get_ylim()).max()
        margin = 0.07 * (slider.max - slider.min)
        left, right = min(slider.min - margin, bars_span[0]), max(slider.max + margin, bars_span[1])
        histogram.set(xlim=(left, right), ylim=(-reach, reach))
        stretch_low_bars(histogram)
        across = histogram.get_xaxis_transform()
        flagged = Rectangle((0, 0), 0, 1, transform=across, color=INK, alpha=0.07, linewidth=0)
        histogram.add_artist(flagged)
        line = histogram.axvline(slider.value, **THRESHOLD_LINE)
        corners = [
            histogram.text(0, y, name, transform=across, ha=side, va="center", color=colour, weight="bold")
            for name, y, side, colour in (
                ("FN  ", 0.92, "right", POSITIVE), ("  TP", 0.92, "left", POSITIVE),
                ("TN  ", 0.08, "right", NEGATIVE), ("  FP", 0.08, "left", NEGATIVE),
            )
        ]  # fmt: skip
        rule = histogram.text(1, 1.03, "", transform=histogram.transAxes, ha="right", va="bottom",
                              size=10, in_layout=False)  # fmt: skip
        cells = MatrixCells(axes["M"], names, compact=True)
        bars = RateBars(axes["B"], ["recall", "fpr", "precision", "accuracy", "f1"])
        roc = RocPanel(axes["R"], curve)

    def update(threshold: float) -> dict[str, Any]:
        counts = curve.at(threshold)
        line.set_xdata([threshold, threshold])
        flagged.set_bounds(threshold, 0, right - threshold, 1)
        shown = in_full(slider.shown(threshold))
        rule.set_text(tr("flagged: score ≥ {shown}", shown=shown))
        for corner in corners:
            corner.set_x(threshold)
        for panel in (cells, bars, roc):
            panel.show(counts)
        return {"confusion": counts}

    return Explorer(
        figure,
        update,
        moving=[flagged, line, rule, *corners, *cells.artists, *bars.artists, *roc.artists],
        controls={"threshold": slider},
        on_drag={histogram: lambda at: {"threshold": snapped(slider, at.x)}, axes["R"]: roc.drag},
        on_hover={axes["R"]: roc.hover},
        handles=[line, roc.dot],
        extras=[Player(slider)],
        flipbook=True,
        plan=PagePlan(fixed_tips=True),
    )
