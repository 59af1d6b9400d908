"""A cell of a many-class confusion matrix, the cases in it, and its classes' ROC curves."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from rocteach import metrics
from rocteach.explore.live import Explorer, PagePlan, Pointer, Tip, nearest_among, roc_tip, slider
from rocteach.glossary import rate, term
from rocteach.language import tr
from rocteach.metrics import MulticlassRoc
from rocteach.metrics.arrays import column_names
from rocteach.metrics.classes import multiclass_cases
from rocteach.plot.arguments import checked
from rocteach.plot.curves import visible_points
from rocteach.plot.images import ImageStack, Tiles
from rocteach.plot.multiclass import class_curves, class_matrix, shortened, shown_names
from rocteach.plot.palette import CURVES, INK
from rocteach.plot.style import course_style, new_figure

MOST_CLASSES = 200
# Eight images of this side are as much as one frame should carry.
_CASES_SHOWN, _THUMBNAIL_SIDE = 8, 32


class _Cells:
    """The cases of each cell of the matrix, highest score first."""

    def __init__(self, members: list[np.ndarray], scores: np.ndarray, columns: np.ndarray) -> None:
        rivals = scores[:, columns]
        self.top_scores = rivals.max(axis=1)
        predicted = columns[rivals.argmax(axis=1)]
        self.counts = np.array(
            [np.bincount(predicted[rows], minlength=len(members)) for rows in members]
        )
        self.rows = []
        for rows, counts in zip(members, self.counts, strict=True):
            # Reversed, since negating unsigned scores would wrap them round.
            falling = rows[np.lexsort((-rows, self.top_scores[rows], -predicted[rows]))[::-1]]
            self.rows.append(np.split(falling, counts.cumsum()[:-1]))

    def commonest_mistake(self) -> tuple[int, int]:
        mistakes = self.counts - np.diag(self.counts.diagonal())
        return divmod(int(mistakes.argmax()), len(mistakes))


class _CasePanel:
    """A few of a cell's cases with their scores: as images, or else as a list of rows."""

    def __init__(self, ax: Axes, top_scores: np.ndarray, images: ImageStack | None) -> None:
        self._top_scores, self._images = top_scores, images
        self._tiles = Tiles(ax, _CASES_SHOWN, columns=2)
        self._list, self._footer = (
            ax.text(0.5, height, "", transform=ax.transAxes, ha="center", va="top", size=10)
            for height in (0.95, -0.01)
        )
        self.artists: list[Artist] = [*self._tiles.artists, self._list, self._footer]
        ax.set_title(tr("Top score"))

    def show(self, rows: NDArray[np.intp], browse: float) -> NDArray[np.intp]:
        start = round(browse * max(len(rows) - _CASES_SHOWN, 0))
        shown = rows[start : start + _CASES_SHOWN]
        scores = [f"{s:.3f}" if 0.1 <= abs(s) < 10 else f"{s:.4g}" for s in self._top_scores[shown]]
        if self._images is None:
            word = tr("row")
            lines = (f"{word} {row}: {score}" for row, score in zip(shown, scores, strict=True))
            self._list.set_text("\n\n".join(lines))
        else:
            self._tiles.show(self._images.pixels(shown, _THUMBNAIL_SIDE), scores)
        span, total = f"{start + 1:,}–{start + len(shown):,}", len(rows)
        self._footer.set_text(
            tr("{span} of {total:,}", span=span, total=total)
            if total
            else tr("No case is in this cell")
        )
        return shown


class _CurvePanel:
    """Every class's curve in grey, with the true and the predicted class picked out."""

    def __init__(self, ax: Axes, result: MulticlassRoc, names: list[str], corner: float) -> None:
        class_curves(result, names, corner=corner, show_auc=False, ax=ax, color="#B8B8B8",
                     linestyle="-", linewidth=1)  # fmt: skip
        self._ax, self._names = ax, names
        self._aucs = [curve.auc for curve in result.curves.values()]
        self._curves = [curve.through(visible_points(curve)) for curve in result.curves.values()]
        named = zip(names, result.curves.values(), strict=True)
        self._named = {name: curve for name, curve in named if curve.positives}
        styles = [{"color": CURVES[0], "lw": 2.6, "zorder": 4}, {"color": CURVES[1], "ls": "--"}]
        self._lines = [ax.plot([], [], **style)[0] for style in styles]  # type: ignore[arg-type]
        self._labels = [
            ax.text(0.98, height, "", transform=ax.transAxes, ha="right", va="center",
                    color=line.get_color(), weight="bold", size=10)
            for line, height in zip(self._lines, (0.15, 0.06), strict=True)
        ]  # fmt: skip
        self.artists: list[Artist] = [*self._lines, *self._labels]

    def show(self, row: int, column: int) -> None:
        keys = ("—", "- -")
        for line, label, own, key in zip(
            self._lines, self._labels, (row, column), keys, strict=True
        ):
            line.set_data(self._curves[own].fpr, self._curves[own].tpr)
            label.set_text(f"{key} {shortened(self._names[own])}  AUC {rate(self._aucs[own], 4)}")
        for artist in (self._lines[1], self._labels[1]):
            artist.set_visible(row != column)

    def nearest(self, at: Pointer) -> int:
        """Which class's curve is closest to the pointer."""
        return self._names.index(nearest_among(self._named, at)[0])

    def hover(self, at: Pointer) -> Tip | None:
        tip = roc_tip(self._named, at)
        in_view = tip.x <= self._ax.get_xlim()[1] and tip.y >= self._ax.get_ylim()[0]
        return tip if in_view else None


