"""Choosing among the points of a curve, given as running counts `tp` and `fp`."""

import math
from numbers import Real
from typing import Any

import numpy as np

from rocteach.glossary import threshold_text
from rocteach.language import tr
from rocteach.metrics.inputs import share

# Merits that differ by less than this share differ only by rounding, and count as equal.
ROUNDING = 1e-15


def best_point(
    tp: np.ndarray,
    fp: np.ndarray,
    by: str | None,
    costs: tuple[float | None, float | None],
    limits: dict[str, float | None],
    prevalence: float | None,
) -> int:
    """The index of the best point by the one rule given; see `Roc.best_threshold`."""
    given = {name: share(value, name) for name, value in limits.items() if value is not None}
    rule = _one_rule(by, costs, list(given))
    if not tp[-1]:
        raise ValueError(
            tr("This class has no cases, so no threshold is best. Use data that includes it.")
        )
    tpr, fpr = tp / tp[-1], fp / fp[-1]
    if prevalence is not None:
        prevalence = share(prevalence, "prevalence", zero=False, one=False)
        tp, fp = tpr * prevalence, fpr * (1 - prevalence)
    if rule == "youden":
        return _first_best(tpr + (1 - fpr))
    if rule == "f1":
        return _first_best(2 * tp / (tp + fp + tp[-1]))
    if rule == "cost_fp/cost_fn":
        cost_fp, cost_fn = _checked_costs(*costs)
        return _first_best(cost_fn * tp + cost_fp * (fp[-1] - fp))
    if rule == "min_recall":
        allowed = fpr <= fpr[np.argmax(tpr >= given[rule] - ROUNDING)]
    elif rule == "max_fpr":
        allowed = fpr <= given[rule] + ROUNDING
    else:
        allowed = _precise_enough(tp, fp, given[rule])
    return int(np.where(allowed, tpr, -1).argmax())


def _first_best(merit: np.ndarray) -> int:
    return int(np.argmax(merit >= merit.max() * (1 - ROUNDING)))


def _one_rule(by: str | None, costs: tuple[Any, Any], limits: list[str]) -> str:
    if by not in (None, "youden", "f1"):
        raise ValueError(
            tr(
                "Unknown rule by={by!r}. Choose 'youden' or 'f1', or leave it out and give "
                "cost_fp and cost_fn, min_recall, min_precision or max_fpr.",
                by=by,
            )
        )
    rules = ([by] if by else []) + (["cost_fp/cost_fn"] if costs != (None, None) else []) + limits
    if len(rules) > 1:
        given = ", ".join(rules)
        raise ValueError(tr("These rules conflict: {given}. Give only one.", given=given))
    return rules[0] if rules else "youden"


def _checked_costs(cost_fp: Any, cost_fn: Any) -> tuple[float, float]:
    costs = (cost_fp, cost_fn)
    if all(isinstance(cost, Real) and 0 <= float(cost) < math.inf for cost in costs) and any(costs):
        return float(cost_fp), float(cost_fn)
    raise ValueError(
        tr(
            "cost_fp={cost_fp!r} and cost_fn={cost_fn!r} cannot be weighed. Give both, neither "
            "negative and not both 0, such as cost_fp=1, cost_fn=5.",
            cost_fp=cost_fp,
            cost_fn=cost_fn,
        )
    )


def _precise_enough(tp: np.ndarray, fp: np.ndarray, floor: float) -> np.ndarray:
    precision = tp[1:] / (tp[1:] + fp[1:])
    enough = precision >= floor - ROUNDING
    if not enough.any():
        best = threshold_text(precision.max(), precision, digits=4)
        raise ValueError(
            tr(
                "No threshold reaches precision {floor}; the highest is {best}. Lower "
                "min_precision.",
                floor=floor,
                best=best,
            )
        )
    return np.append(False, enough)


def hull(tp: np.ndarray, fp: np.ndarray) -> np.ndarray:
    """Quickhull: the point farthest above a chord is a vertex, and splits the chord in two."""
    vertices = [0, len(tp) - 1]
    chords = [(0, len(tp) - 1)]
    # Whole counts are exact; weighted ones can stray above a straight line by rounding.
    slack = 0.0
    if tp.dtype.kind == "f":
        tp, fp, slack = tp / tp[-1], fp / fp[-1], ROUNDING
    while chords:
        start, end = chords.pop()
        x, y = fp[start : end + 1] - fp[start], tp[start : end + 1] - tp[start]
        height = y * x[-1] - x * y[-1]
        if height.max() > slack:
            farthest = start + int(np.argmax(height >= height.max() - slack))
            vertices.append(farthest)
            chords += [(start, farthest), (farthest, end)]
    return np.sort(vertices)
