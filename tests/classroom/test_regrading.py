"""A course over time: written marks, changes, interruptions, late students."""

import json
import shutil
import subprocess
import sys

import pytest
from nbgrader.api import Gradebook

from rocteach import bundle
from rocteach.classroom import grading
from rocteach.classroom.course import FORMAT, locked
from tests.classroom.classes import Class, add_cell, as_bytes, cell, sandbox_option, stripped

NAMES = {"01": "Student A", "02": "Student B"}


@pytest.fixture
def room(tmp_path):
    room = Class(tmp_path / "50% of term?", NAMES)
    for id in NAMES:
        room.hand_in(f"{id}.ipynb", room.solved(id))
    return room


@pytest.fixture
def runs(monkeypatch):
    """The ids of the students whose code is run."""
    ids, mark = [], grading.score_file

    def counted(master, student, *others):
        ids.append(student.id)
        return mark(master, student, *others)

    monkeypatch.setattr(grading, "score_file", counted)
    return ids


def scores(grades):
    return [row["score"] for row in grades.values()]


def test_written_marks_and_comments_survive_a_regrade(room, monkeypatch):
    assert scores(room.grade()) == ["3", "3"]
    monkeypatch.chdir(room.course)
    with Gradebook("sqlite:///gradebook.db") as book:  # As Formgrader does.
        written = book.find_grade("worse-answer", "example", "example", "01")
        written.manual_score, written.needs_manual_grade = 1.5, False
        book.find_comment(
            "worse-answer", "example", "example", "01"
        ).manual_comment = "**ดี** <b> [a](javascript:b)"
        book.db.commit()
    for options in ([], ["--force"]):
        row = room.grade(*options)["01"]
        assert (row["score"], row["q_worse"], row["to_mark"]) == ("4.5", "1.5", "0")
        assert "<strong>ดี</strong> &lt;b&gt; [a](javascript:b)" in room.feedback("01")

    room.hand_in("01.ipynb", room.solved("01", missed="missed = recall = 0"))
    row = room.grade("--use", "01", "01.ipynb")["01"]
    assert (row["score"], row["to_mark"]) == ("1.5", "0")
    room.hand_in("01.ipynb", room.solved("01", worse="A new answer."))
    row = room.grade()["01"]
    assert (row["score"], row["to_mark"]) == ("4.5", "1")


def test_only_what_changed_is_run_again(room, runs):
    room.grade()
    (room.inbox / "01.ipynb").rename(room.inbox / "moved.ipynb")
    room.grade()
    assert runs == ["01", "02"]
    room.hand_in("02.ipynb", room.solved("02", missed="pass"))
    assert scores(room.grade("--use", "02", "02.ipynb")) == ["3", "0"]
    assert runs == ["01", "02", "02"]
    room.master_file.write_text(room.master_file.read_text().replace("part(2,", "part(5,"))
    grades = room.grade()
    assert (scores(grades), grades["01"]["max_score"]) == (["6", "0"], "8")
    assert "(3 points)" not in room.feedback("01")


def test_grading_resumes_after_an_interruption(room, runs, monkeypatch):
    mark = grading.score_file

    def interrupted(*arguments):
        if runs:
            raise KeyboardInterrupt
        return mark(*arguments)

    monkeypatch.setattr(grading, "score_file", interrupted)
    assert room.run("grade", "example", room.inbox, "--jobs", 1, *sandbox_option()) == 130
    monkeypatch.setattr(grading, "score_file", mark)
    assert scores(room.grade()) == ["3", "3"]
    assert runs == ["01", "02"]


def test_a_late_student_changes_nothing_for_the_others(room, runs):
    room.grade()
    before = [room.handout(id) for id in NAMES]
    assert room.assign({"00": "Student C"} | NAMES) == 0
    assert room.assign({"03": "Student D"}, "--lang", "th") == 0
    assert [room.handout(id) for id in NAMES] == before

    room.hand_in("late/00.ipynb", room.solved("00"))
    room.hand_in("late/01.pdf", b"%PDF")
    room.hand_in("late/03.ipynb", room.solved("02", worse="Copied."))
    grades = room.grade(source=room.inbox / "late")
    assert scores(grades) == ["3", "3", "3", ""]
    assert runs == ["01", "02", "00"]
    assert "01.pdf (not_a_notebook)" in grades["01"]["note"]
    assert "03.ipynb" in room.grade()["02"]["note"]  # The sign of copying outlasts its download.
    assert "ต้องรอผู้สอนพิจารณา" in room.feedback("03")


