"""Split a figure into still pictures, rendered once, and the artists that move."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from rocteach.explore.live.recorder import Recorder
from rocteach.plot.style import gaps

# Twice the 100 dots an inch at which a figure is shown, to be sharp on a high-density screen.
DENSITY = 2


class Layers:
    """From the bottom: background, moving surfaces, the still artists over them, all else that moves.

    A surface is a moving artist with a zorder below 1, as images have by default.
    """

    def __init__(self, figure: Figure, moving: Iterable[Artist], handles: Iterable[Artist]) -> None:
        self.figure = figure
        figure.set_dpi(100 * DENSITY)
        if engine := figure.get_layout_engine():
            with self._drawing():
                engine.execute(figure)
        figure.set_layout_engine("none")
        in_order = sorted(moving, key=Artist.get_zorder)
        self._surfaces = [artist for artist in in_order if artist.get_zorder() < 1]
        self._on_top = [artist for artist in in_order if artist.get_zorder() >= 1]
        self._recorder = Recorder(figure, handles)

    def frame(self) -> dict[str, Any]:
        shapes, *arrays = self.parts()
        return {"shapes": shapes.decode(), "buffer": b"".join(arrays)}

    def parts(self, only: Iterable[Artist] | None = None) -> list[bytes]:
        """A frame as a page of a `Book`: of all that moves, or `only` of some artists on top."""
        if only is not None:
            return self._recorder.parts([], only)
        return self._recorder.parts(self._surfaces, self._on_top)

    def stills(self) -> dict[str, Any]:
        """The background and the transparent overlay, as PNG files."""
        moving = self._surfaces + self._on_top
        covering = [
            artist
            for ax in {surface.axes for surface in self._surfaces}
            if ax is not None
            for artist in sorted(ax.get_children(), key=Artist.get_zorder)
            if artist.get_zorder() >= 1 and artist is not ax.patch and artist not in moving
        ]
        hidden = [artist for artist in moving + covering if artist.get_visible()]
        for artist in hidden:
            artist.set_visible(False)
        background = self.whole()
        for artist in hidden:
            artist.set_visible(True)
        if not covering:
            return {"background": background}
        with self._drawing() as canvas:
            for artist in covering:
                artist.draw(canvas.get_renderer())
            box = _rendered(canvas).getbbox() or (0, 0, 1, 1)
            overlay = _png(_rendered(canvas).crop(box))
        return {"background": background, "overlay": overlay, "overlay_at": box[:2]}

    def whole(self) -> bytes:
        """All that is visible now, as one PNG file."""
        with self._drawing() as canvas:
            canvas.draw()
            return _png(_rendered(canvas).convert("RGB"))

    def cuts(self) -> list[int]:
        """Where the figure can be cut between its panels, in pixels from the left."""
        with self._drawing():
            return [round(gap * self.figure.dpi) for gap in gaps(self.figure)]

    @contextmanager
    def _drawing(self) -> Iterator[FigureCanvasAgg]:
        """A blank canvas whose pixels are freed afterwards, since a kernel keeps every widget."""
        canvas = FigureCanvasAgg(self.figure)
        renderer = canvas.get_renderer()
        renderer.clear()
        try:
            yield canvas
        finally:
            # Each text keeps the renderer that drew it, but only to measure with.
            renderer.__setstate__({"width": 1, "height": 1, "dpi": renderer.dpi})
            FigureCanvasAgg(self.figure)


def _rendered(canvas: FigureCanvasAgg) -> Image.Image:
    """A copy, which outlives the canvas's pixels."""
    size = canvas.get_width_height()
    return Image.frombytes("RGBA", size, bytes(canvas.buffer_rgba()))


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "png", compress_level=2)
    return file.getvalue()
