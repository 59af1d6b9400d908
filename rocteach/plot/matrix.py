"""The confusion matrix of two classes, and the rates that are read from it, and their means."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from rocteach.display import listing
from rocteach.glossary import count, rate, term
from rocteach.language import tr
from rocteach.metrics import Confusion
from rocteach.metrics.inputs import share
from rocteach.metrics.matrix import FRACTIONS
from rocteach.plot.palette import CURVES, INK, PALE, class_styles, next_curve_style
from rocteach.plot.style import NEW_AXES, describe, legend, picture

# Column and row of each cell: the truth is in rows, negative first, as in scikit-learn.
_PLACES = {"tn": (0, 0), "fp": (1, 0), "fn": (0, 1), "tp": (1, 1)}


class MatrixCells:
    """Four named cells in their true class's colour, as deep as their share of that class."""

    def __init__(
        self, ax: Axes, names: tuple[str, str] | None = None, compact: bool = False
    ) -> None:
        self._tiles, self._numbers = {}, {}
        self.artists: list[Artist] = []
        classes = class_styles(names)
        for key, (column, row) in _PLACES.items():
            colour = classes[row].colour
            tile = Rectangle((column - 0.48, row - 0.48), 0.96, 0.96, color=colour, linewidth=0)
            name = key.upper() if compact else f"{term(key)} ({key.upper()})"
            caption = ax.text(column, row - 0.22, name, ha="center", va="center", size=10.5)
            number = ax.text(
                column, row + 0.14, "", ha="center", va="center", weight="bold",
                size=14 if compact else 22,
            )  # fmt: skip
            self._tiles[key], self._numbers[key] = ax.add_patch(tile), number
            self.artists += [tile, caption, number]
        ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xlabel=term("prediction"), ylabel=term("truth"))
        ticks = [0, 1], [each.name for each in classes]
        ax.set_xticks(*ticks, parse_math=False)
        ax.set_yticks(*ticks, rotation=90, va="center", parse_math=False)
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
        describe(
            ax,
            tr("A confusion matrix with the truth in rows."),
        )

    def show(self, counts: Confusion) -> None:
        class_sizes = (counts.tn + counts.fp, counts.fn + counts.tp)
        for key, (_, row) in _PLACES.items():
            value = getattr(counts, key)
            self._numbers[key].set_text(count(value))
            self._tiles[key].set_alpha(0.07 + 0.5 * value / (class_sizes[row] or 1))


class RateBars:
    """A bar from 0 to 1 for each named rate of a confusion matrix, with its value."""

    def __init__(self, ax: Axes, keys: Sequence[str]) -> None:
        rows = range(len(keys))
        ax.barh(rows, 1, height=0.6, color=PALE)
        self._keys = keys
        self._bars = list(ax.barh(rows, 0, height=0.6, color=CURVES[0]))
        self._values = [ax.text(1.05, row, "", va="center", in_layout=False) for row in rows]
        self.artists: list[Artist] = [*self._bars, *self._values]
        ax.set_yticks(rows, [rate_name(key) for key in keys], va="center")
        ax.set(xlim=(0, 1.7), ylim=(len(keys) - 0.5, -0.5), xticks=[])
        ax.tick_params(length=0, labelsize=11)
        ax.spines[:].set_visible(False)
        describe(ax, tr("A bar for each rate."))

    def show(self, counts: Confusion) -> None:
        for key, bar, text in zip(self._keys, self._bars, self._values, strict=True):
            value = getattr(counts, key)
            bar.set_width(value if value > 0 else 0)
            text.set_text(rate(value))


@picture
def confusion(
    counts: Confusion,
    *,
    names: tuple[str, str] | None = None,
    outline: str | None = None,
    ax: Axes = NEW_AXES,
) -> Axes:
    """Draw a confusion matrix of two classes, with the truth in its rows.

    Parameters
    ----------
    counts : Confusion
        The result of `rt.confusion` or of `curve.at`.
    names : pair of str, optional
        What to call the negative and the positive class.
    outline : {"recall", "precision", "specificity", "fpr"}, optional
        Frames the two cells behind this rate, and works it out in the title.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> counts = rt.confusion(*rt.datasets.chest_xrays())
    >>> rt.plot.confusion(counts, outline="recall").get_title()
    'Recall = 40 / (40 + 10) = 0.800'
    """
    if outline not in (None, *FRACTIONS):
        choices = listing(FRACTIONS)
        raise ValueError(
            tr(
                "Unknown outline {outline!r}. Choose one of {choices}.",
                outline=outline,
                choices=choices,
            )
        )
    MatrixCells(ax, names).show(counts)
    ax.set_aspect(0.8)
    describe(ax, ", ".join(f"{key.upper()} {count(getattr(counts, key))}" for key in _PLACES))
    if outline is not None:
        cells = FRACTIONS[outline]
        (left, top), (right, bottom) = sorted(_PLACES[key] for key in cells)
        corner, size = (left - 0.48, top - 0.48), (right - left + 0.96, bottom - top + 0.96)
        ax.add_patch(Rectangle(corner, *size, fill=False, edgecolor=INK, linewidth=3))
        part, rest = (count(getattr(counts, key)) for key in cells)
        value = rate(getattr(counts, outline))
        ax.set_title(f"{rate_name(outline)} = {part} / ({part} + {rest}) = {value}")
    return ax


def rate_name(key: str) -> str:
    return "FPR" if key == "fpr" else term(key)


@picture
def two_means(recall: float = 1.0, *, ax: Axes = NEW_AXES) -> Axes:
    """Draw F1 and the ordinary mean of precision and recall, at every precision.

    Parameters
    ----------
    recall : float, default=1.0
        The recall, which is held still.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> ax = rt.plot.two_means(recall=0.9)
    """
    precision, recall = np.linspace(0.001, 1, 200), share(recall, "recall")
    harmonic = 2 * precision * recall / (precision + recall)
    for name, mean in (
        (tr("Harmonic mean (F1)"), harmonic),
        (tr("Ordinary mean"), (precision + recall) / 2),
    ):
        ax.plot(precision, mean, label=name, **next_curve_style(ax))
    ax.set(
        title=tr("Recall held at {recall:g}", recall=recall),
        xlabel=term("precision"),
        ylabel=tr("Mean of precision and recall"),
        xlim=(0, 1),
        ylim=(0, 1.02),
    )
    legend(ax, loc="lower right")
    describe(
        ax,
        tr("As precision falls to 0, F1 falls to 0 and the ordinary mean does not."),
    )
    return ax
