"""A handful of cases in order of score, and the ROC curve as a walk through them."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from rocteach.glossary import term
from rocteach.language import tr
from rocteach.metrics.inputs import binary_cases
from rocteach.plot.arguments import paired_rates, thresholds_of
from rocteach.plot.curves import roc_space
from rocteach.plot.palette import CURVES, INK, NEGATIVE, POSITIVE, class_styles
from rocteach.plot.style import NEW_AXES, describe, picture, short_threshold

MOST_STEPS = 25


@picture
def queue(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    names: tuple[str, str] | None = None,
    ax: Axes = NEW_AXES,
) -> Axes:
    """List up to 25 cases, highest score first, each with the step that it gives the ROC curve.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels, of two classes.
    y_score : array-like of shape (n_samples,)
        A score for each case, higher for the positive class.
    pos_label : label, optional
        The positive class. Needed unless the labels are 0/1, −1/1 or booleans.
    names : pair of str, optional
        What to call the negative and the positive class.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> ax = rt.plot.queue([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
    """
    positive, scores = binary_cases(y_true, y_score, pos_label)
    _require_few(len(scores))
    order = np.argsort(scores, kind="stable")[::-1]
    classes = class_styles(names)
    steps = tr("step right"), tr("step up")
    for place, is_positive in enumerate(positive[order].tolist()):
        name, colour, marker = classes[is_positive]
        ax.plot(0.1, place, marker, color=colour, markersize=11)
        ax.text(0.2, place, f"{name}: {steps[is_positive]}", color=colour, va="center")
    ax.set_yticks(range(len(order)), [short_threshold(score, scores) for score in scores[order]])
    ax.set(xlim=(0, 1), ylim=(len(order) - 0.4, -0.6), xticks=[], ylabel=term("score"))
    ax.set_box_aspect(1.5)
    ax.spines["bottom"].set_visible(False)
    describe(
        ax,
        tr("The cases in a queue, with the highest score at the top."),
    )
    return ax


@picture
def walk(
    fpr: ArrayLike,
    tpr: ArrayLike,
    thresholds: ArrayLike | None = None,
    *,
    title: str = "",
    ax: Axes = NEW_AXES,
) -> Axes:
    """Draw a short ROC curve as arrows: up for a positive, right for a negative.

    A tie is a slanted arrow. The walk starts from (0, 0), given or not, and has room for 25 steps.

    Parameters
    ----------
    fpr, tpr : array-like of shape (n_points,)
        The rates of each point, from 0 to 1.
    thresholds : array-like of shape (n_points,), optional
        Written beside their points with every digit.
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
    >>> curve = rt.roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
    >>> ax = rt.plot.walk(curve.fpr, curve.tpr, curve.thresholds)
    """
    stops = np.column_stack(paired_rates(fpr=fpr, tpr=tpr))
    _require_few(int(stops.any(axis=1).sum()))
    roc_space(ax=ax)
    for start, end in zip(np.vstack([[0, 0], stops]), stops, strict=False):
        goes_right, goes_up = end != start
        if goes_right or goes_up:
            colour = CURVES[0] if goes_right and goes_up else POSITIVE if goes_up else NEGATIVE
            arrow = {"arrowstyle": "-|>", "color": colour, "linewidth": 2.2, "mutation_scale": 14}
            ax.annotate("", tuple(end), tuple(start), arrowprops=arrow)
    ax.plot(*np.vstack([[0, 0], stops]).T, "o", color=INK, markersize=4, zorder=4)
    if thresholds is not None:
        _write_thresholds(ax, stops, thresholds_of(stops, thresholds))
    ax.set(xlim=(-0.05, 1.1), ylim=(-0.1, 1.05), title=title)
    describe(
        ax,
        tr("Arrows lead from the bottom left corner to the top right one."),
    )
    return ax


def _write_thresholds(ax: Axes, stops: NDArray[Any], thresholds: NDArray[Any]) -> None:
    """With every digit: without the scores, no rounding is known to flag the same cases."""
    texts = [str(threshold).removesuffix(".0") for threshold in thresholds]
    # Long numbers slant, so that neighbours do not run into each other.
    style: dict[str, Any] = {"size": 10}
    if max(map(len, texts)) > 6:
        style = {"size": 7, "rotation": -35, "rotation_mode": "anchor"}
    for stop, text in zip(stops, texts, strict=True):
        ax.annotate(text, stop, xytext=(5, -12), textcoords="offset points", **style)


def _require_few(steps: int) -> None:
    most = MOST_STEPS
    if steps > most:
        raise ValueError(
            tr(
                "This picture has room for {most} steps, not {steps:,}. Use rt.plot.roc for more.",
                most=most,
                steps=steps,
            )
        )
