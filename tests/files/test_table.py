import io
import zipfile

import pytest

from rocteach.files import errors, find_column, read_table
from tests.files.saved import CLEAN, file, workbook

ROSTER = [["007", "Student 01"], ["6401", "นักศึกษา 02"]]


@pytest.mark.parametrize(
    ("source", "rows"),
    [
        (file("id,name\n007, Student 01\n\n6401,นักศึกษา 02\n"), [2, 4]),
        (file("Class list\nTerm 1\n\nid;;name;\n007;;Student 01;\n6401;;นักศึกษา 02;\n"), [5, 6]),
        (file("Course:,CS101\nYear:,2569\nid,name\n007,Student 01\n6401,นักศึกษา 02"), [4, 5]),
        (file("รายชื่อ\r\nid\tname\r\n007\tStudent 01\r\n6401\tนักศึกษา 02\r\n", "cp874"), [3, 4]),
        (file("sep=;\nid;name\n007;Student\u00a001\n\u200b6401;นักศึกษา 02\n"), [2, 3]),
        (workbook(A=[[], [None, "Title"], [None, "id", "name"], [None, *ROSTER[0]], [None, 6401, ROSTER[1][1]]]), [4, 5]),
    ],
)  # fmt: skip
def test_a_roster_keeps_its_ids_and_the_row_numbers_that_the_user_sees(source, rows):
    table = read_table(source, as_text=True)
    assert list(table.columns) == ["id", "name"]
    assert table.to_numpy().tolist() == ROSTER
    assert list(table.index) == rows


@pytest.mark.parametrize("first", ["B01", "6400"])
@pytest.mark.parametrize("rest", ["B02,Two\nB03,\n", "6402,Two\n6403,\n"])
def test_the_first_student_is_never_taken_for_the_header(first, rest):
    table = read_table(file(f"id,name\n{first},One\n{rest}"), as_text=True)
    assert list(table["name"]) == ["One", "Two", ""]


def test_a_cell_of_two_lines_is_one_row():
    table = read_table(file('id,note\n1,"first\nsecond"\n2,third\n'))
    assert table["note"].to_dict() == {2: "first\nsecond", 3: "third"}


def test_western_european_excel_keeps_its_accents():
    table = read_table(file("id;name\n1;Étudiant\n2;Schüler\n", "cp1252"))
    assert list(table["name"]) == ["Étudiant", "Schüler"]


def test_decimals_stay_text_only_on_request():
    assert list(read_table(file(CLEAN), as_text=True)["score"]) == ["0.1", "0.6", "0.4", "0.9"]
    assert list(read_table(file(CLEAN))["score"]) == [0.1, 0.6, 0.4, 0.9]


def test_an_upload_can_be_read_twice_and_keeps_its_name():
    upload = file(CLEAN)
    upload.name = "mine.csv"
    assert read_table(upload).equals(read_table(upload))
    assert read_table(upload).attrs["file"] == "mine.csv"


def test_columns_are_found_in_any_case_and_spacing():
    table = read_table(file("Student  ID,a,A,b,b\n1,2,3,4,5\n"))
    assert find_column(table, " student id ") == "Student  ID"
    assert find_column(table, "A") == "A"
    with pytest.raises(ValueError, match='2 columns are named "B"'):
        find_column(table, "B")
    with pytest.raises(ValueError, match='no column "c".*"Student  ID", "a"'):
        find_column(table, "c")


def test_several_sheets_need_a_choice_unless_one_alone_shows_a_table():
    first, second = [["a", "b"], [1, 2]], [["c", "d"], [3, 4]]
    with pytest.raises(ValueError, match='Several sheets.*"One", "Two"'):
        read_table(workbook(One=first, Two=second))
    with pytest.raises(ValueError, match='no sheet "Three"'):
        read_table(workbook(One=first, Two=second), sheet="Three")
    assert list(read_table(workbook(One=first, Two=second), sheet="two")) == ["c", "d"]
    others = workbook(Notes=[["Read me"]], Old=first, Empty=[], Two=second, hidden=["Old"])
    assert list(read_table(others)) == ["c", "d"]


def test_what_is_no_file_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "absent.csv"):
        with pytest.raises(ValueError, match="There is no file"):
            read_table(path)
    with pytest.raises(ValueError, match="binary mode"):
        read_table(io.StringIO(CLEAN))


@pytest.mark.parametrize(
    ("limit", "amount"), [("rows", 4), ("columns", 2), ("cells", 8), ("bytes", len(CLEAN))]
)
def test_a_file_at_a_limit_is_read_and_one_past_it_is_not(monkeypatch, tmp_path, limit, amount):
    path = tmp_path / "scores.csv"
    path.write_bytes(CLEAN.encode())
    monkeypatch.setitem(errors.LIMITS, limit, amount)
    assert len(read_table(path)) == 4
    monkeypatch.setitem(errors.LIMITS, limit, amount - 1)
    for source in (path, file(CLEAN)):
        with pytest.raises(ValueError, match=f"too large: {amount} {limit}"):
            read_table(source)


def test_a_workbook_is_measured_unpacked(monkeypatch):
    monkeypatch.setitem(errors.LIMITS, "unpacked bytes", 100_000)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 200_000)
    with pytest.raises(ValueError, match="200,000 unpacked bytes"):
        read_table(packed)


def test_a_sheet_that_spans_too_many_cells_is_refused():
    with pytest.raises(ValueError, match="too large.*cells"):
        read_table(workbook(A=[["a"]], cells={"A100000": 1, "XFD100000": 1}))


def test_a_case_far_below_the_others_is_kept():
    table = read_table(workbook(A=[["a", "b"], [1, 2], [3, 4]], cells={"A5000": 5, "B5000": 6}))
    assert list(table.index) == [2, 3, 5000]
