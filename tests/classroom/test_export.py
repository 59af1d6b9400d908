"""The files for learning platforms, held to the rules that Moodle 5.0 enforces on them."""

import csv
import io
import re
import zipfile

import pytest

from tests.classroom.classes import Class, as_bytes

HEADINGS = [
    *("Identifier", "Full name", "Email address", "Status", "Grade", "Maximum grade"),
    *("Grade can be changed", "Last modified (grade)", "Feedback comments"),
]
# Id, name and section. The participants' numbers are other students' ids on purpose.
STUDENTS = {
    "1": ("นักศึกษา หนึ่ง", "A", "4"),
    "2": ("Student Twin", "A", "1"),
    "3": ("Student Twin", "B", "2"),
    "4": ("Student O'Four_", "B", "3"),
    "5": ("Student Absent", "B", "9"),
}


def save(path, rows):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def table(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def worksheet(room, maximum="5.00", offset=0, **cells):
    """`cells` change a column for some students, as in `Grade={"1": "2.00"}`."""
    rows = []
    for id, (name, _, number) in STUDENTS.items():
        identifier = f"Participant {int(number) + offset}"
        usual = [identifier, name, f"S{id}@example.org", "Submitted", "", maximum, "Yes", "-", ""]
        pairs = zip(HEADINGS, usual, strict=True)
        rows.append([cells.get(heading, {}).get(id, value) for heading, value in pairs])
    return save(room.folder / "worksheet.csv", [HEADINGS, *rows])


def exported(room, name="moodle-worksheet.csv"):
    return table(room.course / "exports/example" / name)


def grades_in_moodle(room):
    by_number = {f"Participant {number}": id for id, (*_, number) in STUDENTS.items()}
    return {by_number[row["Identifier"]]: row["Grade"] for row in exported(room)}


def marked_class(folder, emails=True):
    """Four handed in. The essays of 1, 2 and 3 are marked, and that of 4 is not."""
    room = Class(folder, {id: name for id, (name, *_) in STUDENTS.items()})
    if emails:
        rows = [(id, n, f"s{id}@example.org", section) for id, (n, section, _) in STUDENTS.items()]
        roster = save(folder / "full.csv", [("id", "name", "Email address", "Groups"), *rows[::-1]])
        assert room.run("assign", "example", "--roster", roster) == 0, room.said
    with zipfile.ZipFile(download := folder / "ML-Homework 1-2.zip", "w") as archive:
        for id in "1234":
            name, _, number = STUDENTS[id]
            path = f"{name.replace(chr(39), '')}_{number}_assignsubmission_file/work.ipynb"
            archive.writestr(path, as_bytes(room.solved(id)))
    room.grade("--moodle", worksheet(room), source=download)
    assert exported(room) == []
    essay = next(each for each in room.master.questions.values() if not each.test)
    for id, mark in {"1": 2, "2": 0.5, "3": 1}.items():
        room.mark(id, essay.grade_id, mark)
    room.refresh()
    return room


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    return marked_class(tmp_path_factory.mktemp("class"))


def test_only_final_marks_go_to_moodle_each_with_its_own_feedback(room):
    room.refresh("--moodle", worksheet(room))
    assert grades_in_moodle(room) == {"1": "5", "2": "3.5", "3": "4"}
    assert "3 of 5 participants have a final mark, and 1 wait" in room.said
    for row in exported(room):
        assert row["Last modified (grade)"] == "-" and "Feedback comments" not in row
    with zipfile.ZipFile(room.course / "exports/example/moodle-feedback.zip") as archive:
        pages = {
            re.fullmatch(r"[^_]+_(\d+)_assignsubmission_file/example-feedback.html", name)[1]: (
                archive.read(name).decode()
            )
            for name in archive.namelist()
        }
    assert pages == {STUDENTS[id][2]: room.feedback(id) for id in "123"}


def test_marks_are_scaled_to_the_maximum_in_moodle(room):
    room.refresh("--moodle", worksheet(room, maximum="100,00"))
    assert grades_in_moodle(room) == {"1": "100", "2": "70", "3": "80"}
    assert "maximum of 100" in room.said


def test_a_grade_given_or_locked_in_moodle_stays(room):
    room.refresh("--moodle", worksheet(room))
    changes = {
        "Grade": {"1": "5.00", "2": "1.25"},
        "Grade can be changed": {"3": "No"},
        "Last modified (grade)": {"1": (date := "Tuesday, 5 January 2027, 3:28 AM")},
    }
    room.refresh("--moodle", worksheet(room, **changes))
    assert grades_in_moodle(room) == {"1": "5"}
    assert exported(room)[0]["Last modified (grade)"] == date
    assert "Moodle holds 1.25" in room.said and "locked" in room.said


def test_the_worksheet_of_another_assignment_gets_no_mark(room):
    room.refresh("--moodle", worksheet(room, offset=100))
    assert exported(room) == []
    assert "another assignment" in room.said


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([("id", "name"), ("1", "Student One")], "lacks the columns"),
        ([HEADINGS, ["Group 1", "A", "", "", "", "5", "Yes", "-", ""]], "row 2"),
    ],
)
def test_a_file_that_is_no_worksheet_is_refused(room, rows, cause):
    assert room.run("grade", "example", "--moodle", save(room.folder / "other.csv", rows)) == 1
    assert cause in room.said


def test_canvas_classroom_and_the_term(room):
    canvas = [list(row.values()) for row in exported(room, "canvas.csv")]
    assert canvas[0] == ["Points Possible", "", "", "", "", "5"]
    assert canvas[2] == ["Student Twin", "", "2", "s2@example.org", "A", "3.5"]
    assert [row[-1] for row in canvas[1:]] == ["5", "3.5", "4"]
    in_roster_order = [row["example"] for row in exported(room, "google-classroom.csv")]
    assert in_roster_order == ["", "", "4", "3.5", "5"]
    term = table(room.course / "grades/all assignments.csv")
    assert [(row["section"], row["example"], row["total"]) for row in term] == [
        ("A", "5", "5"),
        ("A", "3.5", "3.5"),
        ("B", "4", "4"),
        ("B", "to_mark", ""),
        ("B", "missing", "0"),
    ]


def test_an_edited_term_table_is_kept(room):
    path = room.course / "grades/all assignments.csv"
    path.write_bytes(mine := path.read_bytes() + b"exam,12\n")
    room.refresh()
    assert path.with_name("all assignments.edited-1.csv").read_bytes() == mine


def test_namesakes_without_emails_get_the_mark_of_the_file_that_each_sent(tmp_path):
    room = marked_class(tmp_path, emails=False)
    assert grades_in_moodle(room) == {"1": "5", "2": "3.5", "3": "4"}
    room.refresh("--moodle", worksheet(room, offset=100))
    assert exported(room) == []
    assert room.said.count("No one row of the worksheet") == 2
