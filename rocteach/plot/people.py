"""A confusion matrix as a thousand people, one mark for each."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rocteach.language import tr
from rocteach.metrics import Confusion
from rocteach.plot.palette import HANDLE, INK, class_styles
from rocteach.plot.style import NEW_AXES, describe, legend, picture

COLUMNS, ROWS = 40, 25
PEOPLE = COLUMNS * ROWS
# Places fill column by column from the left, so each class is one block.
_PLACES = np.stack(np.divmod(np.arange(PEOPLE), ROWS), axis=1) + 0.5


class PeopleGrid:
    """Positives stand on the left. In each class, those called positive are solid and in front."""

    def __init__(self, ax: Axes, names: tuple[str, str] | None = None, edges: bool = True) -> None:
        negative, positive = class_styles(names)
        # Hollow and not pale, since in the matrix beside it a pale cell means a small share.
        hollow: dict[str, Any] = {"ms": 5.5, "mew": 0.7, "mfc": "none", "alpha": 0.6}
        solid: dict[str, Any] = {"ms": 7, "mew": 0}
        self._marks = {
            key: ax.plot(
                [], [], truth.marker, color=truth.colour,
                label=f"{key.upper()}: {called(truth.name)}", **style,
            )[0]
            for key, truth, called, style in (
                ("fn", positive, _cleared, hollow), ("tp", positive, _flagged, solid),
                ("tn", negative, _cleared, hollow), ("fp", negative, _flagged, solid),
            )
        }  # fmt: skip
        (self._edges,) = ax.plot([], [], color=INK, linewidth=1.2, visible=edges, clip_on=False)
        (self._handles,) = ax.plot([], [], visible=edges, **HANDLE)
        self.artists: list[Artist] = [*self._marks.values(), self._edges, self._handles]
        ax.set(xlim=(-0.6, COLUMNS + 0.6), ylim=(-0.6, ROWS + 0.6), aspect=1)
        ax.set_axis_off()
        legend(
            ax, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2, frameon=False, borderaxespad=0
        )
        describe(
            ax,
            tr(
                "A thousand people as marks, coloured by the truth and solid where the test "
                "flags them."
            ),
        )

    def show(self, counts: Confusion) -> None:
        positives = int(counts.tp + counts.fn)
        for places, flagged, cleared in (
            (_PLACES[:positives], "tp", "fn"),
            (_PLACES[positives:], "fp", "tn"),
        ):
            front_first = places[np.argsort(places[:, 1], kind="stable")]
            taken = int(getattr(counts, flagged))
            self._marks[flagged].set_data(*front_first[:taken].T)
            self._marks[cleared].set_data(*front_first[taken:].T)
        border = positives / ROWS
        found, alarmed = ROWS * np.nan_to_num([counts.recall, counts.fpr])
        self._edges.set_data(
            [border, border, np.nan, 0, border, np.nan, border, COLUMNS],
            [0, ROWS, np.nan, found, found, np.nan, alarmed, alarmed],
        )
        self._handles.set_data(
            [border, border / 2, (border + COLUMNS) / 2], [ROWS / 2, found, alarmed]
        )

    def edge_nearest(self, x: float, y: float) -> str:
        """The rate whose handle, or else whose line, is closest to a point."""
        handles = np.asarray(self._handles.get_xydata())
        to_handles = np.hypot(*(handles - (x, y)).T)
        side = 1 if x < handles[0, 0] else 2
        nearer_line = 0 if abs(x - handles[0, 0]) < abs(y - handles[side, 1]) else side
        chosen = int(to_handles.argmin()) if to_handles.min() < 1.5 else nearer_line
        return ("prevalence", "sensitivity", "specificity")[chosen]


def _flagged(name: str) -> str:
    return tr("{name}, flagged", name=name)


def _cleared(name: str) -> str:
    return tr("{name}, cleared", name=name)


@picture
def crowd(counts: Confusion, *, names: tuple[str, str] | None = None, ax: Axes = NEW_AXES) -> Axes:
    """Draw the four counts as people, scaled to a thousand.

    Parameters
    ----------
    counts : Confusion
        The result of `rt.confusion` or of `curve.at`.
    names : pair of str, optional
        What to call the negative and the positive class.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> counts = rt.confusion(*rt.datasets.chest_xrays())
    >>> ax = rt.plot.crowd(counts, names=("healthy", "infected"))
    """
    shares = np.cumsum([0, counts.tp, counts.fn, counts.fp, counts.tn]) / counts.total
    tp, fn, fp, tn = np.diff(np.round(PEOPLE * shares)).astype(int).tolist()
    PeopleGrid(ax, names, edges=False).show(Confusion(tp=tp, fp=fp, fn=fn, tn=tn))
    return ax
