"""Sliders whose value stays exactly what it was set to, and whose readout shows that value."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal, localcontext
from numbers import Integral
from typing import Any

import ipywidgets
import traitlets

from rocteach.language import tr

# A number of up to this many digits was chosen by someone, so a readout never rounds it.
_CHOSEN_DIGITS = 6
_LONGER_FORMATS = [f".{digits}" for digits in range(_CHOSEN_DIGITS, 18)]
# The formats that mean the same in Python as in the browser.
_PLAIN_FORMAT = re.compile(r"\.\d+[efg]?")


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
    whole = traitlets.Bool(False)
    usual_format = traitlets.Unicode(".2f")
    value = _in_units(echo_update=False)
    min, max, step = _in_units(), _in_units(), _in_units()

    def __init__(self, may_round: Callable[[float, float], bool], **state: Any) -> None:
        """`may_round(value, shown)` says whether the readout may show a long value as `shown`."""
        self._may_round = may_round
        super().__init__(**state)
        self.value = self.value  # the constructor keeps the float, even for a whole number
        self._fit_readout()

    def shown(self, value: float) -> float:
        """The number that the readout shows for a value."""
        return self._read_back(value, self._format_for(value))

    def readout_at(self, value: float) -> str:
        """The readout's text for a value."""
        is_plain = _PLAIN_FORMAT.fullmatch(self.usual_format)
        return self._text(value, self._format_for(value) if is_plain else ".12g")

    def tidied(self, value: float) -> float:
        """A step without the noise of arithmetic; any other value as it is."""
        if self.whole:
            return round(value)
        step = snapped(self, value)
        return step if abs(value - step) < 1e-6 * self.step else value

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
            with self._lock_property(value=value / self.unit):
                self.value = value
        super().set_state({key: value for key, value in sync_data.items() if key != "value"})

    @traitlets.validate("value")
    def _validate_value(self, proposal: Any) -> float:
        value = min(max(proposal.value, self.min), self.max)
        return round(value) if self.whole else value

    @traitlets.observe("value")
    def _fit_readout(self, _: Any = None) -> None:
        is_plain = _PLAIN_FORMAT.fullmatch(self.usual_format)
        self.readout_format = self._format_for(self.value) if is_plain else self.usual_format

    def _format_for(self, value: float) -> str:
        """The usual format, or one with more digits where that would show another number."""
        is_long = float(f"{value:.{_CHOSEN_DIGITS}g}") != value
        for number_format in (self.usual_format, *_LONGER_FORMATS):
            shown = self._read_back(value, number_format)
            if shown == value or (is_long and self._may_round(value, shown)):
                break
        return number_format

    def _read_back(self, value: float, number_format: str) -> float:
        return from_units(self._text(value, number_format), self.unit)

    def _text(self, value: float, number_format: str) -> str:
        with localcontext(rounding=ROUND_HALF_UP):  # as a browser rounds
            return format(Decimal(value / self.unit), number_format)


def slider(
    label: str, value: float, low: float, high: float, step: float, shown_as: str | None = None
) -> Slider:
    """Make a slider for an `Explorer`.

    Unlike a plain `FloatSlider`, it keeps a value between its steps exactly, and shows it.

    Parameters
    ----------
    label : str
        The words beside the slider.
    value : float
        Where it starts.
    low, high, step : float
        Its ends and its step. If these and `value` are all ints, it gives ints.
    shown_as : str, optional
        A number format such as ".2f" or ".0%", to which the readout rounds a value of more than
        six digits. By default the readout shows every digit.

    Returns
    -------
    ipywidgets.FloatSlider

    Examples
    --------
    >>> import rocteach as rt
    >>> rt.explore.slider("Threshold", 0.4516, 0, 1, 0.01).value
    0.4516
    >>> rt.explore.slider("Neighbours", 5, 1, 15, 2).value
    5
    """
    return make_slider(
        label, value, low, high, step, shown_as, may_round=lambda *_: shown_as is not None
    )


def make_slider(
    label: str,
    value: float,
    low: float,
    high: float,
    step: float,
    shown_as: str | None,
    may_round: Callable[[float, float], bool],
) -> Slider:
    if not low <= value <= high:
        raise ValueError(
            tr(
                "{label} must lie between {low:g} and {high:g}, not at {value:g}.",
                label=label,
                low=low,
                high=high,
                value=value,
            )
        )
    if not step > 0:
        raise ValueError(
            tr("The step of {label} must be above 0, not {step:g}.", label=label, step=step)
        )
    unit = unit_for(step)
    shown_as = shown_as or f".{max(_decimals(low / unit), _decimals(step / unit))}f"
    if shown_as.endswith("%"):
        # In units of a hundredth, or a reader who types "1%" would get 100%.
        unit, label, shown_as = 0.01, f"{label} (%)", f"{shown_as[:-1]}f"
    elif unit != 1:
        label = f"{label} (×{unit:.0e})"
    return Slider(
        may_round,
        unit=unit,
        whole=all(isinstance(number, Integral) for number in (value, low, high, step)),
        usual_format=shown_as,
        value=value,
        min=low,
        max=high,
        step=step,
        description=label,
    )


def snapped(control: Any, value: float) -> float:
    """The slider's step that is closest to a value."""
    steps = round((value - control.min) / control.step)
    return round(control.min + steps * control.step, 3 - math.floor(math.log10(control.step)))


def unit_for(step: float) -> float:
    return 1.0 if 1e-6 <= step <= 1e6 else float(f"1e{round(math.log10(step)) + 3}")


def from_units(text: str, unit: float) -> float:
    """The number that a readout's text stands for, without the noise of a float product."""
    return float(Decimal(text) * Decimal(repr(unit)))


def _decimals(number: float) -> int:
    return len(f"{number:.6f}".rstrip("0").partition(".")[2])
