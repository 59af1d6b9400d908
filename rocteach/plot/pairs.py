"""Every pair of a positive and a negative case, as a grid that fills the unit square."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from numpy.typing import ArrayLike, NDArray

from rocteach.glossary import count
from rocteach.language import tr
from rocteach.metrics.inputs import binary_cases
from rocteach.plot.palette import CURVES, GREY, INK, UNIT_SQUARE, class_styles
from rocteach.plot.style import NEW_AXES, describe, picture, short_threshold

MOST_IN_A_CLASS = 10
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
_LOWER_HALF = np.array([(0, 0), (1, 0), (1, 1), (1, 1), (0, 0)])


class PairGrid:
    """A row for each positive and a column for each negative, the highest scores at the origin."""

    def __init__(self, ax: Axes, rows: int, columns: int) -> None:
        self._cell = np.array([1 / columns, 1 / rows])
        lines: dict[str, Any] = {"color": "#BBBBBB", "linewidth": 0.7, "zorder": 1}
        ax.hlines(np.linspace(0, 1, rows + 1), 0, 1, **lines)
        ax.vlines(np.linspace(0, 1, columns + 1), 0, 1, **lines)
        self._filled = PathPatch(Path(_SQUARE), facecolor=to_rgba(CURVES[0], 0.25), linewidth=0)
        ax.add_patch(self._filled)
        size = min(14, 70 / max(rows, columns))
        self._marks = {
            outcome: ax.plot([], [], marker=_glyph(sign), ms=scale * size, color=colour, mew=0, ls="")[0]
            for outcome, sign, scale, colour in ((1, "✓", 1, CURVES[0]), (0, "½", 1.1, INK), (-1, "✗", 0.8, GREY))
        }  # fmt: skip
        self.artists: list[Artist] = [self._filled, *self._marks.values()]
        describe(
            ax,
            tr("A grid with a cell for each pair, filled where the positive case scores higher."),
        )

    def show(self, positives: NDArray[Any], negatives: NDArray[Any]) -> str:
        """Fill the grid from each class's scores, falling, and return the count in words."""
        outcomes = (positives > negatives[:, None]).astype(int) - (positives < negatives[:, None])
        for outcome, marks in self._marks.items():
            # The curve runs through the middle of a tied cell.
            within = (0.5, 0.5) if outcome else (0.76, 0.26)
            marks.set_data(*((np.argwhere(outcomes == outcome) + within) * self._cell).T)
        shapes = [corner + _SQUARE for corner in np.argwhere(outcomes == 1)]
        # The cells of one tied score form a block, and half of the block is filled.
        for score in np.intersect1d(positives, negatives):
            tied = np.array([np.sum(negatives == score), np.sum(positives == score)])
            corner = np.array([np.sum(negatives > score), np.sum(positives > score)])
            shapes.append(corner + tied * _LOWER_HALF)
        outlines = np.reshape(shapes, (-1, 5, 2))[:, :4] * self._cell
        self._filled.set_path(Path.make_compound_path_from_polys(outlines))
        won, ties = np.sum(outcomes == 1), np.sum(outcomes == 0)
        share = f"{(won + ties / 2) / outcomes.size:.3f}"
        points = tr("{won} right + ½ × {ties} tied", won=won, ties=ties)
        return f"({points}) / {count(outcomes.size)} = {share}"


def _glyph(sign: str) -> Path:
    outline = TextPath((0, 0), sign, prop=FontProperties(family="DejaVu Sans"))
    middle = outline.get_extents().get_points().mean(axis=0)
    return Path(np.asarray(outline.vertices) - middle, outline.codes)


@picture
def pair_grid(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    names: tuple[str, str] | None = None,
    ax: Axes = NEW_AXES,
) -> Axes:
    """Draw a cell for each pair of a positive and a negative, filled where it is rightly ordered.

    There is room for 10 cases of each class.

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
    >>> rt.plot.pair_grid([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9]).get_title()
    '(3 right + ½ × 0 tied) / 4 = 0.750'
    """
    positive, scores = binary_cases(y_true, y_score, pos_label)
    positives, negatives = (np.sort(scores[members])[::-1] for members in (positive, ~positive))
    most = MOST_IN_A_CLASS
    if max(len(positives), len(negatives)) > most:
        raise ValueError(
            tr(
                "The grid has room for {most} cases of each class. Pass fewer, or use "
                "rt.explore.pairs, which picks some.",
                most=most,
            )
        )
    ax.set_title(PairGrid(ax, len(positives), len(negatives)).show(positives, negatives))
    sides = zip((ax.xaxis, ax.yaxis), (negatives, positives), class_styles(names), strict=True)
    for axis, values, (name, colour, _) in sides:
        middles = (np.arange(len(values)) + 0.5) / len(values)
        axis.set_ticks(middles, [short_threshold(value, scores) for value in values], color=colour)
        axis.set_label_text(tr("Score: {name}", name=name), color=colour)
    ax.set(**UNIT_SQUARE)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax
