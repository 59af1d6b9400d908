"""The page's live threshold. `explore.threshold` has a thousand stops, which take too long to save."""

import ipywidgets
import numpy as np

from rocteach.explore.live import Explorer, RocPanel
from rocteach.explore.live.thresholds import in_full, threshold_at
from rocteach.glossary import term
from rocteach.plot.matrix import MatrixCells, RateBars
from rocteach.plot.style import course_style, new_figure
from rocteach.reporting.analysis import Model

_STOPS = 41


def as_html(model: Model) -> str:
    curve = model.curve
    # Even steps along the curve suit any scale, and scores that crowd together.
    points = np.unique((curve.tpr + curve.fpr).searchsorted(np.linspace(0, 2, _STOPS)))
    own = [point.threshold for point in model.points]
    stops = sorted({*own, *(threshold_at(curve, point) for point in points)})
    slider = ipywidgets.SelectionSlider(
        description=term("threshold"),
        options=[(in_full(stop), stop) for stop in stops],
        value=own[0] if own else stops[len(stops) // 2],
    )
    figure, axes = new_figure("MR;BR", size=(8, 4.2), width_ratios=[3, 4])
    with course_style():
        panels = (
            MatrixCells(axes["M"], compact=True),
            RateBars(axes["B"], ["recall", "fpr", "precision"]),
            RocPanel(axes["R"], curve),
        )

    def update(threshold: float) -> None:
        for panel in panels:
            panel.show(curve.at(threshold))

    moving = [artist for panel in panels for artist in panel.artists]
    explorer = Explorer(figure, update, moving=moving, controls={"threshold": slider})
    try:
        return explorer.to_html()
    finally:
        # An open widget lives as long as the kernel, and would keep the cases in memory.
        explorer.close()
