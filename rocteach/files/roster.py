"""A class list: each student's id and name."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple
from unicodedata import normalize

import pandas as pd

from rocteach.files.cells import folded, is_number, listed, printable, quoted
from rocteach.files.columns import ID, find_column, has_no_heading, says
from rocteach.files.errors import ChoiceNeededError
from rocteach.files.numbers import plain_digits
from rocteach.files.table import Source, file_name, read_every_row
from rocteach.language import tr

MAX_ID_LENGTH = 64

_STUDENT = "(นักศึกษา|นิสิต|นักเรียน)?"
_EMAIL = re.compile(r"e ?mail( address)?|(ที่อยู่)?อีเมล์?")
# Of each list, the first pattern that any heading fits decides.
_ID_HEADINGS = [
    re.compile(r"sis user id|org ?defined ?id"),  # Canvas and Brightspace
    re.compile(
        rf"id|student ?(id|no|number|code)|id ?number|(รหัส|(รหัส|เลข|หมายเลข)ประจำตัว) ?{_STUDENT}"
    ),
    _EMAIL,
    re.compile("identifier"),  # GitHub Classroom
]
_NAME_HEADINGS = [
    re.compile("name"),
    re.compile(rf"(full|student) ?name|name surname|ชื่อ[ –/]*(นาม)?สกุล ?{_STUDENT}"),
    re.compile(rf"(first|given) ?names?|ชื่อ(จริง)? ?{_STUDENT}"),
    re.compile("student|นักศึกษา|นิสิต|นักเรียน"),
]
_SECTION_HEADING = re.compile(r"sec(tions?)?|groups?|(กลุ่ม|หมู่|ตอน|ห้อง)(เรียน)?")
_SURNAME = re.compile(r"(last|family|sur) ?name|(นาม)?สกุล")
_TITLE = re.compile(r"นาย|นาง|นางสาว|น\.ส\.|(mr|mrs|ms|miss)\.?")

_HOW_MANY = r"[ :=]*\d* ?(students?|คน)?"
_TOTAL = re.compile(
    rf"((grand |sub)?total|count|(ยอด)?รวม|จำนวน)( students|ทั้งหมด|ทั้งสิ้น|{_STUDENT}){_HOW_MANY}"
)
_SECTION = re.compile(
    r"(section|sec\.?|group|class|room|(กลุ่ม|หมู่|ตอน|ห้อง)(เรียน)?(ที่)?)[ :]*(\d+[a-z]?|\b[a-z])?:?"
    r"|points possible|student, test"  # Canvas's own rows
)
_ROUNDED_BY_EXCEL = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


class Contact(NamedTuple):
    email: str = ""
    section: str = ""


class _Entry(NamedTuple):
    row: int
    id: str
    name: str
    first_cell: str
    contact: Contact


def read_roster(
    path: Source, *, id_column: str | None = None, known: Iterable[str] = ()
) -> dict[str, str]:
    """Read a class list from a CSV or xlsx file.

    Totals, section titles and repeated headings are left out. Any other row that is not clearly
    a student raises a ValueError that names it.

    Parameters
    ----------
    path : path or binary file
    id_column : str, optional
        The column of ids. By default, the one with a usual heading, such as "Student ID", or
        the email addresses if there is none.
    known : iterable of str, optional
        The ids that the course has already. A new id must be easy to tell from them.

    Returns
    -------
    dict
        Each student's name by their id, in the file's order.

    Examples
    --------
    >>> import io
    >>> from rocteach.files import read_roster
    >>> read_roster(io.BytesIO(b"No,Student ID,Name\\n1,007,Student A\\n2,012,Student B\\nTotal,2,\\n"))
    {'007': 'Student A', '012': 'Student B'}
    """
    return {id: name for id, (name, _) in read_class_list(path, id_column, known).items()}


def read_class_list(
    path: Source, id_column: str | None, known: Iterable[str]
) -> dict[str, tuple[str, Contact]]:
    """`read_roster`, with each student's email address and section where a heading says so."""
    file, known = printable(file_name(path), 120), set(known)
    lists = _side_by_side(_read(path), id_column)
    entries = [entry for table in lists for entry in _entries(table, id_column)]
    students = [
        entry if entry.id in known else entry._replace(id=_plain_id(entry.id))
        for entry in entries
        if not _is_no_student(entry)
    ]
    if not students:
        raise ValueError(tr("{file} lists no students.", file=file))

    roster: dict[str, tuple[str, Contact]] = {}
    owners = {_key(id): id for id in known}
    model_ids = [entry.id for entry in students if _is_code(entry.id) and _is_name(entry.name)]
    model_lengths, mostly_codes = set(map(len, model_ids)), 2 * len(model_ids) > len(students)
    for entry in students:
        _require_id(file, entry)
        if entry.id not in known:
            _require_student(file, entry, model_lengths, mostly_codes)
        earlier = owners.setdefault(_key(entry.id), entry.id)
        _require_distinct(file, entry.row, entry.id, earlier, entry.id in roster)
        roster[entry.id] = entry.name, entry.contact
    return roster


