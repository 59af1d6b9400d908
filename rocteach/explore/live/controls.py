"""The buttons under an explorer, the row that holds its controls, and moving one by key."""

import math
from collections.abc import Callable
from typing import Any

import ipywidgets

from rocteach.explore.live.sliders import snapped


def nudge(control: Any, steps: float) -> None:
    """Move a slider or a choice by whole steps; an infinite number reaches its end."""
    if hasattr(control, "options"):
        last = len(control.options) - 1
        control.index = int(min(max((control.index or 0) + steps, 0), last))
    elif math.isinf(steps):
        control.value = control.max if steps > 0 else control.min
    else:
        # A fine slider would need hundreds of key presses from end to end.
        stride = control.step * max(1, round((control.max - control.min) / control.step / 100))
        control.value = type(control.value)(snapped(control, control.value + steps * stride))


def button(label: str, on_click: Callable[[], object]) -> ipywidgets.Button:
    widget = ipywidgets.Button(description=label, layout={"width": "auto"})
    widget.on_click(lambda _: on_click())
    return widget


def player(steps: int, on_step: Callable[[int], object]) -> ipywidgets.Play:
    """Play and pause buttons that count from 0 to `steps`."""
    widget = ipywidgets.Play(max=steps, interval=50, show_repeat=False)
    widget.observe(lambda change: on_step(change.new), "value")
    return widget


def tray(controls: list[Any], extras: list[Any]) -> ipywidgets.Box:
    """The controls in rows that wrap as the window narrows, their labels in line."""
    sliders = [control for control in controls if hasattr(control, "readout")]
    longest = max((len(control.description) for control in sliders), default=0)
    for control in controls:
        is_slider = control in sliders
        control.style.description_width = f"{0.52 * longest + 1:.1f}em" if is_slider else "initial"
        control.layout.width = "auto"
        if is_slider and hasattr(control, "options"):
            control.add_class("rocteach-stops")
        control.layout.flex = "1 1 340px" if is_slider else "0 1 auto"
        if is_slider and len(sliders) > 1:
            control.layout.max_width = "max(50% - 4px, 440px)"
    layout = {"flex_flow": "row wrap", "align_items": "center"}
    return ipywidgets.Box([*controls, *extras], layout=layout)
