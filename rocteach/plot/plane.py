"""Cases with two features, and a model's scores over the plane they lie in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike, NDArray

from rocteach.display import listing
from rocteach.glossary import term
from rocteach.language import tr
from rocteach.metrics.arrays import as_column, require_paired
from rocteach.metrics.inputs import binary_cases
from rocteach.metrics.reliability import are_probabilities
from rocteach.plot.arguments import two_names
from rocteach.plot.histogram import score_range
from rocteach.plot.models import Floats, Scorer, scorer
from rocteach.plot.palette import INK, SURFACE, THRESHOLD_LINE, THRESHOLDS, class_styles
from rocteach.plot.style import NEW_AXES, colour_bar, describe, legend, picture

MOST_POINTS_DRAWN = 5000


def plane_points(X: ArrayLike) -> Floats:
    points = np.asarray(X, dtype=float)
    if points.ndim != 2 or points.shape[1] != 2 or not np.isfinite(points).all():
        shape = points.shape
        raise ValueError(
            tr(
                "X needs one row a case and two columns of finite numbers; its shape is {shape}.",
                shape=shape,
            )
        )
    return points


def plane_cases(X: ArrayLike, y: ArrayLike, pos_label: Any) -> tuple[Floats, NDArray[np.bool_]]:
    """The points, and which of them are positive."""
    points = plane_points(X)
    # Only the labels are wanted, so the scores are stand-ins.
    positive, _ = binary_cases(y, np.arange(len(points)) + 0.5, pos_label, name="X")
    require_paired(y, X, "X")
    return points, positive


def drawn_rows(positive: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Every row, or of very many an even sample of each class, since more would only overlap."""
    classes = [np.flatnonzero(members) for members in (positive, ~positive)]
    if len(positive) > MOST_POINTS_DRAWN:
        classes = [rows[:: -(-2 * len(rows) // MOST_POINTS_DRAWN)] for rows in classes]
    return np.concatenate(classes)


def plane_limits(points: Floats) -> tuple[float, float, float, float]:
    """Left, right, bottom and top, with a margin, and room at the top for a legend."""
    margin = 0.05 * np.ptp(points, axis=0)
    margin[margin == 0] = 1
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    return low[0], high[0], low[1], high[1] + 1.6 * margin[1]


def plane_grid(points: Floats, steps: int = 120) -> tuple[Floats, Floats, Floats]:
    """Ticks across, ticks up, and every crossing as a row."""
    left, right, bottom, top = plane_limits(points)
    across, up = np.linspace(left, right, steps), np.linspace(bottom, top, steps)
    return across, up, np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)


def score_grid(score: Scorer, points: Floats) -> tuple[Floats, Floats, Floats]:
    across, up, crossings = plane_grid(points)
    return across, up, score(crossings).reshape(len(up), len(across))


def mistake_rings(ax: Axes) -> Line2D:
    """An empty set of rings, to be put around the cases that a model gets wrong."""
    (rings,) = ax.plot(
        [], [], "o", markersize=8, markerfacecolor="none", markeredgecolor=INK,
        markeredgewidth=0.8, label=term("mistake"),
    )  # fmt: skip
    return rings


def plane_legend(ax: Axes) -> None:
    legend(
        ax, loc="upper center", bbox_to_anchor=(0.5, 1), ncols=3, columnspacing=0.8,
        handletextpad=0.1, borderpad=0.25, borderaxespad=0.2, markerscale=1.2,
    )  # fmt: skip


@picture
def points(
    X: ArrayLike,
    y: ArrayLike,
    *,
    pos_label: Any = None,
    wrong: ArrayLike | None = None,
    names: tuple[str, str] | None = None,
    features: Sequence[str] | None = None,
    ax: Axes = NEW_AXES,
) -> Axes:
    """Draw each case at its two features.

    Of more than 5,000 cases, an even sample of each class is drawn.

    Parameters
    ----------
    X : array-like of shape (n_samples, 2)
        The two features of each case.
    y : array-like of shape (n_samples,)
        The true labels, of two classes.
    pos_label : label, optional
        The positive class. Needed unless the labels are 0/1, −1/1 or booleans.
    wrong : array-like of bool, optional
        The cases to ring as mistakes, such as `y_pred != y`.
    names : pair of str, optional
        What to call the negative and the positive class.
    features : pair of str, optional
        The names on the axes; a data frame's column names unless given.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> X, y = rt.datasets.blobs()
    >>> ax = rt.plot.points(X, y, features=("a", "b"))
    """
    cases, positive = plane_cases(X, y, pos_label)
    rows = drawn_rows(positive)
    size = 4.5 if len(rows) <= 1500 else 3
    for is_positive, (name, colour, marker) in enumerate(class_styles(names)):
        ax.plot(
            *cases[rows[positive[rows] == is_positive]].T, marker, color=colour, label=name,
            markersize=size + 0.5 * is_positive, markeredgewidth=0, alpha=0.75, zorder=1.5,
        )  # fmt: skip
    if wrong is not None:
        mistake_rings(ax).set_data(*cases[rows[_mask(wrong, cases)[rows]]].T)
    across, up = two_names(features, "features", getattr(X, "columns", ("x1", "x2")))
    left, right, bottom, top = plane_limits(cases)
    ax.set(xlabel=across, ylabel=up, xlim=(left, right), ylim=(bottom, top))
    if 0.5 < (right - left) / (top - bottom) < 2:
        ax.set_aspect(1)
    plane_legend(ax)
    describe(
        ax,
        tr("A scatter plot: positive cases are orange triangles, negative ones blue dots."),
    )
    return ax


@picture
def surface(
    model: Any, X: ArrayLike, *, pos_label: Any = None, colorbar: bool = True, ax: Axes = NEW_AXES
) -> Axes:
    """Colour the plane around the cases by a model's score, from blue through white to orange.

    Parameters
    ----------
    model : fitted classifier or callable
        A scikit-learn classifier of two features, or a function from rows of them to scores.
    X : array-like of shape (n_samples, 2)
        The two features of each case.
    pos_label : label, optional
        The class whose score is drawn; of two, the model's second unless given.
    colorbar : bool, default=True
        Whether to add the scale of the colours.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> X, y = rt.datasets.blobs()
    >>> ax = rt.plot.surface(rt.datasets.blob_model(), X)
    >>> ax = rt.plot.points(X, y, ax=ax)
    """
    score, cases = scorer(model, X, pos_label), plane_points(X)
    _, _, grid = score_grid(score, cases)
    image = ax.imshow(
        grid, extent=plane_limits(cases), origin="lower", cmap=SURFACE, aspect=ax.get_aspect(),
        norm=Normalize(*((0, 1) if are_probabilities(grid) else score_range(grid))),
        interpolation="bilinear",
    )  # fmt: skip
    if colorbar:
        colour_bar(ax, image, term("score"))
    describe(
        ax,
        tr("The background shades from blue at low scores to orange at high ones."),
    )
    return ax


@picture
def boundary(
    model: Any,
    X: ArrayLike,
    threshold: ArrayLike = 0.5,
    *,
    pos_label: Any = None,
    ax: Axes = NEW_AXES,
) -> Axes:
    """Draw the dashed line where a model's score equals a threshold.

    Parameters
    ----------
    model : fitted classifier or callable
        A scikit-learn classifier of two features, or a function from rows of them to scores.
    X : array-like of shape (n_samples, 2)
        The two features of each case.
    threshold : float or array-like, default=0.5
        Several thresholds get the colours that `roc_points` gives them.
    pos_label : label, optional
        The class whose score is drawn; of two, the model's second unless given.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> X, y = rt.datasets.blobs()
    >>> ax = rt.plot.points(X, y)
    >>> ax = rt.plot.boundary(rt.datasets.blob_model(), X, 0.3, ax=ax)
    """
    across, up, grid = score_grid(scorer(model, X, pos_label), plane_points(X))
    levels = np.unique(np.asarray(threshold, dtype=float))
    colours: Any = THRESHOLDS(levels) if len(levels) > 1 else THRESHOLD_LINE["color"]
    ax.contour(across, up, grid, levels, colors=colours, linestyles="--", linewidths=1.8, zorder=3)
    describe(
        ax,
        tr("A dashed line marks where the score equals a threshold."),
    )
    return ax


def _mask(wrong: ArrayLike, cases: Floats) -> NDArray[np.bool_]:
    mask = as_column(wrong, "wrong")
    if len(mask) != len(cases) or not np.isin(mask, (0, 1)).all():
        expected, found, examples = len(cases), len(mask), listing(mask[:4].tolist(), 3)
        raise ValueError(
            tr(
                "wrong must be True or False for each of the {expected:,} cases, such as y_pred "
                "!= y. It has {found:,} values ({examples}).",
                expected=expected,
                found=found,
                examples=examples,
            )
        )
    return mask.astype(bool)
