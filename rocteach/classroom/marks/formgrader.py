"""What Formgrader shows of a student's work, and what it is kept from doing with it."""

import html
import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NoReturn

import nbformat
from nbconvert import Exporter
from nbformat import NotebookNode

from rocteach.classroom.master.cells import Cell, Master
from rocteach.classroom.master.notebooks import notebook_of
from rocteach.classroom.record import QuestionResult


class Disabled(Exporter):
    """A course's nbgrader_config.py makes this the exporter of each of nbgrader's converters.

    They make their exporter before they touch a file, so this stops them with nothing lost.
    """

    def __init__(self, **_: Any) -> NoReturn:
        raise SystemExit(
            "Turned off in this course: nbgrader would run students' code with no sandbox, or "
            "show them the marking guide. Use `rocteach assign` and `rocteach grade`."
        )


def graded_copy(
    master: Master,
    cells: list[Cell],
    results: dict[str, QuestionResult],
    editions: Collection[Master],
    seed: int,
) -> NotebookNode:
    """With the marking guide of every edition. A test's result is its partial credit."""
    shown = []
    for cell in cells:
        question = master.questions.get(cell.question)
        if question and cell.role == "check":
            credit = {"text/plain": repr(min(results[question.name].earned, question.points))}
            output = nbformat.v4.new_output("execute_result", credit)
            shown.append(replace(cell, outputs=[*cell.outputs, output]))
        else:
            shown.append(cell if cell.role == "prose" else _as_plain_text(cell))
        if question and not question.test:
            shown.append(_marking_guide(cell, editions, seed))
    notebook = notebook_of(master, shown)

    # nbgrader knows a blank answer by the checksum of the cell that was handed out.
    starters = [_as_plain_text(master.starter(name)) for name in master.questions]
    blanks = {cell.id: cell for cell in notebook_of(master, starters).cells}
    for cell in (cell for cell in notebook.cells if cell.id in blanks):
        cell.metadata.nbgrader.checksum = blanks[cell.id].metadata.nbgrader.checksum
    return notebook


def _marking_guide(answer: Cell, editions: Collection[Master], seed: int) -> Cell:
    guides = dict.fromkeys(each.asked(answer.question, seed).solution for each in editions)
    guide = "\n\n".join(f"```python\n{text}\n```" if answer.is_code else text for text in guides)
    return Cell("prose", False, re.sub(r"(?m)^", "> ", guide))


def _as_plain_text(cell: Cell) -> Cell:
    """Formgrader would run the scripts in a student's prose with the teacher's rights."""
    if cell.is_code:
        return cell
    text = html.escape(cell.source).replace("\r", "\n").replace("\n", "<br>")
    pictures = {f"picture-{n}": picture for n, picture in enumerate(cell.attachments.values())}
    blocks = [f'<div class="tex2jax_ignore">{text}</div>']
    blocks += [f"![](attachment:{name})" for name in pictures]
    return replace(cell, source="\n\n".join(blocks), attachments=pictures)
