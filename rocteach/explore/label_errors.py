"""Errors in the reference labels: the measured ROC curve leaves the true one."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike, NDArray

from rocteach import metrics, plot
from rocteach.explore.live import Explorer, Pointer, roc_tip, slider, snapped
from rocteach.glossary import rate, term
from rocteach.language import tr
from rocteach.metrics import Confusion, Roc
from rocteach.plot.arguments import checked
from rocteach.plot.curves import visible_points
from rocteach.plot.histogram import score_range
from rocteach.plot.palette import CURVES, GREY, HANDLE, INK, class_styles
from rocteach.plot.style import course_style, describe, legend, new_figure

Floats = NDArray[np.float64]

_MOST_ERRORS, _BINS = 0.5, 20
_TRUE_LINE: dict[str, Any] = {"color": INK, "linestyle": "--", "linewidth": 1.3}


@checked
def label_errors(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    names: tuple[str, str] | None = None,
    errors: float = 0.0,
    shared: float = 0.0,
) -> Explorer:
    """Add errors to the reference labels, and watch the measured curve leave the true one.

    No score changes. Nothing is drawn at random either: errors that fall anywhere move an equal
    part of every case to the other class, which is what they do on average.

    Parameters
    ----------
    y_true : array-like of shape (n_cases,)
        The true class of each case.
    y_score : array-like of shape (n_cases,)
        Scores on any scale; higher means positive.
    pos_label : optional
        The positive class. Not needed for 0 and 1, or False and True.
    names : pair of str, optional
        What to call the negative class and the positive.
    errors : float, default 0
        The share of each class that gets the wrong label, from 0 to 0.5.
    shared : float, default 0
        The share of those errors that fall where the model is most wrong, on the lowest
        positives and the highest negatives, from 0 to 1. The rest fall anywhere else.

    Returns
    -------
    Explorer
        Its controls are `errors` and `shared`. Its results are the true `auc`, the `measured`
        curve, as from `rt.roc`, and the `kappa` of the faulty labels with the true ones.

    Examples
    --------
    >>> import rocteach as rt
    >>> y, score = rt.datasets.blob_scores()
    >>> explorer = rt.explore.label_errors(y, score, errors=0.1)
    >>> round(explorer.auc, 3), round(explorer.measured.auc, 3)
    (0.957, 0.866)
    """
    controls = {
        "errors": slider(tr("Wrong labels"), errors, 0, _MOST_ERRORS, 0.01, ".0%"),
        "shared": slider(tr("Shared with the model"), shared, 0, 1, 0.1, ".0%"),
    }
    curve = metrics.roc(y_true, y_score, pos_label=pos_label)
    true_name, measured_name = tr("True"), tr("Measured")

    figure, axes = new_figure("HRA", size=(9.2, 3.4))
    square, trend = axes["R"], axes["A"]
    with course_style():
        histogram = _Histogram(axes["H"], curve, names)
        plot.roc(curve, label=true_name, show_auc=False, ax=square, **_TRUE_LINE)
        (line,) = square.plot([], [], color=CURVES[0], linewidth=2, label=measured_name)
        legend(square, loc="lower right", handlelength=1.5)
        square.set_title(tr("The same scores"))
        _draw_extremes(trend, curve)
        (handle,) = trend.plot([], [], **HANDLE)
        handle.set_markeredgecolor(CURVES[0])
        areas = trend.set_title(" ")

    def update(errors: float, shared: float) -> dict[str, Any]:
        lost, gained = _mislabelled(curve, errors, shared)
        measured = _relabelled(curve, lost, gained)
        kappa = Confusion(
            tp=curve.positives - lost[-1], fp=gained[-1],
            fn=lost[-1], tn=curve.negatives - gained[-1],
        ).kappa  # fmt: skip
        histogram.show(lost, gained, kappa)
        visible = visible_points(measured, most=400)
        line.set_data(measured.fpr[visible], measured.tpr[visible])
        handle.set_data([errors], [measured.auc])
        true_auc, measured_auc = rate(curve.auc), rate(measured.auc)
        areas.set_text(
            tr(
                "AUC {true_auc}, measured {measured_auc}",
                true_auc=true_auc,
                measured_auc=measured_auc,
            )
        )
        return {"auc": curve.auc, "measured": measured, "kappa": kappa}

    def tip(at: Pointer) -> Any:
        return roc_tip({true_name: curve, measured_name: explorer.measured}, at)

    explorer = Explorer(
        figure,
        update,
        moving=[*histogram.artists, line, handle, areas],
        controls=controls,
        on_drag={trend: lambda at: {"errors": snapped(controls["errors"], at.x)}},
        on_hover={square: tip},
    )
    return explorer


def _mislabelled(curve: Roc, errors: float, shared: float) -> tuple[Floats, Floats]:
    """How many of the flagged positives, and negatives, have the wrong label at each threshold."""
    worst = errors * shared
    elsewhere = (errors - worst) / (1 - worst)
    lowest = np.maximum(curve.tp - (1 - worst) * curve.positives, 0)
    highest = np.minimum(curve.fp, worst * curve.negatives)
    return lowest + elsewhere * (curve.tp - lowest), highest + elsewhere * (curve.fp - highest)


def _relabelled(curve: Roc, lost: Floats, gained: Floats) -> Roc:
    return Roc(curve.distinct_scores, curve.tp - lost + gained, curve.fp + lost - gained)


def _draw_extremes(ax: Axes, curve: Roc) -> None:
    """The measured AUC at each share of wrong labels, with none of them shared and with all."""
    steps = np.linspace(0, _MOST_ERRORS, 51)
    ax.axhline(curve.auc, **_TRUE_LINE)
    extremes = [
        (1, "-", tr("All shared")),
        (0, "-.", tr("None shared")),
    ]
    for shared, dashes, name in extremes:
        aucs = [_relabelled(curve, *_mislabelled(curve, errors, shared)).auc for errors in steps]
        ax.plot(steps, aucs, dashes, color=GREY, linewidth=1.2, label=name)
    ax.set(
        xlabel=tr("Wrong labels"), ylabel=tr("Measured AUC"),
        xlim=(-0.01, _MOST_ERRORS + 0.01), ylim=(min(curve.auc, 0.5) - 0.02, 1.02), box_aspect=1,
    )  # fmt: skip
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend(ax, loc="lower left", handlelength=1.5, frameon=False)
    describe(
        ax,
        tr("The measured AUC against the share of wrong labels, beside the true AUC."),
    )


class _Histogram:
    """The scores of the true positives above, and of the true negatives below. Errors are black."""

    def __init__(self, ax: Axes, curve: Roc, names: tuple[str, str] | None) -> None:
        edges = np.linspace(*score_range(curve.distinct_scores), _BINS + 1)
        self._points = np.array([len(curve.tp) - 1, *curve.indices_at(edges[1:-1]), 0])
        self._x = np.concatenate([edges.repeat(2)[1:-1], edges.repeat(2)[-2:0:-1]])
        negative, positive = class_styles(names)
        nobody = np.zeros(len(curve.tp))
        for style, counts in ((positive, (curve.tp, nobody)), (negative, (nobody, curve.fp))):
            ax.fill(*self._outline(*counts).T, color=style.colour, linewidth=0, label=style.name)
        (self._wrong,) = ax.fill(
            *self._outline(nobody, nobody).T, color=INK, linewidth=0,
            label=tr("Wrong labels"),
        )  # fmt: skip
        self._title = ax.set_title(" ")
        self.artists = [self._wrong, self._title]
        bottom, top = ax.get_ylim()
        ax.set_ylim(bottom, top + 0.4 * (top - bottom))  # room for the legend
        ax.set(xlabel=term("score"), ylabel=term("cases"), box_aspect=1)
        ax.yaxis.set_major_locator(MaxNLocator(6, integer=True))
        ax.yaxis.set_major_formatter(FuncFormatter(lambda cases, _: f"{abs(cases):,.0f}"))
        legend(ax, loc="upper right", handlelength=1, frameon=False, labelspacing=0.2)
        describe(
            ax,
            tr("The scores of each true class, and which of them have the wrong label."),
        )

    def _outline(self, above: Floats, below: Floats) -> Floats:
        """One polygon round the bars of two running counts, the second hanging downwards."""
        up, down = -np.diff(above[self._points]), np.diff(below[self._points])
        return np.column_stack([self._x, np.concatenate([up, down[::-1]]).repeat(2)])

    def show(self, lost: Floats, gained: Floats, kappa: float) -> None:
        self._wrong.set_xy(self._outline(lost, gained))
        agreement = rate(kappa, 2)
        self._title.set_text(tr("Kappa of the labels {agreement}", agreement=agreement))
