"""Drag the scores of a few cases, and see their pairs fill the area under the ROC curve."""

from __future__ import annotations

from typing import Any

import ipywidgets
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike, NDArray

from rocteach import plot
from rocteach.explore.live import (
    Button,
    Explorer,
    PagePlan,
    Pointer,
    roc_tip,
    score_slider,
    snapped,
)
from rocteach.glossary import rate, term
from rocteach.language import tr
from rocteach.metrics import Roc, counting, ranks
from rocteach.metrics.inputs import binary_cases
from rocteach.plot.arguments import checked
from rocteach.plot.pairs import MOST_IN_A_CLASS, PairGrid
from rocteach.plot.palette import CURVES, GREY, INK, NEGATIVE, PALE, POSITIVE, class_styles
from rocteach.plot.style import course_style, describe, legend, new_figure

# A dragged case ties with one that is closer than this share of the axis.
_TIE_WITHIN = 0.012


@checked
def pairs(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    names: tuple[str, str] | None = None,
) -> Explorer:
    """Drag the scores of a few cases, and see their pairs fill the area under the ROC curve.

    Of a class with more than ten cases, ten are shown, evenly spaced by rank.

    Parameters
    ----------
    y_true : array-like of shape (n_cases,)
        The true class of each case.
    y_score : array-like of shape (n_cases,)
        Scores on any scale; higher means positive. They are left unchanged.
    pos_label : optional
        The positive class. Not needed for 0 and 1, or False and True.
    names : pair of str, optional
        What to call the negative and the positive class.

    Returns
    -------
    Explorer
        Its controls are the chosen `case` and its `score`; set them in that order. Its results
        are the `y_true`, `y_score` and `auc` of the cases shown.

    Examples
    --------
    >>> import rocteach as rt
    >>> explorer = rt.explore.pairs([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> explorer.auc
    0.75
    >>> explorer.set(case="P2", score=0.5)
    >>> explorer.auc
    1.0
    """
    classes = counting.sort_classes(*binary_cases(y_true, y_score, pos_label))
    positives, negatives = map(_evenly_spaced, classes)
    start = _as_floats(np.concatenate([positives, negatives]))
    scores, positive = start.copy(), np.arange(len(start)) < len(positives)
    cases = [f"P{n + 1}" for n in range(len(positives))] + [
        f"N{n + 1}" for n in range(len(negatives))
    ]
    case = ipywidgets.Dropdown(options=cases, value="P1", description=tr("Case"))
    slider = score_slider(term("score"), start, start[0])
    slider.step *= 10  # coarse enough to land on a tie
    span = slider.max - slider.min

    def store(change: Any) -> None:
        scores[cases.index(case.value)] = change.new

    slider.observe(store, "value")
    case.observe(lambda change: setattr(slider, "value", scores[cases.index(change.new)]), "value")

    figure, axes = new_figure("LR", size=(9.2, 4.5), width_ratios=[1, 1.1])
    with course_style():
        lanes = _Lanes(axes["L"], cases, positive, names)
        axes["L"].set_xlim(slider.min - 0.04 * span, slider.max + 0.04 * span)
        if (shown := len(start)) < (total := sum(map(len, classes))):
            whole = rate(ranks.share_of_pairs_won(*classes))
            axes["L"].set_xlabel(
                tr(
                    "Score ({shown} of {total:,} cases; all of them have AUC {whole})",
                    shown=shown,
                    total=total,
                    whole=whole,
                )
            )
        square = _Square(axes["R"], cases, positive)
    now: dict[str, Any] = {}

    def update(score: float, case: str) -> dict[str, Any]:
        chosen = cases.index(case)
        moved = np.where(np.arange(len(scores)) == chosen, score, scores)
        now["curve"] = curve = Roc(*counting.tally(*counting.sort_classes(positive, moved)))
        lanes.show(moved, chosen)
        square.show(moved, chosen, curve)
        return {"y_true": positive.astype(int), "y_score": moved, "auc": curve.auc}

    def move_case(at: Pointer) -> dict[str, Any]:
        lane = (
            int(np.clip(round(at.y), 0, len(cases) - 1)) if at.pressed else cases.index(case.value)
        )
        rivals = scores[positive != positive[lane]]
        nearest = rivals[np.abs(rivals - at.x).argmin()]
        score = nearest if abs(nearest - at.x) < _TIE_WITHIN * span else snapped(slider, at.x)
        # A press on a case only picks it up.
        stays = at.pressed and abs(scores[lane] - at.x) < 3 * _TIE_WITHIN * span
        return {"case": cases[lane], "score": scores[lane] if stays else score}

    def own_score(case: str, **_: Any) -> dict[str, float]:
        return {"score": scores[cases.index(case)]}

    def another_case(case: str, **_: Any) -> dict[str, Any]:
        # The chosen case may be where it was, and only a change of a control repaints.
        other = "N1" if case == "P1" else "P1"
        return {"case": other} | own_score(other)

    reset = Button(tr("Reset"), another_case)
    reset.on_click(lambda _: np.copyto(scores, start))
    steps = [snapped(slider, score) for score in np.arange(slider.min, slider.max, slider.step)]
    return Explorer(
        figure,
        update,
        moving=[*lanes.artists, *square.artists],
        controls={"score": slider, "case": case},
        on_drag={axes["L"]: move_case},
        on_hover={axes["R"]: lambda at: roc_tip(now["curve"], at)},
        handles=lanes.marks,
        extras=[reset],
        plan=PagePlan(
            {"score": [*steps, slider.max, *start]},
            after={"case": own_score},
            note=tr(
                "On this page, a case goes back to its place when you pick up another. In Python "
                "it stays where you left it."
            ),
        ),
    )


