"""The reliability diagram."""

from typing import Any

from matplotlib.axes import Axes

from rocteach.language import say
from rocteach.metrics import Calibration
from rocteach.plot.style import GREY, NEW_AXES, describe, legend, next_curve_style, picture


@picture
def calibration_space(*, ax: Axes = NEW_AXES) -> Axes:
    """The empty square of promised and observed shares, with the line where they agree."""
    if not any(line.get_gid() == "calibrated" for line in ax.lines):
        name = say("Perfectly calibrated", th="ปรับเทียบสมบูรณ์")
        ax.plot([0, 1], [0, 1], color=GREY, linestyle=":", lw=1.3, gid="calibrated", label=name)
        ax.set(
            xlabel=say("Predicted probability", th="ความน่าจะเป็นที่ทำนาย"),
            ylabel=say("Share that was positive", th="สัดส่วนที่เป็นคลาสบวกจริง"),
            xlim=(-0.02, 1.02),
            ylim=(-0.02, 1.02),
            aspect=1,
        )
        describe(
            ax,
            say(
                "The share of positives in each bin against its predicted probability.",
                th="สัดส่วนของคลาสบวกในแต่ละช่วง เทียบกับความน่าจะเป็นที่ทำนาย",
            ),
        )
    return ax


@picture
def calibration(
    bins: Calibration, *, label: str | None = None, ax: Axes = NEW_AXES, **line_style: Any
) -> Axes:
    """The bins of `rt.calibration(...)`. A dot's area grows with the cases behind it."""
    calibration_space(ax=ax)
    filled = bins.counts > 0
    promised, observed = bins.mean_predicted[filled], bins.observed[filled]
    brier = f"Brier {bins.brier:.3f}"
    name = f"{label} ({brier})" if label else brier
    style = next_curve_style(ax) | line_style
    style.setdefault("linewidth", 1.5)
    ax.plot(promised, observed, label=name, **style)
    areas = 12 + 300 * bins.counts[filled] / bins.counts.sum()
    ax.scatter(promised, observed, s=areas, color=style["color"], zorder=3, clip_on=False)
    legend(ax, loc="upper left")
    describe(ax, f"{name}.")
    return ax
