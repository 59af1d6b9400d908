"""Whose is each file? Its path and its contents must agree, or the teacher decides."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field

from rocteach.classroom.cells import Student
from rocteach.classroom.course import file_name
from rocteach.classroom.submission import Submission
from rocteach.language import say

# Moodle's own numbers for the participant and the course, and a browser's for a second download.
_NOT_THE_STUDENTS = re.compile(r"_\d+_assignsubmission_|-\d+(?=\.zip/)|\(\d{1,2}\)")
_BESIDE_THE_POINT = ("not_a_notebook", "wrong_assignment")


@dataclass
class Claim:
    """A student's file to grade, or the status that says why there is none.

    `indirect` is set when the student handed in no notebook for this assignment here.
    """

    file: Submission | None = None
    status: str = ""
    notes: list[str] = field(default_factory=list)
    indirect: bool = False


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
    files: list[Submission], students: list[Student], assignment: str, chosen: dict[str, str]
) -> tuple[dict[str, Claim], list[str]]:
    """A claim for each student whom a file points to, and the files that are nobody's.

    `chosen` holds the digest of the file that the teacher picked for a student.
    """
    register, ids = Register(students), {student.id for student in students}
    picked = {file.digest: file for file in files if file.digest in chosen.values()}
    own: dict[str, list[Submission]] = defaultdict(list)
    disputes: dict[str, list[str]] = defaultdict(list)
    strays, handed_in = [], set()
    for file in files:
        if (says := file.says("assignment")) and assignment not in says:
            file.fault = "wrong_assignment"
        by_path, by_contents = register.in_path(file.name), register.in_contents(file)
        clues = [*by_path, *by_contents]
        agreed = ids.intersection(*clues) if clues else set()
        named = ids & set().union(*clues)
        if file.fault not in _BESIDE_THE_POINT:
            handed_in |= agreed.union(*by_path)
        if len(agreed) == 1:
            own[agreed.pop()].append(file)
        elif file.digest in picked:
            continue
        elif named and not agreed and file.fault not in _BESIDE_THE_POINT:
            for id in named:
                disputes[id].append(_dispute(file, by_path, by_contents))
        else:
            strays.append(f"{file.name} ({file.fault})" if file.fault else file.name)
    claims = {
        id: _claim(own[id], disputes[id], picked.get(chosen.get(id, "")))
        for id in ids
        if own[id] or disputes[id] or chosen.get(id) in picked
    }
    for id, claim in claims.items():
        claim.indirect = bool(claim.status) and id not in handed_in
    return claims, strays


def _claim(own: list[Submission], disputes: list[str], picked: Submission | None) -> Claim:
    notebooks = [file for file in own if file.fault not in _BESIDE_THE_POINT]
    different = {file.digest for file in notebooks}
    names = "; ".join(file.name for file in notebooks)
    notes = list(disputes)
    if picked and not picked.fault and not (len(different) == 1 and picked.digest in different):
        notes.append(say("The teacher chose this file.", th="ผู้สอนเป็นผู้เลือกไฟล์นี้"))
    if len(different) > 1:
        notes.append(say(f"Different files: {names}", th=f"มีหลายไฟล์ที่ต่างกัน: {names}"))
    elif len(notebooks) > 1:
        notes.append(say(f"Identical files: {names}", th=f"มีหลายไฟล์ที่เหมือนกัน: {names}"))
    if picked and not picked.fault:
        return Claim(picked, "", notes)
    if len(different) > 1:
        return Claim(None, "duplicate", notes)
    if notebooks:
        return Claim(notebooks[0], notebooks[0].fault, notes)
    return Claim(None, "mismatch", notes) if disputes else Claim(own[0], own[0].fault)


def _dispute(file: Submission, by_path: list[set[str]], by_contents: list[set[str]]) -> str:
    path, contents = (", ".join(sorted(set().union(*ids))) or "-" for ids in (by_path, by_contents))
    return say(
        f"{file.name}: its name points to {path}, its contents to {contents}.",
        th=f"{file.name}: ชื่อไฟล์ชี้ไปที่ {path} แต่เนื้อหาชี้ไปที่ {contents}",
    )


def _words(text: str) -> tuple[str, ...]:
    """Runs of letters and digits. Thai is a run of its own, with its vowel and tone marks."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = re.sub(r"\d{5,}", r" \g<0> ", text)  # A long number is an id even in u6401234hw1.
    return tuple(re.findall(r"[\u0e00-\u0e7f]+|[^\W_\u0e00-\u0e7f]+", text))
