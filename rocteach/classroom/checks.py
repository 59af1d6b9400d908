"""What the visible checks and the hidden tests of an assignment are written with."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from rocteach.language import say

THREE_DECIMALS = 0.000501


def same(answer: Any, expected: Any, tolerance: float = THREE_DECIMALS) -> bool:
    """Whether an answer is the expected number, word, or sequence of numbers or words."""
    if isinstance(expected, str):
        return isinstance(answer, str) and answer.strip().casefold() == expected.casefold()
    try:
        given = np.squeeze(np.array(answer, dtype=object))
        wanted = np.squeeze(expected)
        if given.shape != wanted.shape or any(item is None for item in given.flat):
            return False
        if wanted.dtype.kind == "U":
            return all(map(same, given.flat, wanted.flat))
        return np.allclose(given.astype(float), wanted, rtol=0, atol=tolerance, equal_nan=True)
    except (TypeError, ValueError, OverflowError):
        return False


@contextmanager
def visible_check(*answers: Any) -> Iterator[None]:
    """Tell the student how the asserts inside went, and raise nothing."""
    verdict = say(
        "✓ The visible checks pass. Hidden tests decide the marks.",
        th="✓ ผ่านการตรวจเบื้องต้น ส่วนคะแนนจะตัดสินด้วยชุดทดสอบที่ซ่อนไว้",
    )
    try:
        yield
    except AssertionError as error:
        verdict = "✗ " + (str(error) or say("A check failed.", th="ยังไม่ผ่านการตรวจเบื้องต้น"))
    except Exception as error:
        verdict = f"✗ {type(error).__name__}: {error}"
    if any(answer is ... for answer in answers):
        verdict = say(
            "Not answered yet: replace each ... above and run both cells again.",
            th="ยังไม่ได้ตอบ: เขียนคำตอบแทน ... ทุกจุดในเซลล์ด้านบน แล้วรันทั้งสองเซลล์อีกครั้ง",
        )
    print(verdict)


class Parts:
    """`with part(points, advice):` earns the points if nothing inside it raises."""

    def __init__(self) -> None:
        self.tried: list[tuple[float, str, Exception | None]] = []

    @contextmanager
    def __call__(self, points: float, advice: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.tried.append((points, advice, error))
        else:
            self.tried.append((points, advice, None))

    @property
    def earned(self) -> float:
        return float(sum(points for points, _, error in self.tried if error is None))
