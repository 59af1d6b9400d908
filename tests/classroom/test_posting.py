"""One notebook for the whole class, in which each student types their id."""

import json

import nbformat
import pytest

from tests.classroom.classes import Posted, cell, stripped

NAMES = {"6401": "Student A", "6402": "Student B", "6403": "Student C", "0064": "Student D"}
SPEC = "https://example.org/rocteach.zip"


@pytest.fixture
def room(tmp_path):
    return Posted(tmp_path)


def test_one_valid_notebook_a_language_with_no_secret(tmp_path):
    room = Posted(tmp_path, "hw1", "--install-from", SPEC)
    paths = sorted((room.course / "handouts/hw1").iterdir())
    assert [path.name for path in paths] == ["hw1-th.ipynb", "hw1.ipynb"]
    for path in paths:
        notebook = nbformat.read(path, 4)
        nbformat.validate(notebook)
        assert SPEC in notebook.cells[0].source
        assert cell(notebook, "identity").metadata.editable
        text = "\n".join(each.source for each in notebook.cells)
        assert "the-secret" not in text and "with part" not in text
        for question in room.master.questions.values():
            lines = {line for line in question.solution.splitlines() if line[:4] != "def "}
            assert not any(line in text for line in lines - {""})

    room.hand_in("a.ipynb", stripped(room.worked("6401", file="hw1-th.ipynb")))
    row = room.grade(*room.roster(NAMES))["6401"]
    assert (row["score"], row["note"]) == ("16", "")
    assert "ผลการตรวจงาน" in room.feedback("6401") and "Feedback" in room.feedback("6402")
    assert "find_spec" not in json.dumps(room.graded_copy("6401"))


def test_a_blank_id_stops_the_notebook_and_a_bare_name_is_no_spec(room):
    with pytest.raises(ValueError, match="Type your student id"):
        room.worked(" ")
    assert room.run("assign", "example", "--install-from", "rocteach") == 1


def test_work_is_graded_on_the_id_that_was_typed(room):
    room.hand_in("a.ipynb", room.worked(" ๖๔๐๑\u200b "))
    room.hand_in("Student B/b.ipynb", room.worked("6420"))
    room.hand_in("c.ipynb", room.worked(6403))
    room.hand_in("d.ipynb", room.worked(64))
    room.hand_in("e.ipynb", room.worked("9999"))
    grades = room.grade(*room.roster(NAMES))
    assert [row["score"] for row in grades.values()] == ["3"] * 4
    assert "gives the same data" in grades["6401"]["note"]
    assert "“6420”. The work was graded on that id's" in grades["6402"]["note"]
    assert grades["6403"]["note"] == "" and "“64”" in grades["0064"]["note"]
    assert 'e.ipynb (student_id = "9999")' in room.said

    assert room.run("assign", "example", "--solved", "6402") == 0
    key = json.loads((room.course / "solved/example/6402.ipynb").read_bytes())
    assert f"seed = {room.names_of(room.worked('6420'))['seed']}" in cell(key, "identity")["source"]
    assert room.grade("--use", "6403", "e.ipynb")["6403"]["score"] == "3"


def test_two_students_with_one_id_are_both_graded_and_named(room):
    room.hand_in("Student A/example.ipynb", room.worked("6401"))
    room.hand_in("Student B/example.ipynb", room.worked("6401"))
    grades = room.grade(*room.roster(NAMES))
    assert grades["6401"]["score"] == grades["6402"]["score"] == "3"
    assert "Student B (6402)" in grades["6401"]["note"]
    assert "Student A (6401)" in grades["6402"]["note"]
    assert "Student A (6401)" in room.summary()

    def exported():
        files = ("exports/example/canvas.csv", "grades/all assignments.csv")
        return [(room.course / file).read_text("utf-8").splitlines() for file in files]

    for id in ("6401", "6402"):
        room.mark(id, "worse-answer", 2)
    assert [row["status"] for row in room.refresh().values()][:2] == ["graded", "mismatch"]
    assert "Student B/example.ipynb" in room.said
    canvas, term = exported()
    assert len(canvas) == 3 and term[1].endswith(",5,5") and term[2].endswith(",mismatch,")

    room.refresh("--use", "6402", "Student B/example.ipynb")
    assert room.grade()["6402"]["status"] == "graded"
    canvas, term = exported()
    assert len(canvas) == 4 and term[2].endswith(",5,5")


def test_the_term_has_no_total_while_a_file_is_still_to_be_chosen(room):
    room.hand_in("Student A/one.ipynb", room.worked("6401"))
    room.hand_in("Student A/two.ipynb", room.worked("6401", worse="Other words."))
    assert room.grade(*room.roster(NAMES))["6401"]["score"] == ""
    term = (room.course / "grades/all assignments.csv").read_text("utf-8").splitlines()
    assert term[1].endswith(",duplicate,")


def test_the_roster_can_come_later_and_serves_the_next_assignment(room):
    room.hand_in("Student A/x.ipynb", room.worked("6401"))
    room.hand_in("Student B/x.ipynb", room.worked("6420"))
    assert list(room.grade()) == ["6401", "6420"]
    room.mark("6401", "worse-answer", 2)
    grades = room.grade(*room.roster(NAMES))
    assert {id: row["score"] for id, row in grades.items() if row["score"]} == {
        "6401": "5",
        "6402": "3",
    }
    assert grades["6402"]["status"] == "graded"

    room.master_file.with_stem("second").write_bytes(room.master_file.read_bytes())
    room.assignment = "second"
    assert room.run("assign", "second") == 0
    assert room.refresh().keys() == NAMES.keys()


def test_an_untouched_or_foreign_notebook_is_no_work(room):
    room.hand_in("a.ipynb", room.signed("6401"))
    foreign = room.worked("6402")
    identity = cell(foreign, "identity")
    identity["source"] = identity["source"].replace('student_id, "', 'student_id, "0')
    room.hand_in("b.ipynb", foreign)
    room.hand_in("6403.ipynb", {"cells": room.signed("")["cells"][:1]})
    grades = room.grade(*room.roster(NAMES))
    assert "untouched" in grades["6401"]["note"]
    assert [grades[id]["status"] for id in ("6402", "6403")] == ["other_course", "wrong_assignment"]
