"""Put a student's cells back into their handout, whatever they deleted, copied or stripped."""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from rocteach.classroom.intake.submission import HandedCell, read_submission
from rocteach.classroom.master.cells import Cell, Master, Student, prose_digest

# What the student wrote, under the position of the handout's cell that it edits or follows.
_Work = dict[int, list[Cell]]


def restore_file(master: Master, student: Student, path: Path) -> list[Cell]:
    file = read_submission(path.name, path.read_bytes())
    return restore(master, file.as_worked(student), file.cells)


def restore(master: Master, student: Student, handed: list[HandedCell]) -> list[Cell]:
    """Every cell of the handout once, with the student's work where they put it.

    An edited given cell counts as an added one, and the master's version runs after it.
    """
    handout = master.cells_for(student)
    work, seen = _work_by_position(handout, master.handed_out, handed)
    answers = [position for position, cell in enumerate(handout) if cell.role == "answer"]
    written = [n for n in answers if not master.questions[handout[n].question].test]
    kept = {cell.source.strip() for cell in handed}
    for position in (n for n in answers if n not in written):
        _adopt_code(work, position)
        if position not in seen and handout[position].source.strip() not in kept:
            # The student deleted it, and it must not wipe an answer that they gave elsewhere.
            handout[position] = replace(handout[position], source="")
    unanswered = [n for n in written if not _gather_written(work, n, seen, handout[n])]
    for position in unanswered:
        _gather_loose(work, position, handout[position])

    cells = list(work[-1])
    for position, cell in enumerate(handout):
        cells += _merged(cell, work[position])
    return cells


def _merged(cell: Cell, mine: list[Cell]) -> list[Cell]:
    """A cell of the handout among the student's edits of it and the cells that follow it."""
    edits = [own for own in mine if own.role == cell.role]
    for own in edits:
        own.role = "own"
    if cell.role == "answer" and edits:
        last = edits[-1]
        last.role, last.id, last.question = "answer", cell.id, cell.question
        return mine
    return [*edits, replace(cell), *(own for own in mine if own not in edits)]


def _work_by_position(
    handout: list[Cell], handed_out: frozenset[str], handed: list[HandedCell]
) -> tuple[_Work, set[int]]:
    """The work, and the positions of the cells that were found.

    An edit takes the role of the cell that it edits, and anything else is `own`.
    """
    by_id = {cell.id: position for position, cell in enumerate(handout)}
    sources = Counter(cell.source.strip() for cell in handout)
    by_source = {cell.source.strip(): position for position, cell in enumerate(handout)}
    posted = {cell.posted: position for position, cell in enumerate(handout) if cell.posted}
    teachers = handed_out | sources.keys()
    work: _Work = defaultdict(list)
    position, seen = -1, set()
    for cell in handed:
        match = next((by_id[name] for name in cell.names if name in by_id), posted.get(cell.source))
        if sources[cell.source.strip()] == 1:
            match = by_source[cell.source.strip()]
        if match is not None:
            position = match
            seen.add(match)
        if source := _students_part(cell, teachers):
            is_code = cell.kind == "code"
            is_edit = match is not None and is_code and handout[match].role != "prose"
            role = handout[position].role if is_edit else "own"
            work[position].append(Cell(role, is_code, source, attachments=cell.attachments))
    return work, seen


def _students_part(cell: HandedCell, teachers: frozenset[str]) -> str:
    """A cell's text, less what the teacher wrote in this or an earlier wording of the master."""
    text, ending = cell.source.strip(), f"-{prose_digest(cell.source)}"
    if not text or text in teachers or any(name.endswith(ending) for name in cell.names):
        return ""
    if cell.kind == "code":
        return cell.source
    question = max((each for each in teachers if text.startswith(each)), key=len, default="")
    return text.removeprefix(question).strip()


def _adopt_code(work: _Work, position: int) -> None:
    """An answer that lost its id, or was typed in a new cell, is the last code before the check."""
    if not any(own.role == "answer" for own in work[position]):
        work[position] = [*_take_own(work, position - 1), *work[position]]
        for own in work[position]:
            own.role = "answer" if own.is_code else "own"


def _gather_written(work: _Work, position: int, seen: set[int], blank: Cell) -> bool:
    """All that was written under the question, in whichever cells, becomes one answer."""
    # A question's own cell goes unrecognised when the answer was typed into it, or it was mended.
    first = position - 1 if position - 1 in seen else position - 2
    nearby = [
        own
        for place in range(first, position + 1)
        for own in work[place]
        if (own.role == "own" or place == position) and not (own.is_code and place < position - 1)
    ]
    pieces = [own for own in nearby if own.is_code == blank.is_code] or nearby
    for own in nearby:
        own.role = "own"
    # Code beside a prose answer may be the helper of another answer, so it still runs.
    moved = [own for own in pieces if blank.is_code or not own.is_code]
    for place in range(first, position + 1):
        work[place] = [own for own in work[place] if own not in moved]
    return _answer_with(pieces, work[position], blank)


def _gather_loose(work: _Work, position: int, blank: Cell) -> None:
    """With nothing under the question, the teacher is shown whatever else could be its answer.

    That is what the student added further down, or else their prose from anywhere.
    """
    added = [(place, own) for place in sorted(work) for own in work[place] if own.role == "own"]
    below = [own for place, own in added if place > position]
    prose = [own for _, own in added if not own.is_code]
    _answer_with(below or prose, work[position], blank)


def _answer_with(pieces: list[Cell], place: list[Cell], blank: Cell) -> bool:
    if pieces:
        source = "\n\n".join(dict.fromkeys(own.source for own in pieces))
        pictures = {name: data for own in pieces for name, data in own.attachments.items()}
        place.append(Cell("answer", blank.is_code, source, attachments=pictures))
    return bool(pieces)


def _take_own(work: _Work, position: int) -> list[Cell]:
    taken = [own for own in work[position] if own.role == "own"]
    work[position] = [own for own in work[position] if own.role != "own"]
    return taken
