"""The course that 0.1.0 made, in tests/released/course, opens whole and keeps its marks."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import rocteach as rt
from rocteach.classroom.master.interval_default import defaults_for, defaults_of
from rocteach.classroom.master.reader import read_editions
from tests.classroom.classes import Class, cell

ZIP = Path(__file__).parent.parent / "released/course/0.1.0.zip"


class Released(Class):
    def __init__(self, folder, assignment):
        with zipfile.ZipFile(ZIP) as archive:
            archive.extractall(folder)
        self.folder, self.assignment = folder, assignment
        self.course, self.inbox = folder / "course", folder / "downloads" / assignment
        self.master_file = self.course / "assignments" / f"{assignment}.md"
        self.master = read_editions(self.master_file)["en"]

    def data_of(self, id):
        names = {}
        for each in self.handout(id)["cells"]:
            if each["id"] == "identity" or (
                each["id"].startswith("given") and "plot" not in each["source"]
            ):
                exec(each["source"], names)
        return names


def marks(grades):
    return {id: {k: v for k, v in row.items() if k != "note"} for id, row in grades.items()}


@pytest.mark.parametrize("assignment", ["hw1", "hw4", "quiz"])
def test_a_refresh_and_a_regrade_keep_every_mark(tmp_path, assignment):
    room = Released(tmp_path, assignment)
    before = marks(room.grades())
    kept = {path: path.read_bytes() for path in room.course.glob("[ah][csa]*/**/*.*")}
    assert marks(room.refresh()) == before
    assert marks(room.grade("--force")) == before
    assert "→" not in room.said and "edited" not in room.said
    assert len(kept) > 20 and all(path.read_bytes() == content for path, content in kept.items())


def test_comments_history_and_mended_prose_survive(tmp_path):
    room = Released(tmp_path, "hw1")
    before = marks(room.grades())
    room.master_file.write_text(
        room.master_file.read_text("utf-8").replace("four to six", "five"), "utf-8"
    )
    assert marks(room.refresh()) == before
    assert "say <strong>who</strong> pays" in room.feedback("6400001")
    assert "replaced" in room.grades()["6400001"]["note"]
    assert "four to six" not in json.dumps(room.graded_copy("6400002"))
    assert "Advice typed under" in cell(room.graded_copy("6400002"), "advice-answer")["source"]


def test_a_late_student_is_added_and_earlier_handouts_stay_as_they_were(tmp_path):
    room = Released(tmp_path, "hw4")
    before = room.handout("6400001")
    assert room.assign({"6400001": "Student 1", "6400006": "Student 6"}, "--lang", "en") == 0
    assert room.handout("6400001") == before
    assert room.handout("6400006")["metadata"]["rocteach"]["student"] == "6400006"


def test_hw4_takes_every_interval_that_was_right_or_that_students_see(tmp_path):
    room = Released(tmp_path, "hw4")
    start = room.master.questions["intervals"].solution
    names = {f"65000{n:02}": f"Student {n}" for n in range(10, 15)}
    assert room.assign(names, "--lang", "en") == 0

    def typed(id, **method):
        data = room.data_of(id)
        found = data["rt"].auc_interval(data["y_test"], data["new_test"], **method)
        gap = data["rt"].compare_auc(data["y_test"], data["new_test"], data["old_test"], **method)
        return (
            f"new_interval = ({found.low:.3f}, {found.high:.3f})\n"
            f"gap_interval = ({gap.low:.3f}, {gap.high:.3f})"
        )

    ids = list(names)
    answers = [
        "named = rt.auc_interval(y_test, new_test, method='delong')\nnew_interval = named.low, named.high",
        "new_interval = alone.estimate - 1.96 * alone.se, alone.estimate + 1.96 * alone.se",
        typed(ids[2], method="delong"),
        typed(ids[3]),
        "new_interval = alone.estimate - alone.se, alone.estimate + alone.se",
    ]
    for id, answer in zip(ids, answers, strict=True):
        room.hand_in(f"{id}.ipynb", room.solved(id, intervals=f"{start}\n{answer}"))
    grades = room.grade()
    assert [grades[id]["score"] for id in ("6400001", *ids)] == ["16"] * 5 + ["15"]


@pytest.mark.parametrize("tests", ["by default", "by name"])
def test_a_teachers_own_master_does_too(tmp_path, tests):
    room = Released(tmp_path, "quiz")
    if tests == "by name":
        master = room.master_file.read_text()
        room.master_file.write_text(master.replace("score).", "score, 'delong')."))
    for id, method in (("6400002", "delong"), ("6400004", "score"), ("6400005", "bootstrap")):
        data = room.data_of(id)
        found = data["rt"].auc_interval(data["y"], data["score"], method)
        typed = f"ends = {found.low}, {found.high}\nwidth = ends[1] - ends[0]"
        room.hand_in(f"{id}.ipynb", room.solved(id, interval=typed))
    upgraded = "3" if tests == "by default" else "2"
    assert [row["score"] for row in room.grade().values()] == ["3", "3", upgraded, "0"]


def test_false_signs_of_copying_are_dropped_and_true_ones_kept(tmp_path):
    room = Class(tmp_path, {"1": "Student A", "2": "Student B"})
    room.refresh()
    course, record = room.course / "course.json", room.course / "records/example/1.json"
    course.write_text(json.dumps(json.loads(course.read_text()) | {"format": 1}))
    files = ("Homework 1.zip/2.ipynb", "late/1.ipynb")
    notes = [["dispute", file, "Student A (1)", "Student B (2)"] for file in files]
    record.write_text(json.dumps(json.loads(record.read_text()) | {"notes": notes}))
    note = room.refresh()["1"]["note"]
    assert [file in note for file in files] == [False, True]


def test_nbgrader_can_no_longer_run_code_or_show_tests(tmp_path):
    room = Released(tmp_path, "quiz")
    config = room.course / "nbgrader_config.py"
    config.write_text(config.read_text() + "c.Exchange.timezone = 'Asia/Bangkok'")
    room.course.chmod(0o755)
    room.refresh()
    if os.name == "posix":
        assert room.course.stat().st_mode & 0o777 == 0o700
    assert "Asia/Bangkok" in config.read_text()
    assert not list(room.course.glob("submitted/*/*/*"))

    work = room.solved("6400001", interval=f"open({str(tmp_path / 'ran')!r}, 'w')")
    room.hand_in("../../course/submitted/6400001/quiz/quiz.ipynb", work)
    before = {path: path.read_bytes() for path in room.course.glob("*/**/*.*")}
    for words in (("autograde", "quiz"), ("generate_feedback", "hw1")):
        command = [sys.executable, "-m", "nbgrader", *words, "--force"]
        done = subprocess.run(command, cwd=room.course, capture_output=True, text=True)
        assert done.returncode and "Turned off in this course" in done.stderr
    assert not (tmp_path / "ran").exists()
    assert {path: path.read_bytes() for path in room.course.glob("*/**/*.*")} == before


def test_a_language_that_the_master_lacks_falls_back_to_english(tmp_path, monkeypatch):
    for module in ("language", "editions", "commands.teaching"):
        monkeypatch.setattr(f"rocteach.{module}.LANGUAGES", ("en", "th", "xx"))
    room = Released(tmp_path, "hw1")
    before = marks(room.grades())
    assert room.assign({"6400006": "Student 6"}, "--lang", "xx") == 0, room.said
    assert room.handout("6400006")["cells"][0] == room.handout("6400001")["cells"][0]
    assert marks(room.refresh("--lang", "xx")).items() > before.items()


@pytest.mark.parametrize(
    ("function", "models", "method"),
    [(rt.auc_interval, 1, "delong"), (rt.compare_auc, 2, "delong"), (rt.roc_band, 1, "bootstrap")],
)
def test_each_interval_has_its_old_default_only_while_it_is_asked_for(function, models, method):
    y = np.arange(40) < 15
    scores = np.random.RandomState(0).normal(1.5 * y, size=(models, 40))
    current = function(y, *scores).low
    with defaults_of("0.1.0"):
        old = function(y, *scores).low
    assert np.array_equal(old, function(y, *scores, method=method).low)
    assert not np.array_equal(old, current)
    assert np.array_equal(current, function(y, *scores).low)
    call = f"rt.{function.__name__}(y, score"
    assert defaults_for(f"{call})", False) == ("current", "0.1.0")
    assert defaults_for(f"{call}, method='score')", False) == ("current",)