def _read(path: Source) -> pd.DataFrame:
    try:
        return read_every_row(path)
    except ChoiceNeededError as doubt:
        fix = tr("Save the class list as a file of its own.")
        raise ValueError(f"{doubt.cause} {fix}") from None


def _side_by_side(table: pd.DataFrame, id_column: str | None) -> list[pd.DataFrame]:
    """The table, cut wherever a heading for ids or names comes again, even numbered as "Name 2"."""
    stems = [re.sub(r"[ ._]*\d+$", "", name) for name in table.columns]
    starts, seen = [0], set[str]()
    for j, stem in enumerate(stems):
        is_id = folded(stem) == folded(id_column) or says(_ID_HEADINGS[1], stem)
        if is_id or any(says(pattern, stem) for pattern in _NAME_HEADINGS):
            if folded(stem) in seen:
                starts.append(j)
                seen.clear()
            seen.add(folded(stem))
    if len(starts) == 1:
        return [table]
    table = table.set_axis(stems, axis="columns")
    return [table.iloc[:, start:end] for start, end in pairwise([*starts, len(stems)])]


def _entries(table: pd.DataFrame, id_column: str | None) -> Iterator[_Entry]:
    heading = find_column(table, _id_heading(table) if id_column is None else id_column)
    ids = table[heading]
    if "End-of-Line Indicator" in table.columns or folded(heading) == "orgdefinedid":
        ids = ids.str.removeprefix("#")  # Brightspace writes one before each id.
    rows = zip(table.index, ids, _names(table, heading), table.to_numpy().tolist(), strict=True)
    contacts = map(Contact, _headed(table, _EMAIL), _headed(table, _SECTION_HEADING))
    for (row, id, name, cells), contact in zip(rows, contacts, strict=True):
        if (id or name) and folded(id) != folded(heading):
            yield _Entry(row, id, name, next(filter(None, cells)), contact)


def _headed(table: pd.DataFrame, pattern: re.Pattern[str]) -> list[str]:
    """The cells of the one column with such a heading, or blanks."""
    found = _fitting([pattern], list(table.columns))
    return table[found[0]].tolist() if len(found) == 1 else [""] * len(table)


def _fitting(patterns: list[re.Pattern[str]], headings: Iterable[str]) -> list[str]:
    found = ([name for name in headings if says(pattern, name)] for pattern in patterns)
    return next(filter(None, found), [])


def _id_heading(table: pd.DataFrame) -> str:
    found = _fitting(_ID_HEADINGS, [*table.columns, *table.attrs["empty_columns"]])
    if len(found) == 1 and found[0] in table.columns:
        return found[0]
    column, columns = listed(found), listed(table.columns, 30)
    if len(found) == 1:
        cause = tr(
            "Column {column} is empty. The other columns are {columns}.",
            column=column,
            columns=columns,
        )
    else:
        cause = tr(
            "The headings do not say which column holds the students' ids. They are {columns}.",
            columns=columns,
        )
    raise ChoiceNeededError("id_column", cause)


def _names(table: pd.DataFrame, id_heading: Hashable) -> list[str]:
    heading = _name_heading(table, id_heading)
    parts = [heading, *_merged_with(table, heading)]
    names = []
    for cells in table[parts].to_numpy().tolist():
        has_title = len(cells) > 1 and _TITLE.fullmatch(folded(cells[0]))
        names.append(" ".join(cells[1:] if has_title else cells))
    surnames = _fitting([_SURNAME], list(table.columns))
    if len(surnames) == 1 and surnames != [heading]:
        pairs = zip(names, table[surnames[0]], strict=True)
        names = [name if _holds(name, last) else f"{name} {last}" for name, last in pairs]
    return [normalize("NFC", " ".join(name.split())) for name in names]


def _holds(name: str, surname: str) -> bool:
    return name.endswith(f" {surname}") or name.startswith(f"{surname},")


