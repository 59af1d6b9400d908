import pytest

from rocteach.files import read_roster
from rocteach.language import speaking
from tests.files.saved import file, workbook

CLASS = {"6401": "Student One", "6402": "Student Two", "6403": "Student Three"}
ONE, TWO, THREE = (f"{id},{name}\n" for id, name in CLASS.items())
PLAIN = f"id,name\n{ONE}{TWO}{THREE}"


def each(header, row):
    lines = (row.format(id=id, last=name.split()[1], n=id[-1]) for id, name in CLASS.items())
    return "\n".join([header, *lines]) + "\n"


SAME_AS_PLAIN = {
    **{f"a closing {row}": f"{PLAIN}{row}\n" for row in ("Total,3", "Total: 3 students,", ",Total", "รวม,3 คน")},
    "a total under the row numbers": each("No,Student ID,Name", "{n},{id},Student {last}") + "Total,3,\n",
    "sections": f"id,name\nSection 1,\n{ONE}{TWO}\n,Section B\nกลุ่มที่ 2,\n{THREE}",
    "the heading again": f"Section 1\nid,name\n{ONE}{TWO}\nSection 2\nID,Name\n{THREE}",
    "side by side": f"id,name,,id,name\n{ONE[:-1]},,{THREE}{TWO[:-1]},,,\n",
    "side by side, numbered": f"No,ID 1,Name 1,No,ID 2,Name 2\n1,{ONE[:-1]},3,{THREE}2,{TWO[:-1]},4,,\n",
    "one column twice": each("id,name,id", "{id},Student {last},{id}"),
    "numbered quizzes": each("id,name,Quiz 1,Quiz 2", "{id},Student {last},7,8"),
    "ids as floats": each("id,name", "{id}.0,Student {last}"),
    "ids with thousands": each("id,name", '"6,40{n}",Student {last}'),
    "ids with spaces": each("id,name", "6 40{n},Student {last}"),
    "ids kept as text": each("id,name", "'{id},Student {last}"),
    "Thai digits": PLAIN.replace("640", "๖๔๐"),
    "an id beside an email": each("Email,StudentID,FirstName,Surname", "s{n}@example.org,{id},Student,{last}"),
    "names under any heading": each("id,Teilnehmer", "{id},Student {last}"),
    "a remark beside the names": "id,name,\n6401,Student One,late\n6402,Student Two,late\n6403,Student Three,\n",
    "like Brightspace": each("OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator", "#{id},#u{n},{last},Student,#"),
    "like GitHub Classroom": each("identifier,github_username,github_id,name", "{id},user-{n},90{n},Student {last}"),
    "like Canvas": each("Student,ID,SIS User ID,Section,Essay (12)\n  Points Possible,,,,5.00", "Student {last},8{n},{id},A,4.00")
        + '"Student, Test",89,,A,\n',
    "a merged heading": workbook(A=[
        ["ลำดับ", "รหัสนิสิต", "ชื่อ - นามสกุล"],
        *([n, int(id), "นางสาว", *name.split()] for n, (id, name) in enumerate(CLASS.items(), 1)),
    ]).getvalue(),
}  # fmt: skip


@pytest.mark.parametrize("content", SAME_AS_PLAIN.values(), ids=SAME_AS_PLAIN)
def test_gives_the_students_and_nobody_else(content):
    assert list(read_roster(file(content)).items()) == list(CLASS.items())


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Студент Первый", "Студентка Вторая"]),
        ("cp874", ["นักศึกษา หนึ่ง", "นักศึกษา สอง"]),
        ("cp1252", ["Étudiante Première", "Schüler Fünf"]),
        ("gb18030", ["学生一号", "学生二号"]),
        ("cp932", ["見本 太郎", "見本 花子"]),
    ],
)
def test_names_keep_their_letters(encoding, names):
    text = f"id,name\n01,{names[0]}\n02,{names[1]}\n"
    assert read_roster(file(text, encoding)) == {"01": names[0], "02": names[1]}


def test_an_email_is_the_id_where_there_is_no_other():
    text = each(
        "Identifier,Full name,Email address", "Participant {n},Student {last},s{n}@example.org"
    )
    assert list(read_roster(file(text))) == [f"s{n}@example.org" for n in (1, 2, 3)]


def test_the_id_column_can_be_named():
    text = each("ID,Student ID,Name", "{n},{id},Student {last}")
    with pytest.raises(ValueError, match='"ID", "Student ID".*--id-column'):
        read_roster(file(text))
    assert read_roster(file(text), id_column="student id") == CLASS


def test_a_student_without_a_name_is_kept():
    assert read_roster(file(PLAIN + "\n6404,\n")) == CLASS | {"6404": ""}


def test_a_name_needs_no_letters():
    assert read_roster(file(PLAIN + "formula,=1+1\n")) == CLASS | {"formula": "=1+1"}


def test_an_id_that_the_course_has_keeps_its_spelling():
    text = "id,name\n6401.0,Student One\n"
    assert list(read_roster(file(text), known=["6401.0"])) == ["6401.0"]
    with pytest.raises(ValueError, match="leading zeros"):
        read_roster(file(text), known=["06401"])


REFUSED = {
    "an id twice": (PLAIN + ONE, "row 5.*cannot be told from"),
    "ids that differ in case": ("id,name\nab,A\nAB,B\n", "cannot be told from"),
    "ids that give one file name": ("id,name\na/b,A\na_b,B\n", "cannot be told from"),
    "an id that Excel rounded": ("id,name\n6.40123E+11,A\n", "digits of the id"),
    "an id too long": (f"id,name\n{'7' * 65},A\n", "1 to 64"),
    "a student without an id": (PLAIN + ",Student Four\n", 'row 5: "Student Four" has no id.*--id-column'),
    "an empty column of ids": (each("ID number,Name,Email", ",Student {last},s{n}@example.org"), '"ID number" is empty.*--id-column'),
    "no heading for the ids": (each("Code,Seat,Name", "{id},{n},Student {last}"), "--id-column"),
    "no names": (each("id,email", "{id},s{n}@example.org"), "names"),
    **{f"a row {row}": (f"{PLAIN}{row}\n", "row 5.*does not look like a student")
       for row in ("Summe,3", "3,", "Printed on 5 January,", "Lecturer,Somebody", "Section 2,Evening")},
    "several sheets": (workbook(A=[["id", "name"], [1, "a"]], B=[["id", "name"], [2, "b"]]).getvalue(), '"A", "B". Save'),
    "nobody": ("id,name\nTotal,0\n", "no students"),
}  # fmt: skip


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_is_refused_with_the_cause_in_both_languages(content, cause):
    with pytest.raises(ValueError, match=cause):
        read_roster(file(content))
    with speaking("th"), pytest.raises(ValueError, match="[ก-๙]"):
        read_roster(file(content))
