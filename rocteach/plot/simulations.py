"""Histograms of what many simulated studies found."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from rocteach.language import say
from rocteach.metrics.arrays import number_column
from rocteach.metrics.inputs import share
from rocteach.plot.palette import CURVES, INK
from rocteach.plot.style import NEW_AXES, describe, legend, picture

_PILE = "#BFB0D6"


@picture
def auc_spread(aucs: ArrayLike, *, truth: float, ax: Axes = NEW_AXES) -> Axes:
    """The AUCs of many studies, around the `truth` that they all estimate."""
    values, truth = number_column(aucs, "aucs"), share(truth, "truth")
    counts, edges = np.histogram(values, 25)
    ax.stairs(counts, edges, fill=True, color=_PILE)
    ax.axvline(truth, color=INK, label=say(f"true AUC {truth:g}", th=f"AUC จริง {truth:g}"))
    ax.set_xlabel(say("AUC found by the study", th="AUC ที่วัดได้ในแต่ละครั้ง"))
    ax.set_ylabel(say("Studies", th="จำนวนครั้งที่ทดลอง"))
    legend(ax, loc="upper left")
    low, high = f"{values.min():.3f}", f"{values.max():.3f}"
    describe(
        ax,
        say(
            f"A histogram of the AUCs of {len(values):,} studies, from {low} to {high}.",
            th=f"ฮิสโทแกรมของ AUC จากการทดลอง {len(values):,} ครั้ง มีค่าตั้งแต่ {low} ถึง {high}",
        ),
    )
    return ax


@picture
def luck(gaps: ArrayLike, *, seen: float, title: str = "", ax: Axes = NEW_AXES) -> Axes:
    """The `gaps` that luck alone makes; those as far from 0 as the gap `seen` are dark."""
    values, seen = number_column(gaps, "gaps"), number_column([seen], "seen").item()
    reach = 1.1 * max(np.abs(values).max(), abs(seen)) or 1.0
    # The gap seen falls on an edge, so that the dark part begins exactly there.
    width = abs(seen) / bars if (bars := round(25 * abs(seen) / reach)) else reach / 25
    each_side = np.ceil(reach / width)
    edges = width * np.arange(-each_side, each_side + 1)
    as_large = values[np.abs(values) >= abs(seen)]
    counts = np.histogram(values, edges)[0]
    tally = say(
        f"at least as large: {len(as_large):,} of {len(values):,}",
        th=f"ห่างเท่านี้ขึ้นไป: {len(as_large):,} จาก {len(values):,}",
    )
    ax.stairs(counts, edges, fill=True, color=_PILE)
    ax.stairs(np.histogram(as_large, edges)[0], edges, fill=True, color=CURVES[0], label=tally)
    name = say(f"the gap we saw: {seen:.3f}", th=f"ผลต่างที่เห็น: {seen:.3f}")
    ax.axvline(seen, ymax=0.72, color=INK, label=name)
    ax.set(title=title, ylim=(0, 1.42 * counts.max()), ylabel=say("Resamples", th="จำนวนรอบที่สุ่ม"))
    ax.set_xlabel(say("Gap in AUC from luck alone", th="ผลต่างของ AUC ที่เกิดจากความบังเอิญล้วน ๆ"))
    legend(ax, loc="upper left")
    describe(ax, f"{ax.get_xlabel()}; {name}; {tally}.")
    return ax


@picture
def optimism(promised: ArrayLike, paid: ArrayLike, *, ax: Axes = NEW_AXES) -> Axes:
    """Costs, over many splits, on the data that chose the threshold and on the other data."""
    samples = [number_column(promised, "promised"), number_column(paid, "paid")]
    names = (
        say("On the data that chose it", th="วัดกับข้อมูลที่ใช้เลือก"),
        say("On the other data", th="วัดกับข้อมูลอีกชุด"),
    )
    edges = np.histogram_bin_edges(np.concatenate(samples), 19)
    for costs, name, colour, dashes in zip(samples, names, CURVES, ("-", "--"), strict=False):
        heights = np.histogram(costs, edges)[0]
        ax.stairs(heights, edges, fill=True, color=colour, alpha=0.2)
        ax.stairs(heights, edges, color=colour, linestyle=dashes, linewidth=1.8, label=name)
    ax.set(
        xlabel=say("Total cost of the chosen threshold", th="ต้นทุนรวมของ Threshold ที่เลือก"),
        ylabel=say("Splits", th="จำนวนครั้ง"),
    )
    legend(ax, loc="upper right")
    describe(ax, say("Two histograms of costs.", th="ฮิสโทแกรมของต้นทุนสองชุด"))
    return ax