def _name_heading(table: pd.DataFrame, id_heading: Hashable) -> str:
    others = [name for name in table.columns if name != id_heading]
    found = _fitting(_NAME_HEADINGS, others)
    if not found and not _fitting(_NAME_HEADINGS, table.attrs["empty_columns"]):
        found = [name for name in others if not says(ID, name) and not says(_EMAIL, name)]
    if len(found) == 1:
        return found[0]
    columns = listed(table.columns, 30)
    raise ValueError(
        tr(
            "The headings do not say which column holds the students' names. They are {columns}. "
            'Head that one "name".',
            columns=columns,
        )
    )


def _merged_with(table: pd.DataFrame, heading: str) -> list[str]:
    """The columns that share a merged heading with this one, each holding a part of the name."""

    def mostly(name: str, pattern: str) -> bool:
        return 2 * table[name].str.fullmatch(pattern).sum() > (table[heading] != "").sum()

    following = table.columns[list(table.columns).index(heading) + 1 :]
    parts = takewhile(lambda name: has_no_heading(name) and mostly(name, r"[^\d@]+"), following)
    return list(parts) if mostly(heading, r"\S+") else []


def _is_no_student(entry: _Entry) -> bool:
    """Whether the row is a total, or the title of a section."""
    line = folded(f"{entry.id} {entry.name}")
    if _TOTAL.fullmatch(line) or _SECTION.fullmatch(line):
        return True
    return bool(_TOTAL.fullmatch(folded(entry.first_cell)) and re.fullmatch(_HOW_MANY, line))


def _is_name(text: str) -> bool:
    return bool(text) and not is_number(text)


def _is_code(id: str) -> bool:
    return bool(re.fullmatch(r"\S*[\d@]\S*", id))


def _plain_id(id: str) -> str:
    """A number's digits, without what a spreadsheet or pandas added: 6401.0, 6,401 or '6401."""
    number = re.fullmatch(r"""(?:'|=")?(\d+|\d{1,3}(?:[,. ]\d{3})+)(?:[.,]00?)?"?""", id)
    return plain_digits(re.sub(r"\D", "", number[1])) if number else id


def _key(id: str) -> str:
    """Ids become file names, where letter case and most punctuation tell nothing apart."""
    return re.sub(r"[^\w@.+-]|^\.+|\.$", "_", _plain_id(id)).casefold().lstrip("0")


def _require_id(file: str, entry: _Entry) -> None:
    row, id, most = entry.row, entry.id, MAX_ID_LENGTH
    if not id:
        name = quoted(entry.name)
        raise ValueError(
            tr(
                "{file}, row {row}: {name} has no id. Fill it in, delete the row if it is no "
                "student, or name another column, such as the email addresses, with --id-column.",
                file=file,
                row=row,
                name=name,
            )
        )
    if len(id) > most or not id.isprintable() or not any(map(str.isalnum, id)):
        raise ValueError(
            tr(
                "{file}, row {row}: give the student an id of 1 to {most} letters or digits.",
                file=file,
                row=row,
                most=most,
            )
        )


def _require_student(file: str, entry: _Entry, lengths: set[int], mostly_codes: bool) -> None:
    """Refuse a row unlike the students' rows, whose ids have these `lengths`."""
    if _is_name(entry.name):
        is_phrase = " " in entry.id or (entry.id == entry.id.title() and not _is_code(entry.id))
        is_odd = mostly_codes and is_phrase
    else:
        is_odd = not (_is_code(entry.id) and len(entry.id) in lengths)
    if is_odd:
        row, cells = entry.row, listed(filter(None, (entry.id, entry.name)))
        raise ValueError(
            tr(
                "{file}, row {row}: {cells} does not look like a student's id and name. Correct "
                "the row, or delete it.",
                file=file,
                row=row,
                cells=cells,
            )
        )


def _require_distinct(file: str, row: int, id: str, earlier: str, is_repeat: bool) -> None:
    lost_zeros = earlier != id and earlier.lstrip("0") == id.lstrip("0")
    if lost_zeros or _ROUNDED_BY_EXCEL.fullmatch(id):
        ids = f"{id!r} ({earlier!r})" if lost_zeros else repr(id)
        raise ValueError(
            tr(
                "{file}, row {row}: a spreadsheet seems to have changed the leading zeros or "
                "digits of the id {ids}. Format the column as text, and write the ids in full, "
                "as in any earlier roster of this course.",
                file=file,
                row=row,
                ids=ids,
            )
        )
    if is_repeat or earlier != id:
        raise ValueError(
            tr(
                "{file}, row {row}: the id {id!r} cannot be told from the earlier {earlier!r}. "
                "Give each student one row and an id of their own.",
                file=file,
                row=row,
                id=id,
                earlier=earlier,
            )
        )
