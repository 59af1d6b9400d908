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
import warnings
from dataclasses import dataclass
from typing import Any, Protocol

from rocteach.classroom.cells import Cell, Master, Question, Student
from rocteach.classroom.checks import Parts, same
from rocteach.classroom.kernel import Failed, StandIn, printed

_NOT_YET_DEFINED = ("blank", "NameError")


class Running(Protocol):
    def run(self, source: str) -> tuple[list[dict[str, Any]], str]: ...
    def fetch(self, name: str) -> Any: ...


@dataclass(frozen=True)
class Part:
    """`advice` is the master's own words. `cause` says why student code gave no value."""

    points: float
    passed: bool
    advice: str
    cause: str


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
        value = self._kernel.fetch(name)
        if not isinstance(value, StandIn):  # A stand-in does not survive a restart.
            self[name] = value
            self.fetched.append(f"{name} = {reprlib.repr(value)}")
        return value


def _test(question: Question, names: _Names) -> list[Part]:
    tree = ast.parse(question.test)
    parts = names["part"] = Parts()
    for statement in tree.body:
        # A line between the parts that fails on a student's value costs only the parts that use it.
        with contextlib.suppress(Exception):
            execute(compile(ast.Module([statement], []), question.name, "exec"), names)
    # Only a message written out in the master is shown: a computed one may hold the answer.
    messages = {
        node.msg.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Assert) and isinstance(node.msg, ast.Constant)
    }
    return [
        Part(
            points,
            passed=error is None,
            advice=str(error) if str(error) in messages else advice,
            cause=str(error) if isinstance(error, Failed) else "",
        )
        for points, advice, error in parts.tried
    ]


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
