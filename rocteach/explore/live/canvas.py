"""The widget that carries a figure to the painter, and the painter's events back."""

import math
import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import traitlets
from anywidget import AnyWidget
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rocteach.bundle import FONTS
from rocteach.explore.live.layers import DENSITY, Layers
from rocteach.explore.live.pointer import Pointer
from rocteach.explore.live.sliders import Slider
from rocteach.plot.style import alt_text
from rocteach.stills import STILL_TEXT

# A press just outside the axes is meant for their edge.
_REACH = 6 * DENSITY
_PAINTER = Path(__file__).with_name("painter")
_FONT_FILES = {weight: path.read_bytes() for weight, path in FONTS.items()}


def joined(scripts: Iterable[Path]) -> str:
    """anywidget and a saved page load one module, so files are joined, less their imports."""
    code = "\n".join(path.read_text(encoding="utf-8") for path in scripts)
    return re.sub(r"^import [^;]*;$", "", code, flags=re.MULTILINE)


class Canvas(AnyWidget):
    _esm = joined(sorted(_PAINTER.glob("*.js")))
    _css = """
    /* A slider of fixed stops lets its readout be typed in, and then ignores it. */
    .rocteach-stops .widget-readout { pointer-events: none; -webkit-user-modify: read-only }
    /* A readout grows with its digits. */
    .rocteach-explorer .widget-hslider .widget-readout { flex: none; max-width: none }
    /* On a machine with no Thai font, the controls borrow the painter's. */
    .rocteach-explorer, .rocteach-explorer :is(button, select) {
        font-family: var(--jp-ui-font-family, sans-serif), rocteach-figure;
    }"""
    fonts = traitlets.Dict().tag(sync=True)
    scene = traitlets.Dict().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)
    flipbook = traitlets.Dict().tag(sync=True)
    still_text = traitlets.Unicode(STILL_TEXT).tag(sync=True)
    viewers = traitlets.Int().tag(sync=True, echo_update=False)

    def __init__(
        self,
        figure: Figure,
        layers: Layers,
        draggable: Collection[Axes],
        hoverable: Collection[Axes],
        on_event: Callable[[dict[str, Any], Pointer | None], None],
        flipbook_slider: Slider | None,
    ) -> None:
        stills = layers.stills()
        self.axes = [ax for ax in figure.axes if ax in draggable or ax in hoverable]
        self._on_event = on_event
        regions = [
            {
                "box": [float(edge) for edge in ax.bbox.padded(_REACH).extents],
                "drag": ax in draggable,
                "hover": ax in hoverable,
            }
            for ax in self.axes
        ]
        width, height = figure.canvas.get_width_height()
        size = {"width": width, "height": height, "density": DENSITY}
        slider = flipbook_slider and flipbook_slider.model_id
        super().__init__(
            fonts=_FONT_FILES,
            scene={**stills, **size, "regions": regions, "alt": alt_text(figure), "slider": slider},
        )
        self.on_msg(lambda _, event, __: self.receive(event))

    def receive(self, event: dict[str, Any]) -> None:
        try:
            self._on_event(event, self._pointer(event) if "region" in event else None)
        finally:
            self.send("ready for the next event")

    def _pointer(self, event: dict[str, Any]) -> Pointer:
        pixel = event["x"], event["y"]
        return _pointer_at(self.axes[event["region"]], pixel, event["type"] == "press")

    def pointer_in(self, ax: Axes, across: float, up: float, pressed: bool) -> Pointer:
        """At shares of the width and height of the region round the axes."""
        x0, y0, x1, y1 = self.scene["regions"][self.axes.index(ax)]["box"]
        return _pointer_at(ax, (x0 + across * (x1 - x0), y0 + up * (y1 - y0)), pressed)


def _pointer_at(ax: Axes, pixel: tuple[float, float], pressed: bool) -> Pointer:
    inside = np.clip(pixel, ax.bbox.min, ax.bbox.max)
    here, next_pixel = ax.transData.inverted().transform([inside, inside + 1]).tolist()
    x, y = map(_to_a_pixel, here, next_pixel)
    return Pointer(ax, x, y, pressed)


def _to_a_pixel(place: float, next_pixel: float) -> float:
    """Without the digits that no hand chose, which a readout would have to show."""
    pixel = abs(next_pixel - place)
    return round(place, -math.floor(math.log10(pixel))) + 0.0 if pixel else place
