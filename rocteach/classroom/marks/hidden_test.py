"""Run one question's hidden test in the grader's process, beyond the student's reach.

A test reads the data from this process's own run of the given cells. Any other name is
fetched from the student's kernel as plain data.
"""

import ast
import builtins
import contextlib
import io
import sys
import traceback
import warnings
from functools import lru_cache
from types import CodeType
from typing import Any, Protocol

import numpy as np

from rocteach.classroom.checks import THREE_DECIMALS, Parts, same
from rocteach.classroom.master.cells import Question
from rocteach.classroom.record import PartResult, QuestionResult
from rocteach.classroom.sandbox.kernel import Failed, RemoteObject


class AnyKernel(Protocol):
    undefined: str

    def run(self, source: str) -> tuple[list[dict[str, Any]], str]: ...
    def fetch(self, name: str) -> Any: ...


class Namespace(dict):
    """The given names, then the student's. `fetched` holds the values that were read of theirs."""

    def __init__(self, given: dict[str, Any], kernel: AnyKernel) -> None:
        super().__init__(given)
        self.kernel = kernel
        self.fetched: dict[str, Any] = {}

    def __missing__(self, name: str) -> Any:
        if hasattr(builtins, name):
            raise KeyError(name)
        try:
            value = self.kernel.fetch(name)
        except Failed as failure:
            if str(failure) == "blank":
                failure.add_note(f"NameError: {name}")
            raise
        if not isinstance(value, RemoteObject):  # That would not survive a restart.
            self[name] = self.fetched[name] = value
        return value


def run_test(question: Question, names: Namespace) -> QuestionResult:
    statements, messages = _compiled(question)
    parts = names["part"] = Parts()
    compared: dict[int, tuple[Any, Any]] = {}
    result = QuestionResult([])

    def noting_same(answer: Any, expected: Any, *others: float, **named: float) -> bool:
        compared[len(parts.tried)] = answer, expected
        return same(answer, expected, *others, **named)

    if names["same"] is same:
        names["same"] = noting_same
    for statement in statements:
        # A line between the parts that fails on a student's value costs only the parts that use it.
        try:
            execute(statement, names)
        except Exception as error:
            result.slips.append(_located(question, error))
        compared.pop(len(parts.tried), None)
        result.undefined = result.undefined or names.kernel.undefined
    for number, (points, advice, failure) in enumerate(parts.tried):
        cause = str(failure) if isinstance(failure, Failed) else ""
        if failure and str(failure) in messages:
            advice = str(failure)
        elif isinstance(failure, AssertionError) and number in compared:
            cause = _fault_of_form(*compared[number])
        detail = _located(question, failure) if failure else ""
        result.parts.append(PartResult(points, failure is None, advice, cause, detail))
    return result


def execute(code: Any, names: dict[str, Any]) -> None:
    """Run the master's own code, quietly."""
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        exec(code, names)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@lru_cache(maxsize=1024)
def _compiled(question: Question) -> tuple[list[CodeType], set[object]]:
    tree = ast.parse(question.test)
    statements = [compile(ast.Module([each], []), question.name, "exec") for each in tree.body]
    return statements, _plain_messages(tree)


def _plain_messages(test: ast.Module) -> set[object]:
    """Only a message written out in the master is shown: a computed one may hold the answer."""
    messages = (node.msg for node in ast.walk(test) if isinstance(node, ast.Assert))
    return {message.value for message in messages if isinstance(message, ast.Constant)}


def _fault_of_form(answer: Any, expected: Any) -> str:
    """Whether all that is wrong with the answer is that it has two decimals, or is a percentage."""
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        if same(answer, expected):
            return ""
        if same(answer, np.round(expected, 2), 1e-9):
            return "rounded"
        if same(answer, np.multiply(expected, 100), 100 * THREE_DECIMALS):
            return "percent" if 1 < np.max(answer) < 100 else ""
    return ""


def _located(question: Question, error: Exception) -> str:
    lines = question.test.split("\n")
    frames = traceback.walk_tb(error.__traceback__)
    here = [
        lines[n - 1].strip() for frame, n in frames if frame.f_code.co_filename == question.name
    ]
    what = getattr(error, "__notes__", [repr(error)])[0]
    return f"{what[:200]} ← {''.join(here[-1:])[:200]}"
