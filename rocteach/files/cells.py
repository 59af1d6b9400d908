"""What the text of one cell looks like, and how a message quotes it."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

from rocteach.language import tr

_MISSING = {"", "na", "n/a", "nan", "none", "null", "<na>", "-", "–", "—", ".", "?"}
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0_]+[!?]|#N/A|#NV|Err:\d+|##+")
_NUMBER = re.compile(r"[-+−–(]?[.,]?\d+(?:[.,'’ ]\d+)*\.?(?:[eE][-+−]?\d+)?\)? ?%?")
_DOTTED_DATE = re.compile(r"\d\d?\.\d\d?\.\d+|\d{4}\.\d\d?\.\d\d?")
_INVISIBLE = dict.fromkeys("\u200b\u200e\u200f\u202a\u202c\u2060\ufeff\u00ad", "")
_ODD_SPACES = dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")


def visible(text: str) -> str:
    """The text without zero-width characters, and with every kind of space made a plain one."""
    if text.isascii():
        return text
    for odd, plain in (_INVISIBLE | _ODD_SPACES).items():
        text = text.replace(odd, plain)
    return text


def folded(name: object) -> str:
    """A header or label, for comparing regardless of letter case and stray spaces."""
    return " ".join(unicodedata.normalize("NFKC", visible(str(name))).casefold().split())


def is_missing(cell: str) -> bool:
    return cell.casefold() in _MISSING or bool(_SPREADSHEET_ERROR.fullmatch(cell))


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) and not _DOTTED_DATE.fullmatch(cell)


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def as_text(value: object) -> str:
    """A typed cell as a spreadsheet shows it: 6401.0 is "6401"."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e21 else str(value)
    return visible(str(value)).strip()


def printable(value: object, most: int = 60) -> str:
    """One short line that cannot send control codes to a terminal."""
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(value)[: most + 1])
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(value: object, most: int = 60) -> str:
    return f'"{printable(value, most)}"'


def listed(values: Iterable[object], most: int = 12) -> str:
    shown = [quoted(value) for value in islice(values, most + 1)]
    return ", ".join(shown[:most] + ["…"] * (len(shown) > most))


def first_rows(rows: Iterable[object], count: int) -> str:
    """The words "rows 3, 7", for the first few of `count` rows."""
    shown, more = ", ".join(map(str, islice(rows, 5))), count - 5
    if count == 1:
        return tr("row {shown}", shown=shown)
    if more <= 0:
        return tr("rows {shown}", shown=shown)
    return tr("rows {shown} and {more:,} more", shown=shown, more=more)
