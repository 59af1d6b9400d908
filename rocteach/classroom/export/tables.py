"""The marks for Canvas and Google Classroom, and the table of the whole term."""

from rocteach.classroom.course import Course
from rocteach.classroom.marks.rows import Row
from rocteach.classroom.marks.sheets import as_csv
from rocteach.classroom.master.cells import Master


def canvas_import(course: Course, master: Master, rows: list[Row]) -> bytes:
    """Canvas finds a student by the SIS id, or else by the login; its own ID may be blank."""
    table: list[list] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", master.name],
        ["Points Possible", "", "", "", "", master.points],
    ]
    for row in (row for row in rows if row.final_score is not None):
        student, contact = row.student, course.contact(row.student.id)
        table.append(
            [student.name, "", student.id, contact.email, contact.section, row.final_score]
        )
    return as_csv(table)


def classroom_sheet(course: Course, master: Master, rows: list[Row]) -> bytes:
    """Google Classroom imports no marks, so this is to type from, in the last roster's order."""
    places = {id: place for place, id in enumerate(course.record.get("contacts", ()))}
    ordered = sorted(rows, key=lambda row: places.get(row.student.id, len(places)))
    lines = (
        [row.student.name, course.contact(row.student.id).email, row.final_score] for row in ordered
    )
    return as_csv([["Name", "Email Address", master.name], *lines])


def term_table(course: Course, rows: dict[str, list[Row]]) -> bytes:
    """A line a student, and a column an assignment. Work with no final mark shows its status."""
    names = {row.student.id: row.student.name for each in rows.values() for row in each}
    by_id = [{row.student.id: row for row in each} for each in rows.values()]
    table: list[list] = [["id", "name", "email", "section", *rows, "total"]]
    for id, name in names.items():
        work = [each.get(id) for each in by_id]
        is_waiting = any(row and row.is_waiting for row in work)
        total = None if is_waiting else sum(row.final_score or 0 for row in work if row)
        table.append([id, name, *course.contact(id), *map(_mark_or_status, work), total])
    return as_csv(table)


def _mark_or_status(row: Row | None) -> str | float | None:
    if row is None or row.final_score is not None:
        return row.final_score if row else None
    return "to_mark" if row.to_mark else row.status
