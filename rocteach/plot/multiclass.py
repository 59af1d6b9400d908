"""Three or more classes: one case's scores, the confusion matrix, and a ROC curve for each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import ArrayLike, NDArray

from rocteach.display import listing
from rocteach.glossary import count, rate, term
from rocteach.language import tr
from rocteach.metrics import MulticlassRoc, Roc
from rocteach.metrics.arrays import as_array, as_numbers, column_names, number_column
from rocteach.metrics.inputs import share
from rocteach.plot.curves import roc_space, visible_points
from rocteach.plot.palette import CURVES, INK, next_curve_style
from rocteach.plot.style import NEW_AXES, describe, legend, picture

_SHADES = LinearSegmentedColormap.from_list("matrix", ["#FFFFFF", CURVES[0]])
# With more classes, the counts in the cells and the names in a legend no longer fit.
_MOST_WRITTEN_OUT, _MOST_TICKS, _LONGEST_NAME = 12, 20, 18


def shown_names(names: Iterable[Any] | None, classes: Iterable[Any]) -> list[str]:
    """What to call each class: `names` in the same order, or else the class itself.

    A range stands for classes that are known only by their position.
    """
    own = [str(name) for name in classes]
    words = own if names is None else [str(name) for name in names]
    if not len(set(words)) == len(words) == len(own):
        expected, found, shown = len(own), len(words), listing(words)
        raise ValueError(
            tr(
                "There are {expected} classes, but the names are {shown} ({found} in all). Give "
                "each class one name of its own.",
                expected=expected,
                shown=shown,
                found=found,
            )
        )
    # The classes' own names in another order would put each on another class.
    return own if not isinstance(classes, range) and set(words) == set(own) else words


def _row_labels(table: Any, size: int) -> Sequence[Any]:
    """A pandas object's index, or else the positions."""
    labels = table.index.tolist() if hasattr(table, "iloc") else []
    return range(size) if labels in ([], list(range(size))) else labels


def _square_counts(matrix: Any) -> tuple[NDArray[Any], Sequence[Any], Sequence[Any]]:
    """The counts with each class's column at its row's place, and the labels of both."""
    counts = as_numbers(as_array(matrix, "matrix"), "matrix")
    shape = counts.shape
    if counts.ndim != 2 or not 0 < len(counts) == shape[1] or counts.min() < 0:
        raise ValueError(
            tr(
                "The matrix must be a square of counts, none negative; its shape is {shape}. "
                "Pass confusion_matrix(y_true, y_pred).",
                shape=shape,
            )
        )
    rows, columns = _row_labels(matrix, shape[0]), column_names(matrix) or range(shape[1])
    if not hasattr(matrix, "iloc"):
        return counts, columns, columns
    if set(rows) == set(columns):
        return counts[:, [columns.index(label) for label in rows]], rows, rows
    if set(rows) & set(columns):
        truths, predictions = listing(rows), listing(columns)
        raise ValueError(
            tr(
                "The matrix has rows for {truths} but columns for {predictions}. Give every "
                "class both, as confusion_matrix(y_true, y_pred) does.",
                truths=truths,
                predictions=predictions,
            )
        )
    # A side that is only numbered has the classes of the other.
    return (
        counts,
        columns if isinstance(rows, range) else rows,
        rows if isinstance(columns, range) else columns,
    )


