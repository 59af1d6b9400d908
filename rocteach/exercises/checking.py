"""Find an exercise by its name, and judge an answer to it."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from rocteach.exercises.comparing import as_parts
from rocteach.exercises.feedback import Feedback, blank
from rocteach.exercises.functions import judge_function
from rocteach.exercises.question import Question, has_gaps, worded
from rocteach.exercises.slips import shown, wrong_digits, wrong_kind
from rocteach.language import tr

_QUESTIONS: dict[str, Callable[[], Question]] = {}


def check(name: str, answer: Any) -> Feedback:
    """Say whether the answer to a lesson's exercise is right and, if not, what is wrong with it.

    A wrong or blank answer raises nothing, and no record is kept.

    Parameters
    ----------
    name : str
        The exercise, as its lesson names it.
    answer : number, str, tuple or function
        Three decimals are enough, unless the exercise asks for more. Pass a function by its
        name, with no brackets: it is tried on other data than the lesson's.

    Returns
    -------
    Feedback
        Shows itself at the end of a cell. It has a `status` ("right", "wrong" or "blank"), a
        `message` and `passed`.

    Examples
    --------
    >>> import rocteach as rt
    >>> rt.check("01.baseline", 0.9)
    ✗ Not yet. That is the ordinary mean. F1 is the harmonic mean.
    >>> rt.check("01.baseline", ...).status
    'blank'
    """
    return judge(find_question(name), answer)


def exercise(name: str) -> Callable[[Callable[[], Question]], Callable[[], Question]]:
    """Register the function that builds the question of `rt.check(name, ...)`.

    It is called at each check, so its messages are in the language of that moment.
    """

    def register(build: Callable[[], Question]) -> Callable[[], Question]:
        _QUESTIONS[name] = build
        return build

    return register


def find_question(name: str) -> Question:
    lesson = str(name).partition(".")[0]
    if lesson.isdecimal() and find_spec(module := f"{__package__}.lesson_{lesson}"):
        import_module(module)
    if str(name) not in _QUESTIONS:
        raise ValueError(
            tr(
                "No exercise is called {name!r}. Keep the name that the lesson passes to rt.check.",
                name=name,
            )
        )
    return _QUESTIONS[name]()


def judge(question: Question, answer: Any) -> Feedback:
    """The feedback on an answer to any question, registered or not."""
    if answer is None:
        return Feedback(
            "blank",
            tr(
                "Your answer is `None`, which is what `print` gives, or a function with no "
                "`return`."
            ),
        )
    if has_gaps(as_parts(answer)) or (isinstance(answer, str) and not answer.strip(". ")):
        return blank()
    if callable(question.right):
        return judge_function(question, answer)
    if question.tidy:
        answer = question.tidy(answer)
    for right, praise in question.accepted:
        if question.fits(answer, right):
            return Feedback("right", praise)
    return Feedback("wrong", _what_is_wrong(question, answer))


def _what_is_wrong(question: Question, answer: Any) -> str:
    fitting = [pair for pair in question.mistakes if question.fits(answer, pair[0])]
    # A mistake with gaps explains only a part of the answer, so a slip that explains all comes first.
    if fitting and not has_gaps(fitting[0][0]):
        return worded(fitting[0][1], answer)
    for right, _ in question.accepted:
        if slip := wrong_kind(answer, right) or wrong_digits(answer, right, question.tolerance):
            return slip
    if fitting:
        return worded(fitting[0][1], answer)
    return f"{_where_it_is_wrong(question, answer)} {worded(question.otherwise, answer)}"


def _where_it_is_wrong(question: Question, answer: Any) -> str:
    parts = as_parts(answer)
    rights = zip(*(as_parts(right) for right, _ in question.accepted), strict=True)
    wrong = [
        (place, part)
        for place, (part, choices) in enumerate(zip(parts, rights, strict=False), 1)
        if not any(question.fits(part, choice) for choice in choices)
    ]
    if 0 < len(wrong) < len(parts):
        place, given = wrong[0][0], shown(wrong[0][1])
        return tr(
            "The first value that is wrong is number {place}, `{given}`.", place=place, given=given
        )
    given = shown(answer)
    return tr("You gave `{given}`.", given=given)
