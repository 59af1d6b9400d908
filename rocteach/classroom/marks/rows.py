"""A student's row in the results, and the words for its statuses and notes."""

from dataclasses import dataclass, field

from rocteach.classroom.handout import plain_id
from rocteach.classroom.master.cells import Master, Student
from rocteach.classroom.record import QuestionResult, Record
from rocteach.language import tr


@dataclass
class Row:
    """A student's record with the gradebook's final marks, each by its question's name.

    `same_id` names the others whose notebook has this student's id, or the id that they typed.
    """

    student: Student
    record: Record
    scores: dict[str, float] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    to_mark: list[str] = field(default_factory=list)
    same_id: list[str] = field(default_factory=list)

    @property
    def score(self) -> float | None:
        return sum(self.scores.values()) if self.scores else None

    @property
    def is_waiting(self) -> bool:
        """Whether the teacher has something to mark or to decide."""
        return bool(self.to_mark) or self.status in ("duplicate", "mismatch")

    @property
    def final_score(self) -> float | None:
        return None if self.is_waiting else self.score

    @property
    def is_chosen(self) -> bool:
        return ["chosen", self.record.file] in self.record.notes

    @property
    def typed_id(self) -> str:
        """The id that made the data of the work that counts."""
        return (self.record.typed_id if self.scores else "") or self.student.id

    @property
    def has_own_id(self) -> bool:
        return plain_id(self.typed_id) == plain_id(self.student.id)

    @property
    def status(self) -> str:
        if self.record.rivals:
            return "duplicate"
        # A classmate's whole notebook would otherwise earn the classmate's marks.
        if self.same_id and not self.has_own_id and not self.is_chosen:
            return "mismatch"
        return self.record.status

    @property
    def note(self) -> str:
        record = self.record
        errors = [
            f"{name} ({result.cause})"
            for name, result in record.results.items()
            if result.cause and not all(part.passed for part in result.parts)
        ]
        typed = self.typed_id if self.typed_id != self.student.id else ""
        standing = {
            "untidy_id" if self.has_own_id else "other_id": typed,
            "same_id": ", ".join(self.same_id),
            "rivals": "; ".join(record.rivals.values()),
            "only_untouched": record.file if record.untouched else "",
            "lacked": ", ".join(record.lacked) if self.scores else "",
            "errors": ", ".join(errors),
        }
        notes = [*record.notes, *(note for note in standing.items() if note[1])]
        return " ".join(_worded(*note) for note in notes)

    @property
    def needs_attention(self) -> bool:
        return self.status != "graded" or bool(self.note)

    @property
    def report(self) -> str:
        """What the teacher should know, without saying the status twice."""
        if self.status in ("graded", "duplicate"):
            return self.note
        return " ".join(filter(None, (explain(self.status), self.record.file, self.note)))


def _worded(kind: str, file: str, detail: str = "", other: str = "") -> str:
    return {
        "dispute": tr(
            "{file}: handed in under {detail}, but it is the notebook of {other}.",
            file=file,
            detail=detail,
            other=other,
        ),
        "chosen": tr("The teacher chose {file}.", file=file),
        "replaces": tr("{detail} replaced {file}.", detail=detail, file=file),
        "identical": tr("Identical files: {file}.", file=file),
        "rivals": tr("Different files: {file}.", file=file),
        "untouched": tr("Not graded: {file} is an untouched handout.", file=file),
        "superseded": tr(
            "Not graded: {file} was set aside earlier. Choose it with --use if it should count.",
            file=file,
        ),
        "fewer_marks": tr(
            "{file} earns {detail} automatic marks, and the earlier notebook {other}. It may be "
            "an old draft, so the earlier one still counts.",
            file=file,
            detail=detail,
            other=other,
        ),
        "less_text": tr(
            "{file} lacks some or all of the written answer {detail}. It may be an old draft, so "
            "the earlier notebook still counts.",
            file=file,
            detail=detail,
        ),
        "other_text": tr(
            "{file} earns the same automatic marks, with another written answer to {detail}. It "
            "may be an old draft, so the earlier notebook still counts.",
            file=file,
            detail=detail,
        ),
        "untidy_id": tr("The id was typed as “{file}”, which gives the same data.", file=file),
        "other_id": tr(
            "The id was typed as “{file}”. The work was graded on that id's data and questions.",
            file=file,
        ),
        "same_id": tr("One id was used by this student and by {file}.", file=file),
        "only_untouched": tr(
            "{file} is an untouched handout. The student may have sent the wrong file.", file=file
        ),
        "needs_limits": tr(
            "This time the notebook stopped ({file}), so its earlier marks were kept. Grade "
            "again with the --timeout or --memory that you mean to allow.",
            file=file,
        ),
        "errors": tr("Marks were lost where code stopped: {file}.", file=file),
        "faulty": tr("Not graded: {file} ({detail}).", file=file, detail=detail),
        "lacked": tr("The code asks for what grading lacks: {file}.", file=file),
    }[kind]


def explain(cause: str) -> str:
    """A status, or why an answer gave no value, in words for the student and the teacher."""
    return {
        "graded": tr("Graded."),
        "missing": tr("Nothing was handed in."),
        "corrupt": tr("The file is damaged and cannot be opened."),
        "not_a_notebook": tr("The file is not a notebook (.ipynb)."),
        "too_large": tr("The file is past the size limit."),
        "wrong_assignment": tr("The file is not a notebook of this assignment."),
        "other_course": tr(
            "The notebook has other data: another course folder handed it out, or its seed was "
            "changed. The teacher must look into it."
        ),
        "duplicate": tr("Different files were handed in. The teacher must choose one."),
        "mismatch": tr(
            "The file's name and contents point to different students. The teacher must decide."
        ),
        "timeout": tr("Some code ran past the time limit. Look for an endless loop."),
        "out_of_memory": tr("Some code used more memory than is allowed."),
        "too_much_output": tr("Some code gave a result that is too large."),
        "kernel_died": tr("Some code crashed Python."),
        "ModuleNotFoundError": tr("Your code needs a package that grading lacks."),
        "EOFError": tr("Your code waits for input, and nobody types during grading."),
        "rounded": tr("An answer is rounded too far. Keep at least three decimals."),
        "percent": tr("An answer is a percentage. Give a share between 0 and 1."),
        "blank": tr("No answer was found."),
    }.get(cause) or tr("Your code stopped with {cause}.", cause=cause)


def explain_name_error(result: QuestionResult, master: Master) -> str:
    name, cause = result.undefined, result.origin_cause
    if not cause:
        return tr(
            "`{name}` had no value. Look for a typo, or for a cell that was deleted.", name=name
        )
    if not result.origin:
        return tr(
            "`{name}` had no value, because a cell that you added stopped first ({cause}).",
            name=name,
            cause=cause,
        )
    title = master.questions[result.origin].title
    if cause == "blank":
        return tr("`{name}` had no value, because “{title}” has no answer.", name=name, title=title)
    return tr(
        "`{name}` had no value, because your code for “{title}” stopped first ({cause}).",
        name=name,
        title=title,
        cause=cause,
    )
