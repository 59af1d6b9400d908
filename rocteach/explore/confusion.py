"""A thousand people take a test."""

from __future__ import annotations

from typing import Any, cast

from matplotlib.lines import Line2D
from matplotlib.text import Text

from rocteach.explore.live import Explorer, PagePlan, Pointer, slider, snapped
from rocteach.glossary import term
from rocteach.language import tr
from rocteach.metrics import Confusion
from rocteach.plot.arguments import checked
from rocteach.plot.matrix import MatrixCells, RateBars
from rocteach.plot.people import COLUMNS, PEOPLE, ROWS, PeopleGrid
from rocteach.plot.style import course_style, new_figure

_TENTHS = [tenth / 10 for tenth in range(11)]
_STOPS = {
    "prevalence": [0.005, 0.01, 0.02, 0.05, *_TENTHS],
    "sensitivity": [0.95, *_TENTHS],
    "specificity": [0.95, 0.99, *_TENTHS],
}


@checked
def confusion(
    prevalence: float = 0.1,
    sensitivity: float = 0.8,
    specificity: float = 0.9,
    *,
    names: tuple[str, str] | None = None,
) -> Explorer:
    """Give a test to a thousand people, and see the confusion matrix and its rates.

    Parameters
    ----------
    prevalence : float, default 0.1
        The share of people who are positive.
    sensitivity : float, default 0.8
        The share of the positives that the test flags.
    specificity : float, default 0.9
        The share of the negatives that it clears.
    names : pair of str, optional
        What to call the negative and the positive class.

    Returns
    -------
    Explorer
        Its controls are `prevalence`, `sensitivity` and `specificity`. Its result is the
        `confusion`, in whole people.

    Examples
    --------
    >>> import rocteach as rt
    >>> explorer = rt.explore.confusion(prevalence=0.05)
    >>> explorer.confusion.tp, explorer.confusion.fp
    (40, 95)
    """
    controls = {
        "prevalence": slider(term("prevalence"), prevalence, 0, 1, 0.005, ".1%"),
        "sensitivity": slider(tr("Sensitivity (recall)"), sensitivity, 0, 1, 0.01, ".0%"),
        "specificity": slider(tr("Specificity (TN rate)"), specificity, 0, 1, 0.01, ".0%"),
    }
    figure, axes = new_figure("CM;CB", size=(9.2, 4.0), width_ratios=[2.2, 1])
    with course_style():
        crowd = PeopleGrid(axes["C"], names)
        # A phone shrinks this panel to two thirds.
        for text in axes["C"].findobj(Text):
            text.set_fontsize(12)
        cells = MatrixCells(axes["M"], names, compact=True)
        bars = RateBars(axes["B"], ["accuracy", "recall", "specificity", "precision", "f1"])
    dots = cast(Line2D, crowd.artists[-1])
    held: dict[str, Any] = {}

    def update(prevalence: float, sensitivity: float, specificity: float) -> dict[str, Any]:
        sick = round(PEOPLE * prevalence)
        found, cleared = round(sick * sensitivity), round((PEOPLE - sick) * specificity)
        counts = Confusion(tp=found, fp=PEOPLE - sick - cleared, fn=sick - found, tn=cleared)
        for panel in (crowd, cells, bars):
            panel.show(counts)
        return {"confusion": counts}

    def move_nearest_edge(at: Pointer) -> dict[str, float]:
        if at.pressed:
            held["edge"] = crowd.edge_nearest(at.x, at.y)
        shares = {
            "prevalence": at.x / COLUMNS,
            "sensitivity": at.y / ROWS,
            "specificity": 1 - at.y / ROWS,
        }
        edge = held["edge"]
        return {edge: snapped(controls[edge], shares[edge])}

    return Explorer(
        figure,
        update,
        moving=[*crowd.artists, *cells.artists, *bars.artists],
        controls=controls,
        on_drag={axes["C"]: move_nearest_edge},
        handles=crowd.artists[-2:],  # the edges and their dots, not the people
        plan=PagePlan(stops=_STOPS, grips=[(dots, i, [name]) for i, name in enumerate(controls)]),
    )
