"""The live figure: a matplotlib figure, some controls, and a function that moves a few artists."""

import base64
import html
import math
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import ipywidgets
import traitlets
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rocteach.explore.live.canvas import Canvas, Pointer
from rocteach.explore.live.controls import nudge, tray
from rocteach.explore.live.flipbook import Flipbook, only_slider
from rocteach.explore.live.layers import DENSITY, Layers
from rocteach.explore.live.tips import Tip, TipArtists
from rocteach.language import current_language, say, speaking
from rocteach.plot.style import alt_text
from rocteach.stills import STILL_TEXT

Values = Mapping[str, Any] | None

# For each key: which control it moves, and which way.
_KEYS = {
    "ArrowLeft": (0, -1),
    "ArrowRight": (0, 1),
    "ArrowDown": (1, -1),
    "ArrowUp": (1, 1),
    "Home": (0, -math.inf),
    "End": (0, math.inf),
}


class _ControlValue(traitlets.TraitType):
    """A trait of the explorer that holds whatever its control accepts."""

    def validate(self, explorer: "Explorer", value: Any) -> Any:
        control = explorer.controls[str(self.name)]
        if isinstance(value, float) and math.isnan(value):
            raise ValueError(say(f"{self.name} cannot be NaN.", th=f"{self.name} เป็น NaN ไม่ได้"))
        control.value = value
        return control.value


