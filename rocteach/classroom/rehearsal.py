"""Score a teacher's own trial answers, with no course folder and by default in this process."""

from collections.abc import Mapping
from contextvars import Context
from dataclasses import replace
from typing import Any

import numpy as np

from rocteach.classroom.cells import Master, Student
from rocteach.classroom.examiner import Result, Running, examine, execute
from rocteach.classroom.kernel import Failed
from rocteach.language import current_language, say, set_language, speaking


class TrustedKernel:
    def __init__(self) -> None:
        self.names: dict[str, Any] = {}
        self.errors: dict[str, str] = {}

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


def rehearse(
    master: Master,
    student: Student,
    answers: Mapping[str, str],
    kernel: Running | None = None,
) -> dict[str, Result]:
    """Score the handout with these questions' answer cells filled in and the others blank."""
    cells = [
        replace(cell, source=answers.get(cell.question, cell.source))
        if cell.role == "answer"
        else replace(cell)
        for cell in master.cells_for(student)
    ]
    language = Context().run(current_language)
    try:
        with speaking(student.language):
            return examine(master, student, cells, kernel or TrustedKernel())
    finally:
        set_language(language)  # The handout's first cell sets its own.


def require_sound(master: Master, student: Student, kernel: Running | None = None) -> None:
    """Refuse a master whose model answers lose marks on this student's data, or a blank earns any."""
    blank = rehearse(master, student, {})
    trusted = TrustedKernel()
    for name, result in rehearse(master, student, model_answers(master), kernel or trusted).items():
        question = master.questions[name]
        if abs(result.earned - question.points) > 1e-9 or blank[name].earned:
            failed = next((part.detail for part in result.parts if not part.passed), "")
            cause = trusted.errors.get(question.solution) or result.cause or failed
            if not _same_data_twice(master, student):
                cause = say(
                    "The given code makes other data each time: draw them from `seed`.",
                    th="โค้ดที่โจทย์ให้มาสร้างข้อมูลไม่เหมือนเดิมในแต่ละครั้ง ต้องสุ่มจาก `seed`",
                )
            elif kernel and result.cause:
                cause += say(
                    " (In grading, code has no files and no network, and limited time and memory.)",
                    th=" (ตอนตรวจ โค้ดอ่านไฟล์หรือใช้เครือข่ายไม่ได้ และมีเวลากับหน่วยความจำจำกัด)",
                )
            raise ValueError(
                say(
                    f"{master.name}, question {name}, on the data of student {student.id}: the "
                    f"solution earns {result.earned:g} of {question.points:g} and a blank earns "
                    f"{blank[name].earned:g}. Mend the master. {cause}",
                    th=f"{master.name} ข้อ {name} กับข้อมูลของนักศึกษา {student.id}: เฉลยได้ "
                    f"{result.earned:g} จาก {question.points:g} คะแนน และคำตอบว่างได้ "
                    f"{blank[name].earned:g} คะแนน โปรดแก้ต้นฉบับ {cause}",
                ).strip()
            )


def _same_data_twice(master: Master, student: Student) -> bool:
    runs = []
    for kernel in (TrustedKernel(), TrustedKernel()):
        rehearse(master, student, {}, kernel)
        runs.append([repr(v.tolist()) for v in kernel.names.values() if isinstance(v, np.ndarray)])
    return runs[0] == runs[1]