def test_the_teacher_settles_a_doubt_once(room):
    room.hand_in("again/01.ipynb", room.solved("01", missed="pass"))
    (room.inbox / "02.ipynb").write_bytes((room.inbox / "01.ipynb").read_bytes())
    assert [row["status"] for row in room.grade().values()] == ["duplicate", "mismatch"]
    room.grade("--use", "01", "again/01.ipynb", "--use", "02", "02.ipynb")
    grades = room.grade()
    assert scores(grades) == ["0", "3"]
    assert all(row["status"] == "graded" and "chose" in row["note"] for row in grades.values())
    assert room.run("grade", "example", room.inbox, "--no-sandbox", "--use", "01", "no.ipynb") == 1
    assert "--use 01 no.ipynb" in room.said


def test_an_old_download_does_not_undo_late_work(room):
    early = room.hand_in("01.ipynb", room.solved("01", missed="pass"))
    late = room.hand_in("../late/new.ipynb", room.solved("01"))
    room.grade()
    assert room.grade(source=late)["01"]["note"] == "new.ipynb replaced 01.ipynb."
    assert "01  0 → 3" in room.said
    assert scores(room.grade()) == ["3", "3"]
    assert "01.ipynb was set aside" in room.said
    assert scores(room.refresh()) == ["3", "3"]

    first, second = sorted((room.course / "accepted/example/01").iterdir())
    assert first.read_bytes() == early.read_bytes()
    assert second.read_bytes() == late.read_bytes()
    assert scores(room.grade("--use", "01", first.name, source=first)) == ["0", "3"]
    assert scores(room.grade(source=late)) == ["0", "3"]


def test_a_draft_not_seen_before_waits_for_the_teacher(room):
    room.grade()
    room.hand_in("../old/01/draft.ipynb", room.solved("01", missed="pass"))
    room.hand_in("../old/02/draft.ipynb", room.solved("02", worse="In my"))
    for grades in (room.grade(source=room.folder / "old"), room.grade()):
        assert [(row["status"], row["score"]) for row in grades.values()] == [
            ("duplicate", "3")
        ] * 2
        assert "earns 0 automatic marks, and the earlier notebook 3" in grades["01"]["note"]
        assert "written answer worse" in grades["02"]["note"]
    assert "In my own words." in cell(room.graded_copy("02"), "worse-answer")["source"]
    room.refresh("--use", "01", "01.ipynb")
    row = room.grade(source=room.folder / "old")["01"]
    assert (row["status"], row["score"]) == ("graded", "3")
    assert "old draft" not in row["note"]


def test_nothing_but_one_new_notebook_replaces_graded_work(room, runs):
    room.grade()
    foreign = as_bytes(room.handout("01"))
    seed = room.handout("01")["metadata"]["rocteach"]["seed"].encode()
    for content, words in (
        (b"{", "corrupt"),
        (json.dumps(room.handout("01"), indent=4).encode(), "untouched handout"),
        (foreign.replace(b"example", b"hw2"), "wrong_assignment"),
        (foreign.replace(seed, b"1"), "other_course"),
        (b'{"cells": []}', "wrong_assignment"),
        ((bundle.NOTEBOOKS / "01_confusion_matrix.ipynb").read_bytes(), "wrong_assignment"),
    ):
        row = room.grade(source=room.hand_in("../late/01.ipynb", content))["01"]
        assert (row["status"], row["score"]) == ("graded", "3")
        assert words in row["note"]
    room.hand_in("01 again.ipynb", room.solved("01", missed="pass"))
    row = room.grade()["01"]
    assert (row["status"], row["score"]) == ("duplicate", "3")
    assert runs == ["01", "02"]


@pytest.mark.parametrize("copied", [False, True])
def test_handouts_score_nothing_and_only_where_there_is_no_other_work(room, copied):
    room.assign({"03": "Student C"})
    room.hand_in("02.ipynb", b"{")
    room.grade()
    handouts = room.course / "handouts"
    source = shutil.copytree(handouts, room.folder / "copy") if copied else handouts
    assert scores(room.grade(source=source)) == ["3", "", "0"]
    assert "03.ipynb is an untouched handout" in room.grades()["03"]["note"]
    assert "with no work in it" in room.feedback("03")
    room.hand_in("03.pdf", b"%PDF")
    statuses = [row["status"] for row in room.grade().values()]
    assert statuses == ["graded", "corrupt", "not_a_notebook"]


def test_an_edited_grades_file_is_kept(room):
    room.grade()
    room.grade()
    grades = room.course / "grades/example.csv"
    for number in (1, 2):
        grades.write_bytes(edited := grades.read_bytes() + b"mine %d" % number)
        assert scores(room.grade()) == ["3", "3"]
        assert f"example.edited-{number}.csv" in room.said
        assert grades.with_name(f"example.edited-{number}.csv").read_bytes() == edited


