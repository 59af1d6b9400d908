"""Slips that can be seen in the answer to any question: its kind, its scale, its rounding."""

import math
import reprlib
from typing import Any

import numpy as np

from rocteach.exercises.comparing import as_number, as_parts, same
from rocteach.exercises.question import ShownAs
from rocteach.language import tr

_MOST_SHOWN = 20


def wrong_kind(answer: Any, right: Any) -> str | None:
    """What kind of thing was asked for, if the answer is another kind."""
    given = shown(answer)
    if isinstance(right, str):
        if isinstance(answer, str):
            return None
        return tr("The answer is text, in quotes, and yours is `{given}`.", given=given)
    if isinstance(right, tuple | list | np.ndarray):
        parts = as_parts(answer)
        wanted, count = len(right), len(parts)
        if count == wanted:
            return next(filter(None, map(wrong_kind, parts, right)), None)
        return tr("{wanted} values are wanted where yours has {count}.", wanted=wanted, count=count)
    if as_number(answer) is not None:
        return None
    if isinstance(answer, str):
        return tr("A number is wanted, and yours is text, in quotes: `{given}`.", given=given)
    if callable(answer):
        return tr(
            "A number is wanted, and yours is a function. Call it, with brackets, to get its "
            "result."
        )
    return tr("A single number is wanted, and yours is `{given}`.", given=given)


def wrong_digits(answer: Any, right: Any, tolerance: float) -> str | None:
    """Advice if each number that is wrong is the right one as a percentage, or with digits lost."""
    parts, rights = as_parts(answer), as_parts(right)
    if len(parts) != len(rights):
        return None
    wrong = [
        (as_number(part), wanted)
        for part, wanted in zip(parts, rights, strict=True)
        if not same(part, wanted, tolerance)
    ]
    pairs = [(given, wanted) for given, wanted in wrong if given and isinstance(wanted, float)]
    if not pairs or len(pairs) < len(wrong):
        return None
    if all(
        abs(wanted) <= 1 and _is_near(given / 100, wanted, tolerance) for given, wanted in pairs
    ):
        return tr("That looks like a percentage. Give it as a share, with 1 for 100%.")
    if all(_is_near(given, wanted, tolerance) for given, wanted in pairs):
        decimals = max(3, round(-math.log10(2 * tolerance)))
        return tr(
            "Close, but not exact enough. Keep every digit, or give {decimals} decimals with the "
            "last one rounded to the nearest.",
            decimals=decimals,
        )
    return None


def shown(value: Any) -> str:
    """A value on one short line."""
    if isinstance(value, ShownAs):
        return value.text
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {shown(part)}" for key, part in value.items()) + "}"
    if isinstance(value, tuple | list):
        inside = ""
        for place, part in enumerate(value):
            if place == _MOST_SHOWN or len(inside) > 8 * _MOST_SHOWN:
                inside += ", …"
                break
            inside += ", " * bool(place) + shown(part)
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    if isinstance(value, float):
        return f"{value:.5g}"
    if value is None or isinstance(value, int | str):
        return reprlib.repr(value)
    return f"<{type(value).__name__}>"


def _is_near(given: float, wanted: float, tolerance: float) -> bool:
    """Whether `given` is `wanted`, perhaps rounded or cut, but not so far that a guess would do."""
    gap = abs(given - wanted)
    return gap <= tolerance or (
        gap < 0.05 * abs(wanted)
        and any(abs(given - round(given, n)) < 1e-9 and gap < 0.999 * 10**-n for n in range(1, 5))
    )
