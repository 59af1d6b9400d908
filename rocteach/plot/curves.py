"""ROC and precision-recall curves."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from numpy.typing import ArrayLike, NDArray

from rocteach import metrics
from rocteach.glossary import term
from rocteach.language import tr
from rocteach.metrics import Roc
from rocteach.plot.arguments import paired_rates, thresholds_of
from rocteach.plot.palette import (
    CURVES,
    GREY,
    INK,
    OPERATING_POINT,
    REFERENCE_LINE,
    THRESHOLDS,
    UNIT_SQUARE,
    next_curve_style,
)
from rocteach.plot.style import (
    NEW_AXES,
    colour_bar,
    describe,
    legend,
    legend_entry,
    picture,
    threshold_entry,
)


def visible_points(curve: Roc, most: int = 1000) -> NDArray[np.intp]:
    """Indices of points enough to draw the curve to within a pixel, however many it has."""
    if len(curve.fpr) <= 2 * most:
        return np.arange(len(curve.fpr))
    marks = np.linspace(0, 1, most // 2)
    reached = np.concatenate([np.searchsorted(rates, marks) for rates in (curve.fpr, curve.tpr)])
    # The point before each keeps the start of a long diagonal of ties.
    return np.unique(np.concatenate([reached, reached - 1, [len(curve.fpr) - 1]]).clip(0))


@picture
def roc_space(*, ax: Axes = NEW_AXES) -> Axes:
    """Draw the empty square of FPR and TPR, with the diagonal of chance.

    Parameters
    ----------
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> ax = rt.plot.roc_space()
    >>> dot = ax.plot(0.2, 0.8, "o")
    """
    if not any(line.get_gid() == "chance" for line in ax.lines):
        ax.plot([0, 1], [0, 1], gid="chance", **REFERENCE_LINE)
        ax.text(
            0.635, 0.59, term("chance"), color=GREY, size=10, rotation=45, ha="center", va="top",
            rotation_mode="anchor",
        )  # fmt: skip
        ax.set(xlabel=term("fpr"), ylabel=term("tpr"), **UNIT_SQUARE)
        describe(
            ax,
            tr("TPR against FPR, with the diagonal of chance."),
        )
    return ax


@picture
def roc(
    curve: Roc | ArrayLike,
    y_score: ArrayLike | None = None,
    *,
    pos_label: Any = None,
    label: str | None = None,
    threshold: float | None = None,
    fill: bool = False,
    show_auc: bool = True,
    ax: Axes = NEW_AXES,
    **line_style: Any,
) -> Axes:
    """Draw a ROC curve. Draw again on the same axes to compare models.

    Parameters
    ----------
    curve : Roc or array-like of shape (n_samples,)
        The result of `rt.roc`, or the true labels.
    y_score : array-like of shape (n_samples,), optional
        The scores, when the first argument holds labels.
    pos_label : label, optional
        The positive class. Needed unless the labels are 0/1, −1/1 or booleans.
    label : str, optional
        The curve's name in the legend.
    threshold : float, optional
        Marks the point of this threshold.
    fill : bool, default=False
        Whether to shade the area under the curve.
    show_auc : bool, default=True
        Whether the legend gives the AUC.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.
    **line_style
        Passed to `ax.plot`, such as `color` or `linewidth`.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> y, score = rt.datasets.blob_scores()
    >>> ax = rt.plot.roc(y, score, label="model", threshold=0.5)
    >>> ax = rt.plot.roc(rt.roc(y, score.round(1)), label="rounded", ax=ax)
    """
    curve = _as_curve(curve, y_score, pos_label)
    roc_space(ax=ax)
    shown = visible_points(curve)
    name = legend_entry(label, f"AUC {curve.auc:.3f}") if show_auc else label
    style = next_curve_style(ax) | line_style
    ax.plot(curve.fpr[shown], curve.tpr[shown], label=name, **style)
    if fill:
        ax.fill_between(curve.fpr[shown], curve.tpr[shown], color=style["color"], alpha=0.12, lw=0)
    if threshold is not None:
        point = curve.at(threshold)
        entry = threshold_entry(threshold, curve.distinct_scores)
        ax.plot(point.fpr, point.recall, label=entry, **OPERATING_POINT)
    legend(ax, loc="lower right" if curve.auc >= 0.4 or len(ax.lines) > 3 else "upper left")
    if name:
        describe(ax, tr("A ROC curve: {name}.", name=name))
    else:
        describe(ax, tr("A ROC curve."))
    return ax


@picture
def roc_points(
    fpr: ArrayLike, tpr: ArrayLike, thresholds: ArrayLike, *, ax: Axes = NEW_AXES
) -> Axes:
    """Join points worked out by hand, each in the colour of its threshold.

    Parameters
    ----------
    fpr, tpr : array-like of shape (n_points,)
        The rates of each point, from 0 to 1.
    thresholds : array-like of shape (n_points,)
        Each point's threshold. The colours run from 0 to 1.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> ax = rt.plot.roc_points([0, 0.2, 1], [0, 0.8, 1], [1, 0.5, 0])
    """
    fpr, tpr = paired_rates(fpr=fpr, tpr=tpr)
    thresholds = thresholds_of(fpr, thresholds)
    roc_space(ax=ax)
    ax.plot(fpr, tpr, color=CURVES[0], linewidth=1.3)
    dots = ax.scatter(
        fpr, tpr, c=thresholds.astype(float).clip(0, 1), cmap=THRESHOLDS, norm=Normalize(0, 1), s=70,
        edgecolors=INK, linewidths=0.8, zorder=3, clip_on=False,
    )  # fmt: skip
    colour_bar(ax, dots, term("threshold"))
    describe(ax, tr("One dot for each threshold."))
    return ax


def precision_space(ax: Axes) -> None:
    """The empty square of recall and precision."""
    ax.set(xlabel=term("recall"), ylabel=term("precision"), **UNIT_SQUARE)


def baseline_name(prevalence: float) -> str:
    return f"{term('chance')} ({100 * prevalence:.3g}%)"


def precision_steps(curve: Roc) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Recall and precision, for a line drawn with `drawstyle="steps-pre"`."""
    shown = visible_points(curve)[1:]
    precision = curve.precision[shown]
    return np.append(0, curve.tpr[shown]), np.append(precision[0], precision)


