"""What `rt.check` shows."""

import html
import re
from dataclasses import dataclass
from typing import Literal

from rocteach.language import tr

_COLOURS = {"right": "#00876C", "wrong": "#D55E00", "blank": "#6E6E6E"}


@dataclass(frozen=True, repr=False)
class Feedback:
    """The verdict on an answer. It is true, like `passed`, only if the answer is right.

    Attributes
    ----------
    status : {"right", "wrong", "blank"}
        The verdict.
    message : str
        What the learner is told.
    passed : bool
        Whether the answer is right.

    Examples
    --------
    >>> import rocteach as rt
    >>> feedback = rt.check("14.mix", 0.91)
    >>> feedback.status, feedback.passed
    ('wrong', False)
    """

    status: Literal["right", "wrong", "blank"]
    message: str

    @property
    def passed(self) -> bool:
        return self.status == "right"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self._heading()} {self.message}"

    def _repr_html_(self) -> str:
        message = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(self.message))
        return (
            f'<div style="border-left: 4px solid {_COLOURS[self.status]}; padding: 4px 12px">'
            f"<b>{self._heading()}</b> {message}</div>"
        )

    def _heading(self) -> str:
        return {
            "right": tr("✓ Right."),
            "wrong": tr("✗ Not yet."),
            "blank": tr("Not answered yet."),
        }[self.status]


def blank() -> Feedback:
    return Feedback(
        "blank",
        tr("Replace each `...` with your answer, then run the cell again."),
    )
