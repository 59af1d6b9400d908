"""Write cells as notebooks that nbgrader understands: handout, source and graded copy."""

import ast
import html
import json
import re
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from textwrap import indent
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import compute_checksum

from rocteach.classroom.cells import Cell, Master, Student
from rocteach.classroom.examiner import Result

_KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
_HIDDEN = """
### BEGIN HIDDEN TESTS
from contextlib import suppress
from rocteach.classroom.checks import Parts
part = Parts()
{test}
part.earned
### END HIDDEN TESTS"""


def handout(master: Master, student: Student) -> NotebookNode:
    notebook = _notebook(master, master.cells_for(student))
    facts = {"assignment": master.name, "student": student.id, "seed": str(student.seed)}
    notebook.metadata.rocteach = {"format": 1, **facts}
    return notebook


def with_tests(master: Master) -> NotebookNode:
    """What nbgrader keeps in its gradebook: blank answers and hidden tests."""
    cells = master.cells_for(Student("", ""))
    return _notebook(master, [_with_test(master, cell) for cell in cells])


def with_solutions(master: Master) -> NotebookNode:
    """What nbgrader keeps in its source folder."""
    notebook = with_tests(master)
    solutions = {question.answer_id: question.solution for question in master.questions.values()}
    for cell in notebook.cells:
        cell.source = solutions.get(cell.id, cell.source)
    return notebook


def graded(
    master: Master, cells: list[Cell], results: dict[str, Result], editions: Collection[Master]
) -> NotebookNode:
    """What Formgrader shows, with the marking guide of every edition.

    A test's result is its partial credit, as nbgrader reads it.
    """
    shown = []
    for cell in cells:
        question = master.questions.get(cell.question)
        if question and cell.role == "check":
            credit = {"text/plain": repr(min(results[question.name].earned, question.points))}
            output = nbformat.v4.new_output("execute_result", credit)
            cell = replace(_with_test(master, cell), outputs=[*cell.outputs, output])
        elif cell.role != "prose":
            cell = _inert(cell)
        shown.append(cell)
        if question and not question.test:
            guides = dict.fromkeys(each.questions[question.name].solution for each in editions)
            guide = "\n\n".join(
                f"```python\n{text}\n```" if cell.is_code else text for text in guides
            )
            shown.append(Cell("prose", False, re.sub(r"(?m)^", "> ", guide)))
    notebook = _notebook(master, shown)
    # nbgrader knows a blank answer by the checksum of the cell that was handed out.
    starters = {cell.id: cell for cell in master.cells if cell.role == "answer"}
    for cell in notebook.cells:
        if starter := starters.get(cell.id):
            blank = _cell(master, _inert(starter), 0)
            cell.metadata.nbgrader.checksum = blank.metadata.nbgrader.checksum
    return notebook


def as_text(notebook: NotebookNode) -> str:
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _inert(cell: Cell) -> Cell:
    """A student's prose as plain text: Formgrader would run its scripts with the teacher's rights."""
    if cell.is_code:
        return cell
    text = html.escape(cell.source).replace("\r", "\n").replace("\n", "<br>")
    pictures = {f"picture-{n}": picture for n, picture in enumerate(cell.attachments.values())}
    blocks = [f'<div class="tex2jax_ignore">{text}</div>']
    blocks += [f"![](attachment:{name})" for name in pictures]
    return replace(cell, source="\n\n".join(blocks), attachments=pictures)


def _with_test(master: Master, cell: Cell) -> Cell:
    if cell.role != "check":
        return cell
    return replace(cell, source=cell.source + _hidden(master.questions[cell.question].test))


@cache
def _hidden(test: str) -> str:
    """As in our own examiner, a line between the parts that fails must not end the test."""
    statements = [
        ast.unparse(statement)
        if isinstance(statement, ast.With)
        else "with suppress(Exception):\n" + indent(ast.unparse(statement), "    ")
        for statement in ast.parse(test).body
    ]
    return _HIDDEN.format(test="\n".join(statements))


def _notebook(master: Master, cells: list[Cell]) -> NotebookNode:
    return NotebookNode(
        cells=[_cell(master, cell, number) for number, cell in enumerate(cells)],
        metadata=nbformat.from_dict({"kernelspec": _KERNEL}),
        nbformat=4,
        nbformat_minor=5,
    )


def _cell(master: Master, cell: Cell, number: int) -> NotebookNode:
    fields: dict[str, Any] = {
        "cell_type": "code" if cell.is_code else "markdown",
        "id": cell.id or f"added-{number}",
        "metadata": {},
        "source": cell.source,
    }
    if cell.is_code:
        fields |= {"execution_count": None, "outputs": cell.outputs}
    elif cell.attachments:
        fields["attachments"] = cell.attachments
    node = nbformat.from_dict(fields)
    if cell.role in ("prose", "own"):
        return node
    node.metadata.update(deletable=False, editable=cell.role == "answer")
    # nbgrader would overwrite the identity cell with the same seed for everyone.
    if cell.role != "identity":
        question = master.questions.get(cell.question)
        node.metadata.nbgrader = {
            "schema_version": 3,
            "grade_id": cell.id,
            "cell_type": node.cell_type,
            "solution": cell.role == "answer",
            "locked": cell.role != "answer",
            "grade": False,
            "task": False,
        }
        if question and question.grade_id == cell.id:
            node.metadata.nbgrader.update(grade=True, points=question.points)
        node.metadata.nbgrader.checksum = compute_checksum(node)
    return node
