"""Where the pointer is, and the note that follows it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import IdentityTransform

from rocteach.plot.palette import INK
from rocteach.plot.style import FAMILY


@dataclass(frozen=True)
class Pointer:
    """What an `Explorer` passes to the functions of `on_drag` and `on_hover`.

    Attributes
    ----------
    ax : matplotlib.axes.Axes
        The axes under the pointer, or those in which the drag began.
    x, y : float
        Its place in their data coordinates, rounded to the decimals that tell pixels apart.
    pressed : bool
        True on the first event of a drag.

    Examples
    --------
    >>> import rocteach as rt
    >>> def on_drag(at):
    ...     return {"threshold": at.x}
    >>> on_drag(rt.explore.Pointer(rt.plot.panels(), 0.4, 0.9))
    {'threshold': 0.4}
    """

    ax: Axes
    x: float
    y: float
    pressed: bool = False


@dataclass(frozen=True)
class Tip:
    """A ring with words beside it, for a function of an `Explorer`'s `on_hover` to return.

    Parameters
    ----------
    x, y : float
        Where the ring is, in data coordinates.
    text : str
        The words, on one line or several.

    Examples
    --------
    >>> import rocteach as rt
    >>> rt.explore.Tip(0.5, 0.892, "F1 0.892")
    Tip(x=0.5, y=0.892, text='F1 0.892')
    """

    x: float
    y: float
    text: str


class TipArtists:
    def __init__(self, figure: Figure) -> None:
        common: dict[str, Any] = {
            "transform": IdentityTransform(),
            "zorder": 20,
            "in_layout": False,
        }
        self._ring = Line2D([], [], marker="o", ms=9, mfc="white", mec=INK, mew=1.5, **common)
        self._words = figure.text(
            0, 0, "", color="white", size=11, va="top", family=FAMILY, parse_math=False,
            bbox={"facecolor": INK, "alpha": 0.9}, **common,
        )  # fmt: skip
        self.artists: list[Artist] = [figure.add_artist(self._ring), self._words]
        self.hide()

    def hide(self) -> None:
        for artist in self.artists:
            artist.set_visible(False)

    def show(self, ax: Axes, tip: Tip) -> None:
        x, y = ax.transData.transform((tip.x, tip.y))
        gap = 0.16 * ax.figure.dpi
        self._ring.set(data=([x], [y]), visible=True)
        self._words.set(position=(x + gap, y - gap), text=tip.text, visible=True)
