"""How each class's scores are spread."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike, NDArray

from rocteach.glossary import term
from rocteach.language import say
from rocteach.metrics.arrays import plain
from rocteach.metrics.inputs import binary_cases
from rocteach.plot.palette import THRESHOLD_LINE, class_looks
from rocteach.plot.style import NEW_AXES, describe, legend, picture

# Past this, the width of an axis and the steps of its ticks overflow a float.
_LARGEST_SCORE = 1e300


def score_range(values: NDArray[Any]) -> tuple[float, float]:
    """0 to 1 for probabilities that use that scale; otherwise the span of the scores."""
    ends = [plain(values.min()), plain(values.max())]
    if max(map(abs, ends)) > _LARGEST_SCORE:
        raise ValueError(
            say(
                f"Scores beyond ±{_LARGEST_SCORE:g} are too large to draw. Divide them all by the same number, or use their ranks; the ROC curve stays the same.",
                th=f"คะแนนที่เกิน ±{_LARGEST_SCORE:g} ใหญ่เกินกว่าจะวาดได้ ให้หารทุกค่าด้วยจำนวนเดียวกัน หรือใช้อันดับแทน เส้นโค้ง ROC จะไม่เปลี่ยน",
            )
        )
    low, high = map(float, ends)
    if low >= 0 and high <= 1 and high - low > 0.3:
        return 0.0, 1.0
    # Scores that are equal, or nearly so, still need an axis with some width.
    spare = 0.0 if high - low > 1e-9 * abs(high) else 0.05 * abs(high) or 0.5
    return low - spare, high + spare


@picture
def scores(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    threshold: float | None = None,
    names: tuple[str, str] | None = None,
    bins: int = 40,
    mirror: bool = False,
    ax: Axes = NEW_AXES,
) -> Axes:
    """A histogram for each class; `mirror` hangs the negatives below the axis.

    Where one class is rare, heights are shares of each class, or it would not be seen.
    """
    positive, values = binary_cases(y_true, y_score, pos_label)
    span = score_range(values)
    as_shares = not 0.15 <= positive.mean() <= 0.85
    negative_look, positive_look = class_looks(names)
    for members, (name, colour, _), dashes, direction in (
        (positive, positive_look, "-", 1),
        (~positive, negative_look, (0, (3, 1)), -1 if mirror else 1),
    ):
        counts, edges = np.histogram(values[members].astype(float), bins, span)
        heights = 100 * counts / counts.sum() if as_shares else counts
        ax.stairs(
            direction * heights, edges, fill=True, label=name, facecolor=to_rgba(colour, 0.4),
            edgecolor=colour, linestyle=dashes, linewidth=1.3,
        )  # fmt: skip
    if threshold is not None:
        ax.axvline(threshold, label=f"Threshold {threshold:g}", **THRESHOLD_LINE)
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    ax.yaxis.set_major_formatter(FuncFormatter(lambda height, _: f"{abs(height):,.0f}"))
    share = say("% of the class", th="ร้อยละของคลาส")
    ax.set(xlabel=term("score"), ylabel=share if as_shares else term("cases"))
    if not mirror:
        ax.set_ylim(top=1.25 * ax.get_ylim()[1])
    legend(ax, loc="upper center", ncols=3, columnspacing=1, handlelength=1.5)
    describe(ax, say("A histogram of the scores of each class.", th="ฮิสโทแกรมของคะแนน แยกตามคลาส"))
    return ax
