"""Twenty made-up studies of one marker, and how far their curves and AUCs scatter."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.patches import Rectangle
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri, owens_t

from rocteach import plot
from rocteach.explore.live import Button, Explorer, PagePlan, Pointer, roc_tip, slider, snapped
from rocteach.language import tr
from rocteach.metrics import Roc, counting
from rocteach.metrics.inputs import require_choice, share, whole_number
from rocteach.metrics.uncertainty import auc_ends
from rocteach.plot.arguments import checked
from rocteach.plot.palette import CURVES, INK, PALE
from rocteach.plot.style import course_style, describe, legend, new_figure

_STUDIES, _FEWEST_CASES, _MOST_CASES, _LAST_SEED = 20, 10, 400, 99
_POINTS_A_CURVE = 201
_CUTS = np.linspace(6, -4, 80)
_STOPS: dict[str, Iterable[float]] = {
    "n": [_FEWEST_CASES, 25, 50, 100, _MOST_CASES],
    "auc": [0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98],
    "seed": range(5),
}


@checked
def sampling(auc: float = 0.8, n: int = 25, *, seed: int = 0, interval: str = "none") -> Explorer:
    """Run twenty made-up studies of one marker, and watch their curves and AUCs scatter.

    Parameters
    ----------
    auc : float, default=0.8
        The marker's true AUC, from 0.5 to 0.99. Its scores are bell-shaped in both classes.
    n : int, default=25
        The cases of each class in a study, from 10 to 400.
    seed : int, default=0
        Which twenty studies are drawn, from 0 to 99.
    interval : {"none", "delong", "score"}, default="none"
        The 95% interval drawn for each study, as a `method` of `rt.auc_interval`.

    Returns
    -------
    Explorer
        Its state is `n`, `auc`, `seed` and `interval`, and from them `aucs` (one for each study)
        and `se` (the standard error: how the AUCs of endlessly many such studies would spread).

    Examples
    --------
    >>> import rocteach as rt
    >>> explorer = rt.explore.sampling(auc=0.8, n=100)
    >>> round(explorer.se, 3)
    0.031
    """
    size = ipywidgets.IntSlider(
        whole_number(n, "n", _FEWEST_CASES, _MOST_CASES), min=_FEWEST_CASES, max=_MOST_CASES,
        step=5, description=tr("Cases per class"),
    )  # fmt: skip
    quality = slider(tr("True AUC"), share(auc, "auc"), 0.5, 0.99, 0.01)
    draw = ipywidgets.IntSlider(
        whole_number(seed, "seed", 0, _LAST_SEED), max=_LAST_SEED,
        description=tr("Seed"),
    )  # fmt: skip
    methods = {
        tr("none"): "none",
        "AUC ± 1.96 SE": "delong",
        tr("score interval"): "score",
    }
    require_choice(interval, "interval", *methods.values())
    method = ipywidgets.Dropdown(options=methods, value=interval, description=tr("Interval"))
    rows = np.arange(1, _STUDIES + 1)

    figure, axes = new_figure("RA", size=(9.2, 4.2), width_ratios=[1, 1.25])
    square, ladder = axes["R"], axes["A"]
    with course_style():
        plot.roc_space(ax=square)
        one_study, truth = tr("one study"), tr("the truth")
        (traces,) = square.plot([], [], color=CURVES[0], lw=0.9, alpha=0.55, label=one_study)
        (true_curve,) = square.plot([], [], color=INK, linewidth=2.5, label=truth)
        legend(square, loc="lower right")
        error = square.set_title(" ")
        usual = Rectangle((0, 0), 0, _STUDIES + 1, color=PALE, linewidth=0)
        ladder.add_patch(usual)
        true_line = ladder.axvline(auc, color=INK, linewidth=2.5)
        (bars,) = ladder.plot([], [], color=CURVES[0], linewidth=1.2)
        (misses,) = ladder.plot([], [], "X", color=CURVES[2], markeredgecolor="white", ms=11)
        (dots,) = ladder.plot([], [], "o", color=CURVES[0], markeredgecolor="white", ms=8)
        ladder.set(xlim=(0, 1.02), ylim=(_STUDIES + 1, 0), yticks=[1, *rows[4::5]])
        ladder.set_xlabel(tr("AUC (shaded: the truth ± 2 standard errors)"))
        ladder.set_ylabel(tr("Study"))
        heading = ladder.set_title(" ")
        describe(ladder, tr("The AUC of each study, as a dot."))

    curves: dict[str, Roc] = {}

    def update(n: int, auc: float, seed: int, interval: str) -> dict[str, Any]:
        lead = np.sqrt(2) * ndtri(auc)
        healthy, sick = np.sort(_noise(seed)[:, :, :n])
        for row, positives, negatives in zip(rows, sick + lead, healthy, strict=True):
            name = tr("Study {row}", row=row)
            curves[name] = Roc(*counting.tally(positives, negatives))
        aucs, se = np.array([curve.auc for curve in curves.values()]), _standard_error(auc, n)
        traces.set_data(*np.hstack([_trace(curve) for curve in curves.values()]))
        true_curve.set_data(ndtr(-_CUTS), ndtr(lead - _CUTS))
        true_line.set_xdata([auc, auc])
        usual.set(x=auc - 2 * se, width=min(auc + 2 * se, 1) - (auc - 2 * se))
        error.set_text(tr("Standard error {se:.3f}", se=se))
        ends = _intervals(curves.values(), interval)
        missed = (auc < ends[:, 0]) | (ends[:, 1] < auc)
        bars.set_data(np.insert(ends, 2, np.nan, axis=1).ravel(), rows.repeat(3))
        misses.set_data(aucs[missed], rows[missed])
        dots.set_data(aucs[~missed], rows[~missed])
        heading.set_text(_range_text(aucs) if interval == "none" else _caught_text(~missed))
        return {"aucs": aucs, "se": se}

    def bend_through(at: Pointer) -> dict[str, float]:
        fpr, tpr = np.clip([at.x, at.y], 0.001, 0.999)
        return {"auc": snapped(quality, ndtr((ndtri(tpr) - ndtri(fpr)) / np.sqrt(2)))}

    def draw_again(seed: int, **_: Any) -> dict[str, int]:
        return {"seed": (seed + 1) % (_LAST_SEED + 1)}

    return Explorer(
        figure,
        update,
        moving=[traces, true_curve, error, usual, true_line, bars, misses, dots, heading],
        controls={"n": size, "auc": quality, "seed": draw, "interval": method},
        on_drag={square: bend_through, ladder: lambda at: {"auc": snapped(quality, at.x)}},
        on_hover={square: lambda at: roc_tip(curves, at)},
        extras=[Button(tr("Draw again"), draw_again)],
        plan=PagePlan(stops=_STOPS),
    )


@lru_cache(maxsize=2)
def _noise(seed: int) -> NDArray[np.float64]:
    """Every case that a study may enrol. A larger study keeps the first, so the picture glides."""
    return np.random.default_rng(seed).standard_normal((2, _STUDIES, _MOST_CASES))


def _intervals(curves: Iterable[Roc], method: str) -> NDArray[np.float64]:
    """The low and high end for each study (rows); NaN when no interval is to be drawn."""
    if method == "none":
        return np.full((_STUDIES, 2), np.nan)
    return np.array([auc_ends(curve, method, 0.95)[1:] for curve in curves])


def _range_text(aucs: NDArray[np.float64]) -> str:
    low, high = aucs.min(), aucs.max()
    return tr("AUC from {low:.3f} to {high:.3f}", low=low, high=high)


def _caught_text(caught: NDArray[np.bool_]) -> str:
    hits, studies = caught.sum(), len(caught)
    return tr("{hits} of {studies} intervals catch the truth", hits=hits, studies=studies)


def _trace(curve: Roc) -> NDArray[np.float64]:
    """FPR and TPR at evenly spaced steps, then a gap, so that one line can draw every study."""
    last = len(curve.tp) - 1
    steps = min(last, _POINTS_A_CURVE - 1)
    shown = np.arange(steps + 1) * last // steps
    points = np.full((2, steps + 2), np.nan)
    points[:, :-1] = curve.fpr[shown], curve.tpr[shown]
    return points


def _standard_error(auc: float, n: int) -> float:
    """Exact for two bell curves of one width: Hanley and McNeil's variance, with Owen's T."""
    one_beats_two = auc - 2 * owens_t(ndtri(auc), 1 / np.sqrt(3))
    return float(np.sqrt(auc * (1 - auc) + 2 * (n - 1) * (one_beats_two - auc**2)) / n)
