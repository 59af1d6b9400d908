"""What an explorer may say about its saved page."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from matplotlib.lines import Line2D


@dataclass(frozen=True)
class PagePlan:
    """How `Explorer.save` should record an explorer. Every part is optional.

    Parameters
    ----------
    stops : dict of str to list of float
        For a slider, the values to record in place of all its steps. Its current value is added.
    grips : list of tuple
        For axes whose `on_drag` depends on the controls or on where the drag began. Each is
        `(line, point, names)`: a moving line, which of its points is held (None for all of a
        straight line), and the controls that may change to bring that closest to the pointer.
    fixed_tips : bool, default False
        The tips of `on_hover` do not depend on the controls. Only then does the page have them.
    after : dict of str to callable
        For a menu that changes other controls, a function from every control's value, by name,
        to a dict of the new ones.
    note : str, optional
        A sentence to show under the page's picture.

    Examples
    --------
    >>> import rocteach as rt
    >>> plan = rt.explore.PagePlan(stops={"prevalence": [0.001, 0.01, 0.1, 0.5]})
    >>> plan.fixed_tips
    False
    """

    stops: Mapping[str, Iterable[float]] = field(default_factory=dict)
    grips: Sequence[tuple[Line2D, int | None, Sequence[str]]] = ()
    fixed_tips: bool = False
    after: Mapping[str, Callable[..., Mapping[str, Any]]] = field(default_factory=dict)
    note: str = ""
