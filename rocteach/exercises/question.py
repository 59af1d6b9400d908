"""What an exercise expects, and how an answer is compared with it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from rocteach.language import say


@dataclass(frozen=True)
class Such:
    """Any number that passes `test`, for a question with many right answers. `example` is one."""

    test: Callable[[float], Any]
    example: float


@dataclass(frozen=True)
class Question:
    """`right`, and each likely mistake, is a number, array, tuple, text, `Such` or function.

    A function is called with the arguments of each of the `trials`, and must give what `right`
    gives. In a mistake's tuple or dict, `...` stands for any value. The first mistake that fits
    is the one named, and `otherwise` is said of a wrong answer that is none of the `mistakes`.
    """

    right: Any
    praise: str
    mistakes: Sequence[tuple[Any, str]]
    otherwise: str
    trials: Sequence[tuple[Any, ...]] = ()
    # Lets through an answer that was rounded to three decimals.
    tolerance: float = 6e-4


QUESTIONS: dict[str, Callable[[], Question]] = {}


def exercise(name: str) -> Callable[[Callable[[], Question]], Callable[[], Question]]:
    """Register the question of `rt.check(name, ...)`. It is built when asked, in that language."""

    def register(build: Callable[[], Question]) -> Callable[[], Question]:
        QUESTIONS[name] = build
        return build

    return register


def matches(answer: Any, expected: Any, tolerance: float) -> bool:
    if expected is ...:
        return True
    if isinstance(expected, Such):
        return isinstance(answer, Real) and bool(expected.test(float(answer)))
    if isinstance(expected, str):
        return isinstance(answer, str) and answer.strip(" ().").casefold() == expected.casefold()
    if isinstance(expected, Mapping):
        return (
            isinstance(answer, Mapping)
            and answer.keys() == expected.keys()
            and all(matches(answer[key], expected[key], tolerance) for key in expected)
        )
    if isinstance(expected, tuple | list):
        return _length(answer) == len(expected) and all(
            matches(part, wanted, tolerance) for part, wanted in zip(answer, expected, strict=True)
        )
    given = _numbers(answer)
    return (
        given is not None
        and given.shape == np.shape(expected)
        and bool(np.allclose(given, expected, rtol=0, atol=tolerance, equal_nan=True))
    )


def wrong_form(answer: Any, right: Any) -> str | None:
    """What kind of thing was asked for, if the answer is another kind."""
    if isinstance(right, str):
        if not isinstance(answer, str):
            return say(
                'The answer is text, in quotes, such as "a".',
                th='คำตอบต้องเป็นข้อความในเครื่องหมายคำพูด เช่น "a"',
            )
    elif isinstance(right, Mapping):
        if not isinstance(answer, Mapping) or answer.keys() != right.keys():
            keys = ", ".join(map(repr, right))
            return say(
                f"The answer is a dict with the keys {keys}.", th=f"คำตอบต้องเป็น dict ที่มีคีย์ {keys}"
            )
    elif (size := _length(right)) is not None:
        if _length(answer) != size:
            return say(f"The answer holds {size} values.", th=f"คำตอบต้องมีทั้งหมด {size} ค่า")
        if isinstance(right, tuple):
            return next(filter(None, map(wrong_form, answer, right)), None)
    elif (given := _numbers(answer)) is None or given.ndim:
        return say(
            "The answer is a single number, without quotes.",
            th="คำตอบต้องเป็นตัวเลขค่าเดียว ไม่มีเครื่องหมายคำพูด",
        )
    elif (
        not isinstance(right, Such)
        and 0 < right <= 1
        and abs(given / 100 - right) < 0.005 < given - 1
    ):
        return say(
            "That looks like a percentage. Give it as a share between 0 and 1.",
            th="ค่านี้ดูเหมือนร้อยละ ให้ตอบเป็นสัดส่วนระหว่าง 0 ถึง 1",
        )
    return None


def _length(value: Any) -> int | None:
    is_sequence = isinstance(value, tuple | list) or getattr(value, "ndim", 0) > 0
    return len(value) if is_sequence else None


def _numbers(value: Any) -> np.ndarray | None:
    if value is None or isinstance(value, str):
        return None
    try:
        return np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        return None
