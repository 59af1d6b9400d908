"""Twenty made-up studies of one marker, and how far their curves and AUCs scatter."""

from functools import lru_cache
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.patches import Rectangle
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri, owens_t

from rocteach import plot
from rocteach.explore.live import Explorer, Pointer, button, roc_tip, slider, snapped
from rocteach.language import say
from rocteach.metrics import Roc, counting
from rocteach.metrics.inputs import share, whole_number
from rocteach.plot.arguments import checked
from rocteach.plot.palette import CURVES, INK, PALE
from rocteach.plot.style import describe, legend, course_style, new_figure

_STUDIES, _FEWEST_CASES, _MOST_CASES, _LAST_SEED = 20, 10, 400, 99
_POINTS_A_CURVE = 201
_CUTS = np.linspace(6, -4, 80)


@checked
def sampling(auc: float = 0.8, n: int = 25, *, seed: int = 0) -> Explorer:
    """Studies of `n` cases per class, of a marker with bell-shaped scores and a true AUC of `auc`.

    State: `n`, `auc`, `seed`, and from them `aucs` (one for each study) and `se` (the standard
    error: how the AUCs of endlessly many such studies would spread).
    """
    size = ipywidgets.IntSlider(
        whole_number(n, "n", _FEWEST_CASES, _MOST_CASES), min=_FEWEST_CASES, max=_MOST_CASES,
        step=5, description=say("Cases per class", th="จำนวนต่อคลาส"),
    )  # fmt: skip
    quality = slider(say("True AUC", th="AUC จริง"), share(auc, "auc"), 0.5, 0.99, 0.01)
    draw = ipywidgets.IntSlider(
        whole_number(seed, "seed", 0, _LAST_SEED), max=_LAST_SEED,
        description=say("Seed", th="ชุดสุ่มที่"),
    )  # fmt: skip
    rows = np.arange(1, _STUDIES + 1)

    figure, axes = new_figure("RA", size=(9.2, 4.2), width_ratios=[1, 1.25])
    square, ladder = axes["R"], axes["A"]
    with course_style():
        plot.roc_space(ax=square)
        one_study, truth = say("one study", th="การทดลองหนึ่งครั้ง"), say("the truth", th="ค่าจริง")
        (traces,) = square.plot([], [], color=CURVES[0], lw=0.9, alpha=0.55, label=one_study)
        (true_curve,) = square.plot([], [], color=INK, linewidth=2.5, label=truth)
        legend(square, loc="lower right")
        error = square.set_title(" ")
        usual = Rectangle((0, 0), 0, _STUDIES + 1, color=PALE, linewidth=0)
        ladder.add_patch(usual)
        true_line = ladder.axvline(auc, color=INK, linewidth=2.5)
        (dots,) = ladder.plot([], [], "o", color=CURVES[0], markeredgecolor="white", ms=8)
        ladder.set(xlim=(0, 1.02), ylim=(_STUDIES + 1, 0), yticks=[1, *rows[4::5]])
        ladder.set_xlabel(
            say("AUC (shaded: the truth ± 2 standard errors)", th="AUC (แถบสีเทาคือค่าจริง ± 2 SE)")
        )
        ladder.set_ylabel(say("Study", th="การทดลองครั้งที่"))
        extremes = ladder.set_title(" ")
        describe(
            ladder, say("The AUC of each study, as a dot.", th="หนึ่งจุดคือ AUC ของการทดลองหนึ่งครั้ง")
        )

    curves: dict[str, Roc] = {}

    def update(n: int, auc: float, seed: int) -> dict[str, Any]:
        lead = np.sqrt(2) * ndtri(auc)
        healthy, sick = np.sort(_noise(seed)[:, :, :n])
        for row, positives, negatives in zip(rows, sick + lead, healthy, strict=True):
            name = say(f"Study {row}", th=f"การทดลองครั้งที่ {row}")
            curves[name] = Roc(*counting.tally(positives, negatives))
        aucs, se = np.array([curve.auc for curve in curves.values()]), _standard_error(auc, n)
        traces.set_data(*np.hstack([_trace(curve) for curve in curves.values()]))
        true_curve.set_data(ndtr(-_CUTS), ndtr(lead - _CUTS))
        true_line.set_xdata([auc, auc])
        usual.set(x=auc - 2 * se, width=min(auc + 2 * se, 1) - (auc - 2 * se))
        dots.set_data(aucs, rows)
        error.set_text(say(f"Standard error {se:.3f}", th=f"ความคลาดเคลื่อนมาตรฐาน (SE) {se:.3f}"))
        low, high = f"{aucs.min():.3f}", f"{aucs.max():.3f}"
        extremes.set_text(say(f"AUC from {low} to {high}", th=f"AUC ตั้งแต่ {low} ถึง {high}"))
        return {"aucs": aucs, "se": se}

    def bend_through(at: Pointer) -> dict[str, float]:
        fpr, tpr = np.clip([at.x, at.y], 0.001, 0.999)
        return {"auc": snapped(quality, ndtr((ndtri(tpr) - ndtri(fpr)) / np.sqrt(2)))}

    def draw_again() -> None:
        draw.value = (draw.value + 1) % (_LAST_SEED + 1)

    return Explorer(
        figure,
        update,
        moving=[traces, true_curve, error, usual, true_line, dots, extremes],
        controls={"n": size, "auc": quality, "seed": draw},
        on_drag={square: bend_through, ladder: lambda at: {"auc": snapped(quality, at.x)}},
        on_hover={square: lambda at: roc_tip(curves, at)},
        extras=[button(say("Draw again", th="สุ่มใหม่"), draw_again)],
    )


@lru_cache(maxsize=2)
def _noise(seed: int) -> NDArray[np.float64]:
    """Every case that a study may enrol. A larger study keeps the first, so the picture glides."""
    return np.random.default_rng(seed).standard_normal((2, _STUDIES, _MOST_CASES))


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
