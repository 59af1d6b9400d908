"""Why F1 is a harmonic mean."""

import numpy as np
from matplotlib.axes import Axes

from rocteach.glossary import term
from rocteach.language import say
from rocteach.metrics.inputs import share
from rocteach.plot.palette import next_curve_style
from rocteach.plot.style import NEW_AXES, describe, legend, picture


@picture
def two_means(recall: float = 1.0, *, ax: Axes = NEW_AXES) -> Axes:
    """The ordinary and the harmonic mean of a fixed recall and every precision."""
    precision, recall = np.linspace(0.001, 1, 200), share(recall, "recall")
    harmonic = 2 * precision * recall / (precision + recall)
    for name, mean in (
        (say("Harmonic mean (F1)", th="ค่าเฉลี่ยฮาร์โมนิก (F1)"), harmonic),
        (say("Ordinary mean", th="ค่าเฉลี่ยธรรมดา"), (precision + recall) / 2),
    ):
        ax.plot(precision, mean, label=name, **next_curve_style(ax))
    ax.set(
        title=say(f"Recall held at {recall:g}", th=f"เมื่อตรึง Recall ไว้ที่ {recall:g}"),
        xlabel=term("precision"),
        ylabel=say("Mean of precision and recall", th="ค่าเฉลี่ยของ Precision กับ Recall"),
        xlim=(0, 1),
        ylim=(0, 1.02),
    )
    legend(ax, loc="lower right")
    describe(
        ax,
        say(
            "As precision falls to 0, F1 falls to 0 and the ordinary mean does not.",
            th="เมื่อ Precision ลดลงถึง 0 ค่า F1 ลดลงถึง 0 ด้วย แต่ค่าเฉลี่ยธรรมดาไม่ลดตาม",
        ),
    )
    return ax
