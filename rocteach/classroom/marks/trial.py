"""Try a master with the teacher's own answers, before any student's marks depend on it."""

import ast
import builtins
from collections.abc import Mapping
from contextlib import closing
from contextvars import Context
from dataclasses import replace
from typing import Any

import numpy as np

from rocteach.classroom.marks.hidden_test import AnyKernel, execute
from rocteach.classroom.marks.scoring import names_set_by, score_cells
from rocteach.classroom.master.cells import Master, Question, Student
from rocteach.classroom.record import QuestionResult
from rocteach.classroom.sandbox.kernel import Failed, Kernel
from rocteach.classroom.sandbox.process import Limits
from rocteach.language import current_language, set_language, speaking, tr


class TrustedKernel:
    """Runs the teacher's code in this process."""

    def __init__(self) -> None:
        self.names: dict[str, Any] = {}
        self.errors: dict[str, str] = {}
        self.undefined = ""

    def run(self, source: str) -> tuple[list[dict[str, Any]], str]:
        try:
            execute(source, self.names)
        except Exception as error:
            self.errors[source] = repr(error)
            return [], type(error).__name__
        return [], ""

    def fetch(self, name: str) -> Any:
        if self.names.get(name, ...) is ...:
            raise Failed("blank")
        return self.names[name]


def model_answers(master: Master) -> dict[str, str]:
    return {name: question.solution for name, question in master.questions.items()}


def try_answers(
    master: Master,
    student: Student,
    answers: Mapping[str, str],
    kernel: AnyKernel | None = None,
) -> dict[str, QuestionResult]:
    """Score the handout with these questions' answer cells filled in and the others blank."""
    cells = [
        replace(cell, source=master.fill(answers.get(cell.question, cell.source), student.seed))
        if cell.role == "answer"
        else replace(cell)
        for cell in master.cells_for(student)
    ]
    language, defaults = Context().run(current_language), master.interval_defaults[0]
    try:
        with speaking(student.language):
            return score_cells(master, student, cells, kernel or TrustedKernel(), defaults)
    finally:
        set_language(language)  # The handout's first cell sets its own.


def check_master(master: Master, student: Student) -> None:
    """Refuse a master unless, on this student's data, its solutions earn all and a blank nothing."""
    blank, kernel = try_answers(master, student, {}), TrustedKernel()
    for name, result in try_answers(master, student, model_answers(master), kernel).items():
        question = master.asked(name, student.seed)
        if _loses_marks(question, result) or blank[name].earned:
            earned, points, for_blank = result.earned, question.points, blank[name].earned
            problem = tr(
                "the solution earns {earned:g} of {points:g} and a blank earns {for_blank:g}.",
                earned=earned,
                points=points,
                for_blank=for_blank,
            )
            cause = _unseeded(master, student) or kernel.errors.get(question.solution)
            raise _refusal(master, student, name, f"{problem} {cause or _failure(result)}")
        # The solution may not need such a line, while a student's other way to the answer does.
        if slip := "; ".join(result.slips or _unknown_names(master, question, kernel)):
            problem = tr("a line of the test fails: {slip}", slip=slip)
            raise _refusal(master, student, name, problem)


def check_within(limits: Limits, master: Master, student: Student) -> None:
    """Refuse a master whose solutions fail where students' code runs, as a whole class would."""
    with closing(Kernel(limits)) as kernel:
        results = try_answers(master, student, model_answers(master), kernel)
    for name, result in results.items():
        if _loses_marks(master.questions[name], result):
            cause = ", ".join([*kernel.stops[:1], *sorted(kernel.lacked)]) or _failure(result)
            problem = tr(
                "the solution fails in grading, where code has no files and no network, and "
                "limited time and memory: {cause}",
                cause=cause,
            )
            raise _refusal(master, student, name, problem)


def _loses_marks(question: Question, result: QuestionResult) -> bool:
    return abs(result.earned - question.points) > 1e-9


def _failure(result: QuestionResult) -> str:
    details = [part.detail for part in result.parts if not part.passed]
    return result.cause or "; ".join([*result.slips, *details[:1]])


def _unknown_names(master: Master, question: Question, kernel: TrustedKernel) -> list[str]:
    """Those that the test reads and nothing sets, on lines that the solution never reaches too."""
    code = [question.test, *(cell.source for cell in master.cells if cell.is_code)]
    known = {"part", *kernel.names, *vars(builtins)}.union(*map(names_set_by, code))
    read = set()
    for node in ast.walk(ast.parse(question.test)):
        match node:
            case ast.Name(name, ast.Load()):
                read.add(name)
            case ast.arg(name) | ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
                known.add(name)
    return [f"NameError: {name}" for name in sorted(read - known)]


def _unseeded(master: Master, student: Student) -> str:
    runs = []
    for kernel in (TrustedKernel(), TrustedKernel()):
        try_answers(master, student, {}, kernel)
        runs.append([repr(v.tolist()) for v in kernel.names.values() if isinstance(v, np.ndarray)])
    if runs[0] == runs[1]:
        return ""
    return tr("The given code makes other data each time: draw them from `seed`.")


def _refusal(master: Master, student: Student, question: str, problem: str) -> ValueError:
    assignment, id = master.name, student.id
    return ValueError(
        tr(
            "Mend the master of {assignment}. In question {question}, on the data of student "
            "{id}: {problem}",
            assignment=assignment,
            question=question,
            id=id,
            problem=problem,
        ).strip()
    )
