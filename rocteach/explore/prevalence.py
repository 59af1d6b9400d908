"""The same scores where positives are rarer or commoner: ROC stays, and precision moves."""

from __future__ import annotations

import math
from typing import Any

import ipywidgets
import numpy as np
import traitlets
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from rocteach import metrics
from rocteach.explore.live import (
    Explorer,
    PagePlan,
    Pointer,
    RocPanel,
    snapped,
    threshold_at,
    threshold_slider,
)
from rocteach.glossary import rate, term
from rocteach.language import tr
from rocteach.metrics import Confusion, Roc
from rocteach.metrics.inputs import share
from rocteach.plot.arguments import checked
from rocteach.plot.curves import baseline_name, precision_space, precision_steps, visible_points
from rocteach.plot.palette import (
    CURVES,
    GREY,
    HANDLE,
    NEGATIVE,
    NEGATIVE_MARKER,
    OPERATING_POINT,
    POSITIVE,
    POSITIVE_MARKER,
    REFERENCE_LINE,
)
from rocteach.plot.style import course_style, describe, new_figure

_STOPS = [digit / scale for scale in (1000, 100, 10) for digit in (1, 1.5, *range(2, 10))]
_POPULATION = 100_000


@checked
def prevalence(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    prevalence: float | None = None,
    threshold: float | None = None,
) -> Explorer:
    """Make positives rarer or commoner: the ROC curve stays, and precision moves.

    The classes are weighted to the new prevalence, so no case is dropped.

    Parameters
    ----------
    y_true : array-like of shape (n_cases,)
        The true class of each case.
    y_score : array-like of shape (n_cases,)
        Scores on any scale; higher means positive.
    pos_label : optional
        The positive class. Not needed for 0 and 1, or False and True.
    prevalence : float, optional
        Where the prevalence starts; by default, at the data's own. It becomes a stop of the slider.
    threshold : float, optional
        Where the threshold starts; by default, in the middle of the scale.

    Returns
    -------
    Explorer
        Its controls are `prevalence`, which takes only the slider's stops, and `threshold`. Its
        results are `auc`, `average_precision`, and the `confusion` expected in 100,000 cases.

    Examples
    --------
    >>> import rocteach as rt
    >>> y, score = rt.datasets.blob_scores()
    >>> explorer = rt.explore.prevalence(y, score, prevalence=0.01, threshold=0.5)
    >>> round(explorer.auc, 3), round(explorer.confusion.precision, 3)
    (0.957, 0.073)
    """
    curve = metrics.roc(y_true, y_score, pos_label=pos_label)
    own = curve.prevalence
    start = own if prevalence is None else share(prevalence, "prevalence", zero=False, one=False)
    # Worked out ahead, from every case, so that no frame waits for a long curve.
    rises = np.flatnonzero(np.diff(curve.tp)) + 1
    finds = curve.through(np.union1d(rises, [0, len(curve.tp) - 1]))
    stops = sorted({*_STOPS, own, start})
    average_precision = {stop: _weighted(finds, stop).average_precision for stop in stops}
    visible = visible_points(curve, most=400)
    drawn = curve.through(visible)
    controls: dict[str, Any] = {
        "prevalence": _Stops(
            options=[(f"{100 * stop:.3g}%", stop) for stop in stops],
            value=start,
            description=term("prevalence"),
        ),
        "threshold": threshold_slider(curve, value=threshold),
    }

    figure, axes = new_figure("RPA", size=(9.2, 3.9), width_ratios=[1, 1, 0.8])
    with course_style():
        roc = RocPanel(axes["R"], curve)
        rates = axes["R"].set_title(" ")
        steps = _PrecisionPanel(axes["P"])
        alarms = _Alarms(axes["A"])
    held: dict[str, bool] = {}

    def update(prevalence: float, threshold: float) -> dict[str, Any]:
        seen = curve.at(threshold)
        positives, negatives = _POPULATION * prevalence, _POPULATION * (1 - prevalence)
        tp, fp = positives * seen.recall, negatives * seen.fpr
        counts = Confusion(tp=tp, fp=fp, fn=positives - tp, tn=negatives - fp)
        roc.show(seen)
        rates.set_text(f"TPR {rate(seen.recall)}    FPR {rate(seen.fpr)}")
        steps.show(_weighted(drawn, prevalence), counts, prevalence, average_precision[prevalence])
        alarms.show(counts)
        return {
            "confusion": counts,
            "auc": curve.auc,
            "average_precision": average_precision[prevalence],
        }

    def move_baseline_or_point(at: Pointer) -> dict[str, float]:
        if at.pressed:
            held["baseline"] = abs(at.y - controls["prevalence"].value) < 0.06 and at.x < 0.8
        if held["baseline"]:
            return {"prevalence": min(stops, key=lambda stop: abs(stop - at.y))}
        reached = max(int(drawn.tpr.searchsorted(min(at.x, 1))), 1)
        return {"threshold": threshold_at(curve, visible[reached])}

    return Explorer(
        figure,
        update,
        moving=[*roc.artists, rates, *steps.artists, *alarms.artists],
        controls=controls,
        on_drag={axes["R"]: roc.drag, axes["P"]: move_baseline_or_point},
        on_hover={axes["R"]: roc.hover},
        handles=[roc.dot, steps.handles],
        plan=PagePlan(
            stops={"threshold": _thresholds(curve, controls["threshold"])},
            grips=[(steps.baseline, None, ["prevalence"]), (steps.point, 0, ["threshold"])],
            fixed_tips=True,
        ),
    )


