"""What became of one student's work, kept between runs."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from rocteach.writing import write

# Once said, these are not worth keeping.
_PASSING_NOTES = ("untouched", "superseded", "needs_limits")
_NOTES_ON_RIVALS = ("fewer_marks", "less_text", "other_text")


@dataclass(frozen=True)
class PartResult:
    """`advice` is the master's own words. `cause` says why student code gave no usable value.

    `detail` is the line of the test that failed, for the master's author only.
    """

    points: float
    passed: bool
    advice: str
    cause: str
    detail: str = ""


@dataclass
class QuestionResult:
    """`cause` says why the answer cell stopped. `slips` are lines between the parts that failed.

    After a NameError, `undefined` is the name. If it began in a cell that stopped or is blank,
    `origin_cause` says which, and `origin` is that cell's question, or empty for an added cell.
    `values` and `version` are digests of the answer and of what was asked. `fits` holds
    the other versions under which a wrong answer would be right.
    """

    parts: list[PartResult]
    cause: str = ""
    slips: list[str] = field(default_factory=list)
    undefined: str = ""
    origin: str = ""
    origin_cause: str = ""
    values: str = ""
    version: str = ""
    fits: list[str] = field(default_factory=list)

    @property
    def is_right(self) -> bool:
        return all(part.passed for part in self.parts)

    @property
    def is_mistaken(self) -> bool:
        """Whether a part got a value and found it wrong."""
        return any(not part.passed and not part.cause for part in self.parts)

    @property
    def earned(self) -> float:
        return float(sum(part.points for part in self.parts if part.passed))


def total(results: Iterable[QuestionResult]) -> float:
    return round(sum(result.earned for result in results), 9)


@dataclass
class Record:
    """Notebooks are known by their digests: `digest` counts now, and `accepted` all did once.

    `superseded` ones count again only by the teacher's choice, and `rivals` wait for it.
    `fingerprint` sums up all that the marks depend on, and is empty if nothing was run.
    `typed_id` is what stands in it, if it is the class's notebook. `essays` are its written answers.
    `score` is the last one published. A note is its kind and its details.
    """

    path: Path
    status: str = "missing"
    file: str = ""
    digest: str = ""
    untouched: bool = False
    from_handouts: bool = False
    accepted: list[str] = field(default_factory=list)
    superseded: list[str] = field(default_factory=list)
    rivals: dict[str, str] = field(default_factory=dict)
    notes: list[list[str]] = field(default_factory=list)
    fingerprint: str = ""
    results: dict[str, QuestionResult] = field(default_factory=dict)
    lacked: list[str] = field(default_factory=list)
    score: float | None = None
    typed_id: str = ""
    essays: dict[str, str] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> "Record":
        if not path.exists():
            return cls(path)
        stored = json.loads(path.read_bytes())
        stored["results"] = {
            name: QuestionResult(**result | {"parts": [PartResult(**p) for p in result["parts"]]})
            for name, result in stored["results"].items()
        }
        stored["notes"] = [note for note in stored["notes"] if note[0] not in _PASSING_NOTES]
        return cls(path, **stored)

    def save(self) -> None:
        stored = asdict(self)
        write(stored.pop("path"), json.dumps(stored, indent=1, ensure_ascii=False))

    @property
    def has_own_work(self) -> bool:
        """Whether anything came from the student, and not from a trial with the handouts."""
        return not self.from_handouts and (self.status != "missing" or bool(self.digest))

    def note(self, *words: str) -> None:
        if list(words) not in self.notes:
            self.notes.append(list(words))

    def accept(self, name: str, digest: str, untouched: bool = False) -> None:
        """From now on this notebook counts."""
        if digest != self.digest:
            if self.digest and not self.untouched:
                self.note("replaces", self.file, name)
            self.fingerprint = ""
        self.superseded = sorted({*self.superseded, *self.rivals, *self.accepted})
        if digest not in self.accepted:
            self.accepted.append(digest)
        self.file, self.digest, self.untouched, self.rivals = name, digest, untouched, {}
        self.notes = [note for note in self.notes if note[0] not in _NOTES_ON_RIVALS]
