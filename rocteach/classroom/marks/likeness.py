"""Things for the teacher to look at. None changes a mark, and each can have an innocent cause."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from rocteach.classroom.marks.rows import Row
from rocteach.classroom.master.cells import Master, Student

LONGEST_ESSAY = 5000
_SHORTEST_ESSAY = 80
# Runs of letters, since Thai has no spaces between its words.
_RUN = 8
_NEARLY_IDENTICAL = 0.7


@dataclass(frozen=True)
class Misfit:
    """These wrong answers of a student would be right for each of the `others`."""

    student: Student
    questions: list[str]
    others: list[Student]


def misfits(rows: list[Row]) -> Iterator[Misfit]:
    """One answer may fit by an honest slip, so it takes two.

    Only values are compared, since the code of short answers is alike by nature.
    """
    bearers = defaultdict(list)
    for row in rows:
        for name, result in row.record.results.items():
            bearers[name, result.version].append(row.student)
            if result.is_right:
                bearers[name, result.values].append(row.student)
    for row in rows:
        fitting: dict[Student, dict[str, None]] = defaultdict(dict)
        for name, mine in row.record.results.items():
            for digest in filter(None, [*mine.fits, mine.values] if mine.is_mistaken else ()):
                for other in bearers.get((name, digest), ()):
                    fitting[other][name] = None
        questions = max(fitting.values(), key=len, default={})
        if len(questions) >= 2:
            others = [other for other, names in fitting.items() if names == questions]
            yield Misfit(row.student, list(questions), others)


def alike_essays(master: Master, rows: list[Row]) -> Iterator[tuple[str, list[Student]]]:
    """Each question with a group whose prose is nearly the same, whatever its numbers."""
    teachers = {run for text in master.handed_out for run in _runs(text)}
    for name in master.questions:
        essays = {row.student: _runs(row.record.essays.get(name, "")) - teachers for row in rows}
        essays = {student: runs for student, runs in essays.items() if len(runs) >= _SHORTEST_ESSAY}
        if len(essays) > 1 and not master.starter(name).is_code:
            groups = defaultdict(list)
            for student, group in zip(essays, _groups(list(essays.values())), strict=True):
                groups[group].append(student)
            yield from ((name, group) for group in groups.values() if len(group) > 1)


def _runs(text: str) -> set[str]:
    letters = re.sub(r"[\d\s.,%]+", "", text.casefold())
    return {letters[start : start + _RUN] for start in range(len(letters) - _RUN + 1)}


def _groups(essays: list[set[str]]) -> np.ndarray:
    """Two essays are linked if most of the shorter one's runs are in the other."""
    numbers: dict[str, int] = {}
    columns = [numbers.setdefault(run, len(numbers)) for runs in essays for run in runs]
    sizes = np.array([len(runs) for runs in essays])
    has = sparse.csr_array((np.ones(len(columns)), columns, np.r_[0, sizes.cumsum()]))
    linked = (has @ has.T).toarray() >= _NEARLY_IDENTICAL * np.minimum.outer(sizes, sizes)
    return sparse.csgraph.connected_components(linked)[1]
