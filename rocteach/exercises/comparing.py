"""When an answer counts as the expected one, in lessons and homework alike."""

from typing import Any

import numpy as np

# Masters assert `not same(answer, mistake)` too, so a change either way can lower a stored mark.
THREE_DECIMALS = 0.000501


def same(answer: Any, expected: Any, tolerance: float = THREE_DECIMALS) -> bool:
    """Whether an answer is the expected number, word, or sequence of numbers or words.

    The container does not matter, so `[0.5]` is 0.5. Nor do a word's case and the spaces around
    it, or the brackets and full stop of a single letter, as in `"(a)"`. NaN equals NaN.

    Parameters
    ----------
    answer : object
        What the student gave. A value of the wrong kind is unequal, and raises nothing.
    expected : number, str or array-like
        What to compare it with.
    tolerance : float, default=0.000501
        The largest difference between equal numbers. The default allows for three decimals.

    Returns
    -------
    bool

    Examples
    --------
    >>> from rocteach.classroom.checks import same
    >>> same(0.667, 2 / 3), same(0.67, 2 / 3), same("(B)", "b")
    (True, False, True)
    """
    if isinstance(expected, str):
        return isinstance(answer, str) and _same_text(answer, expected)
    try:
        given, wanted = _unwrapped(answer), np.squeeze(expected)
        if given.shape != wanted.shape:
            return False
        if wanted.dtype.kind == "U":
            return all(map(same, given.flat, wanted.flat))
        numbers: list[Any] = [as_number(item) for item in given.flat]
        return None not in numbers and np.allclose(
            numbers, wanted.ravel(), rtol=0, atol=tolerance, equal_nan=True
        )
    except (TypeError, ValueError, OverflowError):
        return False


def as_number(answer: Any) -> float | None:
    """The one number that an answer holds, whatever its container."""
    try:
        return float(answer if isinstance(answer, int | float) else _unwrapped(answer).item())
    except (TypeError, ValueError, OverflowError):
        return None


def as_parts(answer: Any) -> list[Any]:
    """The values in a sequence. Anything else is one value."""
    if isinstance(answer, tuple | list):
        return list(answer)
    return list(np.atleast_1d(answer)) if hasattr(type(answer), "__array__") else [answer]


def _same_text(answer: str, expected: str) -> bool:
    answer = answer.strip()
    if len(expected) == 1 and expected.isalpha():
        answer = answer.strip(" ().")
    return answer.casefold() == expected.casefold()


def _unwrapped(answer: Any) -> np.ndarray:
    return np.squeeze(np.array(answer, dtype=object))
