"""Sliders whose value in Python stays exactly what it was set to."""

import math
from typing import Any

import ipywidgets
import traitlets

from rocteach.glossary import term
from rocteach.language import say


def _in_units(**tags: Any) -> Any:
    return traitlets.CFloat().tag(
        sync=True,
        to_json=lambda value, widget: value / widget.unit,
        from_json=lambda value, widget: value * widget.unit,
        **tags,
    )


class Slider(ipywidgets.FloatSlider):
    """A browser's slider rounds whatever it is given to its own steps, and sends that back.

    A threshold of 0.4516 would become 0.452, and a late reply would undo part of a drag.
    """

    # The browser keeps seven decimals, so tiny numbers cross to it in larger units.
    unit = traitlets.Float(1.0)
    value = _in_units(echo_update=False)
    min, max, step = _in_units(), _in_units(), _in_units()

    def send_state(self, key: Any = None) -> None:
        if key != "value":
            super().send_state(key)
        else:
            # The browser sends nothing back while this is off.
            self.continuous_update = False
            super().send_state(key)
            self.continuous_update = True

    def set_state(self, sync_data: dict[str, Any]) -> None:
        if "value" in sync_data:
            value = self.tidied(sync_data["value"] * self.unit)
            if value == snapped(self, self.value) != self.value:
                # A slider that has just been displayed reports the step it was rounded to.
                self.send_state("value")
                return
            self._from_browser(value)
        super().set_state({key: value for key, value in sync_data.items() if key != "value"})

    def tidied(self, value: float) -> float:
        """A step without the noise of arithmetic; any other value as it is."""
        step = snapped(self, value)
        return step if abs(value - step) < 1e-6 * self.step else value

    def _from_browser(self, value: float) -> None:
        with self._lock_property(value=value / self.unit):
            self.value = value


def slider(
    label: str, value: float, low: float, high: float, step: float, shown_as: str = ".2f"
) -> Slider:
    """`shown_as` is a number format such as ".2f" or ".0%"."""
    if not low <= value <= high:
        raise ValueError(
            say(
                f"{label} must lie between {low:g} and {high:g}, not at {value:g}.",
                th=f"{label} ต้องอยู่ระหว่าง {low:g} ถึง {high:g} แต่ได้รับค่า {value:g}",
            )
        )
    unit = _unit_for(step)
    if shown_as.endswith("%"):
        # In units of a hundredth, or a reader who types "1%" would get 100%.
        unit, label, shown_as = 0.01, f"{label} (%)", f"{shown_as[:-1]}f"
    elif unit != 1:
        label = f"{label} (×{unit:.0e})"
    return Slider(
        unit=unit,
        value=value,
        min=low,
        max=high,
        step=step,
        description=label,
        readout_format=shown_as,
    )


def threshold_slider(
    low: float, high: float, top_score: float, value: float | None = None
) -> Slider:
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
    # Rounding must not leave the lowest score below the start, or the highest at the end.
    start = start if start <= min(low, value) else round(start - step, digits)
    end = end if end > top_score and end >= value else round(end + step, digits)
    decimals = max(1 - round(math.log10(step / _unit_for(step))), 0)
    return slider(term("threshold"), value, start, end, step, f".{decimals}f")


def snapped(control: Any, value: float) -> float:
    """The slider's step that is closest to a value."""
    steps = round((value - control.min) / control.step)
    return round(control.min + steps * control.step, 3 - math.floor(math.log10(control.step)))


def _unit_for(step: float) -> float:
    return 1.0 if 1e-6 <= step <= 1e6 else 10.0 ** (round(math.log10(step)) + 3)
