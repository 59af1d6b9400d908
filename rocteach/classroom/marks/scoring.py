"""Score a notebook: run its cells in the student's kernel, and each hidden test after its answer."""

import ast
import re
import reprlib
import tempfile
from collections.abc import Iterator
from contextlib import chdir, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from rocteach.classroom.checks import same
from rocteach.classroom.intake.restore import restore
from rocteach.classroom.intake.submission import read_submission
from rocteach.classroom.marks.hidden_test import AnyKernel, Namespace, execute, run_test
from rocteach.classroom.master import attached, interval_default
from rocteach.classroom.master.cells import Cell, Master, Student, wording_of
from rocteach.classroom.record import PartResult, QuestionResult
from rocteach.classroom.sandbox.kernel import Failed, Kernel, printed
from rocteach.classroom.sandbox.process import Limits


@dataclass(frozen=True)
class Scored:
    """`seed` made the data and the questions. It comes from `typed_id`, if there is one."""

    student: Student
    status: str
    cells: list[Cell]
    results: dict[str, QuestionResult]
    lacked: list[str]
    seed: int
    typed_id: str


def score_file(master: Master, student: Student, file: Path, limits: Limits) -> Scored:
    """The work of one core. A part earns its marks if it passes under any of the defaults."""
    handed = read_submission(file.name, file.read_bytes())
    worker = handed.as_worked(student)

    def score_under(defaults: str) -> Scored:
        cells = restore(master, worker, handed.cells)
        with closing(Kernel(limits)) as kernel:
            results = score_cells(master, worker, cells, kernel, defaults, other_versions=True)
        status, lacked = next(iter(kernel.stops), "graded"), sorted(kernel.lacked)[:10]
        return Scored(student, status, cells, results, lacked, worker.seed, handed.typed_id)

    scored = score_under(master.interval_defaults[0])
    for defaults in master.interval_defaults[1:]:
        parts = [part for result in scored.results.values() for part in result.parts]
        if any(not part.passed and part.cause in ("", "rounded") for part in parts):
            for name, other in score_under(defaults).results.items():
                pairs = zip(scored.results[name].parts, other.parts, strict=True)
                scored.results[name].parts = [new if new.passed else old for old, new in pairs]
    return scored


def score_cells(
    master: Master,
    student: Student,
    cells: list[Cell],
    kernel: AnyKernel,
    defaults: str,
    other_versions: bool = False,
) -> dict[str, QuestionResult]:
    """The result of each tested question. The cells receive their outputs."""
    with interval_default.defaults_of(defaults), _beside_data(master, kernel):
        if defaults != "current":
            kernel.run(interval_default.setting_code(defaults))
        run = _NotebookRun(master, student, cells, kernel)
        run.top_to_bottom()
        run.again_where_too_early()
        if other_versions:
            run.against_other_versions()
    for name, result in run.results.items():
        run.explain_stop(name, result)
    return run.results


@contextmanager
def _beside_data(master: Master, kernel: AnyKernel) -> Iterator[None]:
    """The tests and the student's code each get their own copy of the master's data files."""
    if not master.data:
        yield
        return
    code = attached.unpacking_code(master.data, level=1)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        execute(code, {})
        kernel.run(code)
        yield


