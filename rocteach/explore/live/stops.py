"""The values of each control at which a saved page has a picture."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import count
from numbers import Real
from typing import Any

import ipywidgets

from rocteach.explore.live.sliders import Slider, snapped

_FEWEST = 3


class Stops:
    """Those of one control: every step or option, until `thin` takes fewer.

    `kind` is "slider", "menu", "checkbox", or "fixed" for a control that stays at its value.
    """

    def __init__(self, control: Any, chosen: Iterable[Any] | None = None) -> None:
        self.control, self.kind = control, _kind(control)
        self._is_number = self.kind == "slider" and not hasattr(control, "options")
        self._given: Sequence[Any] | None = None
        if self._is_number and chosen is not None:
            self._given = sorted({self._allowed(value) for value in chosen})
        elif not self._is_number:
            self._given = _options(control, self.kind)
        self._kept, self._visited = [control.value], list[Any]()
        self._strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
        self._stride = next(self._strides)
        self.values: list[Any] = []

    @property
    def is_thinned(self) -> bool:
        return self._stride > 1

    def keep(self, value: Any) -> None:
        """Make a value a stop, however few are taken."""
        self._kept.append(self._allowed(value) if self._is_number else value)

    def visit(self, values: Iterable[Any]) -> None:
        """Make these stops too, unless fewer have to be taken."""
        if self._is_number:
            self._visited += map(self._allowed, values)

    def regular_count(self) -> int:
        return self._steps() // self._stride + 1

    def thin(self) -> None:
        self._stride = next(self._strides)

    def settle(self) -> None:
        """List the `values`."""
        last, given = self._steps(), self._given
        # So that the stops are round numbers, wherever the slider starts.
        first = -round(self.control.min / self.control.step) if given is None else 0
        steps = {0, *range(first % self._stride, last, self._stride), last}
        if self._is_number:
            regular = [self._at_step(step) if given is None else given[step] for step in steps]
            visited = [] if self.is_thinned else self._visited
            self.values = sorted({*self._kept, *regular, *visited})
        elif given is not None:
            steps |= {_place(value, given) for value in self._kept}
            self.values = [given[step] for step in sorted(steps)]

    def nearest(self, value: Any) -> int:
        """The number of the stop that is closest to a value."""
        if not self._is_number:
            options = self._given or []
            place = _place(value, options)
            distances = [abs(_place(stop, options) - place) for stop in self.values]
            return distances.index(min(distances))
        above = min(bisect_left(self.values, value), len(self.values) - 1)
        below = max(above - 1, 0)
        return below if value - self.values[below] < self.values[above] - value else above

    def labels(self) -> list[str]:
        control = self.control
        if isinstance(control, Slider):
            return [control.readout_at(value) for value in self.values]
        if hasattr(control, "options") and self.kind != "fixed":
            words = control.get_state("_options_labels")["_options_labels"]
            return [words[_place(value, self._given or [])] for value in self.values]
        return [f"{value:.12g}" if self._is_number else str(value) for value in self.values]

    def _steps(self) -> int:
        if self._given is not None:
            return len(self._given) - 1
        return int(round((self.control.max - self.control.min) / self.control.step, 5))

    def _at_step(self, step: int) -> Any:
        control = self.control
        place = snapped(control, control.min + step * control.step)
        is_log = isinstance(control, ipywidgets.FloatLogSlider)
        return self._allowed(control.base**place if is_log else place)

    def _allowed(self, value: float) -> Any:
        control = self.control
        low, high = control.min, control.max
        if isinstance(control, ipywidgets.FloatLogSlider):
            low, high = control.base**low, control.base**high
        value = min(max(value, low), high)
        return round(value) if isinstance(control.value, int) else float(value)


def fit(controls: Sequence[Stops], most_pages: float) -> None:
    """Take fewer stops of whichever control has most, until their combinations are few enough."""
    while True:
        largest = max(controls, key=Stops.regular_count, default=None)
        if largest is None:
            return
        is_least = largest.regular_count() <= _FEWEST
        if is_least or largest.regular_count() <= most_pages:
            for stops in controls:
                stops.settle()
            if is_least or math.prod(len(stops.values) for stops in controls) <= most_pages:
                return
        largest.thin()


def _kind(control: Any) -> str:
    if isinstance(control.value, bool) and not hasattr(control, "options"):
        return "checkbox"
    if isinstance(getattr(control, "index", None), int):
        return "slider" if hasattr(control, "readout") else "menu"
    has_steps = hasattr(control, "max") and getattr(control, "step", None)
    return "slider" if has_steps and isinstance(control.value, Real) else "fixed"


def _options(control: Any, kind: str) -> Sequence[Any]:
    if kind == "checkbox":
        return [False, True]
    return [control.value] if kind == "fixed" else control._options_values


def _place(value: Any, options: Sequence[Any]) -> int:
    # By identity first: an option may be an array, which `==` does not compare as a whole.
    same = (place for place, option in enumerate(options) if option is value)
    place = next(same, None)
    return options.index(value) if place is None else place
