"""Choosing among the points of a curve, given as running counts `tp` and `fp`."""

import math
from bisect import bisect_left, bisect_right
from numbers import Real
from typing import Any

import numpy as np

from rocteach.glossary import threshold_text
from rocteach.language import tr
from rocteach.metrics import shares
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
    confidence: float | None,
) -> int:
    """The index of the best point by the one rule given; see `Roc.best_threshold`."""
    given = {name: share(value, name) for name, value in limits.items() if value is not None}
    rule = _one_rule(by, costs, list(given))
    if not tp[-1]:
        raise ValueError(
            tr("This class has no cases, so no threshold is best. Use data that includes it.")
        )
    if confidence is not None:
        given[rule] = _stricter_limit(tp, fp, rule, given, confidence)
    if prevalence is not None:
        prevalence = share(prevalence, "prevalence", zero=False, one=False)
    if rule in ("min_recall", "max_fpr"):
        return _within_limit(tp, fp, rule, given[rule])
    tpr, fpr = tp / tp[-1], fp / fp[-1]
    if prevalence is not None:
        tp, fp = tpr * prevalence, fpr * (1 - prevalence)
    if rule == "youden":
        return _first_best(tpr + (1 - fpr))
    if rule == "f1":
        return _first_best(2 * tp / (tp + fp + tp[-1]))
    if rule == "cost_fp/cost_fn":
        cost_fp, cost_fn = _checked_costs(*costs)
        return _first_best(cost_fn * tp + cost_fp * (fp[-1] - fp))
    return int(np.where(_precise_enough(tp, fp, given[rule]), tpr, -1).argmax())


def _within_limit(tp: np.ndarray, fp: np.ndarray, rule: str, limit: float) -> int:
    """Both counts only rise, so the last point allowed is found by halving."""
    if rule == "min_recall":
        first = bisect_left(tp, limit - ROUNDING, key=lambda found: found / tp[-1])
        last = bisect_right(fp, fp[first]) - 1
    else:
        last = bisect_right(fp, limit + ROUNDING, key=lambda alarms: alarms / fp[-1]) - 1
    return bisect_left(tp, tp[last])


def _stricter_limit(
    tp: np.ndarray, fp: np.ndarray, rule: str, given: dict[str, float], confidence: float
) -> float:
    """The limit to meet on these cases, so that the one given holds on new cases."""
    confidence = share(confidence, "confidence", zero=False, one=False)
    if rule not in ("min_recall", "max_fpr"):
        raise ValueError(
            tr("confidence needs a limit to promise. Give it with min_recall or max_fpr.")
        )
    if tp.dtype.kind == "f":
        raise ValueError(
            tr(
                "confidence counts cases, and weights hide how many there are. Make the curve "
                "without sample_weight."
            )
        )
    limit, is_floor = given[rule], rule == "min_recall"
    # A ceiling on the FPR is a floor on the share of negatives that are cleared.
    floor, cases = (limit, int(tp[-1])) if is_floor else (1 - limit, int(fp[-1]))
    right = shares.count_to_promise(floor, cases, confidence)
    if right > cases:
        raise ValueError(_too_few(rule, limit, floor, cases, confidence))
    return (right if is_floor else cases - right) / cases


def _too_few(rule: str, limit: float, floor: float, cases: int, confidence: float) -> str:
    if floor == 1:
        return tr(
            "No number of cases can promise {rule}={limit:g}, since the next one may be the "
            "first mistake. Allow a small share of mistakes.",
            rule=rule,
            limit=limit,
        )
    needed = shares.cases_to_promise(floor, confidence)
    if rule == "min_recall":
        return tr(
            "To promise a recall of {limit:g} with confidence {confidence:g} takes at least "
            "{needed:,} positive cases, and there are {cases:,}. Collect more, or promise less.",
            limit=limit,
            confidence=confidence,
            needed=needed,
            cases=cases,
        )
    return tr(
        "To promise an FPR of {limit:g} with confidence {confidence:g} takes at least {needed:,} "
        "negative cases, and there are {cases:,}. Collect more, or promise less.",
        limit=limit,
        confidence=confidence,
        needed=needed,
        cases=cases,
    )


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