class _NotebookRun:
    def __init__(
        self, master: Master, student: Student, cells: list[Cell], kernel: AnyKernel
    ) -> None:
        self.results: dict[str, QuestionResult] = {}
        self._master, self._student, self._cells, self._kernel = master, student, cells, kernel
        self._given_at: dict[Cell, dict[str, Any]] = {}
        self._fetched: dict[str, dict[str, Any]] = {}
        self._answers = {cell.question: cell for cell in cells if cell.role == "answer"}
        self._students = [cell for cell in cells if cell.is_code and cell.role in ("answer", "own")]
        self._words = {word for cell in self._students for word in re.findall(r"\w+", cell.source)}

    def top_to_bottom(self) -> None:
        given = {"seed": self._student.seed, "student_id": self._student.id, "same": same}
        for cell in (cell for cell in self._cells if cell.is_code):
            if cell.role not in ("display", "check") or self._words & names_set_by(cell.source):
                self._run(cell)
            if cell.role == "given":
                self._run_given(cell.source, given)
            if cell.role == "check":
                self._given_at[cell] = dict(given)
                self.results[cell.question] = self._test(cell)

    def again_where_too_early(self) -> None:
        """Notebooks are run in any order, so a helper or an answer may lie further down."""
        too_early = [cell for cell in self._cells if cell.cause == "NameError"]
        for cell in too_early:
            self._run(cell)
        for check in self._given_at:
            result = self.results[check.question]
            if any(self._may_come_later(check, part) for part in result.parts):
                again = self._test(check)
                pairs = zip(result.parts, again.parts, strict=True)
                result.parts = [
                    new if self._may_come_later(check, old) else old for old, new in pairs
                ]
                result.undefined = again.undefined

    def against_other_versions(self) -> None:
        """Try the values of wrong answers on what others were asked. No student's code runs."""
        wrong = [check for check in self._given_at if self.results[check.question].is_mistaken]
        for check in wrong if len(wrong) > 1 else ():
            names, result = self._given_at[check], self.results[check.question]
            names = names | self._fetched[check.question]
            for version in self._master.versions(check.question):
                if (digest := wording_of([version.test])) != result.version:
                    other = run_test(version, Namespace(names, _NoKernel()))
                    result.fits += [digest] if other.is_right else []

    def explain_stop(self, question: str, result: QuestionResult) -> None:
        """Say why the answer stopped, and follow a NameError back to the cell where it began."""
        answer = self._answers[question]
        result.cause, name = answer.cause, answer.undefined or result.undefined
        # Only a word of the student's own is shown: free text could carry a test's inputs.
        result.undefined = name if name in self._words else ""
        visited = [answer]
        while name and (origin := self._failed_to_set(name, visited)):
            result.origin, result.origin_cause = origin.question, origin.cause or "blank"
            name = origin.undefined
            visited.append(origin)

    def _failed_to_set(self, name: str, visited: list[Cell]) -> Cell | None:
        # A pattern, since the cell may have a syntax error.
        word = rf"\b{re.escape(name)}\b"
        sets = re.compile(rf"(?m)^[\w, \t(]*{word}[\w, \t)]*=(?!=)|\b(def|class|import|as) {word}")
        for cell in (cell for cell in self._students if cell not in visited):
            if cell.cause and sets.search(cell.source):
                return cell
            if not cell.source and sets.search(self._master.starter(cell.question).source):
                return cell
        return None

    def _may_come_later(self, check: Cell, part: PartResult) -> bool:
        no_value = part.cause in ("blank", "NameError")
        return no_value or (not part.passed and self._is_blank(check.question))

    def _is_blank(self, question: str) -> bool:
        return self._answers[question].source in ("", self._master.starter(question).source)

    def _run(self, cell: Cell) -> None:
        cell.outputs, cell.cause = self._kernel.run(cell.source)
        cell.undefined = self._kernel.undefined

    def _run_given(self, source: str, names: dict[str, Any]) -> None:
        try:
            execute(source, names)
        except Exception as error:
            place = f"{self._master.name}, {self._student.id}"
            raise ValueError(f"{place}: {error!r}: {source[:60]!r}") from error

    def _test(self, check: Cell) -> QuestionResult:
        names = Namespace(self._given_at[check], self._kernel)
        self._kernel.undefined = ""
        question = self._master.asked(check.question, self._student.seed)
        result = run_test(question, names)
        self._fetched[question.name] = names.fetched
        result.version = wording_of([question.test])
        result.values = _values_digest(names.fetched, self._master.starter(question.name).source)
        # The teacher needs the student's numbers to judge a written answer that quotes them.
        shown = "\n".join(f"{name} = {reprlib.repr(each)}" for name, each in names.fetched.items())
        check.outputs = [printed(shown)] if shown else []
        return result


class _NoKernel:
    """Has no answers, so that a test sees only the values that were fetched before."""

    undefined = ""

    def run(self, source: str) -> tuple[list[dict[str, Any]], str]:
        raise Failed("blank")

    def fetch(self, name: str) -> Any:
        raise Failed("blank")


def _values_digest(fetched: dict[str, Any], starter: str) -> str:
    """Of the numbers that the question asks for, to three decimals."""
    with suppress(TypeError, ValueError, OverflowError):
        asked = [fetched[name] for name in sorted(names_set_by(starter) & fetched.keys())]
        numbers = np.concatenate([np.ravel(np.asarray(each, dtype=float)) for each in asked])
        return wording_of([numbers.round(3).tobytes().hex()])
    return ""


def names_set_by(source: str) -> set[str]:
    names = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name.partition(".")[0])
    return names
