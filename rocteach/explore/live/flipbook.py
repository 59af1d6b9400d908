"""The picture at every step of a slider, sent once, so that a step need not wait for the kernel."""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from IPython.core.getipython import get_ipython

from rocteach.explore.live.book import Book
from rocteach.explore.live.canvas import Canvas
from rocteach.explore.live.sliders import Slider
from rocteach.language import tr

# Past either limit there is no flipbook, and each step asks the kernel.
MOST_PAGES = 5000
MOST_BYTES = 30_000_000


class Flipbook:
    def __init__(
        self, slider: Slider, page_at: Callable[[float], list[bytes]], canvas: Canvas
    ) -> None:
        self._slider, self._page_at, self._canvas = slider, page_at, canvas
        self._work = self._page_by_page()
        canvas.observe(self._fill_soon, "viewers")

    def _fill_soon(self, _: Any) -> None:
        """On the loop that runs the cells, so that no cell finds the figure at another value."""
        if kernel := getattr(get_ipython(), "kernel", None):
            kernel.io_loop.add_callback(self.fill)

    async def fill(self) -> None:
        """Only while it is in view: a cell that is run again leaves an explorer that no one will see."""
        while self._canvas.viewers > 0 and next(self._work, False):
            await _let_others_run()

    def _page_by_page(self) -> Iterator[bool]:
        slider = self._slider
        start, step = slider.min, slider.step
        count = int(round((slider.max - start) / step, 5)) + 1
        if count > MOST_PAGES:
            return
        book = Book()
        for number in range(count):
            book.add(self._page_at(slider.tidied(start + number * step)))
            yield True
            is_closed = self._canvas.comm is None
            has_changed = (slider.min, slider.step) != (start, step)
            if book.unpacked_size > MOST_BYTES or is_closed or has_changed:
                return
        self._canvas.flipbook = {
            "start": start / slider.unit,
            "step": step / slider.unit,
            "packed": book.packed(),
        }


async def _let_others_run() -> None:
    """The threads that carry a drag, which only a real sleep lets in, and waiting cells."""
    time.sleep(1e-4)
    await asyncio.sleep(0)


def only_slider(controls: Mapping[str, Any]) -> Slider:
    match list(controls.values()):
        case [Slider() as slider]:
            return slider
    raise ValueError(tr("A flipbook needs exactly one control, made with rt.explore.slider."))
