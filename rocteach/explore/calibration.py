"""Bend the scores: the reliability diagram moves, and the ROC curve stands still."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit, logit

from rocteach import metrics, plot
from rocteach.explore.live import Button, Explorer, PagePlan, Pointer, roc_tip, slider, snapped
from rocteach.glossary import rate
from rocteach.language import tr
from rocteach.metrics import Calibration
from rocteach.metrics.inputs import binary_cases
from rocteach.metrics.reliability import from_bins
from rocteach.plot.arguments import checked
from rocteach.plot.palette import CURVES, HANDLE, INK, OPERATING_POINT, REFERENCE_LINE, UNIT_SQUARE
from rocteach.plot.reliability import bin_dots, calibration_space
from rocteach.plot.style import course_style, describe, legend, new_figure

Floats = NDArray[np.float64]

_EDGES = np.linspace(0, 1, 11)
_MOST_EXACT, _CELL_WIDTH = 5000, 0.002
# The scores at which the handles for shift and for steepness sit.
_HANDLES = np.array([0.5, 0.8])
# Closer together near 0 and 1, where a bend is sharpest.
_DRAWN_LOG_ODDS = np.sinh(np.linspace(-5, 5, 301))
_STOPS: dict[str, Iterable[float]] = {
    "steepness": [*np.arange(2, 20) / 20, *np.arange(10, 15) / 10, 1.5, 1.75, 2, 2.5, 3, 3.5, 4],
    "shift": np.arange(-20, 21) / 5,
}


@checked
def calibration(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    steepness: float = 1.0,
    shift: float = 0.0,
) -> Explorer:
    """Bend the scores: the reliability diagram moves, and the ROC curve stands still.

    Each probability becomes `sigmoid(steepness * log_odds + shift)`.

    Parameters
    ----------
    y_true : array-like of shape (n_cases,)
        The true class of each case.
    y_score : array-like of shape (n_cases,)
        Probabilities. Scores outside 0 to 1 are standardized, and that is taken as their log-odds.
    pos_label : optional
        The positive class. Not needed for 0 and 1, or False and True.
    steepness : float, default 1
        From 0.1 to 4. Above 1, the scores grow more confident.
    shift : float, default 0
        From -4 to 4. Above 0, every score rises.

    Returns
    -------
    Explorer
        Its controls are `steepness` and `shift`. Its results are `calibration`, as from
        `rt.calibration`, `auc`, and the `confusion` at a bent score of 0.5.

    Examples
    --------
    >>> import rocteach as rt
    >>> y, score = rt.datasets.blob_scores()
    >>> explorer = rt.explore.calibration(y, score)
    >>> before = explorer.calibration.brier
    >>> explorer.steepness = 4
    >>> explorer.calibration.brier > before, round(explorer.auc, 3)
    (True, 0.957)
    """
    controls = {
        "steepness": slider(tr("Steepness"), steepness, 0.1, 4, 0.05),
        "shift": slider(tr("Shift"), shift, -4, 4, 0.1),
    }
    positive, scores = binary_cases(y_true, y_score, pos_label)
    curve = metrics.roc(positive, scores)
    to_log_odds, before = _scale_of(scores)
    classes = _SortedClasses(positive, to_log_odds(scores))
    rising = to_log_odds(curve.distinct_scores[::-1])

    figure, axes = new_figure("BCR", size=(9.2, 3.4))
    bend, diagram, square = axes["B"], axes["C"], axes["R"]
    with course_style():
        bend.plot([0, 1], [0, 1], **REFERENCE_LINE)
        (mapping,) = bend.plot([], [], color=INK)
        (handles,) = bend.plot([], [], **HANDLE)
        handles.set_markeredgewidth(2.2)
        bend.set(
            title=tr("The bend"), xlabel=before,
            ylabel=tr("Score after"), **UNIT_SQUARE,
        )  # fmt: skip
        describe(bend, tr("Each score after the bend, against the score before."))  # fmt: skip
        calibration_space(ax=diagram)
        (joins,) = diagram.plot([], [], color=CURVES[0], linewidth=1.2, alpha=0.45)
        dots = diagram.scatter([], [], color=CURVES[0], zorder=3, clip_on=False)
        errors = diagram.set_title(" ")
        plot.roc(curve, show_auc=False, fill=True, ax=square)
        square.set_title(f"AUC {rate(curve.auc)}")
        (point,) = square.plot([], [], label="Threshold 0.5", **OPERATING_POINT)
        legend(square, loc="lower right", handlelength=1)

    def bent(score: float) -> float:
        return expit(controls["steepness"].value * to_log_odds(score) + controls["shift"].value)

    def update(steepness: float, shift: float) -> dict[str, Any]:
        bins = classes.calibration(steepness, shift)
        mapping.set_data(expit(_DRAWN_LOG_ODDS), expit(steepness * _DRAWN_LOG_ODDS + shift))
        handles.set_data(_HANDLES, expit(steepness * logit(_HANDLES) + shift))
        places, areas = bin_dots(bins)
        joins.set_data(*places.T)
        dots.set_offsets(places)
        dots.set_sizes(areas)
        errors.set_text(f"Brier {rate(bins.brier, 4)}   ECE {rate(bins.ece)}")
        flagged = len(rising) - rising.searchsorted(-shift / steepness)
        counts = curve.at(curve.thresholds[flagged])
        point.set_data([counts.fpr], [counts.recall])
        return {"calibration": bins, "auc": curve.auc, "confusion": counts}

    held = {"control": "shift"}

    def pull(at: Pointer) -> dict[str, float]:
        if at.pressed:
            held["control"] = "shift" if at.x < _HANDLES.mean() else "steepness"
        name, wanted = held["control"], logit(np.clip(at.y, 1e-6, 1 - 1e-6))
        if name == "steepness":
            wanted = (wanted - controls["shift"].value) / logit(_HANDLES[1])
        return {name: snapped(controls[name], wanted)}

    return Explorer(
        figure,
        update,
        moving=[mapping, handles, joins, dots, errors, point],
        controls=controls,
        on_drag={bend: pull},
        on_hover={square: lambda at: roc_tip(curve, at, bent)},
        extras=[Button(tr("Unbend"), lambda **_: {"steepness": 1, "shift": 0})],
        plan=PagePlan(stops=_STOPS, grips=[(handles, 0, ["shift"]), (handles, 1, ["steepness"])]),
    )


def _scale_of(scores: np.ndarray) -> tuple[Callable[[Any], Any], str]:
    """How scores become log-odds, and what to call them on the axis."""
    if scores.min() >= 0 and scores.max() <= 1:
        return lambda s: logit(np.asarray(s, float)), tr("Score before")
    size = np.abs(scores.astype(float)).max()
    middle, spread = (scores / size).mean(), (scores / size).std() or 1.0
    return (
        lambda s: (np.asarray(s, float) / size - middle) / spread,
        tr("Sigmoid of the standardized score"),
    )


class _SortedClass:
    """Sorted log-odds. In a large class, close neighbours share a cell and are bent as one.

    Counts stay exact; sums of probabilities are then right to about six decimals a case.
    """

    def __init__(self, log_odds: Floats) -> None:
        self.sorted = np.sort(log_odds)
        starts = np.arange(len(self.sorted))
        if len(starts) > _MOST_EXACT:
            cell = np.floor(np.arcsinh(self.sorted) / _CELL_WIDTH)
            starts = starts[np.append(True, cell[1:] != cell[:-1])]
        self._bounds = np.append(starts, len(self.sorted))
        self._sizes = np.diff(self._bounds)
        self._means = np.add.reduceat(self.sorted, starts) / self._sizes

    def bend(self, steepness: float, shift: float, truth: int) -> tuple[Floats, Floats, float]:
        """The cases in each bin, the sum of their probabilities, and the total squared error."""
        bent = expit(steepness * self._means + shift)
        cuts = self.sorted.searchsorted((logit(_EDGES) - shift) / steepness, side="right")
        cuts[0] = 0
        running = np.interp(cuts, self._bounds, np.append(0, np.cumsum(self._sizes * bent)))
        return np.diff(cuts), np.diff(running), float(self._sizes @ (bent - truth) ** 2)


class _SortedClasses:
    """Both classes, sorted once, so that a bend takes no longer with many cases than with few."""

    def __init__(self, positive: NDArray[np.bool_], log_odds: Floats) -> None:
        self._positives = _SortedClass(log_odds[positive])
        self._negatives = _SortedClass(log_odds[~positive])

    def calibration(self, steepness: float, shift: float) -> Calibration:
        """What `rt.calibration` gives for `sigmoid(steepness * log_odds + shift)`."""
        hits, hit_sums, hit_error = self._positives.bend(steepness, shift, 1)
        misses, miss_sums, miss_error = self._negatives.bend(steepness, shift, 0)
        return from_bins(_EDGES, hits + misses, hits, hit_sums + miss_sums, hit_error + miss_error)