def _thresholds(curve: Roc, slider: Any) -> list[float]:
    """For a saved page: round ones, and others spread evenly along the curve."""
    along = (curve.fpr + curve.tpr).searchsorted(np.linspace(0, 2, 41)[1:-1])
    width = 10 ** round(math.log10(slider.max - slider.min)) / 20
    rounded = np.arange(math.floor(slider.min / width), math.ceil(slider.max / width) + 1) * width
    return [
        *(snapped(slider, threshold) for threshold in rounded),
        *(threshold_at(curve, point) for point in along),
    ]


class _Stops(ipywidgets.SelectionSlider):
    """A slider that says how to get a value between its stops."""

    @traitlets.validate("value")
    def _validate_value(self, proposal: Any) -> float:
        value = proposal.value
        if value not in [stop for _, stop in self.options]:
            raise ValueError(
                tr(
                    "The slider has no stop at {value!r}. Pass that prevalence to "
                    "rt.explore.prevalence to add one.",
                    value=value,
                )
            )
        return value


class _PrecisionPanel:
    def __init__(self, ax: Axes) -> None:
        (self._steps,) = ax.plot([], [], color=CURVES[0], drawstyle="steps-pre")
        self.baseline = ax.axhline(0, **REFERENCE_LINE)
        (self._knob,) = ax.plot([], [], **HANDLE)
        self._chance = ax.text(0, 0, "", color=GREY, size=10, va="bottom")
        (self.point,) = ax.plot([], [], **OPERATING_POINT)
        self._title = ax.set_title(" ")
        self.artists: list[Artist] = [
            self._steps,
            self.baseline,
            self._knob,
            self._chance,
            self.point,
            self._title,
        ]
        self.handles = [self.baseline, self._knob, self.point]
        precision_space(ax)
        describe(
            ax,
            tr("Precision against recall, over a baseline at the prevalence."),
        )

    def show(self, curve: Roc, counts: Confusion, prevalence: float, average: float) -> None:
        self._steps.set_data(*precision_steps(curve))
        self.baseline.set_ydata([prevalence, prevalence])
        self._knob.set_data([0.08], [prevalence])
        self._chance.set_position((0.14, prevalence + 0.01))
        self._chance.set_text(baseline_name(prevalence))
        self.point.set_data([counts.recall], [counts.precision])
        self._title.set_text(f"AP {rate(average)}    Precision {rate(counts.precision)}")


class _Alarms:
    """A hundred alarms, the true ones first."""

    _PLACES = np.array(np.divmod(np.arange(100), 10))[::-1]

    def __init__(self, ax: Axes) -> None:
        (self._true,) = ax.plot([], [], POSITIVE_MARKER, color=POSITIVE, markersize=9)
        (self._false,) = ax.plot([], [], NEGATIVE_MARKER, color=NEGATIVE, markersize=8)
        cases = _POPULATION
        ax.text(0, 10.6, tr("In {cases:,} cases:", cases=cases), va="center")
        self._found = ax.text(0, 11.8, "", color=POSITIVE, va="center")
        self._alarmed = ax.text(0, 13, "", color=NEGATIVE, va="center")
        self.artists: list[Artist] = [self._true, self._false, self._found, self._alarmed]
        ax.set(xlim=(-0.7, 9.7), ylim=(13.6, -0.7), aspect=1)
        ax.set_title(tr("Of 100 alarms"))
        ax.set_axis_off()
        describe(ax, tr("The true alarms, then the false ones."))

    def show(self, counts: Confusion) -> None:
        silent = math.isnan(counts.precision)
        true, total = (0, 0) if silent else (round(100 * counts.precision), 100)
        self._true.set_data(*self._PLACES[:, :true])
        self._false.set_data(*self._PLACES[:, true:total])
        tp, fp = counts.tp, counts.fp
        self._found.set_text(tr("{tp:,.0f} found (TP)", tp=tp))
        self._alarmed.set_text(tr("{fp:,.0f} false alarms (FP)", fp=fp))


def _weighted(curve: Roc, prevalence: float) -> Roc:
    return Roc(curve.distinct_scores, prevalence * curve.tpr, (1 - prevalence) * curve.fpr)