def _check_sizes(scores: np.ndarray, images: ImageStack | None) -> None:
    (cases, columns), limit = scores.shape, MOST_CLASSES
    if columns > limit:
        raise ValueError(
            tr(
                "A matrix of {columns:,} classes is too fine to click; the limit is {limit}. "
                "Keep the cases and columns of the classes that interest you.",
                columns=columns,
                limit=limit,
            )
        )
    if images is not None and (pictures := len(images)) != cases:
        raise ValueError(
            tr(
                "There are {cases:,} cases but {pictures:,} images. Pass one image for each "
                "case, in the same order.",
                cases=cases,
                pictures=pictures,
            )
        )


@checked
def classes(
    y_true: ArrayLike,
    y_score: ArrayLike,
    classes: ArrayLike | None = None,
    *,
    names: Iterable[Any] | None = None,
    images: ArrayLike | None = None,
    corner: float = 1,
) -> Explorer:
    """Pick a cell of a many-class confusion matrix, and see its cases and its classes' curves.

    The prediction is the class with the highest score.

    Parameters
    ----------
    y_true : array-like of shape (n_cases,)
        The true class of each case.
    y_score : array-like of shape (n_cases, n_classes)
        One column of scores a class, for up to 200 classes.
    classes : array-like, optional
        The label of each column, as for `rt.multiclass_roc`.
    names : list of str, optional
        What to call the classes.
    images : array-like, optional
        One picture a case. Without them, a cell's cases are listed by row.
    corner : float, default 1
        How much of the ROC square to show: 0.3 enlarges its top left 0.3.

    Returns
    -------
    Explorer
        Its controls are `truth`, `prediction` and `browse`. Its results are the `matrix`, the
        true class's `curve`, the cell's `rows`, and those of them `shown`.

    Examples
    --------
    >>> import rocteach as rt
    >>> scores = [[0.8, 0.1, 0.1], [0.2, 0.3, 0.5], [0.1, 0.7, 0.2], [0.1, 0.2, 0.7]]
    >>> explorer = rt.explore.classes([0, 1, 1, 2], scores)
    >>> explorer.set(truth=1, prediction=2)
    >>> explorer.rows.tolist()
    [1]
    """
    labels, members, scores = multiclass_cases(y_true, y_score, classes)
    words = shown_names(names, labels)
    stack = None if images is None else ImageStack(images)
    _check_sizes(scores, stack)
    result = metrics.multiclass_roc(y_true, scores, labels)
    # A named column that no case has may be an id, and would win every row. Only `classes` knows.
    trusted = classes is not None or not column_names(y_score)
    cells = _Cells(members, scores, np.flatnonzero([trusted or len(rows) for rows in members]))

    figure, axes = new_figure("MCR", size=(9.2, 4.4), width_ratios=[3.1, 1.75, 2.65])
    with course_style():
        matrix = class_matrix(cells.counts, words, ax=axes["M"])
        matrix.set_aspect("auto")  # or long names push the axis label off the figure
        (frame,) = matrix.plot([], [], color=INK, linewidth=2.2, clip_on=False)
        heading = matrix.text(1, 1.03, "", transform=matrix.transAxes, ha="right", va="bottom",
                              weight="bold", in_layout=False)  # fmt: skip
        matrix.set_title(" ", pad=13)  # keeps room for the heading
        cases = _CasePanel(axes["C"], cells.top_scores, stack)
        curves = _CurvePanel(axes["R"], result, words, corner)

    def update(prediction: Any, truth: Any, browse: float) -> dict[str, Any]:
        row, column = labels.index(truth), labels.index(prediction)
        rows = cells.rows[row][column]
        across, down = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]) / 2
        frame.set_data(column + across, row + down)
        real, called = shortened(words[row]), shortened(words[column])
        share = f"{len(rows):,} / {len(members[row]):,}"
        heading.set_text(
            tr("{real}, called {called}: {share}", real=real, called=called, share=share)
        )
        curves.show(row, column)
        shown = cases.show(rows, browse)
        return {"rows": rows, "shown": shown, "matrix": cells.counts, "curve": result.curves[truth]}

    def pick_cell(at: Pointer) -> dict[str, Any]:
        column, row = np.clip(np.round([at.x, at.y]), 0, len(labels) - 1).astype(int)
        return {"truth": labels[row], "prediction": labels[column], "browse": 0}

    def pick_curve(at: Pointer) -> dict[str, Any]:
        label = labels[curves.nearest(at)]
        return {"truth": label, "prediction": label, "browse": 0}

    options = list(zip(words, labels, strict=True))
    row, column = cells.commonest_mistake()
    return Explorer(
        figure,
        update,
        moving=[frame, heading, *cases.artists, *curves.artists],
        controls={
            "prediction": ipywidgets.Dropdown(
                options=options, value=labels[column], description=term("prediction")
            ),
            # Second, for the up and down arrows, but shown first, as in the heading.
            "truth": ipywidgets.Dropdown(
                options=options,
                value=labels[row],
                description=term("truth"),
                layout={"order": "-1"},
            ),
            "browse": slider(tr("Browse the cell"), 0, 0, 1, 0.001, ".1%"),
        },
        on_drag={matrix: pick_cell, axes["R"]: pick_curve},
        on_hover={axes["R"]: curves.hover},
        handles=frame,
        plan=PagePlan(stops={"browse": np.arange(6) / 5}, fixed_tips=True),
    )
