"""Histograms of what many simulated studies found."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from rocteach.language import tr
from rocteach.metrics.arrays import number_column
from rocteach.metrics.inputs import share
from rocteach.plot.palette import CURVES, INK
from rocteach.plot.style import NEW_AXES, describe, legend, picture

_PILE = "#BFB0D6"


@picture
def auc_spread(
    aucs: ArrayLike, *, truth: float, seen: float | None = None, ax: Axes = NEW_AXES
) -> Axes:
    """Draw a histogram of the AUCs that many studies found.

    Parameters
    ----------
    aucs : array-like of shape (n_studies,)
        The AUC of each study.
    truth : float
        The true AUC that they all estimate.
    seen : float, optional
        The AUC of one study, to mark among the others.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import rocteach as rt
    >>> ax = rt.plot.auc_spread([0.76, 0.79, 0.80, 0.83], truth=0.8)
    """
    values, truth = number_column(aucs, "aucs"), share(truth, "truth")
    counts, edges = np.histogram(values, 25)
    ax.stairs(counts, edges, fill=True, color=_PILE)
    ax.axvline(truth, color=INK, label=tr("true AUC {truth:g}", truth=truth))
    if seen is not None:
        seen = share(seen, "seen")
        name = tr("our study: {seen:.3f}", seen=seen)
        ax.axvline(seen, color=CURVES[2], linestyle="--", label=name)
    ax.set_xlabel(tr("AUC found by the study"))
    ax.set_ylabel(tr("Studies"))
    legend(ax, loc="upper left")
    studies, low, high = len(values), values.min(), values.max()
    describe(
        ax,
        tr(
            "A histogram of the AUCs of {studies:,} studies, from {low:.3f} to {high:.3f}.",
            studies=studies,
            low=low,
            high=high,
        ),
    )
    return ax


@picture
def luck(gaps: ArrayLike, *, seen: float, title: str = "", ax: Axes = NEW_AXES) -> Axes:
    """Draw a p-value: the gaps that luck alone makes, dark where they match the gap seen.

    Parameters
    ----------
    gaps : array-like of shape (n_resamples,)
        Differences in AUC between two equally good models.
    seen : float
        The difference found. Gaps at least as far from 0, on either side, are dark.
    title : str, optional
        A heading for the picture.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import rocteach as rt
    >>> ax = rt.plot.luck([-0.04, -0.01, 0.0, 0.01, 0.02], seen=0.03)
    """
    values, seen = number_column(gaps, "gaps"), number_column([seen], "seen").item()
    reach = 1.1 * max(np.abs(values).max(), abs(seen)) or 1.0
    # The gap seen falls on an edge, so that the dark part begins exactly there.
    width = abs(seen) / bars if (bars := round(25 * abs(seen) / reach)) else reach / 25
    each_side = np.ceil(reach / width)
    edges = width * np.arange(-each_side, each_side + 1)
    as_large = values[np.abs(values) >= abs(seen)]
    counts = np.histogram(values, edges)[0]
    matches, resamples = len(as_large), len(values)
    tally = tr(
        "at least as large: {matches:,} of {resamples:,}", matches=matches, resamples=resamples
    )
    ax.stairs(counts, edges, fill=True, color=_PILE)
    ax.stairs(np.histogram(as_large, edges)[0], edges, fill=True, color=CURVES[0], label=tally)
    name = tr("the gap we saw: {seen:.3f}", seen=seen)
    ax.axvline(seen, ymax=0.72, color=INK, label=name)
    ax.set(title=title, ylim=(0, 1.42 * counts.max()), ylabel=tr("Resamples"))
    ax.set_xlabel(tr("Gap in AUC from luck alone"))
    legend(ax, loc="upper left")
    describe(ax, f"{ax.get_xlabel()}; {name}; {tally}.")
    return ax


@picture
def optimism(promised: ArrayLike, paid: ArrayLike, *, ax: Axes = NEW_AXES) -> Axes:
    """Draw what chosen thresholds cost on the data that chose them, and on other data.

    Parameters
    ----------
    promised : array-like of shape (n_splits,)
        For each split of the data, the cost on the part that chose the threshold.
    paid : array-like of shape (n_splits,)
        Its cost on the other part.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import rocteach as rt
    >>> ax = rt.plot.optimism([210, 225, 230], [240, 232, 260])
    """
    samples = [number_column(promised, "promised"), number_column(paid, "paid")]
    names = (
        tr("On the data that chose it"),
        tr("On the other data"),
    )
    edges = np.histogram_bin_edges(np.concatenate(samples), 19)
    for costs, name, colour, dashes in zip(samples, names, CURVES, ("-", "--"), strict=False):
        heights = np.histogram(costs, edges)[0]
        ax.stairs(heights, edges, fill=True, color=colour, alpha=0.2)
        ax.stairs(heights, edges, color=colour, linestyle=dashes, linewidth=1.8, label=name)
    ax.set(
        xlabel=tr("Total cost of the chosen threshold"),
        ylabel=tr("Splits"),
    )
    legend(ax, loc="upper right")
    describe(ax, tr("Two histograms of costs."))
    return ax
