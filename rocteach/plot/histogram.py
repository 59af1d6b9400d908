"""How each class's scores are spread."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import StepPatch
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike, NDArray

from rocteach.glossary import term
from rocteach.language import tr
from rocteach.metrics.arrays import plain
from rocteach.metrics.inputs import binary_cases
from rocteach.metrics.reliability import are_probabilities
from rocteach.plot.palette import THRESHOLD_LINE, class_styles
from rocteach.plot.style import NEW_AXES, describe, legend, picture, threshold_entry

# Past this, the width of an axis and the steps of its ticks overflow a float.
_LARGEST_SCORE = 1e300
# Past this, whole numbers are no ratings or counts, and soon a float has no room for their halves.
_LARGEST_COUNT = 1e9


def score_range(values: NDArray[Any]) -> tuple[float, float]:
    """0 to 1 for probabilities that use that scale; otherwise the span of the scores."""
    ends = [plain(values.min()), plain(values.max())]
    if max(map(abs, ends)) > _LARGEST_SCORE:
        limit = f"{_LARGEST_SCORE:g}"
        raise ValueError(
            tr(
                "Scores beyond ±{limit} are too large to draw. Divide them all by the same "
                "number, or use their ranks; the ROC curve stays the same.",
                limit=limit,
            )
        )
    low, high = map(float, ends)
    if are_probabilities([low, high]) and high - low > 0.3:
        # A score past either end by rounding error must still fall in a bar.
        return min(low, 0.0), max(high, 1.0)
    # Scores that are equal, or nearly so, still need an axis with some width.
    spare = 0.0 if high - low > 1e-9 * abs(high) else 0.05 * abs(high) or 0.5
    return low - spare, high + spare


def _bin_edges(values: NDArray[Any], bins: int) -> NDArray[np.float64]:
    """Whole numbers fall inside bars, equally many to a bar, and never on an edge."""
    edges = np.histogram_bin_edges([], bins, score_range(values))
    low, high = float(values.min()), float(values.max())
    if max(-low, high) > _LARGEST_COUNT or (values.astype(float) % 1).any():
        return edges
    width = math.ceil((high - low + 1) / (len(edges) - 1))
    return np.arange(low, high + width + 1, width) - 0.5


@picture
def scores(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    threshold: float | None = None,
    names: tuple[str, str] | None = None,
    bins: int = 40,
    mirror: bool = False,
    ax: Axes = NEW_AXES,
) -> Axes:
    """Draw a histogram of each class's scores.

    Where one class is rare, heights are shares of each class, or it would not be seen. A few whole
    numbers, such as ratings, get a bar each.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels, of two classes.
    y_score : array-like of shape (n_samples,)
        A score for each case, higher for the positive class.
    pos_label : label, optional
        The positive class. Needed unless the labels are 0/1, −1/1 or booleans.
    threshold : float, optional
        Draws a line at this score.
    names : pair of str, optional
        What to call the negative and the positive class.
    bins : int, default=40
        How many bars, at most.
    mirror : bool, default=False
        Whether the negatives hang below the axis.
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
    >>> ax = rt.plot.scores(y, score, threshold=0.5, names=("healthy", "sick"))
    """
    positive, values = binary_cases(y_true, y_score, pos_label)
    edges = _bin_edges(values, bins)
    span = (edges[0], edges[-1])
    as_shares = not 0.15 <= positive.mean() <= 0.85
    negative_style, positive_style = class_styles(names)
    for members, (name, colour, _), dashes, direction in (
        (positive, positive_style, "-", 1),
        (~positive, negative_style, (0, (3, 1)), -1 if mirror else 1),
    ):
        counts, _ = np.histogram(values[members].astype(float), len(edges) - 1, span)
        heights = 100 * counts / counts.sum() if as_shares else counts
        ax.stairs(
            direction * heights, edges, fill=True, label=name, facecolor=to_rgba(colour, 0.4),
            edgecolor=colour, linestyle=dashes, linewidth=1.3,
        )  # fmt: skip
    if threshold is not None:
        ax.axvline(threshold, label=threshold_entry(threshold, values), **THRESHOLD_LINE)
    if (edges % 1 == 0.5).all():
        ax.locator_params(axis="x", integer=True, min_n_ticks=1)
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    ax.yaxis.set_major_formatter(FuncFormatter(lambda height, _: f"{abs(height):,.0f}"))
    share = tr("% of the class")
    ax.set(xlabel=term("score"), ylabel=share if as_shares else term("cases"))
    if not mirror:
        ax.set_ylim(top=1.25 * ax.get_ylim()[1])
    legend(ax, loc="upper center", ncols=3, columnspacing=1, handlelength=1.5)
    describe(ax, tr("A histogram of the scores of each class."))
    return ax


def stretch_low_bars(ax: Axes) -> None:
    """Where a few bars dwarf the rest, put the heights on a square-root scale, and say so."""
    steps = [patch.get_data()[0] for patch in ax.patches if isinstance(patch, StepPatch)]
    heights = np.abs(np.concatenate(steps))
    if heights.max() < 10 * np.median(heights[heights > 0]):
        return
    limits, formatter = ax.get_ylim(), ax.yaxis.get_major_formatter()
    marks = limits[1] / np.array([20, 4, 1])
    round_marks = np.floor(marks - marks % 10 ** np.floor(np.log10(marks)))
    ax.set_yscale(
        "function", functions=(lambda h: np.sign(h) * np.sqrt(np.abs(h)), lambda r: r * np.abs(r))
    )
    ax.set_yticks(np.unique(np.outer([-1, 1], [0, *round_marks])))
    ax.yaxis.set_major_formatter(formatter)
    remark = tr("(stretched near 0)")
    ax.set(ylim=limits, ylabel=f"{ax.get_ylabel()}\n{remark}")
