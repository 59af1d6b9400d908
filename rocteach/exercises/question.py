"""What an exercise expects, and how an answer is compared with it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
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
        number = _numbers(answer)
        return (
            number is not None
            and not number.ndim
            and bool(np.isfinite(number) and expected.test(float(number)))
        )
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


def is_rounded(answer: Any, right: Any, tolerance: float) -> bool:
    """Whether the answer is the right one, or its parts are, cut to one or two decimals."""
    if isinstance(right, tuple):
        return _length(answer) == len(right) and all(
            is_rounded(part, wanted, tolerance) for part, wanted in zip(answer, right, strict=True)
        )
    if matches(answer, right, tolerance):
        return True
    # One decimal of a rate is too coarse to tell a rounding from a guess.
    places = (2, 1) if isinstance(right, float) and abs(right) > 1 else (2,)
    return isinstance(right, float) and any(matches(answer, round(right, n), 1e-9) for n in places)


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
        if (given := _length(answer)) != size:
            given = 1 if given is None else given
            return say(
                f"{size} values are wanted here, and yours has {given}.",
                th=f"ตรงนี้ต้องมี {size} ค่า แต่คำตอบของคุณมี {given} ค่า",
            )
        if isinstance(right, tuple):
            return next(filter(None, map(wrong_form, answer, right)), None)
    elif (number := _numbers(answer)) is None or number.ndim:
        kind = type(answer).__name__
        return say(
            f"A single number is wanted here, and yours is a `{kind}`. Print it, and pick out the number.",
            th=f"ตรงนี้ต้องเป็นตัวเลขค่าเดียว แต่คำตอบของคุณเป็น `{kind}` ลองพิมพ์ออกมาดู แล้วเลือกเฉพาะตัวเลขที่ต้องการ",
        )
    elif (
        not isinstance(right, Such)
        and 0 < right <= 1 < number
        and abs(number / 100 - right) < 0.005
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
    if value is None:
        return None
    try:
        return np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        return None
