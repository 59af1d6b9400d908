"""The widget that carries a figure to the painter, and the painter's events back."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import traitlets
from anywidget import AnyWidget
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rocteach.bundle import FONTS
from rocteach.explore.live.layers import DENSITY, Layers
from rocteach.explore.live.sliders import Slider
from rocteach.plot.style import alt_text

# A press just outside the axes is meant for their edge.
_REACH = 6 * DENSITY
_PAINTER = Path(__file__).with_name("painter")


@dataclass(frozen=True)
class Pointer:
    """Where the pointer is, in the data coordinates of `ax`. `pressed` starts a drag."""

    ax: Axes
    x: float
    y: float
    pressed: bool = False


class Canvas(AnyWidget):
    # anywidget loads one module, so the painter's files are joined.
    _esm = "\n".join(path.read_text(encoding="utf-8") for path in sorted(_PAINTER.glob("*.js")))
    _css = """
    /* A slider of fixed stops lets its readout be typed in, and then ignores it. */
    .rocteach-stops .widget-readout { pointer-events: none; -webkit-user-modify: read-only }
    /* On a machine with no Thai font, the controls borrow the painter's. */
    .rocteach-explorer, .rocteach-explorer :is(button, select) {
        font-family: var(--jp-ui-font-family, sans-serif), rocteach-figure;
    }"""
    fonts = traitlets.Dict().tag(sync=True)
    scene = traitlets.Dict().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)
    flipbook = traitlets.Dict().tag(sync=True)
    viewers = traitlets.Int().tag(sync=True, echo_update=False)

    def __init__(
        self,
        figure: Figure,
        layers: Layers,
        draggable: Collection[Axes],
        hoverable: Collection[Axes],
        on_event: Callable[[dict[str, Any], Pointer | None], None],
        flipping: Slider | None,
    ) -> None:
        """`flipping` is the slider that turns the pages of the flipbook, if there is to be one."""
        stills = layers.stills()
        self._axes = [ax for ax in figure.axes if ax in draggable or ax in hoverable]
        self._on_event = on_event
        regions = [
            {
                "box": [float(edge) for edge in ax.bbox.padded(_REACH).extents],
                "drag": ax in draggable,
                "hover": ax in hoverable,
            }
            for ax in self._axes
        ]
        width, height = figure.canvas.get_width_height()
        size = {"width": width, "height": height, "density": DENSITY}
        slider = flipping and flipping.model_id
        super().__init__(
            fonts={weight: path.read_bytes() for weight, path in FONTS.items()},
            scene={**stills, **size, "regions": regions, "alt": alt_text(figure), "slider": slider},
        )
        self.on_msg(lambda _, event, __: self.receive(event))

    def receive(self, event: dict[str, Any]) -> None:
        try:
            self._on_event(event, self._pointer(event) if "region" in event else None)
        finally:
            self.send("ready for the next event")

    def _pointer(self, event: dict[str, Any]) -> Pointer:
        ax = self._axes[event["region"]]
        inside = np.clip([event["x"], event["y"]], ax.bbox.min, ax.bbox.max)
        x, y = ax.transData.inverted().transform(inside).tolist()
        return Pointer(ax, x, y, pressed=event["type"] == "press")
