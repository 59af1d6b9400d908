"""A handful of cases in order of score, and the ROC curve as a walk through them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from rocteach.glossary import term
from rocteach.language import say
from rocteach.metrics.inputs import binary_cases
from rocteach.plot.curves import roc_space
from rocteach.plot.style import (
    CURVES,
    INK,
    NEGATIVE,
    NEGATIVE_MARKER,
    NEW_AXES,
    POSITIVE,
    POSITIVE_MARKER,
    class_names,
    describe,
    picture,
)

MOST_STEPS = 25


@picture
def queue(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    names: tuple[str, str] | None = None,
    ax: Axes = NEW_AXES,
) -> Axes:
    """A few cases, highest score first, each with the step that it gives the ROC curve."""
    positive, scores = binary_cases(y_true, y_score, pos_label)
    _refuse_a_crowd(len(scores))
    order = np.argsort(scores, kind="stable")[::-1]
    negative_name, positive_name = class_names(names)
    up = POSITIVE, POSITIVE_MARKER, f"{positive_name}: {say('step up', th='ก้าวขึ้น')}"
    right = NEGATIVE, NEGATIVE_MARKER, f"{negative_name}: {say('step right', th='ก้าวไปทางขวา')}"
    for place, is_positive in enumerate(positive[order]):
        colour, marker, words = up if is_positive else right
        ax.plot(0.1, place, marker, color=colour, markersize=11)
        ax.text(0.2, place, words, color=colour, va="center")
    ax.set_yticks(range(len(order)), [f"{score:g}" for score in scores[order]])
    ax.set(xlim=(0, 1), ylim=(len(order) - 0.4, -0.6), xticks=[], ylabel=term("score"))
    ax.set_box_aspect(1.5)
    ax.spines["bottom"].set_visible(False)
    describe(
        ax,
        say(
            "The cases in a queue, with the highest score at the top.",
            th="ตัวอย่างเข้าแถวกัน โดยคะแนนสูงสุดอยู่บนสุด",
        ),
    )
    return ax


@picture
def walk(
    fpr: ArrayLike,
    tpr: ArrayLike,
    thresholds: ArrayLike | None = None,
    *,
    title: str = "",
    ax: Axes = NEW_AXES,
) -> Axes:
    """A short ROC curve as arrows: up for a positive, right for a negative, slanted for a tie.

    It starts from (0, 0), given or not. `thresholds` are written beside their points.
    """
    columns = [np.asarray(c, dtype=float) for c in (fpr, tpr, thresholds) if c is not None]
    if any(c.ndim != 1 or c.shape != columns[0].shape for c in columns) or not all(
        ((rates >= 0) & (rates <= 1)).all() for rates in columns[:2]
    ):
        raise ValueError(
            say(
                "Give one FPR and one TPR, each between 0 and 1, for every threshold.",
                th="ต้องมี FPR และ TPR อย่างละหนึ่งค่าต่อ Threshold หนึ่งค่า และทุกค่าต้องอยู่ระหว่าง 0 ถึง 1",
            )
        )
    stops = np.column_stack(columns[:2])
    _refuse_a_crowd(int(stops.any(axis=1).sum()))
    roc_space(ax=ax)
    for start, end in zip(np.vstack([[0, 0], stops]), stops, strict=False):
        goes_right, goes_up = end != start
        if goes_right or goes_up:
            colour = CURVES[0] if goes_right and goes_up else POSITIVE if goes_up else NEGATIVE
            arrow = {"arrowstyle": "-|>", "color": colour, "linewidth": 2.2, "mutation_scale": 14}
            ax.annotate("", end, start, arrowprops=arrow)
    ax.plot(*np.vstack([[0, 0], stops]).T, "o", color=INK, markersize=4, zorder=4)
    if thresholds is not None:
        for stop, threshold in zip(stops, columns[2], strict=True):
            ax.annotate(
                f"{threshold:g}", stop, xytext=(5, -12), textcoords="offset points", size=10
            )
    ax.set(xlim=(-0.05, 1.1), ylim=(-0.1, 1.05), title=title)
    describe(
        ax,
        say(
            "Arrows lead from the bottom left corner to the top right one.",
            th="ลูกศรพาเดินจากมุมซ้ายล่างไปยังมุมขวาบน",
        ),
    )
    return ax


def _refuse_a_crowd(steps: int) -> None:
    if steps > MOST_STEPS:
        raise ValueError(
            say(
                f"This picture has room for {MOST_STEPS} steps, not {steps:,}. Use rt.plot.roc for more.",
                th=f"ภาพนี้แสดงได้ไม่เกิน {MOST_STEPS} ก้าว แต่ได้รับ {steps:,} ก้าว ข้อมูลที่มากกว่านี้ให้ใช้ rt.plot.roc",
            )
        )
