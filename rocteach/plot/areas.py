"""Ways of measuring the area under a curve."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from rocteach.glossary import term
from rocteach.language import tr
from rocteach.metrics import Roc, counting
from rocteach.plot.arguments import paired_rates
from rocteach.plot.curves import roc, roc_space, visible_points
from rocteach.plot.palette import CURVES, RATE_LIMITS, REFERENCE_LINE
from rocteach.plot.style import NEW_AXES, describe, legend, picture

# Past this many, single trapezoids are too thin to see.
_MOST_TRAPEZOIDS = 200


@picture
def trapezoids(fpr: ArrayLike, tpr: ArrayLike, *, title: str = "", ax: Axes = NEW_AXES) -> Axes:
    """Join points of a ROC curve, and draw the trapezoid under each pair of neighbours.

    Parameters
    ----------
    fpr, tpr : array-like of shape (n_points,)
        The rates of each point, from 0 to 1.
    title : str, optional
        The title over the picture.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> ax = rt.plot.trapezoids([0, 0.2, 1], [0, 0.7, 1])
    """
    x, y = paired_rates(fpr=fpr, tpr=tpr)
    roc_space(ax=ax)
    ax.fill_between(x, y, color=CURVES[0], alpha=0.15, linewidth=0)
    few = len(x) <= _MOST_TRAPEZOIDS
    if few:
        ax.vlines(x, 0, y, color=CURVES[0], linewidth=0.8)
    ax.plot(x, y, color=CURVES[0], marker="o" if few else "", markersize=5, clip_on=False)
    ax.set_title(title)
    describe(
        ax,
        tr("The area under the points, cut into trapezoids."),
    )
    return ax


@picture
def straight_precision(recall: ArrayLike, precision: ArrayLike, *, ax: Axes = NEW_AXES) -> Axes:
    """Join precision-recall points by straight lines, to show the area that this wrongly adds.

    Parameters
    ----------
    recall, precision : array-like of shape (n_points,)
        The rates of each point, from 0 to 1.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> ax = rt.plot.straight_precision([0, 1], [1, 0.1])
    """
    x, y = paired_rates(recall=recall, precision=precision)
    name = tr("Trapezoids")
    area = abs(counting.area(x, y))
    ax.plot(x, y, "o--", color=CURVES[2], label=f"{name} ({area:.3f})", clip_on=False)
    ax.fill_between(x, y, facecolor="none", edgecolor=CURVES[2], hatch="//", alpha=0.35, lw=0)
    ax.set(xlabel=term("recall"), ylabel=term("precision"))
    legend(ax, loc="upper right")
    describe(
        ax,
        tr("Straight lines join the points, over a hatched area."),
    )
    return ax


@picture
def partial_area(curve: Roc, max_fpr: float, *, zoom: bool = False, ax: Axes = NEW_AXES) -> Axes:
    """Shade the area under a ROC curve up to an FPR.

    Parameters
    ----------
    curve : Roc
        The result of `rt.roc`.
    max_fpr : float
        Where the shaded strip ends.
    zoom : bool, default=False
        Whether the strip fills the picture.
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
    >>> ax = rt.plot.partial_area(curve, 0.1, zoom=True)
    """
    part = curve.partial_auc(max_fpr)
    inside = int(curve.fpr.searchsorted(part.max_fpr))
    shown = np.unique(np.linspace(0, inside - 1, 2000).astype(int))
    shown = np.union1d(shown, visible_points(curve).clip(max=inside - 1))
    crossing = slice(inside - 1, inside + 1)
    x = np.append(curve.fpr[shown], part.max_fpr)
    y = np.append(
        curve.tpr[shown], np.interp(part.max_fpr, curve.fpr[crossing], curve.tpr[crossing])
    )
    if zoom:
        ax.plot(x, y, color=CURVES[0])
        ax.plot(x, x, label=term("chance"), **REFERENCE_LINE)
        ax.set(xlabel=term("fpr"), ylabel=term("tpr"), xlim=(0, part.max_fpr), ylim=RATE_LIMITS)
        ax.set_box_aspect(1)
    else:
        roc(curve, linewidth=1.2, ax=ax)
        # A narrow strip would be lost beside the axis.
        ax.annotate(
            f"FPR ≤ {part.max_fpr:g}", (part.max_fpr, 0.7 * y[-1]), (22, 0), textcoords="offset points",
            color=CURVES[1], va="center", arrowprops={"arrowstyle": "->", "color": CURVES[1]},
        )  # fmt: skip
    name = f"Partial AUC {part.raw:.3g} (FPR ≤ {part.max_fpr:g})"
    ax.fill_between(x, y, color=CURVES[1], alpha=0.35 if zoom else 0.9, linewidth=0, label=name)
    legend(ax, loc="upper left" if zoom else "lower right")
    describe(ax, tr("The shaded strip is the {name}.", name=name))
    return ax