@picture
def precision_recall(
    curve: Roc | ArrayLike,
    y_score: ArrayLike | None = None,
    *,
    pos_label: Any = None,
    label: str | None = None,
    fill: bool = False,
    ax: Axes = NEW_AXES,
) -> Axes:
    """Draw the steps whose area is the average precision, over the level of chance.

    Parameters
    ----------
    curve : Roc or array-like of shape (n_samples,)
        The result of `rt.roc`, or the true labels.
    y_score : array-like of shape (n_samples,), optional
        The scores, when the first argument holds labels.
    pos_label : label, optional
        The positive class. Needed unless the labels are 0/1, −1/1 or booleans.
    label : str, optional
        The curve's name in the legend.
    fill : bool, default=False
        Whether to shade the area under the curve.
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
    >>> ax = rt.plot.precision_recall(y, score, fill=True)
    """
    curve = _as_curve(curve, y_score, pos_label)
    recall, precision = precision_steps(curve)
    name = legend_entry(label, f"AP {curve.average_precision:.3f}")
    style = next_curve_style(ax)
    ax.plot(recall, precision, drawstyle="steps-pre", label=name, **style)
    if fill:
        ax.fill_between(recall, precision, step="pre", color=style["color"], alpha=0.12, lw=0)
    baseline = baseline_name(curve.prevalence)
    if all(line.get_label() != baseline for line in ax.lines):
        level = ax.axhline(curve.prevalence, label=baseline, **REFERENCE_LINE)
        if len(ax.lines) > 2:  # only the first curve's baseline is grey
            level.set_color(style["color"])
    precision_space(ax)
    legend(ax, loc="best")
    describe(ax, tr("Precision against recall: {name}.", name=name))
    return ax


def _as_curve(curve: Roc | ArrayLike, y_score: ArrayLike | None, pos_label: Any) -> Roc:
    if isinstance(curve, Roc) and y_score is None and pos_label is None:
        return curve
    if isinstance(curve, Roc) or y_score is None:
        raise ValueError(
            tr(
                "Pass either the labels and the scores, with any pos_label, or only the result "
                "of rt.roc(y_true, y_score)."
            )
        )
    return metrics.roc(curve, y_score, pos_label=pos_label)
