"""What an exercise expects, and what it says to each likely mistake."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rocteach.exercises.comparing import THREE_DECIMALS, as_number, as_parts, same

Message = str | Callable[[Any], str]

_DRAWN_TRIALS = 12


@dataclass(frozen=True)
class NumberWhere:
    """Any finite number that passes `test`, such as a range of thresholds. `example` is one."""

    test: Callable[[float], Any]
    example: float


@dataclass(frozen=True)
class ShownAs:
    """An argument of a trial, with the `text` that stands for it in a message."""

    value: Any
    text: str


@dataclass(frozen=True)
class Question:
    """An exercise's right answer and likely mistakes, apart from any lesson or page.

    An answer is a number, a text, a `NumberWhere`, a function, or a tuple of numbers in which
    `...` stands for any value. A message is a text, or a function that makes one from the
    student's answer.

    Parameters
    ----------
    right : answer
    praise : str
    mistakes : sequence of (answer, message)
        The first that fits is named. Its message must be true of every answer that fits.
    otherwise : message
        Said to any other wrong answer, so it restates the task and blames nothing.
    also_right : sequence of (answer, str), optional
        Other right answers, each with its praise.
    trials : sequence of tuple, optional
        For a function, arguments to call it with. The first that it fails is shown, so keep
        them small.
    draw_trial : callable, optional
        Makes one more trial from a NumPy generator. A dozen are drawn, so that two different
        functions do not agree by chance.
    tidy : callable, optional
        Rewrites an answer before it is compared.
    tolerance : float, default=0.000501
        As in `same`.

    Examples
    --------
    >>> from rocteach.exercises import Question
    >>> from rocteach.exercises.checking import judge
    >>> recall = Question(
    ...     right=40 / 50,
    ...     praise="Four in five are found.",
    ...     mistakes=[(10 / 50, "That is the share that is missed.")],
    ...     otherwise="Recall is TP / (TP + FN).",
    ... )
    >>> judge(recall, 0.2)
    ✗ Not yet. That is the share that is missed.
    """

    right: Any
    praise: str
    mistakes: Sequence[tuple[Any, Message]]
    otherwise: Message
    also_right: Sequence[tuple[Any, str]] = ()
    trials: Sequence[tuple[Any, ...]] = ()
    draw_trial: Callable[[np.random.Generator], tuple[Any, ...]] | None = None
    tidy: Callable[[Any], Any] | None = None
    tolerance: float = THREE_DECIMALS

    @property
    def accepted(self) -> list[tuple[Any, str]]:
        return [(self.right, self.praise), *self.also_right]

    def all_trials(self, seed: int = 0) -> list[tuple[Any, ...]]:
        rng, draw = np.random.default_rng(seed), self.draw_trial
        return [*self.trials, *(draw(rng) for _ in range(_DRAWN_TRIALS) if draw)]

    def fits(self, answer: Any, expected: Any) -> bool:
        """`same`, extended to `NumberWhere` and to `...`."""
        if isinstance(expected, NumberWhere):
            number = as_number(answer)
            return number is not None and math.isfinite(number) and bool(expected.test(number))
        if has_gaps(expected):
            parts = as_parts(answer)
            return len(parts) == len(expected) and all(
                wanted is ... or self.fits(part, wanted)
                for part, wanted in zip(parts, expected, strict=True)
            )
        return same(answer, expected, self.tolerance)


def has_gaps(values: Any) -> bool:
    return isinstance(values, tuple | list) and any(value is ... for value in values)


def worded(message: Message, answer: Any) -> str:
    """A message for this answer. One that is a single number is passed as a float."""
    if isinstance(message, str):
        return message
    number = as_number(answer)
    return message(answer if number is None else number)
