"""The buttons under an explorer, the rows that hold its controls, and what keys do to them."""

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

import ipywidgets

from rocteach.explore.live.sliders import from_units, snapped

_SWEEP_STEPS = 100
# For each key: whether it moves the first control or the second, and which way.
_KEYS = {
    "ArrowLeft": (0, -1),
    "ArrowRight": (0, 1),
    "ArrowDown": (1, -1),
    "ArrowUp": (1, 1),
    "Home": (0, -math.inf),
    "End": (0, math.inf),
}


def move_by_key(controls: Iterable[Any], key: str, presses: int) -> None:
    """Move the first or the second of the sliders and menus; if there is only one, that one."""
    which, direction = _KEYS[key]
    movable = [each for each in controls if each.has_trait("step") or each.has_trait("index")]
    for control in movable[: which + 1][-1:]:
        # In a menu, up is the option before.
        is_menu = hasattr(control, "options") and not hasattr(control, "readout")
        _step(control, presses * (-direction if is_menu and which == 1 else direction))


def _step(control: Any, steps: float) -> None:
    """An infinite number of steps reaches the end."""
    if hasattr(control, "options"):
        last = len(control.options) - 1
        control.index = int(min(max((control.index or 0) + steps, 0), last))
    elif math.isinf(steps):
        control.value = control.max if steps > 0 else control.min
    else:
        # A fine slider would need hundreds of key presses from end to end.
        stride = control.step * max(1, round((control.max - control.min) / control.step / 100))
        control.value = type(control.value)(snapped(control, control.value + steps * stride))


def set_typed(slider: Any, text: str) -> None:
    """Give a slider the number typed over its readout. Other text changes nothing."""
    with suppress(ArithmeticError):
        value = from_units(text.replace("−", "-").rstrip("% "), getattr(slider, "unit", 1))
        if not math.isnan(value):
            slider.value = min(max(value, slider.min), slider.max)


class Button(ipywidgets.Button):
    """`change` takes every control's value by name, and gives new ones, so a page can record it."""

    def __init__(self, label: str, change: Callable[..., Mapping[str, Any]]) -> None:
        super().__init__(description=label, layout={"width": "auto"})
        self.change = change


class Player(ipywidgets.Play):
    """Play and pause buttons that sweep a slider from its top to its bottom."""

    def __init__(self, slider: Any) -> None:
        super().__init__(max=_SWEEP_STEPS, interval=50, show_repeat=False)
        self.slider = slider
        self.observe(self._sweep, "value")

    def _sweep(self, change: Any) -> None:
        slider = self.slider
        falling = slider.max - (slider.max - slider.min) * change.new / _SWEEP_STEPS
        slider.value = snapped(slider, falling)


def control_rows(controls: list[Any], extras: list[Any]) -> ipywidgets.Box:
    """The controls in rows that wrap as the window narrows, their labels in line."""
    sliders = [control for control in controls if hasattr(control, "readout")]
    longest = max((len(control.description) for control in sliders), default=0)
    for control in controls:
        is_slider = control in sliders
        control.style.description_width = f"{0.52 * longest + 1:.1f}em" if is_slider else "initial"
        control.layout.width = "auto"
        if is_slider and hasattr(control, "options"):
            control.add_class("rocteach-stops")
        if isinstance(control, ipywidgets.FloatSlider | ipywidgets.IntSlider):
            control.add_class(f"rocteach-number-{control.model_id}")
        control.layout.flex = "1 1 340px" if is_slider else "0 1 auto"
        if is_slider and len(sliders) > 1:
            control.layout.max_width = "max(50% - 4px, 440px)"
    layout = {"flex_flow": "row wrap", "align_items": "center"}
    return ipywidgets.Box([*controls, *extras], layout=layout)
