"""Read a class list."""

from pathlib import Path

from rocteach.classroom.course import file_name
from rocteach.files import find_column, read_table
from rocteach.language import say

MAX_ID_LENGTH = 64


def read_roster(path: Path, known: list[str]) -> dict[str, str]:
    """Each student's name by their id. `known` ids are those already in the course."""
    table = read_table(path, as_text=True)
    ids, names = (table[find_column(table, column)] for column in ("id", "name"))
    roster: dict[str, str] = {}
    owners = {file_name(id).casefold(): id for id in known}
    for row, id, name in zip(table.index, ids, names, strict=True):
        if not 0 < len(id) <= MAX_ID_LENGTH or not id.isprintable():
            raise ValueError(
                say(
                    f"{path}, row {row}: give the student an id of 1 to {MAX_ID_LENGTH} characters.",
                    th=f"{path} แถว {row}: โปรดใส่ id ของนักศึกษา ยาว 1 ถึง {MAX_ID_LENGTH} อักขระ",
                )
            )
        other = owners.setdefault(file_name(id).casefold(), id)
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
