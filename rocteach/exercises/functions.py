"""Judge an answer that is a function, by calling it."""

import copy
import dis
import inspect
import traceback
import warnings
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from rocteach.exercises.comparing import as_parts
from rocteach.exercises.feedback import Feedback, blank
from rocteach.exercises.question import Question, ShownAs, has_gaps, worded
from rocteach.exercises.slips import shown, wrong_digits, wrong_kind
from rocteach.language import tr

Trial = tuple[Any, ...]


def judge_function(question: Question, answer: Any) -> Feedback:
    if not callable(answer):
        return Feedback(
            "wrong",
            tr("Pass the function itself: its name, with no brackets after it."),
        )
    trials, results = question.all_trials(), []
    for trial in trials:
        try:
            results.append(call(answer, trial))
        except Exception as error:
            if "'ellipsis'" in str(error):
                return blank()
            return Feedback("wrong", _what_stopped(answer, trial, error))
    if any(has_gaps(as_parts(result)) for result in results):
        return blank()

    def agrees_with(function: Callable[..., Any]) -> bool:
        return all(map(question.fits, results, (call(function, trial) for trial in trials)))

    for right, praise in question.accepted:
        if agrees_with(right):
            return Feedback("right", praise)
    for mistake, message in question.mistakes:
        if agrees_with(mistake):
            return Feedback("wrong", worded(message, answer))
    return Feedback("wrong", _first_failure(question, answer, trials, results))


def call(function: Callable[..., Any], trial: Trial) -> Any:
    arguments = [value.value if isinstance(value, ShownAs) else value for value in trial]
    # A wrong formula may divide by zero, and an answer may change its arguments.
    with warnings.catch_warnings(action="ignore"):
        return function(*copy.deepcopy(arguments))


def _first_failure(question: Question, answer: Any, trials: list[Trial], results: list[Any]) -> str:
    if all(result is None for result in results):
        return tr("Your function gives nothing back. Does it end with `return`?")
    rights = [call(question.right, trial) for trial in trials]
    first = list(map(question.fits, results, rights)).index(False)
    given = _arguments(answer, trials[first])
    got, wanted = shown(results[first]), shown(rights[first])
    evidence = tr(
        "Given `{given}`, your function returns `{got}` and should return `{wanted}`.",
        given=given,
        got=got,
        wanted=wanted,
    )
    advice = (
        wrong_digits(results, rights, question.tolerance)
        or _unused_argument(answer, len(trials[first]))
        or wrong_kind(results[first], rights[first])
        or worded(question.otherwise, answer)
    )
    return f"{evidence} {advice}"


def _what_stopped(answer: Any, trial: Trial, error: Exception) -> str:
    given, problem = _arguments(answer, trial), f"{type(error).__name__}: {error}"
    sentences = [
        tr("Given `{given}`, your function stopped with `{problem}`.", given=given, problem=problem)
    ]
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__
    ]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    if own and (line := own[-1].line):
        sentences.append(tr("The line was `{line}`.", line=line))
    if own and own[-1] is frames[-1] and "truth value of an array" in problem:
        sentences.append(
            tr(
                "Python needed a single True or False there, and got a whole array. To pick "
                "cases from an array, use masks, with each comparison in brackets: `a[(b == 1) & "
                "(c == 0)]`."
            )
        )
    return " ".join(sentences)


def _arguments(function: Any, trial: Trial) -> str:
    """A trial as it would be typed, under the function's own names."""
    named = zip_longest(_parameters(function)[: len(trial)], map(shown, trial))
    return ", ".join(f"{name}={value}" if name else value for name, value in named)


def _unused_argument(function: Any, count: int) -> str | None:
    for name in _parameters(function)[:count]:
        # From Python 3.13, one instruction may name two variables.
        if not any(
            name in (step.argval if isinstance(step.argval, tuple) else [step.argval])
            for step in dis.get_instructions(function)
            if step.opcode in dis.haslocal + dis.hasfree
        ):
            return tr("It never uses its argument `{name}`.", name=name)
    return None


def _parameters(function: Any) -> list[str]:
    return inspect.getargs(function.__code__).args if inspect.isfunction(function) else []
