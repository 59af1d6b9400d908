"""Read a handed-in file. Nothing in it is trusted, and its saved outputs are ignored."""

import ast
import hashlib
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from rocteach.classroom.handout import plain_id, seed_of
from rocteach.classroom.master.attached import without_contents
from rocteach.classroom.master.cells import Student, wording_of
from rocteach.classroom.sandbox.values import is_base64

MAX_CELLS = 2000
MAX_CHARACTERS = 1_000_000
_FACT = re.compile(r'^(assignment|student_id|seed) = (\d{1,10}|"(?:[^"\\\n]|\\["\\])*")$', re.M)
_SIGN_IN = re.compile(
    r"""(?:set_language\("(\w+)"\)\s+)?student_id, seed = sign_in\((.{0,200}), ["'](\w+)["']\)"""
)
_TYPED = re.compile(r"^[ \t]*student_id *=(.{0,200})", re.M)


@dataclass(frozen=True)
class HandedCell:
    """`names` are the ids it carries; editors drop or replace some of them."""

    kind: str
    source: str
    names: tuple[str, ...]
    attachments: dict[str, dict[str, str]]


@dataclass
class Submission:
    """`fault` is a status if it cannot be graded. `facts` are what it says of itself.

    `digest` sums up its bytes. `wording` sums up its cells' text, if it could be read.
    `has_handout_cells` tells whether any cell came from the assignment that is being graded.
    The class's notebook has a `key` and a `language`, and the `typed_id` that made its data.
    """

    name: str
    digest: str = ""
    fault: str = ""
    cells: list[HandedCell] = field(default_factory=list)
    facts: set[tuple[str, Any]] = field(default_factory=set)
    wording: str = ""
    has_handout_cells: bool = False
    key: str = ""
    language: str = ""
    typed_id: str = ""

    def says(self, fact: str) -> set[Any]:
        return {value for name, value in self.facts if name == fact}

    def as_worked(self, owner: Student) -> Student:
        """The owner, with the id and the seed that they really worked with."""
        if not self.typed_id:
            return owner
        return replace(owner, id=plain_id(self.typed_id), seed=seed_of(self.typed_id, self.key))


def read_submission(name: str, content: bytes) -> Submission:
    digest = hashlib.sha256(content).hexdigest()
    try:
        notebook = json.loads(content)
        if len(notebook["cells"]) > MAX_CELLS:
            return Submission(name, digest, "too_large")
        cells = [_cell(cell) for cell in notebook["cells"]]
    except (ValueError, TypeError, KeyError, RecursionError):
        if not name.lower().endswith(".ipynb"):
            return Submission(name, digest, "not_a_notebook")
        # What is left of a file that was cut short may still say whose it is.
        seeds = re.findall(rb'(?:"|\\n)seed = (\d{1,10})\\n', content)
        return Submission(name, digest, "corrupt", facts={("seed", int(seed)) for seed in seeds})
    if sum(len(cell.source) for cell in cells) > MAX_CHARACTERS:
        return Submission(name, digest, "too_large")

    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    facts = {
        (fact, int(value) if value.isdecimal() else json.loads(value, strict=False))
        for fact, value in _FACT.findall(code)
    }
    for fact, key in (("assignment", "assignment"), ("student_id", "student")):
        if value := _text_at(notebook, "metadata", "rocteach", key):
            facts.add((fact, value))
    if (seed := _text_at(notebook, "metadata", "rocteach", "seed")).isdecimal():
        facts.add(("seed", int(seed[:20])))
    file = Submission(name, digest, "", cells, facts, wording_of(cell.source for cell in cells))
    for call in list(_SIGN_IN.finditer(code))[-1:]:
        file.language, file.key = call[1] or "", call[3]
        typed = filter(None, map(_literal, [*_TYPED.findall(code, 0, call.start()), call[2]]))
        file.typed_id = ["", *typed][-1]
        file.facts = {fact for fact in facts if fact[0] == "assignment"}
        file.wording = wording_of(_TYPED.sub("", cell.source) for cell in cells)
    return file


def _literal(code: str) -> str:
    """An id as Python would have read it, or nothing."""
    with suppress(ValueError, SyntaxError, TypeError):
        typed = ast.literal_eval(code.strip())
        if isinstance(typed, str | int) and plain_id(str(typed)):
            return str(typed).encode(errors="replace").decode()
    return ""


def _cell(cell: dict[str, Any]) -> HandedCell:
    source = "".join(cell["source"]).replace("\r\n", "\n").encode(errors="replace").decode()
    if cell["cell_type"] != "code" or source.startswith("# @title"):
        source = without_contents(source)
    places = (("metadata", "nbgrader", "grade_id"), ("id",), ("metadata", "id"))
    attachments = cell.get("attachments")
    pictures = {
        name: {kind: picture}
        for name in (attachments if isinstance(attachments, dict) else ())
        for kind in ("image/png", "image/jpeg")
        if is_base64(picture := _text_at(attachments, name, kind))
    }
    names = tuple(_text_at(cell, *place) for place in places)
    return HandedCell(str(cell["cell_type"]), source, names, pictures)


def _text_at(tree: Any, *keys: str) -> str:
    for key in keys:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree if isinstance(tree, str) else ""
