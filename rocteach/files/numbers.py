"""Numbers as they are written in Thailand, Europe and the English-speaking world."""

import re

from rocteach.files.cells import MISSING

_GROUPED = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"


def plain_decimal_mark(cells: list[str]) -> str | None:
    """The mark of cells that are all plain decimals, if it cannot be a thousands separator."""
    cells = [cell for cell in cells if cell not in MISSING]
    for mark in ".,":
        plain = re.compile(rf"[-+]?[0-9]+([{mark}][0-9]+)?([eE][-+]?[0-9]+)?")
        if all(map(plain.fullmatch, cells)) and any(
            mark in cell and not re.fullmatch(_GROUPED, cell) for cell in cells
        ):
            return mark
    return None
