"""Put a student's cells back into their handout, whatever they deleted, copied or stripped."""

from collections import Counter, defaultdict
from dataclasses import replace

from rocteach.classroom.cells import Cell, Master, Student
from rocteach.classroom.submission import HandedCell


def restore(master: Master, student: Student, handed: list[HandedCell]) -> list[Cell]:
    """Every cell of the handout once, with the student's work where they put it.

    An edited given cell counts as an added one, and the master's version runs after it.
    """
    handout = master.cells_for(student)
    work, seen = _work_by_position(handout, handed)
    for position, cell in enumerate(handout):
        if cell.role == "answer" and not master.questions[cell.question].test:
            _gather_written(work, position, seen, cell)
        elif cell.role == "answer":
            _adopt_code(work, position)

    cells = list(work[-1])
    for position, cell in enumerate(handout):
        mine = work[position]
        edits = [own for own in mine if own.role == cell.role]
        for own in edits:
            own.role = "own"
        if cell.role == "answer" and edits:
            last = edits[-1]
            last.role, last.id, last.question = "answer", cell.id, cell.question
            cells += mine
        elif cell.role == "answer":
            cells += [replace(cell), *mine]
        else:
            cells += [*edits, replace(cell), *(own for own in mine if own not in edits)]
    return cells


def _work_by_position(
    handout: list[Cell], handed: list[HandedCell]
) -> tuple[dict[int, list[Cell]], set[int]]:
    """What the student wrote, under the handout cell that it edits or follows.

    An edit takes that cell's role, and anything else is `own`.
    """
    by_id = {cell.id: position for position, cell in enumerate(handout)}
    sources = Counter(cell.source.strip() for cell in handout)
    by_source = {cell.source.strip(): position for position, cell in enumerate(handout)}
    work: dict[int, list[Cell]] = defaultdict(list)
    position, seen = -1, set()
    for cell in handed:
        source = cell.source.strip()
        match = next((by_id[name] for name in cell.names if name in by_id), None)
        if sources[source] == 1:
            match = by_source[source]
        if match is not None:
            position = match
            seen.add(match)
        if source and source not in sources:
            is_code = cell.kind == "code"
            is_edit = match is not None and is_code and handout[match].role != "prose"
            role = handout[position].role if is_edit else "own"
            work[position].append(Cell(role, is_code, cell.source, attachments=cell.attachments))
    return work, seen


def _adopt_code(work: dict[int, list[Cell]], position: int) -> None:
    """An answer that lost its id, or was typed in a new cell, is the last code before the check."""
    if not any(own.role == "answer" for own in work[position]):
        work[position] = [*_take_own(work, position - 1), *work[position]]
        for own in work[position]:
            own.role = "answer" if own.is_code else "own"


def _gather_written(
    work: dict[int, list[Cell]], position: int, seen: set[int], blank: Cell
) -> None:
    """All that was written under the question, in whichever cells, becomes one answer."""
    # A question's own text goes unrecognised when the answer was typed into it.
    earlier = _take_own(work, position - 2) if position - 1 not in seen else []
    nearby = [*earlier, *_take_own(work, position - 1), *work[position]]
    work[position - 2] += [own for own in earlier if own.is_code]
    nearby = [own for own in nearby if not (own.is_code and own in earlier)]
    pieces = [own for own in nearby if own.is_code == blank.is_code] or nearby
    work[position] = [replace(own, role="own") for own in nearby if own not in pieces]
    if pieces:
        source = "\n\n".join(dict.fromkeys(own.source for own in pieces))
        pictures = {name: data for own in pieces for name, data in own.attachments.items()}
        work[position].append(Cell("answer", blank.is_code, source, attachments=pictures))


def _take_own(work: dict[int, list[Cell]], position: int) -> list[Cell]:
    taken = [own for own in work[position] if own.role == "own"]
    work[position] = [own for own in work[position] if own.role != "own"]
    return taken
