"""The checks that plots and explorers share. A likely slip raises a ValueError that names it."""

import math
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import wraps
from inspect import signature
from numbers import Real
from typing import Any

from numpy.typing import ArrayLike, NDArray

from rocteach.display import Tabular, listing
from rocteach.language import tr
from rocteach.metrics import Calibration, Confusion, MulticlassRoc, Roc, RocBand
from rocteach.metrics.arrays import as_column, as_numbers, number_column, require_paired
from rocteach.metrics.reliability import are_probabilities

Curves = Roc | Mapping[str, Roc]
_MADE_BY: dict[Any, str] = {
    Roc: "rt.roc(y_true, y_score)",
    Curves: "rt.roc(y_true, y_score)",
    RocBand: "rt.roc_band(y_true, y_score)",
    Confusion: "rt.confusion(y_true, y_pred)",
    Calibration: "rt.calibration(y_true, y_prob)",
    MulticlassRoc: "rt.multiclass_roc(y_true, y_score)",
}


def checked[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """Hold the arguments to their annotations, where those ask for a result, a number or data."""
    parameters = signature(function, eval_str=True).parameters
    kinds = {name: each.annotation for name, each in parameters.items()}
    by_place = [
        name for name, each in parameters.items() if each.kind is each.POSITIONAL_OR_KEYWORD
    ]

    @wraps(function)
    def checking(*args: P.args, **kwargs: P.kwargs) -> T:
        for name, value in [*zip(by_place, args, strict=False), *kwargs.items()]:
            if advice := _advice(name, value, kinds):
                given = repr(value) if isinstance(value, str | float) else type(value).__name__
                problem = tr("{name} cannot be {given}.", name=name, given=given)
                raise ValueError(f"{problem} {advice}")
        if len(args) > len(by_place):
            total = len(args)
            call = f"{function.__name__}({', '.join(by_place)})"
            raise ValueError(
                tr(
                    "{total} arguments are too many for {call}. Give any others by name; help() "
                    "lists them.",
                    total=total,
                    call=call,
                )
            )
        return function(*args, **kwargs)

    return checking


def _advice(name: str, value: Any, kinds: dict[str, Any]) -> str | None:
    """What to pass instead, if the value is not of its kind."""
    kind = kinds.get(name)
    if kind in _MADE_BY and not _is_result(value, kind):
        calls = ", ".join(_MADE_BY[each] for each in kinds.values() if each in _MADE_BY)
        return tr("Pass the result of {calls}.", calls=calls)
    wants_number = kind is float or (kind == float | None and value is not None)
    if wants_number and not (isinstance(value, Real | Decimal) and value == value):
        return tr("Give one number.")
    if kind == ArrayLike and isinstance(value, Tabular):
        return tr("Pass the data as arrays, such as the labels and the scores, not a whole result.")
    return None


def _is_result(value: Any, kind: Any) -> bool:
    if kind != Curves:
        return isinstance(value, kind)
    curves = value.values() if isinstance(value, Mapping) and value else [value]
    return all(isinstance(curve, Roc) for curve in curves)


def two_names(given: Any, argument: str, usual: Iterable[Any]) -> list[str]:
    """The names of the two classes or of the two features: those given, or else the usual."""
    chosen = usual if given is None else given
    names = (
        list(chosen) if isinstance(chosen, Iterable) and not isinstance(chosen, str) else [chosen]
    )
    if len(names) != 2:
        total, example = len(names), listing(usual)
        raise ValueError(
            tr(
                "{argument} must hold two names, not {total:,}. Give a pair such as ({example}).",
                argument=argument,
                total=total,
                example=example,
            )
        )
    return [str(name) for name in names]


def paired_rates(**pair: ArrayLike) -> list[NDArray[Any]]:
    """Two columns of rates that make points together, such as `fpr=` and `tpr=`."""
    (first, x), (second, y) = pair.items()
    rates = [number_column(values, name) for name, values in pair.items()]
    require_paired(x, y, second, first=first)
    if not all(map(are_probabilities, rates)):
        raise ValueError(
            tr(
                "{first} and {second} must lie between 0 and 1. Pass rates, not counts or "
                "percentages.",
                first=first,
                second=second,
            )
        )
    return rates


def thresholds_of(fpr: NDArray[Any], thresholds: ArrayLike) -> NDArray[Any]:
    """One for each point of a curve. Those at the ends may be infinite."""
    column = as_column(thresholds, "thresholds")
    as_numbers(column[(column != math.inf) & (column != -math.inf)], "thresholds")
    require_paired(fpr, column, "thresholds", first="fpr")
    return column