def shortened(name: str) -> str:
    """Both ends of a long name, since related classes often differ only at one."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"


@picture
def class_scores(
    scores: ArrayLike, names: Iterable[Any] | None = None, *, ax: Axes = NEW_AXES
) -> Axes:
    """Draw one case's score for each class, as bars.

    Parameters
    ----------
    scores : array-like of shape (n_classes,)
        One row of a table of scores. A pandas Series names the classes by its index.
    names : sequence of str, optional
        What to call each class, in order.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> ax = rt.plot.class_scores([0.7, 0.2, 0.1], ["cat", "dog", "fox"])
    """
    values = number_column(scores, "scores")
    words = shown_names(names, _row_labels(scores, len(values)))
    bars = ax.barh(range(len(values)), values, color=CURVES[0], tick_label=words)
    ax.bar_label(bars, fmt="{:.2f}", padding=3)
    ax.set(xlabel=term("score"), xmargin=0.12, ylim=(len(values) - 0.4, -0.6))
    top = words[values.argmax()]
    describe(
        ax,
        tr("A bar for each class's score; the longest is {top}.", top=top),
    )
    return ax


@picture
def class_matrix(
    matrix: ArrayLike, names: Iterable[Any] | None = None, *, ax: Axes = NEW_AXES
) -> Axes:
    """Draw a confusion matrix of many classes, each cell as deep as its share of its row.

    Parameters
    ----------
    matrix : array-like of shape (n_classes, n_classes)
        Counts with the truth in the rows, as from scikit-learn's `confusion_matrix`. A data frame's
        columns are matched to its rows by their labels.
    names : sequence of str, optional
        What to call each class, in order.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> matrix = [[8, 1, 1], [2, 7, 1], [0, 3, 7]]
    >>> ax = rt.plot.class_matrix(matrix, ["cat", "dog", "fox"])
    """
    counts, *sides = _square_counts(matrix)
    given = None if names is None else list(names)
    truths, predictions = ([shortened(n) for n in shown_names(given, side)] for side in sides)
    totals = counts.sum(axis=1, keepdims=True)
    # The root keeps a few per cent of mistakes visible beside a full diagonal.
    depth = np.sqrt(counts / np.where(totals, totals, 1))
    ax.imshow(depth, cmap=_SHADES, vmin=0, vmax=1, interpolation="nearest", origin="upper")
    if len(counts) <= _MOST_WRITTEN_OUT:
        size = min(12, 310 / len(counts) / max(len(count(counts.max().item())), 3.2))
        for (row, column), value in np.ndenumerate(counts):
            colour = "white" if depth[row, column] > 0.65 else INK if value else "#A0A0A0"
            ax.text(
                column, row, count(value.item()), color=colour, size=size, ha="center",
                va="center", in_layout=False,
            )  # fmt: skip
    every = -(-len(counts) // _MOST_TICKS)
    ticks = range(0, len(counts), every)
    ax.set_xticks(
        ticks,
        predictions[::every],
        rotation=45,
        ha="right",
        rotation_mode="anchor",
        parse_math=False,
    )
    ax.set_yticks(ticks, truths[::every], parse_math=False)
    ax.set(xlabel=term("prediction"), ylabel=term("truth"))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    classes = len(counts)
    right, total = count(counts.trace().item()), count(counts.sum().item())
    describe(
        ax,
        tr(
            "A confusion matrix of {classes} classes with the truth in rows; {right} of {total} "
            "cases lie on its diagonal.",
            classes=classes,
            right=right,
            total=total,
        ),
    )
    return ax


def _name_the_weakest(ax: Axes, curves: dict[str, Roc]) -> None:
    """Write its name at the bend of the curve with the lowest AUC."""
    name = min((name for name in curves if curves[name].positives), key=lambda n: curves[n].auc)
    curve = curves[name]
    bend = np.argmax(curve.tpr - curve.fpr)
    ax.annotate(
        shortened(name), (curve.fpr[bend], curve.tpr[bend]), (18, -18), textcoords="offset points",
        weight="bold", arrowprops={"arrowstyle": "-", "color": INK},
    )  # fmt: skip


@picture
def class_curves(
    result: MulticlassRoc,
    names: Iterable[Any] | None = None,
    *,
    corner: float = 1,
    show_auc: bool = True,
    ax: Axes = NEW_AXES,
    **line_style: Any,
) -> Axes:
    """Draw each class's ROC curve against the rest.

    Parameters
    ----------
    result : MulticlassRoc
        The result of `rt.multiclass_roc`.
    names : sequence of str, optional
        What to call each class, in order.
    corner : float, default=1
        How much of each axis to show: 0.3 enlarges the top left corner.
    show_auc : bool, default=True
        Whether to name the weakest class and, for up to 12 classes, list the AUCs.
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
    >>> data = rt.datasets.fashion()
    >>> result = rt.multiclass_roc(data.labels, data.scores)
    >>> ax = rt.plot.class_curves(result, data.names, corner=0.3)
    """
    side = share(corner, "corner", zero=False)
    roc_space(ax=ax)
    named = dict(zip(shown_names(names, result.curves), result.curves.values(), strict=True))
    for name, curve in named.items():
        shown, label = visible_points(curve), f"{shortened(name)} (AUC {rate(curve.auc, 4)})"
        style: dict[str, Any] = next_curve_style(ax) | {"linewidth": 1.6} | line_style
        ax.plot(curve.fpr[shown], curve.tpr[shown], label=label, **style)
    if show_auc:
        _name_the_weakest(ax, named)
    if show_auc and len(result.curves) <= _MOST_WRITTEN_OUT:
        legend(ax, loc="lower right", fontsize=9, labelspacing=0.25, handlelength=2.6)
    if side < 1:
        ax.set(xlim=(-0.02 * side, side), ylim=(1 - side, 1 + 0.02 * side))
        for text in ax.texts:
            text.set_clip_on(True)
        ax.set_title(tr("The top left corner, enlarged"))
        ax.set_label("")  # the alt text so far tells of a diagonal that is out of view
    describe(ax, tr("One ROC curve for each class."))
    return ax
