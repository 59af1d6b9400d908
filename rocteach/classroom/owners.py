"""Whose is each file? Its path and its contents must agree, or the teacher decides."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field

from rocteach.classroom.cells import Student
from rocteach.classroom.course import file_name
from rocteach.classroom.submission import Submission

# Moodle's own numbers for the participant and the course, and a browser's for a second download.
_NOT_THE_STUDENTS = re.compile(r"_\d+_assignsubmission_|-\d+(?=\.zip/)|\(\d{1,2}\)")
BESIDE_THE_POINT = ("not_a_notebook", "wrong_assignment")


@dataclass
class Claim:
    """A student's own files, and a note on each file that points to them and to someone else."""

    files: list[Submission] = field(default_factory=list)
    disputes: list[tuple[str, ...]] = field(default_factory=list)


class Register:
    """The class, looked up by the words of a path and by the facts in a notebook."""

    def __init__(self, students: list[Student]) -> None:
        self._by_seed = {student.seed: student.id for student in students}
        self._by_words: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for student in students:
            name = _words(student.name)
            for words in (_words(student.id), _words(file_name(student.id)), name, name[::-1]):
                self._by_words[words].add(student.id)
        self._longest = max(map(len, self._by_words))

    def in_path(self, path: str) -> list[set[str]]:
        """For each id or name in the path, who bears it. "Ann Lee Roe" is not also "Ann Lee"."""
        words, start, clues = _words(_NOT_THE_STUDENTS.sub(" ", path)), 0, []
        while start < len(words):
            runs = (words[start : start + length] for length in range(self._longest, 0, -1))
            if run := next((run for run in runs if run in self._by_words), ()):
                clues.append(self._by_words[run])
            start += len(run) or 1
        return clues

    def in_contents(self, file: Submission) -> list[set[str]]:
        by_seed = {self._by_seed[seed] for seed in file.says("seed") if seed in self._by_seed}
        return [{id} for id in by_seed | file.says("student_id")]


def sort_out(
    files: list[Submission], students: list[Student], assignment: str, settled: Container[str] = ()
) -> tuple[dict[str, Claim], list[str]]:
    """Each student's claim, and the files that are nobody's.

    `settled` holds the digests of files that already have an owner.
    """
    register, claims = Register(students), {student.id: Claim() for student in students}
    names = {student.id: f"{student.name} ({student.id})" for student in students}
    seeds, strays = {student.seed for student in students}, []
    for file in files:
        if file.digest not in settled:
            file.fault = file.fault or _foreign(file, assignment, seeds)
        by_path, by_contents = register.in_path(file.name), register.in_contents(file)
        clues = [*by_path, *by_contents]
        agreed = set(claims).intersection(*clues) if clues else set()
        named = {id for clue in clues for id in clue if id in claims}
        if len(agreed) == 1:
            claims[agreed.pop()].files.append(file)
        elif named and not agreed and file.fault not in BESIDE_THE_POINT:
            inside = set().union(*by_contents)
            path, contents = (
                ", ".join(names.get(id, str(id)) for id in sorted(ids, key=str)) or "?"
                for ids in (named - inside or set().union(*by_path), inside)
            )
            for id in named:
                claims[id].disputes.append(("dispute", file.name, path, contents))
        elif file.digest not in settled:
            strays.append(f"{file.name} ({file.fault})" if file.fault else file.name)
    return claims, strays


def _foreign(file: Submission, assignment: str, seeds: set[int]) -> str:
    """The status of a notebook that was handed out for something else."""
    if (says := file.says("assignment")) and assignment not in says:
        return "wrong_assignment"
    if file.says("student_id") and file.says("seed") and seeds.isdisjoint(file.says("seed")):
        return "other_course"
    return ""


def _words(text: str) -> tuple[str, ...]:
    """Runs of letters and digits. Thai is a run of its own, with its vowel and tone marks."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = re.sub(r"\d{5,}", r" \g<0> ", text)  # A long number is an id even in u6401234hw1.
    return tuple(re.findall(r"[\u0e00-\u0e7f]+|[^\W_\u0e00-\u0e7f]+", text))
