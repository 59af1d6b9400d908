"""Small images in a grid, each with a caption."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from numpy.typing import ArrayLike, NDArray

from rocteach.language import tr
from rocteach.metrics.arrays import as_array
from rocteach.plot.style import NEW_AXES, describe, picture

MOST_IN_A_GALLERY = 100
# The room that a tile takes, with its gap and caption, when its image is 1 by 1.
_ACROSS, _DOWN = 1.22, 1.42
_GREYS = mpl.colormaps["Greys"](np.linspace(0.08, 1, 256), bytes=True)


class ImageStack:
    """Grey or colour images on any scale of brightness, the same scale for all."""

    def __init__(self, images: ArrayLike) -> None:
        stack = as_array(images, "images")
        if stack.ndim == 4 and stack.shape[3] == 1:
            stack = stack[..., 0]
        if not stack.size or not (stack.ndim == 3 or stack.shape[3:] in ((3,), (4,))):
            shape = stack.shape
            raise ValueError(
                tr(
                    "images has shape {shape}. Reshape it to (cases, height, width), or for "
                    "colour to (cases, height, width, 3).",
                    shape=shape,
                )
            )
        self._stack = stack if stack.ndim == 3 else stack[..., :3]
        is_numeric = stack.dtype.kind in "biuf"
        ends = [self._stack.min(), self._stack.max()] if is_numeric else [np.nan, np.nan]
        self._low, self._high = map(float, ends)
        if not np.isfinite(self._high - self._low):
            raise ValueError(
                tr(
                    "Every pixel of images must be a finite number. Load the images as an array, "
                    "and fill in any NaN."
                )
            )

    def __len__(self) -> int:
        return len(self._stack)

    def pixels(self, rows: Any, longest_side: int) -> NDArray[np.uint8]:
        """The colours of some of the images, thinned to at most `longest_side` pixels."""
        step = -(-max(self._stack.shape[1:3]) // longest_side)
        values = self._stack[rows, ::step, ::step].astype(float)
        levels = (255 * (values - self._low) / (self._high - self._low or 1)).astype(np.uint8)
        return _GREYS[levels] if levels.ndim == 3 else levels


class Tiles:
    """Places for `count` images, read row by row, with a caption over each."""

    def __init__(self, ax: Axes, count: int, columns: int, size: float = 10) -> None:
        rows, places = -(-count // columns), [divmod(tile, columns) for tile in range(count)]
        self._centres = [(_ACROSS * column, _DOWN * row) for row, column in places]
        self._images = [
            ax.add_image(AxesImage(ax, interpolation="nearest", origin="upper", zorder=2))
            for _ in places
        ]
        for image in self._images:
            image.set_visible(False)
        self._captions = [
            ax.text(x, y - 0.65, "", ha="center", va="center", size=size, in_layout=False)
            for x, y in self._centres
        ]
        self.artists: list[Artist] = [*self._images, *self._captions]
        self._shape: tuple[int, ...] = ()
        ax.set(xlim=(-0.6, _ACROSS * (columns - 1) + 0.6), ylim=(_DOWN * (rows - 1) + 0.55, -0.85))
        ax.set(aspect=1, xticks=[], yticks=[])
        ax.spines[:].set_visible(False)

    def show(self, pixels: NDArray[np.uint8], captions: Sequence[Any]) -> None:
        if pixels.shape[1:3] != self._shape:
            self._shape = pixels.shape[1:3]
            down, across = np.divide(self._shape, 2 * max(self._shape))
            for image, (x, y) in zip(self._images, self._centres, strict=True):
                image.set_extent((x - across, x + across, y + down, y - down))
        for tile, (image, caption) in enumerate(zip(self._images, self._captions, strict=True)):
            caption.set_text(str(captions[tile]) if tile < len(captions) else "")
            image.set_visible(tile < len(pixels))
            if tile < len(pixels):
                image.set_data(pixels[tile])


@picture
def gallery(
    images: ArrayLike,
    captions: Sequence[Any] | NDArray[Any] = (),
    *,
    columns: int = 4,
    title: str = "",
    ax: Axes = NEW_AXES,
) -> Axes:
    """Draw up to 100 images in a grid.

    Parameters
    ----------
    images : array-like of shape (n_images, height, width) or (n_images, height, width, 3)
        Grey or colour images, on any one scale. In grey images, high values are dark.
    captions : sequence, optional
        One for each image.
    columns : int, default=4
        How many images make a row.
    title : str, optional
        The title over the picture.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> data = rt.datasets.fashion()
    >>> ax = rt.plot.gallery(data.images[:8], data.labels[:8])
    """
    stack, words = ImageStack(images), [str(caption) for caption in captions]
    if len(stack) > MOST_IN_A_GALLERY or len(words) not in (0, len(stack)) or columns < 1:
        most, image_count, caption_count = MOST_IN_A_GALLERY, len(stack), len(words)
        raise ValueError(
            tr(
                "A gallery takes at most {most} images, one caption for each, and 1 or more "
                "columns; it got {image_count:,}, {caption_count:,} and {columns}. Pass a slice "
                "of both, such as [:16].",
                most=most,
                image_count=image_count,
                caption_count=caption_count,
                columns=columns,
            )
        )
    Tiles(ax, len(stack), min(columns, len(stack))).show(stack.pixels(slice(None), 512), words)
    ax.set_title(title)
    describe(ax, tr("A grid of images."))
    describe(ax, ", ".join(words))
    return ax