class _Lanes:
    """Each case on a line of its own, at its score."""

    def __init__(
        self, ax: Axes, cases: list[str], positive: NDArray[np.bool_], names: tuple[str, str] | None
    ) -> None:
        self._members = (~positive, positive)
        ax.set_yticks(range(len(cases)), cases)
        ax.set(ylim=(len(cases) - 0.4, -0.6), xlabel=term("score"))
        ax.grid(axis="y", color=PALE, linewidth=2)
        ax.set_axisbelow(True)
        self._level = ax.axvline(0, color=GREY, linewidth=1)
        size = min(13, 180 / len(cases))
        self.marks = [
            ax.plot([], [], marker, markersize=size, color=colour, label=name)[0]
            for name, colour, marker in class_styles(names)
        ]
        (self._ring,) = ax.plot([], [], "o", ms=1.8 * size, mfc="none", mec=INK, mew=1.5)
        self.artists: list[Artist] = [self._level, *self.marks, self._ring]
        legend(
            ax, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False, reverse=True
        )
        describe(ax, tr("Each case at its score."))

    def show(self, scores: NDArray[np.float64], chosen: int) -> None:
        for marks, members in zip(self.marks, self._members, strict=True):
            marks.set_data(scores[members], np.flatnonzero(members))
        self._level.set_xdata([scores[chosen]] * 2)
        self._ring.set_data([scores[chosen]], [chosen])


class _Square:
    """The grid of pairs under the ROC curve, with each row's and column's case beside it."""

    def __init__(self, ax: Axes, cases: list[str], positive: NDArray[np.bool_]) -> None:
        self._cases, self._positive = cases, positive
        plot.roc_space(ax=ax)
        for word in ax.texts:
            # The name of the chance line moves to its end, out of the cells.
            word.set(
                text=f"↙ {word.get_text()}",
                position=(1.0, 1.01),
                rotation=0,
                ha="left",
                va="bottom",
            )
        self._grid = PairGrid(ax, int(positive.sum()), int((~positive).sum()))
        self._band = Rectangle((0, 0), 0, 0, fill=False, edgecolor=INK, linewidth=1.3)
        ax.add_patch(self._band)
        (self._trace,) = ax.plot([], [], color=CURVES[0], linewidth=3.5)
        self._labels = [
            ax.text(0, 0, "", size=10, color=POSITIVE, va="center") if is_positive
            else ax.text(0, 0, "", size=10, color=NEGATIVE, ha="center", va="bottom")
            for is_positive in positive
        ]  # fmt: skip
        self._sum = ax.set_title(" ", pad=24)
        self.artists = [*self._grid.artists, self._band, self._trace, *self._labels, self._sum]

    def show(self, scores: NDArray[np.float64], chosen: int, curve: Roc) -> None:
        falling = np.argsort(-scores, kind="stable")
        rows, columns = falling[self._positive[falling]], falling[~self._positive[falling]]
        for members in (rows, columns):
            size = 1 / len(members)
            for place, case in enumerate(members):
                middle, is_row = (place + 0.5) * size, members is rows
                self._labels[case].set_text(self._cases[case])
                self._labels[case].set_position((1.03, middle) if is_row else (middle, 1.02))
                if case == chosen:
                    edge = place * size
                    self._band.set_bounds(*(0, edge, 1, size) if is_row else (edge, 0, size, 1))
        self._trace.set_data(curve.fpr, curve.tpr)
        share = self._grid.show(scores[rows], scores[columns])
        self._sum.set_text(f"AUC = {share}")


def _evenly_spaced(rising: NDArray[Any]) -> NDArray[Any]:
    shown = min(len(rising), MOST_IN_A_CLASS)
    return rising[((np.arange(shown) + 0.5) * len(rising) / shown).astype(int)][::-1]


def _as_floats(scores: NDArray[Any]) -> NDArray[np.float64]:
    floats = scores.astype(float)
    if len(np.unique(floats)) < len(np.unique(scores)):
        raise ValueError(
            tr(
                "These scores differ in more digits than a slider holds. Subtract the lowest "
                "from all of them."
            )
        )
    return floats
