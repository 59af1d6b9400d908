"""One simulated test in places with more or fewer mild cases."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from numpy.typing import NDArray
from scipy.special import ndtr

from rocteach import plot
from rocteach.explore.distributions import bell
from rocteach.explore.live import (
    Explorer,
    PagePlan,
    Pointer,
    nearest_point,
    roc_tip,
    slider,
    snapped,
)
from rocteach.glossary import rate, term
from rocteach.language import tr
from rocteach.metrics import Roc
from rocteach.plot.arguments import checked
from rocteach.plot.palette import (
    CURVES,
    GREY,
    NEGATIVE,
    OPERATING_POINT,
    POSITIVE,
    POSITIVE_MARKER,
    THRESHOLD_LINE,
)
from rocteach.plot.style import course_style, describe, legend, new_figure

# The mean score of a mild and of a severe case. A healthy person's is 0, and every spread is 1.
_MILD, _SEVERE = 1, 3
_SCORES = np.linspace(-4, 7, 111).round(1)
_SIDE = 10


@checked
def case_mix(mild: float = 0.1, *, threshold: float = 1.3) -> Explorer:
    """Change the mix of mild and severe cases, and watch one simulated test's curve move.

    Scores are normal with a standard deviation of 1. Their mean is 0 for the healthy, 1 for a mild
    case and 3 for a severe one.

    Parameters
    ----------
    mild : float, default 0.1
        The share of the sick whose case is mild.
    threshold : float, default 1.3
        Where the threshold starts, from -2 to 5.

    Returns
    -------
    Explorer
        Its controls are `mild` and `threshold`. Its results are the exact `auc`, `tpr` and `fpr`.

    Examples
    --------
    >>> import rocteach as rt
    >>> explorer = rt.explore.case_mix(mild=0.8)
    >>> round(explorer.tpr, 2), round(explorer.fpr, 2)
    (0.5, 0.1)
    """
    controls = {
        "mild": slider(tr("Mild cases"), mild, 0, 1, 0.05, ".0%"),
        "threshold": slider(term("threshold"), threshold, -2, 5, 0.1),
    }
    figure, axes = new_figure("DPR", size=(9.2, 3.6), width_ratios=[1.25, 0.85, 1])
    square = axes["R"]
    with course_style():
        bells, patients = _Bells(axes["D"]), _Patients(axes["P"])
        plot.roc_space(ax=square)
        extremes = [
            (0, "--", tr("All severe")),
            (1, "-.", tr("All mild")),
        ]
        for share, dashes, name in extremes:
            extreme = _curve(share)
            square.plot(extreme.fpr, extreme.tpr, dashes, color=GREY, linewidth=1.2, label=name)
        (trace,) = square.plot([], [], color=CURVES[0], label=tr("This place"))
        (point,) = square.plot([], [], **OPERATING_POINT)
        legend(square, loc="lower right", handlelength=1.5, labelspacing=0.2, fontsize=9)
        figures = square.set_title(" ")

    def update(mild: float, threshold: float) -> dict[str, Any]:
        curve = _curve(mild)
        fpr, tpr = float(ndtr(-threshold)), float(_recall(mild, threshold))
        auc = float(mild * ndtr(_MILD / 2**0.5) + (1 - mild) * ndtr(_SEVERE / 2**0.5))
        bells.show(mild, threshold)
        patients.show(mild, threshold)
        trace.set_data(curve.fpr, curve.tpr)
        point.set_data([fpr], [tpr])
        figures.set_text(f"AUC {rate(auc)}    FPR {rate(fpr)}")
        return {"auc": auc, "tpr": tpr, "fpr": fpr}

    def shown() -> Roc:
        return _curve(controls["mild"].value)

    def move_point(at: Pointer) -> dict[str, float]:
        nearest = max(nearest_point(shown(), at), 1)
        return {"threshold": snapped(controls["threshold"], shown().thresholds[nearest])}

    return Explorer(
        figure,
        update,
        moving=[*bells.artists, *patients.artists, trace, point, figures],
        controls=controls,
        on_drag={
            axes["D"]: lambda at: {"threshold": snapped(controls["threshold"], at.x)},
            axes["P"]: lambda at: {"mild": snapped(controls["mild"], (at.y + 0.5) / _SIDE)},
            square: move_point,
        },
        handles=[bells.line, point],
        on_hover={square: lambda at: roc_tip(shown(), at)},
        plan=PagePlan(grips=[(point, 0, ["threshold"])]),
    )


def _recall(mild: float, threshold: Any) -> NDArray[np.float64]:
    return mild * ndtr(_MILD - threshold) + (1 - mild) * ndtr(_SEVERE - threshold)


def _curve(mild: float) -> Roc:
    falling = _SCORES[::-1]
    return Roc(falling, np.append(0, _recall(mild, falling)), np.append(0, ndtr(-falling)))


class _Bells:
    """The scores of the healthy, and of the two kinds of sick, each as tall as it is common."""

    def __init__(self, ax: Axes) -> None:
        kinds = [
            (tr("Healthy"), NEGATIVE, 0.25, "--"),
            (tr("Mild"), POSITIVE, 0.15, ":"),
            (tr("Severe"), POSITIVE, 0.55, "-"),
        ]
        _, self._mild, self._severe = (
            ax.fill(_SCORES, bell(_SCORES, 0, 1), facecolor=to_rgba(colour, alpha), edgecolor=colour,
                    linestyle=dashes, linewidth=1.5, label=name)[0]
            for name, colour, alpha, dashes in kinds
        )  # fmt: skip
        self.line = ax.axvline(0, **THRESHOLD_LINE)
        self.artists = [self._mild, self._severe, self.line]
        ax.set(xlim=(-3.5, 6.5), ylim=(0, 0.43), yticks=[], xlabel=term("score"),
               ylabel=tr("How common the score is"))  # fmt: skip
        legend(ax, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False,
               borderaxespad=0, handlelength=1.2, columnspacing=1, handletextpad=0.4)  # fmt: skip
        describe(
            ax,
            tr("Simulated scores of healthy people, of mild cases and of severe cases."),
        )

    def show(self, mild: float, threshold: float) -> None:
        for shape, share, mean in ((self._mild, mild, _MILD), (self._severe, 1 - mild, _SEVERE)):
            shape.set_xy(np.column_stack([_SCORES, share * bell(_SCORES, mean, 1)]))
        self.line.set_xdata([threshold, threshold])


class _Patients:
    """A hundred sick people, the mild ones small and at the bottom. Those found are filled in."""

    def __init__(self, ax: Axes) -> None:
        self._marks = [
            ax.plot([], [], POSITIVE_MARKER, color=POSITIVE, ms=size, mfc=fill, mew=1)[0]
            for size in (6, 10.5)
            for fill in (POSITIVE, "white")
        ]
        self._title = ax.set_title(" ")
        self.artists = [*self._marks, self._title]
        ends = (-0.6, _SIDE - 0.4)
        key = tr("100 sick people. Small: mild.\nHollow: missed.")
        ax.set(xlim=ends, ylim=ends, xticks=[], yticks=[], aspect=1, xlabel=key)
        ax.spines[:].set_visible(False)
        describe(
            ax,
            tr("A hundred sick people, and which of them the test finds."),
        )

    def show(self, mild: float, threshold: float) -> None:
        everyone, recall = _SIDE**2, float(_recall(mild, threshold))
        mild_cases, found = round(everyone * mild), round(everyone * recall)
        mild_found = round(mild_cases * ndtr(_MILD - threshold))
        ends = [mild_found, mild_cases, mild_cases + found - mild_found]
        for marks, places in zip(self._marks, np.split(np.arange(everyone), ends), strict=True):
            marks.set_data(places % _SIDE, places // _SIDE)
        self._title.set_text(f"{term('recall')} {rate(recall)}")
