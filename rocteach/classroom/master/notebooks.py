"""Write cells as notebooks that nbgrader understands. No handout holds a solution or a test."""

import json
from dataclasses import replace
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import compute_checksum

from rocteach.classroom.master import attached
from rocteach.classroom.master.cells import Cell, Master, Student
from rocteach.language import speaking

_KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def handout(master: Master, student: Student) -> NotebookNode:
    cells = master.cells_for(student)
    return _whole(master, cells, student.language, student=student.id, seed=str(student.seed))


def for_class(master: Master, key: str, language: str) -> NotebookNode:
    """The one notebook of a whole class, where each student types their id."""
    return _whole(master, master.cells_for_class(key, language), language)


def solved(master: Master, student: Student) -> NotebookNode:
    """For the teacher: a student's version with the model answers and the marking guides."""
    cells = [
        replace(cell, source=master.asked(cell.question, student.seed).solution)
        if cell.role == "answer"
        else cell
        for cell in master.cells_for(student)
    ]
    return _whole(master, cells, student.language, student=student.id, seed=str(student.seed))


def _whole(master: Master, cells: list[Cell], language: str, **facts: str) -> NotebookNode:
    """With the master's files in it, so that it can be uploaded alone."""
    cells = [_with_pictures(master, cell) for cell in cells]
    if master.data:
        with speaking(language):
            files = Cell("prose", True, attached.unpacking_code(master.data), "files")
        cells.insert([cell.role for cell in cells].index("identity") + 1, files)
    notebook = notebook_of(master, cells)
    notebook.metadata.rocteach = {"format": 1, "assignment": master.name, **facts}
    return notebook


def _with_pictures(master: Master, cell: Cell) -> Cell:
    is_prose = cell.role == "prose"
    source = attached.with_pictures(cell.source, master.pictures) if is_prose else cell.source
    return replace(cell, source=source)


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
    if cell.is_code and cell.role == "prose":  # Folded, in Colab and in Jupyter.
        fields["metadata"] = {"cellView": "form", "jupyter": {"source_hidden": True}}
    node = nbformat.from_dict(fields)
    if cell.role in ("prose", "own"):
        return node
    node.metadata.update(deletable=False, editable=cell.role == "answer" or bool(cell.posted))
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
