"""Which of a table's first rows is its header."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rocteach.files.cells import is_missing, is_number, is_word
from rocteach.files.columns import is_usual_heading
from rocteach.language import tr

TOP_ROWS = 300
_MOST_TITLE_ROWS = 60
_CASES_THAT_END_THE_SEARCH = 3

Row = list[str]


class _Shape(NamedTuple):
    """What a case looks like: how many cells it fills, and which of them are numbers."""

    width: int
    numeric: list[int]


class _Merit(NamedTuple):
    """What tells a header from a title or a note. An earlier field counts for more."""

    is_no_note: bool
    usual_headings: int
    width: int
    follows_a_gap: bool


def find_header(top: list[Row]) -> int | None:
    """The header's position among the first rows, or None if the cases start at once."""
    filled = [at for at, row in enumerate(top) if any(row)]
    if not filled:
        return None
    shape = _shape_of([top[at] for at in filled[len(filled) // 2 :]])
    merits = dict(_candidates(top, filled[:_MOST_TITLE_ROWS], shape))
    if merits:
        return max(merits, key=merits.__getitem__)
    return _numbered_header(filled[0], top[filled[0]])


def _shape_of(cases: list[Row]) -> _Shape:
    cells = [(j, cell) for row in cases for j, cell in enumerate(row) if not is_missing(cell)]
    filled = Counter(j for j, _ in cells)
    numbers = Counter(j for j, cell in cells if is_number(cell))
    return _Shape(
        width=sum(2 * count > len(cases) for count in filled.values()),
        numeric=[j for j in numbers if 2 * numbers[j] > filled[j]],
    )


def _candidates(
    top: list[Row], positions: list[int], shape: _Shape
) -> Iterator[tuple[int, _Merit]]:
    """The rows that could be the header, down to where the cases have clearly begun."""
    cases = candidates = 0
    for at in positions:
        cells = [cell for cell in top[at] if cell]
        if len(cells) < min(2, shape.width):
            continue
        if _could_be_header(top[at], top[at + 1 :], shape, is_first=not cases + candidates):
            candidates += 1
            follows_a_gap = at > 0 and not any(top[at - 1]) and not cases
            usual, width = sum(map(is_usual_heading, cells)), min(len(cells), shape.width)
            yield at, _Merit(not _is_note(cells), usual, width, follows_a_gap)
        elif len(cells) >= shape.width and not _is_note(cells):
            cases += 1
            if cases == _CASES_THAT_END_THE_SEARCH:
                return


def _could_be_header(row: Row, below: list[Row], shape: _Shape, is_first: bool) -> bool:
    has_usual_heading = any(map(is_usual_heading, row))
    is_all_words = all(is_word(cell) for cell in row if cell)
    is_unique = not _recurs(row, below)
    words_over_numbers = sum(is_word(row[j]) for j in shape.numeric if j < len(row))
    if not words_over_numbers:
        return is_unique and (has_usual_heading or (is_all_words and not shape.numeric))
    if has_usual_heading or 2 * words_over_numbers > len(shape.numeric) > 1:
        return True
    # A first row may recur, since a column may be named after one of its labels, as "spam" is.
    return is_all_words and (is_unique or is_first)


def _is_note(cells: Row) -> bool:
    return cells[0].endswith(":") or cells[0].startswith("# ")


def _recurs(row: Row, below: list[Row]) -> bool:
    """Whether a cell comes again in its column, as a label does and a heading does not."""
    return any(
        cell and cell == other
        for later in below
        if later != row
        for cell, other in zip(row, later, strict=False)
    )


def _numbered_header(at: int, row: Row) -> int | None:
    """pandas names the columns of an array 0, 1, 2, which can pass for a case."""
    cells = [cell for cell in row if cell]
    if cells != [str(j) for j in range(len(cells))]:
        return None
    if not row[0]:
        return at
    number, shown = at + 1, ", ".join(cells[:5])
    raise ValueError(
        tr(
            "Row {number} ({shown}) could be a header or a case. Put the columns' names in the "
            "first row.",
            number=number,
            shown=shown,
        )
    )