class Explorer(ipywidgets.VBox):
    """A figure that follows its controls, the pointer and the arrow keys.

    `update` gets each control's value by name and changes the `moving` artists. Those values,
    and any that `update` returns in a dict, are attributes of the explorer.
    `on_drag` maps axes to a function from a `Pointer` to new values for controls.
    `on_hover` maps axes to a function from a `Pointer` to a `Tip`.
    `flipbook` sends the picture at every step of the only slider ahead of time; `update` must then
    do nothing but move artists, since it is run for values that no one has chosen.
    """

    def __init__(
        self,
        figure: Figure,
        update: Callable[..., Values],
        *,
        moving: Iterable[Artist],
        controls: Mapping[str, ipywidgets.ValueWidget],
        on_drag: Mapping[Axes, Callable[[Pointer], Values]] | None = None,
        on_hover: Mapping[Axes, Callable[[Pointer], Tip | None]] | None = None,
        extras: Iterable[ipywidgets.Widget] = (),
        flipbook: bool = False,
    ) -> None:
        self._flipping = only_slider(controls) if flipbook else None
        if figure.canvas.manager is not None:
            from matplotlib import pyplot

            pyplot.close(figure)  # or the notebook would show it a second time
        self.figure, self.controls = figure, dict(controls)
        self.error: Exception | None = None
        self._update, self._language = update, current_language()
        self._on_drag, self._on_hover = on_drag or {}, on_hover or {}
        self._hovering: Pointer | None = None
        self._changing, self._outdated = False, False
        # Widget messages can arrive on another thread than the one that runs cells.
        self._lock = threading.RLock()
        self._run_update()

        self._tip = TipArtists(figure)
        self._layers = Layers(figure, [*moving, *self._tip.artists])
        self.canvas = Canvas(
            figure, self._layers, self._on_drag, self._on_hover, self._handle, self._flipping
        )
        self._flipbook = self._flipping and Flipbook(self._flipping, self._frame_at, self.canvas)
        self._repaint()
        self._notice = ipywidgets.HTML(layout={"display": "none"})
        super().__init__(
            [self.canvas, tray(list(controls.values()), list(extras)), self._notice],
            layout={"max_width": f"{figure.bbox.width / DENSITY:.0f}px"},
        )
        self.add_class("rocteach-explorer")
        self._expose_controls()

    def set(self, **values: Any) -> None:
        """Change several controls, and repaint once."""
        changes = [(self.controls[name], value) for name, value in values.items()]
        with self._one_repaint():
            for control, value in changes:
                control.value = value

    def _expose_controls(self) -> None:
        if taken := [name for name in self.controls if hasattr(self, name)]:
            raise ValueError(
                say(
                    f"A control cannot be called {taken[0]!r}: every explorer uses that name.",
                    th=f"ตั้งชื่อตัวควบคุมว่า {taken[0]!r} ไม่ได้ เพราะ explorer ทุกตัวใช้ชื่อนี้อยู่แล้ว",
                )
            )
        self.add_traits(**{name: _ControlValue() for name in self.controls})
        for name, control in self.controls.items():
            setattr(self, name, control.value)
            control.observe(self._follow, "value")

    def _follow(self, _: Any) -> None:
        with self._one_repaint():
            self._outdated = True

    def _handle(self, event: dict[str, Any], pointer: Pointer | None) -> None:
        with self._one_repaint():
            if event["type"] == "key":
                which, direction = _KEYS[event["key"]]
                keyed = [
                    c for c in self.controls.values() if c.has_trait("step") or c.has_trait("index")
                ]
                for control in keyed[: which + 1][-1:]:
                    nudge(control, direction * event["steps"])
                return
            self._hovering = pointer
            if pointer is not None and event["type"] != "hover":
                self.set(**self._on_drag[pointer.ax](pointer) or {})

    @contextmanager
    def _one_repaint(self) -> Iterator[None]:
        with self._lock, speaking(self._language):
            if self._changing:
                yield
                return
            self._changing = True
            try:
                yield
                self._repaint()
            except Exception as error:
                # Jupyter would hide this in its log, and the picture would just stop moving.
                self._show_error(error)
            finally:
                self._changing = False
            # Last, so that an observer of one value finds all the results that follow from it.
            for name, control in self.controls.items():
                setattr(self, name, control.value)

    def _repaint(self) -> None:
        if self._outdated:
            self._run_update()
        self._tip.hide()
        at, slider = self._hovering, self._flipping
        if at is not None and at.ax in self._on_hover and (tip := self._on_hover[at.ax](at)):
            self._tip.show(at.ax, tip)
            slider = None  # the flipbook's pages have no tip, and would make it blink
        self.canvas.frame = self._layers.frame() | {"at": slider and slider.value / slider.unit}
        if self.error is not None:
            self.error, self._notice.layout.display = None, "none"

    def _run_update(self) -> None:
        results = self._update(**{name: control.value for name, control in self.controls.items()})
        if isinstance(results, Mapping):
            self.__dict__.update(results)
        self._outdated = False

    def _frame_at(self, value: float) -> dict[str, Any]:
        """The picture at another value of the only control. The explorer stays as it is."""
        ((name, slider),) = self.controls.items()
        with self._lock, speaking(self._language):
            self._tip.hide()
            try:
                self._update(**{name: value})
                return self._layers.frame()
            finally:
                self._update(**{name: slider.value})

    def _show_error(self, error: Exception) -> None:
        self.error = error
        heading = say("The picture could not be updated.", th="ปรับภาพตามค่าใหม่ไม่สำเร็จ")
        details = html.escape("".join(traceback.format_exception(error, limit=-2)))
        self._notice.value = (
            f'<div role="alert" style="background:#FDECEA;color:#611A15;padding:4px 10px">'
            f'<b>{heading}</b><pre style="white-space:pre-wrap;line-height:1.3;color:inherit">{details}</pre></div>'
        )
        self._notice.layout.display = None

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and for a notebook that is only read, the same figure as a still picture."""
        with self._lock:
            self._tip.hide()
            still = base64.b64encode(self._layers.whole()).decode()
        data = super()._repr_mimebundle_(**kwargs) | {"image/png": still, "text/plain": repr(self)}
        width = round(self.figure.bbox.width / DENSITY)
        return data, {"image/png": {"width": width, "alt": alt_text(self.figure)}}

    def __repr__(self) -> str:
        return STILL_TEXT
