"""A question's picture: points on a grid, in black and white, with the same facts as alt text."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from rocteach.language import tr
from rocteach.plot.style import course_style

# Drawn at twice the size that it is shown, so that it prints sharply.
_SHOWN_DPI = 90
_WIDTH, _SIDE_MARGIN, _TOP_MARGIN, _BOTTOM_MARGIN = 4.4, 0.75, 0.4, 0.55
_STYLES: list[dict[str, Any]] = [
    {"marker": "o", "linestyle": "-", "linewidth": 1.6, "markersize": 6},
    {
        "marker": "s",
        "linestyle": "--",
        "linewidth": 1.6,
        "markersize": 7,
        "markerfacecolor": "white",
        "zorder": 1.9,
    },
]
_GREYS = 4


@dataclass(frozen=True)
class Axis:
    """`ticks` are numbered, with a line halfway too if `halves`. Named ticks stand for 0, 1, 2…"""

    label: str
    ticks: Sequence[float] | Sequence[str] = tuple(tenth / 10 for tenth in range(11))
    halves: bool = False

    @property
    def is_named(self) -> bool:
        return isinstance(self.ticks[0], str)

    def text(self, value: float) -> str:
        return str(self.ticks[round(value)]) if self.is_named else f"{value:zg}"


@dataclass(frozen=True)
class Series:
    """Marked points. `names` has a letter, or nothing, to write beside each."""

    points: Sequence[tuple[float, float]]
    label: str = ""
    names: Sequence[str] = ()
    joined: bool = True


@dataclass(frozen=True)
class Chart:
    """Series with a label differ in style, and get a legend. `guide` is a dotted line's label and ends."""

    x: Axis
    y: Axis
    series: Sequence[Series]
    guide: Series | None = None

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height on a page, in pixels."""
        height = 1.0 + 0.4 * len(self.y.ticks) if self.y.is_named else 4.2
        return round(_WIDTH * _SHOWN_DPI), round(height * _SHOWN_DPI)

    @property
    def alt(self) -> str:
        """All that the picture shows, so that the question can be answered from it."""
        across, up = self.x.label, self.y.label
        parts = [tr("A chart. Each point is given as ({across}, {up}).", across=across, up=up)]
        for series in self.series:
            names = series.names or [""] * len(series.points)
            points = [
                f"{name} ({self.x.text(x)}, {self.y.text(y)})".strip()
                for name, (x, y) in zip(names, series.points, strict=True)
            ]
            listed = (" → " if series.joined else "; ").join(points)
            parts.append(f"{series.label}: {listed}.".removeprefix(": "))
        return " ".join(parts)

    def base64_png(self) -> str:
        width, height = (pixels / _SHOWN_DPI for pixels in self.size)
        with course_style():
            figure = Figure((width, height), dpi=2 * _SHOWN_DPI)
            # Fixed margins: a layout engine would draw everything twice.
            left, bottom = (_SIDE_MARGIN + 0.1 * self.y.is_named) / width, _BOTTOM_MARGIN / height
            self._draw(
                figure.add_axes((left, bottom, 0.97 - left, 1 - bottom - _TOP_MARGIN / height))
            )
            canvas = FigureCanvasAgg(figure)
            canvas.draw()
        grey = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba()).convert(
            "L"
        )
        # A few greys keep a whole bank within a learning platform's limit on uploads.
        picture = grey.point(lambda level: round(level / 255 * (_GREYS - 1)))
        picture.putpalette([step * 255 // (_GREYS - 1) for step in range(_GREYS) for _ in "RGB"])
        file = io.BytesIO()
        picture.save(file, "png", optimize=True)
        return base64.b64encode(file.getvalue()).decode()

    def _draw(self, ax: Axes) -> None:
        _rule(ax, "x", self.x)
        _rule(ax, "y", self.y)
        if self.guide:
            ends = zip(*self.guide.points, strict=True)
            ax.plot(*ends, ":", color="black", linewidth=1.3, label=self.guide.label)
        for place, series in enumerate(self.series):
            style = _STYLES[place if series.label else 0].copy()
            if not series.joined:
                style["linestyle"] = "none"
            ax.plot(*zip(*series.points, strict=True), label=series.label, color="black", **style)
            for name, point in zip(series.names, series.points, strict=False):
                ax.annotate(
                    name, point, (-13, 6), textcoords="offset points", weight="bold", size=13
                )
        if ax.get_legend_handles_labels()[0]:
            ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, borderaxespad=0.1,
                      columnspacing=1, frameon=False)  # fmt: skip


def _rule(ax: Axes, side: str, axis: Axis) -> None:
    """Give one side its ticks, and its lines of the grid."""
    ticks: Any = range(len(axis.ticks)) if axis.is_named else axis.ticks
    low, high = ticks[0], ticks[-1]
    margin = 0.5 if axis.is_named else 0.04 * (high - low)
    # Named rows read downwards, as in a table.
    limits = (high + margin, low - margin) if axis.is_named else (low - margin, high + margin)
    ax.set(**{f"{side}lim": limits, f"{side}label": "" if axis.is_named else axis.label})
    labels = [
        axis.text(tick) if axis.is_named else axis.text(tick).replace("-", "−") for tick in ticks
    ]
    getattr(ax, f"set_{side}ticks")(ticks, labels, size=10)
    rule = ax.vlines if side == "x" else ax.hlines
    across: Any = getattr(ax, f"get_{side}axis_transform")()
    rule(ticks, 0, 1, transform=across, color="0.35", linewidth=0.4, zorder=0)
    if axis.halves:
        halfway = [tick + (ticks[1] - low) / 2 for tick in ticks[:-1]]
        rule(halfway, 0, 1, transform=across, color="0.35", linewidth=0.4, linestyle=":", zorder=0)
