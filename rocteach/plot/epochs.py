"""How a network's loss or accuracy moves while it trains."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from rocteach.language import say
from rocteach.metrics.arrays import as_column
from rocteach.metrics.display import listing
from rocteach.plot.palette import next_curve_style
from rocteach.plot.style import NEW_AXES, describe, legend, picture


@picture
def training(history: Mapping[str, ArrayLike], measure: str, *, ax: Axes = NEW_AXES) -> Axes:
    """`history[measure]` and `history["val_" + measure]`, epoch by epoch, counted from 1."""
    parts = {
        measure: say("Training set", th="ชุดฝึก"),
        f"val_{measure}": say("Validation set", th="ชุดตรวจสอบ"),
    }
    if any(key not in history for key in parts):
        raise ValueError(
            say(
                f"history needs the keys {listing(parts)}, but has {listing(history)}.",
                th=f"history ต้องมีคีย์ {listing(parts)} แต่มี {listing(history)}",
            )
        )
    for key, name in parts.items():
        values = as_column(history[key], key)
        dots = "o" if len(values) <= 30 else ""
        epochs = np.arange(1, len(values) + 1)
        ax.plot(epochs, values, label=name, marker=dots, markersize=4, **next_curve_style(ax))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.set(xlabel="Epoch", ylabel=measure.capitalize())
    legend(ax, loc="best")
    describe(
        ax,
        say(
            f"The {measure} after each epoch, on the training and validation sets.",
            th=f"ค่า {measure} ในแต่ละ epoch ของชุดฝึกและชุดตรวจสอบ",
        ),
    )
    return ax
