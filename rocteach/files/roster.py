"""Read a class list."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from rocteach.files.columns import find_column, suggests
from rocteach.files.table import read_table
from rocteach.language import say

MAX_ID_LENGTH = 64
_STUDENT = "(นักศึกษา|นิสิต|นักเรียน)?"
_HEADINGS = {
    "id": rf"student ?(id|no|number|code)|id number|(รหัส|(รหัส|เลข)ประจำตัว) ?{_STUDENT}",
    "name": rf"(full|student|first|given) ?name|ชื่อ(จริง|[ –/]*(นาม)?สกุล)? ?{_STUDENT}",
}
_SURNAME = re.compile(r"(last|family|sur) ?name|(นาม)?สกุล")
_ROUNDED_BY_EXCEL = re.compile(r"\d([.,]\d+)?E\+\d+")


def read_roster(
    path: Path, *, id_column: str | None = None, known: Iterable[str] = ()
) -> dict[str, str]:
    """Each student's name by their id. `known` ids are those already in the course."""
    table = read_table(path, as_text=True)
    ids = list(table[find_column(table, id_column)]) if id_column else _column(table, "id")
    names = _column(table, "name")
    surnames = [column for column in table.columns if suggests(_SURNAME, column)]
    if len(surnames) == 1:
        pairs = zip(names, table[find_column(table, surnames[0])], strict=True)
        names = [name if name.endswith(f" {last}") else f"{name} {last}" for name, last in pairs]
    roster: dict[str, str] = {}
    owners = {_key(id): id for id in known}
    for row, id, name in zip(table.index, ids, names, strict=True):
        if len(id) > MAX_ID_LENGTH or not id.isprintable() or not any(map(str.isalnum, id)):
            raise ValueError(
                say(
                    f"{path}, row {row}: give the student an id of 1 to {MAX_ID_LENGTH} letters or digits.",
                    th=f"{path} แถว {row}: โปรดใส่ id ของนักศึกษา เป็นตัวอักษรหรือตัวเลข 1 ถึง {MAX_ID_LENGTH} ตัว",
                )
            )
        other = owners.setdefault(_key(id), id)
        if _ROUNDED_BY_EXCEL.fullmatch(id) or (other != id and other.lstrip("0") == id.lstrip("0")):
            like = f" ({other!r})" if other != id else ""
            raise ValueError(
                say(
                    f"{path}, row {row}: a spreadsheet seems to have changed the leading zeros or "
                    f"digits of the id {id!r}{like}. Format the column as text, and write the ids "
                    "in full, as in any earlier roster of this course.",
                    th=f"{path} แถว {row}: ดูเหมือนโปรแกรมตารางทำให้เลขศูนย์นำหน้าหรือหลักของ id {id!r}{like} "
                    "เปลี่ยนไป ให้ตั้งคอลัมน์นี้เป็นข้อความ แล้วเขียนรหัสให้ครบและตรงกับรายชื่อเดิมของรายวิชา",
                )
            )
        if id in roster or other != id:
            raise ValueError(
                say(
                    f"{path}, row {row}: the id {id!r} cannot be told from the earlier {other!r}. "
                    "Give each student one row and an id of their own.",
                    th=f"{path} แถว {row}: id {id!r} ซ้ำกับ {other!r} ที่มีอยู่ก่อน "
                    "นักศึกษาแต่ละคนต้องมีแถวเดียวและมี id ไม่ซ้ำกัน",
                )
            )
        roster[id] = " ".join(name.split())
    if not roster:
        raise ValueError(say(f"{path} lists no students.", th=f"{path} ไม่มีรายชื่อนักศึกษา"))
    return roster


def _column(table: pd.DataFrame, name: str) -> list[str]:
    """The column of that very name, or else the only one with a usual heading."""
    for pattern in (name, _HEADINGS[name]):
        found = [column for column in table.columns if suggests(re.compile(pattern), column)]
        if len(found) == 1:
            return list(table[found[0]])
    return list(table[find_column(table, name)])


def _key(id: str) -> str:
    return re.sub(r"[^\w@.+-]|^\.+|\.$", "_", id).casefold().lstrip("0")
