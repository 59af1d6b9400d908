"""Whose is each file? Its path and its contents must agree, or the teacher decides."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Set
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from rocteach.classroom.course import file_name
from rocteach.classroom.handout import plain_id
from rocteach.classroom.intake.submission import Submission
from rocteach.classroom.intake.worksheet import participant_number
from rocteach.classroom.master.cells import Student

# Moodle's own numbers for the participant and the course, and a browser's for a second download.
_NOT_THE_STUDENTS = re.compile(r"_\d+_assignsubmission_|-\d+(?=\.zip/)|\(\d{1,2}\)")
# These also number assignments, weeks, copies and years, the Buddhist era's too.
COMMON_NUMBER = re.compile(r"\d{1,3}|(20|25)\d\d")
_ENDINGS = re.compile(r"(\.[A-Za-z]+)+$")
NOT_THIS_WORK = ("not_a_notebook", "wrong_assignment")


@dataclass
class Claim:
    """A student's own files, and a note on each file that points to them and to someone else."""

    files: list[Submission] = field(default_factory=list)
    disputes: list[tuple[str, ...]] = field(default_factory=list)

    @property
    def notebooks(self) -> list[Submission]:
        return [file for file in self.files if not file.fault]


class ClassIndex:
    """The class, looked up by the words of a path and by the facts in a notebook."""

    def __init__(self, students: list[Student], participants: Mapping[str, str]) -> None:
        self._participants = participants
        self.by_seed = {student.seed: student.id for student in students}
        self._by_typed = {_as_typed(student.id): student.id for student in students}
        self._names = {student.id: f"{student.name} ({student.id})" for student in students}
        self._by_words: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for student in students:
            name = _words(student.name)
            for words in (_words(student.id), _words(file_name(student.id)), name, name[::-1]):
                self._by_words[words].add(student.id)
        self._longest = max(map(len, self._by_words), default=0)

    def in_path(self, path: str) -> list[set[str]]:
        """For each id or name in the path, who bears it. Moodle's number says it by itself."""
        if sender := self._participants.get(participant_number(path)):
            return [{sender}]
        parts = _NOT_THE_STUDENTS.sub(" ", path).split("/")
        return [self._by_words[run] for part in parts for run in self._names_in(part)]

    def _names_in(self, part: str) -> Iterator[tuple[str, ...]]:
        """The longest match wins: "Ann Lee Roe" is not also "Ann Lee".

        A common number is an id only as the whole name: in `3.ipynb`, and not in `Homework 3.zip`.
        """
        words, whole, start = _words(part), _words(_ENDINGS.sub("", part)), 0
        while start < len(words):
            runs = (words[start : start + length] for length in range(self._longest, 0, -1))
            run = next((run for run in runs if run in self._by_words), ())
            if run and (run == whole or not COMMON_NUMBER.fullmatch(" ".join(run))):
                yield run
            start += len(run) or 1

    def in_contents(self, file: Submission) -> set[str]:
        if file.key:
            id = self._by_typed.get(_as_typed(file.typed_id)) if file.typed_id else None
            return {id} if id else set()
        seeds = file.says("seed") & self.by_seed.keys()
        return {self.by_seed[seed] for seed in seeds} | file.says("student_id")

    def spell(self, ids: set[str]) -> str:
        return ", ".join(self._names.get(id, str(id)) for id in sorted(ids, key=str)) or "?"


def match_owners(
    files: list[Submission],
    students: list[Student],
    assignment: str,
    settled: Container[str] = (),
    participants: Mapping[str, str] | None = None,
) -> tuple[dict[str, Claim], list[Submission]]:
    """Each student's claim, and the files that are nobody's.

    `settled` holds the digests of files that already have an owner, and `participants` the students
    by their numbers in Moodle.
    """
    index, claims = (
        ClassIndex(students, participants or {}),
        {student.id: Claim() for student in students},
    )
    shared, unmatched = _shared_folders(files, index), []
    for file in files:
        if file.digest not in settled:
            file.fault = file.fault or _foreign(file, assignment, index.by_seed.keys())
        by_path, inside = index.in_path(_below(shared, file.name)), index.in_contents(file)
        if file.key and by_path and len(set.intersection(*by_path)) == 1:
            inside = set()  # A typed id may be mistyped, even into a classmate's.
        clues = [*by_path, *({id} for id in inside)]
        named = claims.keys() & set().union(*clues)
        agreed = named.intersection(*clues)
        if len(agreed) == 1:
            claims[agreed.pop()].files.append(file)
        elif named and not agreed and file.fault not in NOT_THIS_WORK:
            under = index.spell(named - inside or set().union(*by_path))
            for id in named:
                claims[id].disputes.append(("dispute", file.name, under, index.spell(inside)))
        elif file.digest not in settled:
            unmatched.append(file)
    return claims, unmatched


def _shared_folders(files: list[Submission], index: ClassIndex) -> set[PurePosixPath]:
    """Folders and zips with the notebooks of three or more students. Their names are nobody's."""
    owners: dict[PurePosixPath, set[str]] = defaultdict(set)
    for file in files:
        for folder in PurePosixPath(file.name).parents:
            owners[folder] |= index.in_contents(file)
    return {folder for folder, ids in owners.items() if len(ids) > 2}


def _below(folders: set[PurePosixPath], name: str) -> str:
    path = PurePosixPath(name)
    return next((str(path.relative_to(above)) for above in path.parents if above in folders), name)


def _foreign(file: Submission, assignment: str, seeds: Set[int]) -> str:
    """The status of a notebook that was not handed out for this assignment of this course."""
    says, known_seed = file.says("assignment"), not seeds.isdisjoint(file.says("seed"))
    is_this_one = assignment in says if says else known_seed or file.has_handout_cells
    if not is_this_one:
        return "wrong_assignment"
    if file.says("student_id") and file.says("seed") and not known_seed:
        return "other_course"
    return ""


def _as_typed(id: str) -> str:
    """No two ids of a roster differ only by leading zeros."""
    return plain_id(id).lstrip("0")


def _words(text: str) -> tuple[str, ...]:
    """Runs of letters and digits. Thai is a run of its own, with its vowel and tone marks."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = re.sub(r"\d{5,}", r" \g<0> ", text)  # A long number is an id even in u6401234hw1.
    return tuple(re.findall(r"[\u0e00-\u0e7f]+|[^\W_\u0e00-\u0e7f]+", text))
