"""What the visible checks and the hidden tests of an assignment are written with."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rocteach.exercises.comparing import THREE_DECIMALS, same
from rocteach.language import tr

__all__ = ["THREE_DECIMALS", "Parts", "same", "visible_check"]


@contextmanager
def visible_check(*answers: Any) -> Iterator[None]:
    """Tell the student how the asserts inside went, and raise nothing.

    Parameters
    ----------
    *answers : object
        The answers under test. While one is still `...`, the student is told only that.

    Examples
    --------
    >>> from rocteach.classroom.checks import visible_check
    >>> recall = 80
    >>> with visible_check(recall):
    ...     assert 0 <= recall <= 1, "Recall is a share, between 0 and 1."
    ✗ Recall is a share, between 0 and 1.
    """
    verdict = tr("✓ The visible checks pass. Hidden tests decide the marks.")
    try:
        yield
    except AssertionError as error:
        verdict = "✗ " + (str(error) or tr("A check failed."))
    except Exception as error:
        verdict = f"✗ {type(error).__name__}: {error}"
    if any(answer is ... for answer in answers):
        verdict = tr("Not answered yet: replace each ... above and run both cells again.")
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
