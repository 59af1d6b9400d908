"""A threshold as a line across the data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from rocteach import metrics, plot
from rocteach.explore.live import Explorer, PagePlan, Pointer, RocPanel, snapped, threshold_slider
from rocteach.plot.arguments import checked
from rocteach.plot.matrix import MatrixCells, RateBars
from rocteach.plot.models import scorer
from rocteach.plot.palette import THRESHOLD_LINE
from rocteach.plot.plane import drawn_rows, mistake_rings, plane_cases, plane_legend, score_grid
from rocteach.plot.style import course_style, new_figure


@checked
def boundary(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    pos_label: Any = None,
    threshold: float | None = None,
    names: tuple[str, str] | None = None,
    features: Sequence[str] | None = None,
    roc: bool = False,
) -> Explorer:
    """Drag a model's decision boundary across a plane of two features.

    Parameters
    ----------
    model : estimator or callable
        A fitted classifier, or a function from points to scores.
    X : array-like of shape (n_cases, 2)
        The two features of each case.
    y : array-like of shape (n_cases,)
        The true class of each case.
    pos_label : optional
        The positive class. Not needed for 0 and 1, or False and True.
    threshold : float, optional
        Where the threshold starts; by default, in the middle of the scale.
    names : pair of str, optional
        What to call the negative and the positive class.
    features : pair of str, optional
        What to call the two columns of `X`.
    roc : bool, default False
        Show the ROC curve beside the plane.

    Returns
    -------
    Explorer
        Its control is `threshold`, and its result the `confusion` there.

    Examples
    --------
    >>> import rocteach as rt
    >>> X, y = rt.datasets.blobs()
    >>> explorer = rt.explore.boundary(rt.datasets.blob_model(), X, y, threshold=0.5)
    >>> explorer.confusion.fn
    51
    """
    points, positive = plane_cases(X, y, pos_label)
    score = scorer(model, X, pos_label)
    scores = score(points)
    curve = metrics.roc(positive, scores)
    slider = threshold_slider(curve, value=threshold)
    across, up, grid = score_grid(score, points)
    contours = contour_generator(across, up, grid, line_type="ChunkCombinedNan")
    rows = drawn_rows(positive)
    drawn_points, drawn_positive, drawn_scores = points[rows], positive[rows], scores[rows]

    figure, axes = new_figure(
        "PMR;PBR" if roc else "PM;PB",
        size=(9.2, 3.8) if roc else (8.4, 4.3),
        width_ratios=[2, 1, 1.6] if roc else [1.7, 1],
    )
    plane = axes["P"]
    with course_style():
        plot.points(X, positive, names=names, features=features, ax=plane)
        plot.surface(score, points, colorbar=not roc, ax=plane)
        rings = mistake_rings(plane)
        plane_legend(plane)
        (line,) = plane.plot([], [], **THRESHOLD_LINE)
        panels: list[Any] = [
            MatrixCells(axes["M"], names, compact=True),
            RateBars(axes["B"], ["recall", "fpr", "precision", "accuracy"]),
            *([RocPanel(axes["R"], curve)] if roc else []),
        ]

    def update(threshold: float) -> dict[str, Any]:
        counts = curve.at(threshold)
        traced: Any = contours.lines(threshold)[0][0]
        line.set_data(*(np.empty((2, 0)) if traced is None else traced.T))
        rings.set_data(*drawn_points[(drawn_scores >= threshold) != drawn_positive].T)
        for panel in panels:
            panel.show(counts)
        return {"confusion": counts}

    def pull_line_to(at: Pointer) -> dict[str, Any]:
        return {"threshold": snapped(slider, score(np.array([[at.x, at.y]]))[0])}

    return Explorer(
        figure,
        update,
        moving=[rings, line, *(artist for panel in panels for artist in panel.artists)],
        controls={"threshold": slider},
        on_drag={plane: pull_line_to} | ({axes["R"]: panels[-1].drag} if roc else {}),
        on_hover={axes["R"]: panels[-1].hover} if roc else {},
        handles=[line, panels[-1].dot] if roc else line,
        flipbook=True,
        plan=PagePlan(fixed_tips=True),
    )
