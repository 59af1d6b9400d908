"""Write cells as notebooks that nbgrader understands. None holds a solution or a hidden test."""

import json
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import compute_checksum

from rocteach.classroom.master.cells import Cell, Master, Student

_KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def handout(master: Master, student: Student) -> NotebookNode:
    notebook = notebook_of(master, master.cells_for(student))
    facts = {"assignment": master.name, "student": student.id, "seed": str(student.seed)}
    notebook.metadata.rocteach = {"format": 1, **facts}
    return notebook


def as_text(notebook: NotebookNode) -> str:
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def notebook_of(master: Master, cells: list[Cell]) -> NotebookNode:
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
