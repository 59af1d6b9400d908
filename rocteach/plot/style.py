"""Figures and axes in the course's style, made without touching matplotlib's global settings."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from itertools import pairwise
from typing import Any, cast

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from rocteach.bundle import FONTS
from rocteach.glossary import term, threshold_text
from rocteach.plot.arguments import checked
from rocteach.plot.palette import CURVES, GREY, INK, PALE

# Before 3.11, matplotlib does not lift a Thai tone mark clear of a vowel; see tools/make_fonts.py.
HIGH_TONES = "Sarabun High Tones"
HIGH_TONES_FONTS = [path.with_name(f"HighTones-{path.name}") for path in FONTS.values()]
_SHAPES_TEXT = mpl.__version_info__ >= (3, 11)
FAMILY = ["Sarabun" if _SHAPES_TEXT else HIGH_TONES, "DejaVu Sans"]
for _font in FONTS.values() if _SHAPES_TEXT else HIGH_TONES_FONTS:
    font_manager.fontManager.addfont(_font)

_SETTINGS: dict[Any, Any] = {
    "font.family": FAMILY,
    "font.size": 11,
    "text.color": INK,
    # A pair of dollar signs in a label would start a formula, which breaks Thai.
    "text.parse_math": False,
    "axes.facecolor": "white",
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.titlesize": 12,
    "axes.titley": 1.0,
    "axes.prop_cycle": mpl.rcsetup.cycler(color=CURVES),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.facecolor": "white",
    "legend.fontsize": 10,
    "legend.framealpha": 0.9,
    "legend.edgecolor": PALE,
    "lines.linewidth": 2,
}
_PANEL_SIZES = {1: (5.6, 4.3), 2: (9.2, 4.1), 3: (9.6, 3.4)}
# In inches. Panels may overlap by a hair and still be cut apart.
_OVERLAP = 0.02


def course_style() -> AbstractContextManager[None]:
    """Artists made inside this block get the course's font and colours."""
    return mpl.rc_context(_SETTINGS)


class Panel(Axes):
    """Axes that keep the course's font, and print nothing when a cell ends on them."""

    def legend(self, *args: Any, **kwargs: Any) -> Any:
        with course_style():
            return super().legend(*args, **kwargs)

    def text(self, *args: Any, **kwargs: Any) -> Any:
        with course_style():
            return super().text(*args, **kwargs)

    def annotate(self, *args: Any, **kwargs: Any) -> Any:
        with course_style():
            return super().annotate(*args, **kwargs)

    def _ipython_display_(self) -> None:
        pass


class DescribedFigure(Figure):
    """A figure whose text form is its alt text."""

    def __repr__(self) -> str:
        return alt_text(self) or super().__repr__()


def panels(columns: int = 1, rows: int = 1, size: tuple[float, float] | None = None) -> Any:
    """Make axes side by side, in the course's style and with a font that has Thai.

    Parameters
    ----------
    columns, rows : int, default=1
        How many axes across and down.
    size : pair of float, optional
        The figure's width and height, in inches.

    Returns
    -------
    axes : matplotlib Axes or ndarray of them
        As from `pyplot.subplots`, without the figure, which is `ax.figure`.

    Examples
    --------
    >>> import rocteach as rt
    >>> y, score = rt.datasets.blob_scores()
    >>> left, right = rt.plot.panels(2)
    >>> ax = rt.plot.scores(y, score, ax=left)
    >>> ax = rt.plot.roc(y, score, ax=right)
    """
    from matplotlib import pyplot

    width, height = _PANEL_SIZES[min(columns, 3)]
    # Outside `course_style`: the first figure switches a notebook's inline display on, and `course_style` would undo it.
    figure = pyplot.figure(
        figsize=size or (width, height * rows),
        facecolor="white",
        layout="constrained",
        FigureClass=DescribedFigure,
    )
    with course_style():
        axes = figure.subplots(rows, columns, subplot_kw={"axes_class": Panel})
    for ax in figure.axes:
        apply_font(ax)
    return axes


