"""The scene of `rt.explore.threshold`, with the same moving parts, as two other tools would show it."""

from typing import Any

import ipywidgets
import numpy as np

import rocteach as rt
from rocteach.plot.palette import CURVES, GREY, INK, NEGATIVE, POSITIVE

y, score = rt.datasets.blob_scores()
curve = rt.roc(y, score)
edges = np.linspace(0, 1, 21)
above, below = np.histogram(score[y == 1], edges)[0], -np.histogram(score[y == 0], edges)[0]
RATES = ["recall", "fpr", "precision", "accuracy", "f1"]
CELLS, CORNERS = ["TN", "FP", "FN", "TP"], ["FN", "TP", "TN", "FP"]
CORNER_SHIFTS, CORNER_HEIGHTS = np.array([-0.05, 0.05] * 2), [190, 190, -190, -190]


def redrawn() -> ipywidgets.Widget:
    """Plain matplotlib at its cheapest: no layout engine, and single density."""
    from matplotlib import pyplot

    def draw(threshold: float) -> None:
        counts = curve.at(threshold)
        _, ax = pyplot.subplot_mosaic("HHR;MBR", figsize=(9.2, 4.2), width_ratios=[1.9, 1.7, 3.5])
        ax["H"].stairs(above, edges, fill=True, color=POSITIVE)
        ax["H"].stairs(below, edges, fill=True, color=NEGATIVE)
        ax["H"].axvspan(threshold, 1, color=INK, alpha=0.07)
        ax["H"].axvline(threshold, color=INK, linestyle="--")
        ax["H"].set_title(f"flagged: score ≥ {threshold:.6g}")
        for name, shift, height in zip(CORNERS, CORNER_SHIFTS, CORNER_HEIGHTS, strict=True):
            ax["H"].text(threshold + shift, height, name)
        ax["M"].imshow(counts.matrix, cmap="Blues")
        for name, ((row, column), count) in zip(CELLS, np.ndenumerate(counts.matrix), strict=True):
            ax["M"].text(column, row, f"{name}\n{count}")
        ax["B"].bar_label(ax["B"].barh(RATES, [getattr(counts, key) for key in RATES]), fmt="%.3f")
        ax["R"].plot(curve.fpr, curve.tpr, [0, 1], [0, 1], counts.fpr, counts.recall, "o")
        ax["R"].plot([0, counts.fpr, counts.fpr], [counts.recall, counts.recall, 0], color=GREY)
        pyplot.show()

    slider = ipywidgets.FloatSlider(0.5, min=0, max=1, step=0.001)
    return ipywidgets.VBox([ipywidgets.interactive_output(draw, {"threshold": slider}), slider])


def with_bqplot() -> ipywidgets.Widget:
    """bqplot at its cheapest: fixed scales, no animation, and one message for each mark that moves."""
    import bqplot as bq

    def scales(left: float, right: float, bottom: float, top: float) -> dict[str, Any]:
        return {"x": bq.LinearScale(min=left, max=right), "y": bq.LinearScale(min=bottom, max=top)}

    def panel(width: int, height: int, *marks: Any, axes: bool = True) -> Any:
        across, up = marks[0].scales["x"], marks[0].scales["y"]
        return bq.Figure(
            marks=list(marks),
            axes=[bq.Axis(scale=across), bq.Axis(scale=up, orientation="vertical")] if axes else [],
            layout={"width": f"{width}px", "height": f"{height}px"},
            fig_margin={"top": 10, "bottom": 25, "left": 40, "right": 10},
        )

    def label(scales: dict[str, Any], x: Any, y: Any) -> Any:
        style = {"colors": [INK], "default_size": 12, "align": "middle"}
        return bq.Label(scales=scales, x=x, y=y, text=[" "] * len(x), **style)

    h, m, b, r = (
        scales(0, 1, -250, 250),
        scales(0, 2, 0, 2),
        scales(-1, 5, 0, 1.2),
        scales(0, 1, 0, 1),
    )
    middles = (edges[1:] + edges[:-1]) / 2
    bars = [
        bq.Bars(scales=h, x=middles, y=n, colors=[c])
        for n, c in ((above, POSITIVE), (below, NEGATIVE))
    ]
    shade = bq.Lines(scales=h, x=[0.5, 1], y=[250, 250], fill="bottom", fill_opacities=[0.07])
    line = bq.Lines(scales=h, x=[0.5, 0.5], y=[-250, 250], colors=[INK], line_style="dashed")
    corners, rule = label(h, CORNER_SHIFTS, CORNER_HEIGHTS), label(h, [0.8], [235])
    columns, rows = [0.5, 1.5] * 2, [1.5, 1.5, 0.5, 0.5]
    colours = [NEGATIVE, NEGATIVE, POSITIVE, POSITIVE]
    tiles = bq.Scatter(
        scales=m, x=columns, y=rows, marker="square", default_size=4000, colors=colours
    )
    cells = label(m, columns, rows)
    rates = bq.Bars(
        scales=b,
        x=range(5),
        y=[1] * 5,
        colors=[CURVES[0]],
        label_display=True,
        label_display_format=".3f",
    )
    still = [bq.Lines(scales=r, x=curve.fpr, y=curve.tpr), bq.Lines(scales=r, x=[0, 1], y=[0, 1])]
    guides, point = (
        bq.Lines(scales=r, x=[0], y=[0], colors=[GREY]),
        bq.Scatter(scales=r, x=[0], y=[0]),
    )
    slider = ipywidgets.FloatSlider(0.5, min=0, max=1, step=0.001)

    def move(_: Any) -> None:
        threshold, counts = slider.value, curve.at(slider.value)
        shade.x, line.x, corners.x = [threshold, 1], [threshold] * 2, threshold + CORNER_SHIFTS
        rule.text = [f"flagged: score ≥ {threshold:.6g}"]
        tiles.opacities = (0.07 + counts.matrix.ravel() / 1000).tolist()
        cells.text = [f"{name} {n}" for name, n in zip(CELLS, counts.matrix.ravel(), strict=True)]
        rates.y = [getattr(counts, key) for key in RATES]
        with guides.hold_sync(), point.hold_sync():
            guides.x, guides.y = [0, counts.fpr, counts.fpr], [counts.recall, counts.recall, 0]
            point.x, point.y = [counts.fpr], [counts.recall]

    corners.text = CORNERS
    move(None)
    slider.observe(move, "value")
    lower = ipywidgets.HBox(
        [panel(220, 180, tiles, cells, axes=False), panel(220, 180, rates, axes=False)]
    )
    left = ipywidgets.VBox([panel(440, 220, *bars, shade, line, corners, rule), lower])
    return ipywidgets.VBox(
        [ipywidgets.HBox([left, panel(380, 400, *still, guides, point)]), slider]
    )
