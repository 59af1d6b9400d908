"""Who takes an assignment: a roster's students or, until there is one, the ids that were typed.

A student's entry has `types_id` if they use the class's notebook, and `unlisted` if no roster
has named them.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rocteach.classroom.course import Course
from rocteach.classroom.handout import plain_id
from rocteach.files.roster import MAX_ID_LENGTH
from rocteach.language import tr


@dataclass(frozen=True)
class Roster:
    path: Path
    id_column: str | None = None


def enrol_for_handouts(
    course: Course, assignment: str, roster: Roster, language: str | None
) -> list[str]:
    """Enter the roster's students, and give their ids."""
    spoken = {id: facts["language"] for id, facts in _listed(course, assignment).items()}
    students = _enter(course, assignment, roster)
    for id, facts in students.items():
        facts.pop("types_id", None)
        facts["language"] = language or spoken.get(id) or _usual_language(id, spoken)
        course.entry(assignment).setdefault("language", facts["language"])
    return list(students)


def enrol_for_grading(course: Course, assignment: str, roster: Roster) -> None:
    """Their language is the assignment's, until a notebook of theirs shows another."""
    if not course.is_posted(assignment):
        raise ValueError(
            tr(
                "{assignment} has personal handouts. Give the roster to `rocteach assign`.",
                assignment=assignment,
            )
        )
    for facts in _enter(course, assignment, roster).values():
        facts.setdefault("language", course.entry(assignment)["language"])


def carry_over(course: Course, assignment: str) -> None:
    """With no roster of its own, a posted assignment is for the students of the course."""
    students = course.entry(assignment)["students"]
    if course.is_posted(assignment) and not students:
        for id, facts in _listed(course, assignment).items():
            students[id] = facts | {"handouts": [], "types_id": True}


def enrol_typed(course: Course, assignment: str, typed: Iterable[str]) -> None:
    entry = course.entry(assignment)
    if course.is_posted(assignment) and all("unlisted" in f for f in entry["students"].values()):
        for id in (id for id in map(plain_id, typed) if 0 < len(id) <= MAX_ID_LENGTH):
            facts = {"name": "", "language": entry["language"], "handouts": [], "types_id": True}
            entry["students"].setdefault(id, facts | {"unlisted": True})


def _enter(course: Course, assignment: str, roster: Roster) -> dict[str, dict[str, Any]]:
    """The entries of the roster's students. An id that was only typed may be a slip, so it goes."""
    names = course.take_roster(roster.path, roster.id_column, known=_listed(course, assignment))
    students = course.entry(assignment)["students"]
    for id in list(students):
        if students[id].pop("unlisted", False) and id not in names:
            del students[id]
    for id, name in names.items():
        students.setdefault(id, {"handouts": [], "types_id": True})["name"] = name
    return {id: students[id] for id in names}


def _listed(course: Course, assignment: str) -> dict[str, dict[str, Any]]:
    entries = (*course.record["assignments"].values(), course.entry(assignment))
    everyone = (student for entry in entries for student in entry["students"].items())
    return {id: facts for id, facts in everyone if "unlisted" not in facts}


def _usual_language(id: str, spoken: dict[str, str]) -> str:
    if len(set(spoken.values())) > 1:
        raise ValueError(
            tr(
                "This course has more than one language. Add --lang for the new student {id}.",
                id=id,
            )
        )
    return next(iter(spoken.values()), "en")
