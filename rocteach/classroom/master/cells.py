"""An assignment as grading sees it: its cells, its questions and the student it is for."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from rocteach.classroom.handout import fill
from rocteach.classroom.master.varying import fillings, used_in
from rocteach.language import speaking, tr

Role = Literal["prose", "identity", "given", "display", "answer", "check", "own"]


@dataclass(eq=False)
class Cell:
    """`own` is a cell that the student added. `answer` and `check` cells name their question.

    `posted` is the code that stands for it in the class's notebook, if that differs.
    After a run, `cause` says why the cell stopped, and `undefined` is the name in its NameError.
    """

    role: Role
    is_code: bool
    source: str
    id: str = ""
    question: str = ""
    outputs: list[dict[str, Any]] = field(default_factory=list)
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)
    cause: str = ""
    undefined: str = ""
    posted: str = ""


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
    """One language's edition. `cells` hold only what a student may see.

    `handed_out` holds the text of every cell that students were given, before any mending too.
    `interval_defaults` name the releases whose default methods of intervals to score under.
    `choices` fill the blanks of prose, solutions and tests. `data` and `pictures` are files.
    """

    name: str
    cells: list[Cell]
    questions: dict[str, Question]
    handed_out: frozenset[str] = field(default=frozenset(), repr=False)
    interval_defaults: tuple[str, ...] = ("current",)
    choices: dict[str, list[str]] = field(default_factory=dict)
    data: dict[str, bytes] = field(default_factory=dict, repr=False)
    pictures: dict[str, bytes] = field(default_factory=dict, repr=False)

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions.values())

    @property
    def grading_code(self) -> str:
        """What decides the right answers: the given code and the hidden tests."""
        given = [cell.source for cell in self.cells if cell.role == "given"]
        return "\n".join([*given, *(self.asked(name, seed=0).test for name in self.questions)])

    @property
    def data_digest(self) -> str:
        """Changes when the students' data do, or the choices that their questions state."""
        given = "\n".join(cell.source for cell in self.cells if cell.role == "given")
        stated = used_in("\n".join(cell.source for cell in self.cells), self.choices)
        given += "".join(map(repr, sorted(stated.items())))
        return hashlib.sha256(b"".join([given.encode(), *self.data.values()])).hexdigest()

    def fill(self, text: str, seed: int) -> str:
        return fill(text, self.choices, seed)

    def asked(self, question: str, seed: int) -> Question:
        """The question with the solution and the test of one student's version."""
        general = self.questions[question]
        solution, test = self.fill(general.solution, seed), self.fill(general.test, seed)
        return replace(general, solution=solution, test=test)

    def versions(self, question: str) -> list[Question]:
        """The question with each test that a student may have, up to a few dozen."""
        general = self.questions[question]
        return [replace(general, test=test) for test in fillings(general.test, self.choices)]

    def starter(self, question: str) -> Cell:
        """The answer cell as it is handed out."""
        return next(cell for cell in self.cells if cell.id == self.questions[question].answer_id)

    def cells_for(self, student: Student) -> list[Cell]:
        facts = {
            "assignment": self.name,
            "student_id": student.id,
            "student_name": student.name,
            "seed": student.seed,
        }
        with speaking(student.language):
            comment = tr("# Run this cell first and leave it as it is: it makes the data yours.")
        lines = [
            comment,
            "from rocteach import set_language",
            "from rocteach.classroom.checks import same, visible_check",
            "",
            *(f"{name} = {json.dumps(fact, ensure_ascii=False)}" for name, fact in facts.items()),
            f'set_language("{student.language}")',
        ]
        return [
            replace(cell, source=self.fill(cell.source, student.seed))
            for cell in self._with_identity(lines)
        ]

    def cells_for_class(self, key: str, language: str) -> list[Cell]:
        with speaking(language):
            comment = tr("Type your student id between the quotes, then run this cell.")
            rest = tr("Leave the rest as it is: it makes the data and the questions yours.")
        lines = [
            f"# {comment}",
            'student_id = ""',
            "",
            f"# {rest}",
            "from rocteach import set_language",
            "from rocteach.classroom.checks import same, visible_check",
            "from rocteach.classroom.handout import ask, sign_in",
            "",
            f'assignment = "{self.name}"',
            f'set_language("{language}")',
            f'student_id, seed = sign_in(student_id, "{key}")',
        ]
        return [
            replace(cell, is_code=True, source=cell.posted) if cell.posted else cell
            for cell in self._with_identity(lines, posted="\n".join(lines))
        ]

    def _with_identity(self, lines: list[str], posted: str = "") -> list[Cell]:
        first = next(n for n, cell in enumerate(self.cells) if cell.role != "prose" or cell.posted)
        identity = Cell("identity", True, "\n".join(lines), "identity", posted=posted)
        return [*self.cells[:first], identity, *self.cells[first:]]


def wording_of(sources: Iterable[str]) -> str:
    """A digest of cells' text. Opening, running and saving a notebook leave it as it is."""
    return hashlib.sha256(" ".join("\n".join(sources).split()).encode()).hexdigest()[:16]


def prose_digest(source: str) -> str:
    """The end of a prose cell's id, by which it is known to be as it was handed out."""
    return hashlib.sha256(source.encode()).hexdigest()[:8]
