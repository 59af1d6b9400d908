"""An explorer's picture at every combination of its controls' stops, and the ways between them."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from rocteach.explore.live.book import Book
from rocteach.explore.live.controls import Button, Player
from rocteach.explore.live.plan import PagePlan
from rocteach.explore.live.stops import Stops, fit
from rocteach.language import tr

# Past any of these, fewer stops are taken. The packed pictures grow by a third in the page.
MOST_PAGES = 4000
MOST_PACKED = 1_900_000
MOST_UNPACKED = 60_000_000

Values = Mapping[str, Any]


class Lattice:
    """Pages are numbered like an odometer: the last control turns fastest."""

    def __init__(self, controls: Values, extras: Iterable[Any], plan: PagePlan) -> None:
        gripped = [name for *_, names in plan.grips for name in names]
        if unknown := {*plan.stops, *plan.after, *gripped} - set(controls):
            name = min(unknown)
            raise ValueError(
                tr("The page's plan names {name!r}, which is not one of the controls.", name=name)
            )
        self.stops = {name: Stops(each, plan.stops.get(name)) for name, each in controls.items()}
        self.note, self._plan, self._extras = plan.note, plan, list(extras)
        self._start = {name: control.value for name, control in controls.items()}
        self._grips: list[list[int]] = []
        for button in self._extras:
            if isinstance(button, Button):
                for name, value in button.change(**self._start).items():
                    self.stops[name].keep(value)

    def record(self, page_at: Callable[[Values], list[bytes]]) -> Book:
        most: float = MOST_PAGES
        while True:
            fit(list(self.stops.values()), most)
            pages = math.prod(len(stops.values) for stops in self.stops.values())
            if pages > most:
                raise ValueError(
                    tr(
                        "This explorer is too large for a page, even with three stops a control. "
                        "Give it fewer controls, or fewer points that move."
                    )
                )
            book = self._walk(page_at)
            if book.pages == pages:
                return book
            most = min(0.9 * book.pages, pages - 1)

    def _states(self) -> Iterable[dict[str, Any]]:
        for values in itertools.product(*(stops.values for stops in self.stops.values())):
            yield dict(zip(self.stops, values, strict=True))

    def _walk(self, page_at: Callable[[Values], list[bytes]]) -> Book:
        """It ends early if the book grows too large."""
        book, self._grips = Book(), [[] for _ in self._plan.grips]
        for state in self._states():
            if book.packed_size > MOST_PACKED or book.unpacked_size > MOST_UNPACKED:
                break
            book.add(page_at(state))
            for places, (line, point, _) in zip(self._grips, self._plan.grips, strict=True):
                ends = np.asarray(line.get_xydata())[[0, -1] if point is None else [point, point]]
                pixels = np.nan_to_num(line.get_transform().transform(ends), nan=-1e6)
                places += pixels.round().astype(int).ravel().tolist()
        return book

    def nearest(self, values: Values) -> dict[str, int]:
        return {name: self.stops[name].nearest(value) for name, value in values.items()}

    def described(self, axes: list[Any]) -> dict[str, Any]:
        """For page/*.js. `axes` are those of the pointer's regions."""
        return {
            "start": self.nearest(self._start),
            "controls": [
                {"name": name, "kind": stops.kind, "labels": stops.labels()}
                for name, stops in self.stops.items()
            ],
            "after": {name: self._moves(change) for name, change in self._plan.after.items()},
            "buttons": [self._moves(button.change) for button in self.buttons],
            "grips": [
                {"region": axes.index(line.axes), "names": list(names), "ends": places}
                for places, (line, _, names) in zip(self._grips, self._plan.grips, strict=True)
            ],
        }

    @property
    def buttons(self) -> list[Button]:
        return [extra for extra in self._extras if isinstance(extra, Button)]

    @property
    def played(self) -> list[str]:
        """The controls that have a play button."""
        swept = [extra.slider for extra in self._extras if isinstance(extra, Player)]
        return [name for name, stops in self.stops.items() if stops.control in swept]

    def _moves(self, change: Callable[..., Values]) -> list[dict[str, int]]:
        """From each page, the stops to which a button leads."""
        moves = []
        for state in self._states():
            wanted = change(**state)
            move = self.nearest(wanted)
            for name, value in wanted.items():
                values = self.stops[name].values
                # A button that counts on, past the stops that were recorded, goes to the next.
                if values[move[name]] == state[name] != value:
                    move[name] = (move[name] + 1) % len(values)
            moves.append(move)
        return moves
