"""The sliders and buttons under an explorer. All are ordinary ipywidgets."""

import math
from collections.abc import Callable
from typing import Any

import ipywidgets
import traitlets

from rocteach.glossary import term
from rocteach.language import say


def slider(
    label: str, value: float, low: float, high: float, step: float, shown_as: str = ".2f"
) -> ipywidgets.FloatSlider:
    """`shown_as` is a number format such as ".2f" or ".0%"."""
    if not low <= value <= high:
        raise ValueError(
            say(
                f"{label} must lie between {low:g} and {high:g}, not at {value:g}.",
                th=f"{label} ต้องอยู่ระหว่าง {low:g} ถึง {high:g} แต่ได้รับค่า {value:g}",
            )
        )
    return ipywidgets.FloatSlider(
        value, min=low, max=high, step=step, description=label, readout_format=shown_as
    )


def _in_units() -> Any:
    return traitlets.CFloat().tag(
        sync=True,
        to_json=lambda value, widget: value / widget.unit,
        from_json=lambda value, widget: float(f"{value * widget.unit:.15g}"),
    )


class _ScaledSlider(ipywidgets.FloatSlider):
    """The browser's slider keeps seven decimals, so tiny scores cross to it in larger units."""

    unit = traitlets.Float(1.0)
    value, min, max, step = _in_units(), _in_units(), _in_units(), _in_units()


def threshold_slider(
    low: float, high: float, top_score: float, value: float | None = None
) -> ipywidgets.FloatSlider:
    """Round steps from "everyone is positive" to "no one is", on the scale from `low` to `high`."""
    digits = 3 - round(math.log10(high - low))
    step = 10.0**-digits
    if value is None:
        value = round((low + high) / 2, digits - 1)
    if not math.isfinite(value):
        raise ValueError(
            say("The threshold must be a finite number.", th="Threshold ต้องเป็นจำนวนจำกัด")
        )
    start = round(math.floor(min(low, value) / step) * step, digits)
    end = round(math.ceil(max(high, value) / step) * step, digits)
    if end <= top_score:
        end = round(end + step, digits)
    shift = digits - 3 if not -6 <= digits <= 6 else 0
    return _ScaledSlider(
        unit=10.0**-shift,
        value=value,
        min=start,
        max=end,
        step=step,
        description=term("threshold") + (f" (×1e{-shift})" if shift else ""),
        readout_format=f".{max(digits - shift + 1, 0)}f",
    )


def snapped(control: Any, value: float) -> float:
    """The slider's step that is closest to a dragged value."""
    steps = round((value - control.min) / control.step)
    return round(control.min + steps * control.step, 2 - math.floor(math.log10(control.step)))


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
        control.layout.flex = "1 1 340px" if is_slider else "0 1 auto"
    layout = {"flex_flow": "row wrap", "align_items": "center"}
    return ipywidgets.Box([*controls, *extras], layout=layout)
