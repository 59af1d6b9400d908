"""How logistic regression turns a total into a score."""

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit

from rocteach.glossary import term
from rocteach.language import say
from rocteach.plot.palette import CURVES, OPERATING_POINT, RATE_LIMITS, REFERENCE_LINE
from rocteach.plot.style import NEW_AXES, describe, picture


@picture
def sigmoid(total: float = 0.0, *, ax: Axes = NEW_AXES) -> Axes:
    """The S-shaped curve, with the way from one `total` to its score."""
    if not np.isfinite(total):
        raise ValueError(
            say(
                "The total must be one finite number, such as total[0].",
                th="ผลรวมต้องเป็นจำนวนจำกัดค่าเดียว เช่น total[0]",
            )
        )
    reach, score = max(6.0, 1.1 * abs(total)), expit(total)
    totals = np.linspace(-reach, reach, 400)
    ax.plot(totals, expit(totals), color=CURVES[0])
    ax.plot([total, total, -reach], [-1, score, score], **REFERENCE_LINE)
    ax.plot(total, score, **OPERATING_POINT)
    ax.annotate(
        f"{total:.2f} → {score:.3f}", (total, score), xytext=(10, -12), textcoords="offset points"
    )
    ax.set(
        xlabel=say("Total", th="ผลรวม"),
        ylabel=term("score"),
        xlim=(-reach, reach),
        ylim=RATE_LIMITS,
        yticks=np.linspace(0, 1, 5),
    )
    describe(
        ax,
        say(
            "The sigmoid: an S-shaped curve from 0 to 1 that passes 0.5 at a total of 0.",
            th="ฟังก์ชันซิกมอยด์: เส้นโค้งรูปตัว S จาก 0 ถึง 1 ซึ่งมีค่า 0.5 เมื่อผลรวมเป็น 0",
        ),
    )
    return ax
