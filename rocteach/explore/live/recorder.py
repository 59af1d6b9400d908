"""Turn matplotlib artists into the shapes that the painter knows: paths, blocks, markers, text, images.

A frame is a JSON list of shapes and one buffer. A shape names each of its arrays by
[offset, length] in that buffer. Coordinates are pixels of the figure, with y pointing up.
"""

import json
import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.image import AxesImage
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform
from numpy.typing import ArrayLike

# No eye sees finer than this, and the digits that are dropped would not compress.
_STEPS_A_PIXEL = 4
# What painter/shapes.js assumes of a text, and so is left out.
_PLAIN_TEXT = {"weight": "normal", "angle": 0, "align": "center", "anchor": "center", "box": None}


class Recorder(RendererBase):
    """A matplotlib renderer that writes shapes down instead of painting them."""

    def __init__(self, figure: Figure, handles: Iterable[Artist]) -> None:
        super().__init__()
        self._figure, self._handles = figure, set(handles)
        self._shapes: list[dict[str, Any]] = []
        self._arrays: list[bytes] = []
        self._offset = 0
        self._matrices: dict[Artist, list[float]] = {}

    def parts(self, beneath: Iterable[Artist], above: Iterable[Artist]) -> list[bytes]:
        """The shapes of the artists under and over the upper still layer, then their arrays."""
        self._shapes, self._arrays, self._offset = [], [], 0
        self._record(beneath)
        self._shapes.append({"kind": "overlay"})
        self._record(above)
        shapes = json.dumps(self._shapes, separators=(",", ":"), ensure_ascii=False)
        return [shapes.encode(), *self._arrays]

    def _record(self, artists: Iterable[Artist]) -> None:
        for artist in artists:
            if not artist.get_visible():
                continue
            first = len(self._shapes)
            # matplotlib's own drawing of these three is most of a frame's time.
            if type(artist) is Text:
                self._record_text(artist)
            elif isinstance(artist, AxesImage):
                self._record_image(artist)
            elif type(artist) is Rectangle and _is_plain(artist):
                self._record_block(artist)
            else:
                artist.draw(self)
            if artist in self._handles:
                for shape in self._shapes[first:]:
                    shape["handle"] = True

    def _pixel(self, artist: Artist, x: float, y: float) -> list[float]:
        """Axes stand still, so the matrix from their data to pixels is found once."""
        transform, ax = Artist.get_transform(artist), artist.axes
        if ax is None or transform is not ax.transData or not transform.is_affine:
            return _rounded(transform.transform((x, y)))
        if ax not in self._matrices:
            self._matrices[ax] = transform.get_matrix()[:2].ravel().tolist()
        a, b, c, d, e, f = self._matrices[ax]
        return [round(a * x + b * y + c, 1), round(d * x + e * y + f, 1)]

    def _record_block(self, block: Rectangle) -> None:
        x, y = float(block.get_x()), float(block.get_y())
        far = x + float(block.get_width()), y + float(block.get_height())
        corners = self._pixel(block, x, y) + self._pixel(block, *far)
        if math.isfinite(sum(corners)):
            shape = {"kind": "block", "corners": corners, "fill": _css(block.get_facecolor())}
            if block.get_clip_on() and (clip := block.get_clip_box()) is not None:
                shape["clip"] = _rounded(clip.bounds)
            self._shapes.append(shape)

    def _record_text(self, text: Text) -> None:
        place = self._pixel(text, *text.get_unitless_position())
        if not text.get_text() or not math.isfinite(sum(place)):
            return
        box = text.get_bbox_patch()
        self._add_text(
            text.get_text(),
            place,
            text.get_fontproperties(),
            text.get_rotation(),
            to_rgba(text.get_color(), text.get_alpha()),
            align=text.get_horizontalalignment(),
            anchor=text.get_verticalalignment(),
            box=box and _css(box.get_facecolor()),
        )

    def _add_text(
        self, words: str, at: Any, font: FontProperties, angle: float, colour: Any, **layout: Any
    ) -> None:
        size = round(self.points_to_pixels(font.get_size_in_points()), 1)
        shape = {"kind": "text", "text": words, "at": at, "size": size, "fill": _css(colour)}
        for key, value in {"weight": font.get_weight(), "angle": angle, **layout}.items():
            if value != _PLAIN_TEXT[key]:
                shape[key] = value
        self._shapes.append(shape)

    def _record_image(self, image: AxesImage) -> None:
        pixels = image.to_rgba(np.asanyarray(image.get_array()), bytes=True)
        left, right, bottom, top = image.get_extent()
        first, last = (top, bottom) if image.origin == "upper" else (bottom, top)
        alpha = image.get_alpha()
        self._shapes.append(
            {
                "kind": "image",
                "pixels": self._store(pixels, np.uint8),
                "columns": pixels.shape[1],
                "corners": _rounded(
                    image.get_transform().transform([(left, first), (right, last)])
                ),
                "smooth": image.get_interpolation() not in ("nearest", "none"),
                "alpha": 1 if alpha is None else alpha,
                "clip": _rounded(image.axes.bbox.bounds),
            }
        )

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        outline = self._outline(path, transform, simplify=path.should_simplify and rgbFace is None)
        self._shapes.append({"kind": "path", **outline, **self._paint(gc, rgbFace)})

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        self._shapes.append(
            {
                "kind": "markers",
                "places": self._store(trans.transform(np.asarray(path.vertices)), np.float32),
                **self._outline(marker_path, marker_trans),
                **self._paint(gc, rgbFace),
            }
        )

    def draw_path_collection(self, gc: GraphicsContextBase, *args: Any, **kwargs: Any) -> None:
        """Send a scatter plot as one set of markers for each style, not as a path for each dot."""
        master, paths, sizes, offsets, offset_trans, faces, edges, widths = args[:8]
        if len(paths) != 1 or len(sizes) == 0 or len(offsets) < 2:
            return super().draw_path_collection(gc, *args, **kwargs)
        parts = [np.reshape(sizes, (-1, 9)), faces, edges, np.reshape(widths, (-1, 1))]
        styles = np.hstack(
            [
                np.resize(part, (len(offsets), n))
                for part, n in zip(parts, (9, 4, 4, 1), strict=True)
            ]
        )
        distinct, style_of = np.unique(styles, axis=0, return_inverse=True)
        for number, style in enumerate(distinct):
            gc.set_alpha(None)  # type: ignore[arg-type]
            gc.set_foreground(tuple(style[13:17]))
            gc.set_linewidth(style[17])
            size = Affine2D(style[:9].reshape(3, 3)) + master
            places = Path(offsets[style_of.ravel() == number])
            self.draw_markers(gc, paths[0], size, places, offset_trans, style[9:13])
        return None

    def draw_text(self, gc: GraphicsContextBase, *args: Any, **kwargs: Any) -> None:
        """One laid-out line of a legend or an annotation."""
        x, y, words, font, angle = args[:5]
        self._add_text(
            words, _rounded((x, y)), font, angle, gc.get_rgb(), align="left", anchor="baseline"
        )

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self._figure.bbox.width, self._figure.bbox.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self._figure.dpi / 72

    def _outline(self, path: Path, transform: Transform, simplify: bool = False) -> dict[str, Any]:
        clean = path.cleaned(transform, remove_nans=True, simplify=simplify, curves=True)
        return {
            "vertices": self._store(clean.vertices, np.float32),
            "codes": self._store(np.asarray(clean.codes), np.uint8),
        }

    def _paint(self, gc: GraphicsContextBase, face: Any) -> dict[str, Any]:
        paint: dict[str, Any] = {}
        if face is not None:
            forced = gc.get_forced_alpha() or len(face) == 3
            paint["fill"] = _css((*face[:3], gc.get_alpha()) if forced else face)
        if gc.get_linewidth() > 0 and gc.get_rgb()[3] > 0:
            paint["stroke"] = _css(gc.get_rgb())
            paint["width"] = round(self.points_to_pixels(gc.get_linewidth()), 2)
            if (dashes := gc.get_dashes()[1]) is not None:
                paint["dashes"] = _rounded(self.points_to_pixels(np.asarray(dashes)))
        if (clip := gc.get_clip_rectangle()) is not None:
            paint["clip"] = _rounded(clip.bounds)
        return paint

    def _store(self, values: ArrayLike, dtype: type) -> list[int]:
        array: np.ndarray = np.ascontiguousarray(values, dtype)
        if dtype is np.float32:
            array = np.rint(array * _STEPS_A_PIXEL) / _STEPS_A_PIXEL
        offset = self._offset
        # A Float32Array must start at a multiple of four bytes.
        self._arrays.append(array.tobytes() + bytes(-array.nbytes % 4))
        self._offset += len(self._arrays[-1])
        return [offset, array.size]


def _is_plain(block: Rectangle) -> bool:
    """Upright, with no outline, and placed by plain numbers."""
    has_outline = block.get_linewidth() and to_rgba(block.get_edgecolor())[3]
    return not (block.get_angle() or has_outline or block.have_units())


def _css(rgba: Any) -> str:
    return _hex(tuple(rgba))


@lru_cache(1024)
def _hex(rgba: tuple[float, ...]) -> str:
    return "#" + bytes(round(255 * float(channel)) for channel in rgba).hex()


def _rounded(values: Any) -> list[float]:
    return [round(value, 1) for value in np.ravel(values).tolist()]
