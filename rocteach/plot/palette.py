"""One fixed colour, marker and line for each idea."""

from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from rocteach.glossary import term
from rocteach.plot.arguments import two_names

# Okabe and Ito's vermilion and blue stay apart for colour-blind readers.
POSITIVE, NEGATIVE = "#D55E00", "#0072B2"
POSITIVE_MARKER, NEGATIVE_MARKER = "^", "o"
INK, GREY, PALE = "#222222", "#6E6E6E", "#E6E6E6"
# Curves and models never borrow the two class colours.
CURVES = ("#5B3794", "#00876C", "#C9508F", "#A07800", "#222222")
DASHES = ("-", "--", "-.", ":")
SURFACE = LinearSegmentedColormap.from_list("surface", ["#A9D1EC", "#FFFFFF", "#F9CBA8"])
THRESHOLDS = mpl.colormaps["viridis"]
THRESHOLD_LINE: dict[str, Any] = {"color": INK, "linestyle": "--", "linewidth": 1.8}
# Chance, a baseline, or whatever else a curve is measured against.
REFERENCE_LINE: dict[str, Any] = {"color": GREY, "linestyle": ":", "linewidth": 1.3}
OPERATING_POINT: dict[str, Any] = {
    "marker": "o",
    "linestyle": "none",
    "markersize": 10,
    "color": INK,
    "markeredgecolor": "white",
    "markeredgewidth": 1.5,
    "zorder": 5,
    "clip_on": False,
}
# What a learner can drag: a small handle that may sit on the edge of the axes, and a large one.
_WHITE_DOT = {"marker": "o", "linestyle": "none", "mfc": "white", "mec": INK}
HANDLE: dict[str, Any] = _WHITE_DOT | {"ms": 11, "mew": 2, "clip_on": False}
KNOB: dict[str, Any] = _WHITE_DOT | {"ms": 13, "mew": 2.5, "zorder": 5}
# The margin keeps a line along 0 or 1 clear of the frame.
RATE_LIMITS = (-0.02, 1.02)
UNIT_SQUARE: dict[str, Any] = {"xlim": RATE_LIMITS, "ylim": RATE_LIMITS, "aspect": 1}


class ClassStyle(NamedTuple):
    name: str
    colour: str
    marker: str


def class_styles(names: tuple[str, str] | None) -> tuple[ClassStyle, ClassStyle]:
    """The negative class, then the positive, so that True picks the positive."""
    negative, positive = two_names(names, "names", (term("negative"), term("positive")))
    return (
        ClassStyle(negative, NEGATIVE, NEGATIVE_MARKER),
        ClassStyle(positive, POSITIVE, POSITIVE_MARKER),
    )


def next_curve_style(ax: Axes) -> dict[str, Any]:
    """The colour and dashes of the next curve on these axes."""
    drawn = sum(line.get_gid() == "curve" for line in ax.lines)
    return {
        "gid": "curve",
        "color": CURVES[drawn % len(CURVES)],
        "linestyle": DASHES[drawn % len(DASHES)],
    }
