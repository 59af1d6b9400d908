"""Which of a table's first rows is its header."""

from collections import Counter

from rocteach.files.cells import is_missing, is_number, is_word
from rocteach.files.columns import is_usual_name
from rocteach.language import say

TOP_ROWS = 300
_MOST_TITLE_ROWS = 60


def find_header(top: list[list[str]]) -> int | None:
    """The header's position among the first rows, or None if the cases start at once."""
    rows = [(at, row) for at, row in enumerate(top) if any(row)]
    body = [row for _, row in rows[len(rows) // 2 :]]
    filled = Counter(j for row in body for j, cell in enumerate(row) if not is_missing(cell))
    numbers = Counter(j for row in body for j, cell in enumerate(row) if is_number(cell))
    numeric = [j for j in numbers if 2 * numbers[j] > filled[j]]
    width = sum(2 * count > len(body) for count in filled.values())

    ranks: dict[int, tuple[bool, int, int, bool]] = {}
    cases = 0
    for at, row in rows[:_MOST_TITLE_ROWS]:
        cells = [cell for cell in row if cell]
        if len(cells) < min(2, width):
            continue
        usual = sum(map(is_usual_name, cells))
        words = sum(is_word(row[j]) for j in numeric if j < len(row))
        is_fresh = not _recurs(row, top[at + 1 :])
        if words:
            # A column may be named after one of its labels, as "spam" is.
            is_first = not ranks and not cases
            all_words = all(map(is_word, cells)) and (is_fresh or is_first)
            could_be_header = usual > 0 or all_words or 2 * words > len(numeric) > 1
        else:
            could_be_header = is_fresh and (usual > 0 or (all(map(is_word, cells)) and not numeric))
        if could_be_header:
            is_note = cells[0].endswith(":") or cells[0].startswith("# ")
            after_gap = at > 0 and not any(top[at - 1]) and not cases
            # Of several such rows, the others are titles or notes.
            ranks[at] = (not is_note, usual, min(len(cells), width), after_gap)
        elif len(cells) >= width and not cells[0].endswith(":"):
            cases += 1
            if cases > 2:
                break
    if ranks:
        return max(ranks, key=ranks.__getitem__)
    return _numbered_header(*rows[0]) if rows else None


def _recurs(row: list[str], below: list[list[str]]) -> bool:
    """Whether a cell comes again in its column, as a label does and a header does not."""
    return any(
        cell and cell == other
        for later in below
        if later != row
        for cell, other in zip(row, later, strict=False)
    )


def _numbered_header(at: int, row: list[str]) -> int | None:
    """pandas names the columns of an array 0, 1, 2, which can pass for a case."""
    cells = [cell for cell in row if cell]
    if cells != [str(j) for j in range(len(cells))]:
        return None
    if not row[0]:
        return at
    raise ValueError(
        say(
            f"Row {at + 1} ({', '.join(cells[:5])}) could be a header or a case. "
            "Put the columns' names in the first row.",
            th=f"บอกไม่ได้ว่าแถวที่ {at + 1} ({', '.join(cells[:5])}) เป็นหัวตารางหรือข้อมูล "
            "ให้ใส่ชื่อคอลัมน์ไว้ในแถวแรก",
        )
    )
