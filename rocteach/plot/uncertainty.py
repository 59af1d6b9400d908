"""Confidence intervals and bands."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from rocteach.display import span
from rocteach.glossary import rate
from rocteach.language import tr
from rocteach.metrics import AucComparison, AucInterval, Roc, RocBand
from rocteach.metrics.inputs import share
from rocteach.plot.curves import roc
from rocteach.plot.palette import CURVES, INK, REFERENCE_LINE, next_curve_style
from rocteach.plot.style import NEW_AXES, describe, legend, picture

_MOST_ROWS = 200


@picture
def band(curve: Roc, limits: RocBand, *, label: str | None = None, ax: Axes = NEW_AXES) -> Axes:
    """Draw a ROC curve inside its confidence band.

    Parameters
    ----------
    curve : Roc
        The result of `rt.roc`.
    limits : RocBand
        The result of `rt.roc_band` for the same cases.
    label : str, optional
        The curve's name in the legend.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import rocteach as rt
    >>> y, rating = rt.datasets.hanley_mcneil()
    >>> ax = rt.plot.band(rt.roc(y, rating), rt.roc_band(y, rating))
    """
    style = next_curve_style(ax)
    level = f"{100 * limits.level:g}%"
    name = tr("{level} interval at each FPR", level=level)
    is_named = any(shade.get_label() == name for shade in ax.collections)
    ax.fill_between(
        limits.fpr, limits.low, limits.high, color=style["color"], alpha=0.2, linewidth=0,
        label=None if is_named else name,
    )  # fmt: skip
    roc(curve, label=label, ax=ax, **style)
    describe(ax, tr("A shaded band: {name}.", name=name))
    return ax


@picture
def intervals(
    named: Mapping[str, AucInterval] | Mapping[str, AucComparison], *, ax: Axes = NEW_AXES
) -> Axes:
    """Draw confidence intervals, a row each, with their figures beside them.

    Parameters
    ----------
    named : dict
        Names with results of `rt.auc_interval`, or with results of `rt.compare_auc`.
        At most 200, all at one level.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import rocteach as rt
    >>> y, rating = rt.datasets.hanley_mcneil()
    >>> ax = rt.plot.intervals({"CT": rt.auc_interval(y, rating)})
    """
    results: list[Any] = list(named.values()) if isinstance(named, Mapping) else []
    are_gaps = _all_are(results, AucComparison)
    if not (are_gaps or _all_are(results, AucInterval)):
        most, example = _MOST_ROWS, '{"model": rt.auc_interval(y_true, y_score)}'
        raise ValueError(
            tr(
                "Pass a dict of 1 to {most} results of one kind and level, such as {example}.",
                most=most,
                example=example,
            )
        )
    centres = [result.difference if are_gaps else result.estimate for result in results]
    rows = range(len(results))
    lows, highs = [result.low for result in results], [result.high for result in results]
    ax.hlines(rows, lows, highs, CURVES[0], linewidth=2.5)
    ax.plot(centres, rows, "o", color=CURVES[0], markeredgecolor="white", markersize=8)
    if are_gaps:
        ax.axvline(0, **REFERENCE_LINE)
    # Which side of 0 an end lies on is the verdict, and "-0.000" would hide it.
    digits = 4 if any(0 < abs(end) < 0.0005 for end in lows + highs) else 3
    figures = [
        f"{rate(centre, digits)} ({span(low, high, digits)})"
        for centre, low, high in zip(centres, lows, highs, strict=True)
    ]
    for row, text in enumerate(figures):
        ax.text(1.03, row, text, transform=ax.get_yaxis_transform(), va="center", size=10)
    ax.set_yticks(rows, [str(name) for name in named], parse_math=False)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    what = tr("Difference in AUC") if are_gaps else "AUC"
    level = f"{100 * results[0].level:g}%"
    ax.set_xlabel(tr("{what}, with its {level} interval", what=what, level=level))
    ax.set_ylim(len(results) - 0.5, -0.5)
    listed = "; ".join(f"{name} {text}" for name, text in zip(named, figures, strict=True))
    describe(ax, f"{ax.get_xlabel()}: {listed}.")
    return ax


@picture
def coverage(results: Sequence[AucInterval], *, truth: float, ax: Axes = NEW_AXES) -> Axes:
    """Draw the intervals of many studies, so that those that miss the truth stand out.

    Parameters
    ----------
    results : list of AucInterval
        At most 200 results of `rt.auc_interval`, all at one level.
    truth : float
        The true AUC that every study estimates.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import rocteach as rt
    >>> studies = [[1, 2, 3, 4], [1, 3, 2, 4], [3, 1, 4, 2]]
    >>> results = [rt.auc_interval([0, 0, 1, 1], scores) for scores in studies]
    >>> ax = rt.plot.coverage(results, truth=0.8)
    """
    truth = share(truth, "truth")
    if not (isinstance(results, Sequence) and _all_are(results, AucInterval)):
        most = _MOST_ROWS
        raise ValueError(
            tr(
                "Pass a list of 1 to {most} results of rt.auc_interval, all at one level. Of a "
                "longer list, pass a slice such as results[:50].",
                most=most,
            )
        )
    estimate, low, high = np.array([(r.estimate, r.low, r.high) for r in results]).T
    study = np.arange(1, len(results) + 1)
    caught = (low <= truth) & (truth <= high)
    for members, name, colour, marker, width in (
        (caught, tr("caught"), "#A5A5A5", ".", 1.2),
        (~caught, tr("missed"), CURVES[2], "X", 2.2),
    ):
        ax.hlines(study[members], low[members], high[members], colour, linewidth=width)
        label = f"{name}: {members.sum()}"
        ax.plot(estimate[members], study[members], marker, color=colour, ms=6, label=label)
    true_auc = tr("true AUC {truth:g}", truth=truth)
    ax.axvline(truth, color=INK, linewidth=1.3, label=true_auc)
    ax.set(xlabel="AUC", ylabel=tr("Study"), ylim=(len(results) + 1, 0))
    legend(ax, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False, columnspacing=0.6,
           handlelength=1, handletextpad=0.4)  # fmt: skip
    studies, hits = len(results), caught.sum()
    describe(
        ax,
        tr(
            "The intervals of {studies} studies, of which {hits} catch the true AUC {truth:g}.",
            studies=studies,
            hits=hits,
            truth=truth,
        ),
    )
    return ax


def _all_are(results: Sequence[Any], kind: type) -> bool:
    return (
        len(results) <= _MOST_ROWS
        and all(isinstance(result, kind) for result in results)
        and len({result.level for result in results}) == 1
    )
