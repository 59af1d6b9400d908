"""Score a teacher's own trial answers, with no course folder and by default in this process."""

from collections.abc import Mapping
from contextvars import Context
from dataclasses import replace
from typing import Any

from rocteach.classroom.cells import Master, Student
from rocteach.classroom.examiner import Result, Running, examine, execute
from rocteach.classroom.kernel import Failed
from rocteach.language import current_language, say, set_language, speaking


class TrustedKernel:
    def __init__(self) -> None:
        self.names: dict[str, Any] = {}

    def run(self, source: str) -> tuple[list[dict[str, Any]], str]:
        try:
            execute(source, self.names)
        except Exception as error:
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
    for name, result in rehearse(master, student, model_answers(master), kernel).items():
        points = master.questions[name].points
        if abs(result.earned - points) > 1e-9 or blank[name].earned:
            lost = " ".join([result.cause, *(p.advice for p in result.parts if not p.passed)])
            raise ValueError(
                say(
                    f"{master.name}, question {name}, on the data of student {student.id}: the "
                    f"solution earns {result.earned:g} of {points:g} and a blank earns "
                    f"{blank[name].earned:g}. Mend the master. Its code must need no file or network. {lost}",
                    th=f"{master.name} ข้อ {name} กับข้อมูลของนักศึกษา {student.id}: เฉลยได้ "
                    f"{result.earned:g} จาก {points:g} คะแนน และคำตอบว่างได้ "
                    f"{blank[name].earned:g} คะแนน โปรดแก้ต้นฉบับ โดยโค้ดต้องไม่อ่านไฟล์หรือใช้เครือข่าย {lost}",
                ).strip()
            )