def new_figure(
    mosaic: str = "A", size: tuple[float, float] = (9.2, 4.2), **ratios: Any
) -> tuple[Figure, dict[str, Axes]]:
    """A figure that pyplot does not know of, for explorers and pages: `new_figure("AB;CB")`."""
    with course_style():
        figure = DescribedFigure(figsize=size, dpi=100, layout="constrained")
        axes = figure.subplot_mosaic(mosaic, subplot_kw={"axes_class": Panel}, **ratios)
    for ax in axes.values():
        ax.set_label("")  # the mosaic's letter is no alt text
        apply_font(ax)
    return figure, axes


def apply_font(ax: Axes) -> None:
    """Give the course's font to the texts that any axes already have or will grow."""
    ax.tick_params(labelfontfamily=FAMILY, labelsize=10, color=GREY)
    for text in (ax.title, ax.xaxis.label, ax.yaxis.label):
        text.set(fontfamily=FAMILY, parse_math=False)


def picture[**P](draw: Callable[P, Axes]) -> Callable[P, Axes]:
    """Run a plot function in the course's style, on new axes unless it is given `ax`.

    Its arguments are `checked` first.
    """

    @wraps(draw)
    def styled(*args: P.args, **kwargs: P.kwargs) -> Axes:
        ax = cast("Axes | None", kwargs.get("ax"))
        if ax is not None and not isinstance(ax, Panel):
            apply_font(ax)
        target: Any = panels() if ax is None else ax
        kwargs["ax"] = target
        try:
            with course_style():
                return draw(*args, **kwargs)
        except Exception:
            if ax is None:
                from matplotlib import pyplot

                pyplot.close(target.figure)  # or a notebook shows empty axes under the error
            raise

    return checked(styled)


# The default of every plot function's `ax`: `picture` puts new axes in its place.
NEW_AXES = cast(Axes, None)


def describe(ax: Axes, sentence: str) -> None:
    """Add a sentence to the alt text of the axes."""
    if sentence not in (known := str(ax.get_label())):
        ax.set_label(f"{known} {sentence}".strip())


def alt_text(figure: Figure) -> str:
    described = [ax for ax in figure.axes if not str(ax.get_label()).startswith("<")]
    parts = [part for ax in described for part in (ax.get_title(), str(ax.get_label())) if part]
    return " ".join(part if part.endswith(".") else f"{part}." for part in parts)


def gaps(figure: Figure) -> list[float]:
    """Where a figure can be cut from top to bottom, between its panels, in inches from the left."""
    parts = [*figure.axes, *figure.legends, *figure.texts]
    boxes = [box for part in parts if (box := part.get_tightbbox()) and box.width > 0]
    spans: list[list[float]] = []
    for left, right in sorted((box.x0 / figure.dpi, box.x1 / figure.dpi) for box in boxes):
        if spans and left < spans[-1][1] - _OVERLAP:
            spans[-1][1] = max(spans[-1][1], right)
        else:
            spans.append([left, right])
    return [(first[1] + second[0]) / 2 for first, second in pairwise(spans)]


def legend(ax: Axes, **options: Any) -> None:
    """A legend of all that was named, also where a name starts with an underscore."""
    named = [
        artist
        for artist in (*ax.lines, *ax.patches, *ax.collections)
        if (name := str(artist.get_label())) and not name.startswith(("_child", "_nolegend_"))
    ]
    if named:
        ax.legend(named, [str(artist.get_label()) for artist in named], **options)


def colour_bar(ax: Axes, scale: ScalarMappable, label: str) -> None:
    """As tall as the axes, whatever their aspect."""
    ax.figure.colorbar(scale, cax=ax.inset_axes((1.04, 0, 0.04, 1)), label=label)


def legend_entry(label: str | None, measure: str) -> str:
    """A curve's entry in a legend, such as "forest (AUC 0.912)"."""
    return f"{label} ({measure})" if label else measure


def threshold_entry(threshold: float, *score_sets: ArrayLike) -> str:
    """A threshold's entry in a legend, such as "Threshold 0.5"."""
    return f"{term('threshold')} {short_threshold(threshold, *score_sets)}"


def short_threshold(threshold: float, *score_sets: ArrayLike) -> str:
    """Text that flags the same cases in each set of scores. A short number stays as it is."""
    short = re.fullmatch(r"-?\d+(?:\.(\d{1,4}))?", str(threshold).removesuffix(".0"))
    for digits in range(len(short[1] or "") if short else 3, 18):
        texts = {threshold_text(threshold, scores, digits) for scores in score_sets}
        if len(texts) == 1:
            return texts.pop()
    return str(threshold)