def test_the_course_may_lie_among_the_submissions(room):
    downloads = room.inbox.rename(room.course / "downloads")
    assert scores(room.grade(source=downloads)) == ["3", "3"]
    backup = shutil.copytree(room.course, room.folder / "backup")
    assert {row["status"] for row in room.grade(source=room.folder).values()} == {"graded"}
    for course in (room.course, backup):
        assert room.run("grade", "example", course / "autograded", "--no-sandbox") == 1
        assert "never searched" in room.said


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2000", "3000", "no longer what was handed out"),
        (":question: missed", ":question: renamed", "has graded work"),
        ("alarm[fire].mean()", "alarm.mean()", "the solution earns 1 of 3"),
    ],
)
def test_a_change_that_would_spoil_the_marks_is_refused(room, old, new, message):
    (room.inbox / "02.ipynb").unlink()
    before = room.grade()
    room.master_file.write_text(room.master_file.read_text().replace(old, new))
    assert room.run("grade", "example", room.inbox, "--no-sandbox") == 1
    assert message in room.said
    assert room.grades() == before


def test_a_newer_course_is_refused(room):
    record = room.course / "course.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"format": FORMAT + 1}))
    assert room.assign(NAMES) == 1
    assert "Upgrade" in room.said


def test_a_lost_seed_is_not_replaced(room):
    before = room.handout("01")
    (room.course / "course.json").unlink()
    assert room.assign(NAMES) == 1
    assert "Restore course.json" in room.said
    assert room.handout("01") == before


def test_a_second_command_waits_and_loses_nothing(room):
    (roster := room.folder / "late.csv").write_text("id,name\n03,Student C\n")
    command = [sys.executable, "-m", "rocteach", "assign", "example", "--roster", roster]
    record = room.course / "course.json"
    with locked(room.course):
        second = subprocess.Popen([*command, "--course", room.course], stderr=subprocess.PIPE)
        assert b"Waiting for another" in second.stderr.readline()
        stored = json.loads(record.read_bytes())
        stored["assignments"]["example"]["students"]["01"]["name"] = "Student Z"
        record.write_text(json.dumps(stored))
    second.communicate()
    assert [row["name"] for row in room.refresh().values()] == [
        "Student Z",
        "Student B",
        "Student C",
    ]


def test_limits_are_remembered(room, runs):
    room.hand_in(
        "01.ipynb", add_cell(room.solved("01"), "import time; time.sleep(3)", after="given-0")
    )
    assert room.grade("--timeout", 2)["01"]["status"] == "timeout"
    assert room.refresh()["01"]["status"] == "timeout"
    assert runs == ["01", "02"]
    assert room.refresh("--timeout", 60)["01"]["status"] == "graded"


def test_mended_prose_is_nobodys_answer(room):
    blank = cell(room.handout("02"), "worse-answer")["source"]
    room.hand_in("02.ipynb", stripped(room.solved("02", worse=blank)))
    room.grade()
    room.mark("01", "worse-answer", 2)
    master = room.master_file.read_text()
    mended = master.replace("In two sentences", "Briefly").replace("Double-click", "Click twice")
    room.master_file.write_text(mended)
    assert room.assign(NAMES) == 0
    assert [(row["score"], row["to_mark"]) for row in room.refresh().values()] == [
        ("5", "0"),
        ("3", "0"),
    ]
    for id in NAMES:
        assert "In two sentences" not in json.dumps(room.graded_copy(id))


def test_the_summary_ranks_only_marked_questions_and_keeps_unmatched_files(room):
    blank = cell(room.handout("02"), "worse-answer")["source"]
    room.hand_in("02.ipynb", room.solved("02", worse=blank))
    stray = room.hand_in("whose.pdf", b"%PDF")
    room.grade()
    assert "Answers still to mark: 1" in room.summary()
    assert ">0%" not in room.summary()
    room.mark("01", "worse-answer", 2)
    room.grade(source=room.inbox / "01.ipynb")
    room.refresh()
    assert room.summary().index(">50%") < room.summary().index(">100%")
    assert "whose.pdf" in room.summary()
    stray.unlink()
    room.grade()
    assert "whose.pdf" not in room.summary()


def test_marks_earned_under_limits_that_were_not_recorded_stay(room):
    roomy = "import numpy\nspace = numpy.empty(2**31 + 2**28, 'u1')\ndel space\n"
    room.hand_in(
        "01.ipynb", room.solved("01", missed=roomy + room.master.questions["missed"].solution)
    )
    assert scores(room.grade("--memory", 4096)) == ["3", "3"]
    record = room.course / "course.json"
    stored = json.loads(record.read_bytes())
    del stored["assignments"]["example"]["limits"]
    record.write_text(json.dumps(stored | {"format": 1}))
    assert scores(room.refresh()) == ["3", "3"]
    assert "earlier marks were kept" in room.said
    assert scores(room.refresh("--memory", 2048)) == ["0", "3"]
