"""One threshold, and what it does to each of two groups."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from rocteach import metrics, plot
from rocteach.display import listing
from rocteach.explore.live import (
    Explorer,
    PagePlan,
    Pointer,
    nearest_among,
    roc_tip,
    snapped,
    threshold_at,
    threshold_slider,
)
from rocteach.glossary import count, rate
from rocteach.language import tr
from rocteach.metrics import Confusion
from rocteach.metrics.arrays import as_column, require_complete, require_paired
from rocteach.metrics.inputs import binary_cases, distinct
from rocteach.metrics.matrix import FRACTIONS
from rocteach.metrics.shares import wilson_limits
from rocteach.plot.arguments import checked
from rocteach.plot.matrix import rate_name
from rocteach.plot.palette import CURVES, OPERATING_POINT, PALE, THRESHOLD_LINE
from rocteach.plot.style import course_style, describe, legend, new_figure

_MARKERS = ("D", "s")
_LONGEST_NAME = 20


@checked
def groups(
    y_true: ArrayLike,
    y_score: ArrayLike,
    group: ArrayLike,
    *,
    pos_label: Any = None,
    threshold: float | None = None,
    names: tuple[str, str] | None = None,
) -> Explorer:
    """Drag one threshold, and see what it does to each of two groups.

    Parameters
    ----------
    y_true : array-like of shape (n_cases,)
        The true class of each case.
    y_score : array-like of shape (n_cases,)
        Scores on any scale; higher means positive.
    group : array-like of shape (n_cases,)
        Which of two groups each case is in. Each group needs both classes.
    pos_label : optional
        The positive class. Not needed for 0 and 1, or False and True.
    threshold : float, optional
        Where the threshold starts; by default, in the middle of the scale.
    names : pair of str, optional
        What to call the negative and the positive class.

    Returns
    -------
    Explorer
        Its control is `threshold`. Its result is `confusions`, a dict with each group's
        confusion.

    Examples
    --------
    >>> import rocteach as rt
    >>> ward = ["east", "east", "west", "west"]
    >>> explorer = rt.explore.groups([0, 1, 0, 1], [0.2, 0.7, 0.6, 0.9], ward, threshold=0.5)
    >>> explorer.confusions["east"].fpr, explorer.confusions["west"].fpr
    (0.0, 1.0)
    """
    positive, scores = binary_cases(y_true, y_score, pos_label)
    members = _two_groups(group, positive, y_true=y_true, y_score=y_score)
    captions = _captions(list(members))
    curves = [metrics.roc(positive[mask], scores[mask]) for mask in members.values()]
    named = dict(zip(captions, curves, strict=True))
    slider = threshold_slider(*curves, value=threshold)

    figure, axes = new_figure("AR.T;BR.T", size=(9.2, 4.2), width_ratios=[2.3, 3.4, 0.1, 2.7])
    histograms, square = (axes["A"], axes["B"]), axes["R"]
    lines, points = [], []
    with course_style():
        # The bar of a rating reaches half a step to each side of it.
        margin = max(0.03 * (slider.max - slider.min), 0 if (scores % 1).any() else 0.5)
        for ax, mask, caption, curve, colour, marker in zip(
            histograms, members.values(), captions, curves, CURVES, _MARKERS, strict=False
        ):
            plot.scores(positive[mask], scores[mask], names=names, bins=20, mirror=True, ax=ax)
            ax.legend().remove()
            ax.set_xlim(slider.min - margin, slider.max + margin)
            ax.locator_params(axis="x", nbins=3)
            ax.set_title(caption, color=colour, weight="bold", size=11)
            lines.append(ax.axvline(slider.value, **THRESHOLD_LINE))
            plot.roc(curve, label=caption, ax=square)
            points += square.plot([], [], **OPERATING_POINT | {"color": colour, "marker": marker})
        legend(square, loc="lower center", bbox_to_anchor=(0.5, 1), frameon=False, borderpad=0)
        legend(histograms[0], loc="lower center", bbox_to_anchor=(0.5, 1.18), ncols=2,
               frameon=False, borderpad=0, columnspacing=1, handlelength=1.2)  # fmt: skip
        histograms[0].set_xlabel("")
        table = _RateRows(axes["T"], captions)

    def update(threshold: float) -> dict[str, Any]:
        confusions = [curve.at(threshold) for curve in curves]
        for line, point, counts in zip(lines, points, confusions, strict=True):
            line.set_xdata([threshold, threshold])
            point.set_data([counts.fpr], [counts.recall])
        table.show(confusions)
        return {"confusions": dict(zip(members, confusions, strict=True))}

    def along_scores(at: Pointer) -> dict[str, float]:
        return {"threshold": snapped(slider, at.x)}

    def along_curves(at: Pointer) -> dict[str, float]:
        caption, point = nearest_among(named, at)
        return {"threshold": threshold_at(named[caption], point)}

    return Explorer(
        figure,
        update,
        moving=[*lines, *points, *table.artists],
        controls={"threshold": slider},
        on_drag={**dict.fromkeys(histograms, along_scores), square: along_curves},
        on_hover={square: lambda at: roc_tip(named, at)},
        flipbook=True,
        plan=PagePlan(fixed_tips=True),
    )


class _RateRows:
    """Recall, FPR and precision of each group: the count behind it, a dot and an interval."""

    _RATES = ("recall", "fpr", "precision")
    _HEADS = np.array([0, 3, 6])

    def __init__(self, ax: Axes, captions: list[str]) -> None:
        for head, key in zip(self._HEADS.tolist(), self._RATES, strict=True):
            ax.text(0, head, rate_name(key), weight="bold", va="center")
        self._groups = []
        self.artists: list[Artist] = []
        for place, (colour, marker) in enumerate(zip(CURVES, _MARKERS, strict=False)):
            rows = self._HEADS + place + 1
            ax.hlines(rows, 0, 1, PALE, linewidth=1)
            (bars,) = ax.plot([], [], color=colour, linewidth=2.5, solid_capstyle="butt")
            (dots,) = ax.plot([], [], marker, color=colour, markeredgecolor="white", ms=7)
            texts = [
                ax.text(0, row - 0.45, "", color=colour, size=9.5, va="center", in_layout=False)
                for row in rows
            ]
            self._groups.append((rows, bars, dots, texts))
            self.artists += [bars, dots, *texts]
        ax.set(xlim=(-0.03, 1.03), ylim=(8.5, -0.4), xticks=[0, 0.5, 1], yticks=[])
        ax.set_xlabel(tr("Rate, with its 95% interval"))
        ax.spines["left"].set_visible(False)
        describe(ax, f"{ax.get_xlabel()}: Recall, FPR, Precision ({', '.join(captions)}).")

    def show(self, confusions: list[Confusion]) -> None:
        for (rows, bars, dots, texts), counts in zip(self._groups, confusions, strict=True):
            cells = [[getattr(counts, cell) for cell in FRACTIONS[key]] for key in self._RATES]
            fractions = [(part, part + rest) for part, rest in cells]
            rates = [getattr(counts, key) for key in self._RATES]
            ends = [(*wilson_limits(*fraction, 0.95), math.nan) for fraction in fractions]
            bars.set_data(np.ravel(ends), rows.repeat(3))
            dots.set_data(rates, rows)
            for text, (part, whole), value in zip(texts, fractions, rates, strict=True):
                text.set_text(f"{count(part)} / {count(whole)} = {rate(value)}")


def _two_groups(
    group: ArrayLike, positive: NDArray[np.bool_], **partners: Any
) -> dict[Any, NDArray[np.bool_]]:
    column = as_column(group, "group")
    for name, partner in partners.items():
        require_paired(partner, group, "group", first=name)
    require_complete(column, "group")
    found = distinct(column)
    if len(found) != 2:
        number, values = len(found), listing(found)
        raise ValueError(
            tr(
                "group must hold two different values, but it holds {number:,} ({values}). Make "
                'two, as with np.where(age <= 25, "young", "older").',
                number=number,
                values=values,
            )
        )
    members = {value: column == value for value in found}
    for value, mask in members.items():
        if positive[mask].all() or not positive[mask].any():
            raise ValueError(
                tr(
                    "Group {value!r} holds only one class, so it has no ROC curve. Each group "
                    "needs positive and negative cases.",
                    value=value,
                )
            )
    return members


def _captions(values: list[Any]) -> list[str]:
    """Names short enough for the picture, and still different."""
    full = [str(value) for value in values]
    short = [name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…" for name in full]
    return short if short[0] != short[1] else [f"{i}: {name}" for i, name in enumerate(short, 1)]
