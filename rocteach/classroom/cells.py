"""An assignment as grading sees it: its cells, its questions and the student it is for."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from rocteach.language import say, speaking

Role = Literal["prose", "identity", "given", "display", "answer", "check", "own"]


@dataclass(eq=False)
class Cell:
    """`own` is a cell that the student added. `answer` and `check` cells name their question."""

    role: Role
    is_code: bool
    source: str
    id: str = ""
    question: str = ""
    outputs: list[dict[str, Any]] = field(default_factory=list)
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Question:
    """One without a `test` is marked by the teacher, and its `solution` is the marking guide."""

    name: str
    title: str
    points: float
    lessons: tuple[int, ...]
    solution: str
    test: str

    @property
    def grade_id(self) -> str:
        """The cell that carries the marks in nbgrader's gradebook."""
        return f"{self.name}-check" if self.test else self.answer_id

    @property
    def answer_id(self) -> str:
        return f"{self.name}-answer"


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    language: str = "en"
    seed: int = 0


@dataclass(frozen=True)
class Master:
    """One language's edition. `cells` hold only what a student may see."""

    name: str
    cells: list[Cell]
    questions: dict[str, Question]

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions.values())

    def cells_for(self, student: Student) -> list[Cell]:
        facts = {
            "assignment": self.name,
            "student_id": student.id,
            "student_name": student.name,
            "seed": student.seed,
        }
        with speaking(student.language):
            comment = say(
                "# Run this cell first and leave it as it is: it makes the data yours.",
                th="# รันเซลล์นี้ก่อนและอย่าแก้ไข เซลล์นี้กำหนดชุดข้อมูลเฉพาะของคุณ",
            )
        lines = [
            comment,
            "from rocteach import set_language",
            "from rocteach.classroom.checks import same, visible_check",
            "",
            *(f"{name} = {json.dumps(fact, ensure_ascii=False)}" for name, fact in facts.items()),
            f'set_language("{student.language}")',
        ]
        first_code = next(n for n, cell in enumerate(self.cells) if cell.role != "prose")
        identity = Cell("identity", True, "\n".join(lines), "identity")
        return [*self.cells[:first_code], identity, *self.cells[first_code:]]
