"""Run a student's cells in their kernel, and the hidden tests out here, beyond their reach.

A test reads the data from this process's own run of the given cells. Any other name is
fetched from the student's kernel as plain data.
"""

import ast
import builtins
import contextlib
import io
import re
import reprlib
import sys
import traceback
import warnings
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from rocteach.classroom.cells import Cell, Master, Question, Student
from rocteach.classroom.checks import Parts, same
from rocteach.classroom.kernel import Failed, StandIn, printed

_NOT_YET_DEFINED = ("blank", "NameError")


class Running(Protocol):
    def run(self, source: str) -> tuple[list[dict[str, Any]], str]: ...
    def fetch(self, name: str) -> Any: ...


@dataclass(frozen=True)
class Part:
    """`advice` is the master's own words. `cause` says why student code gave no usable value.

    `detail` is the line of the test that failed, for the master's author only.
    """

    points: float
    passed: bool
    advice: str
    cause: str
    detail: str = ""


@dataclass
class Result:
    """`cause` says why the answer cell did not finish."""

    parts: list[Part]
    cause: str = ""

    @property
    def earned(self) -> float:
        return float(sum(part.points for part in self.parts if part.passed))


def examine(
    master: Master, student: Student, cells: list[Cell], kernel: Running
) -> dict[str, Result]:
    """The result of each tested question. The cells receive their outputs."""
    given: dict[str, Any] = {"seed": student.seed, "student_id": student.id, "same": same}
    given_at: dict[Cell, dict[str, Any]] = {}
    parts: dict[str, list[Part]] = {}
    causes: list[tuple[Cell, str]] = []
    words = {
        word
        for cell in cells
        if cell.is_code and cell.role in ("answer", "own")
        for word in re.findall(r"\w+", cell.source)
    }

    def run(cell: Cell) -> None:
        cell.outputs, cause = kernel.run(cell.source)
        causes.append((cell, cause))

    def test(check: Cell) -> list[Part]:
        names = _Names(given_at[check], kernel)
        tried = _test(master.questions[check.question], names)
        # The teacher needs the student's numbers to judge a written answer that quotes them.
        check.outputs = [printed("\n".join(names.fetched))] if names.fetched else []
        return tried

    for cell in cells:
        optional = cell.role in ("display", "check")
        if cell.is_code and (not optional or words & _names_set_by(cell.source)):
            run(cell)
        if cell.role == "given":
            _run_given(master, student, cell.source, given)
        if cell.role == "check":
            given_at[cell] = dict(given)
            parts[cell.question] = test(cell)

    # Notebooks are run in any order, so a helper or an answer may lie further down.
    too_early = [cell for cell, cause in causes if cause == "NameError"]
    if too_early or any(cell.role == "own" and cell.is_code for cell in cells):
        for cell in too_early:
            run(cell)
        for check in given_at:
            first = parts[check.question]
            if any(part.cause in _NOT_YET_DEFINED for part in first):
                pairs = zip(first, test(check), strict=True)
                parts[check.question] = [
                    new if old.cause in _NOT_YET_DEFINED else old for old, new in pairs
                ]

    last_cause = {cell.question: cause for cell, cause in causes if cell.role == "answer"}
    return {name: Result(parts[name], last_cause.get(name, "")) for name in parts}


class _Names(dict):
    def __init__(self, given: dict[str, Any], kernel: Running) -> None:
        super().__init__(given)
        self._kernel = kernel
        self.fetched: list[str] = []

    def __missing__(self, name: str) -> Any:
        if hasattr(builtins, name):
            raise KeyError(name)
        try:
            value = self._kernel.fetch(name)
        except Failed as failure:
            if str(failure) == "blank":
                failure.add_note(f"NameError: {name}")
            raise
        if not isinstance(value, StandIn):  # A stand-in does not survive a restart.
            self[name] = value
            self.fetched.append(f"{name} = {reprlib.repr(value)}")
        return value


def _test(question: Question, names: _Names) -> list[Part]:
    tree = ast.parse(question.test)
    parts = names["part"] = Parts()
    compared: dict[int, tuple[Any, Any]] = {}
    slips: list[Exception] = []

    def noting_same(answer: Any, expected: Any, *others: float, **named: float) -> bool:
        compared[len(parts.tried)] = answer, expected
        return same(answer, expected, *others, **named)

    if names["same"] is same:
        names["same"] = noting_same
    for statement in tree.body:
        # A line between the parts that fails on a student's value costs only the parts that use it.
        try:
            execute(compile(ast.Module([statement], []), question.name, "exec"), names)
        except Exception as error:
            slips.append(error)
        compared.pop(len(parts.tried), None)
    # Only a message written out in the master is shown: a computed one may hold the answer.
    messages = {
        node.msg.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Assert) and isinstance(node.msg, ast.Constant)
    }
    tried = []
    for number, (points, advice, failure) in enumerate(parts.tried):
        cause = str(failure) if isinstance(failure, Failed) else ""
        if str(failure) in messages:
            advice = str(failure)
        elif isinstance(failure, AssertionError) and _rounded(*compared.get(number, (None, None))):
            cause = "rounded"
        detail = "; ".join(_located(question, e) for e in [*slips, failure]) if failure else ""
        tried.append(Part(points, failure is None, advice, cause, detail))
    return tried


def _rounded(answer: Any, expected: Any) -> bool:
    """Whether all that is wrong with the answer is that it has two decimals."""
    with contextlib.suppress(TypeError, ValueError):
        return not same(answer, expected) and same(answer, np.round(expected, 2), 1e-9)
    return False


def _located(question: Question, error: Exception) -> str:
    lines = question.test.split("\n")
    frames = traceback.walk_tb(error.__traceback__)
    here = [
        lines[n - 1].strip() for frame, n in frames if frame.f_code.co_filename == question.name
    ]
    what = getattr(error, "__notes__", [repr(error)])[0]
    return f"{what[:200]} ← {''.join(here[-1:])[:200]}"


def _run_given(master: Master, student: Student, source: str, names: dict[str, Any]) -> None:
    try:
        execute(source, names)
    except Exception as error:
        raise ValueError(f"{master.name}, {student.id}: {error!r}: {source[:60]!r}") from error


def execute(code: Any, names: dict[str, Any]) -> None:
    """Run the master's own code, quietly."""
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        exec(code, names)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def _names_set_by(source: str) -> set[str]:
    names = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name.partition(".")[0])
    return names
