"""What goes wrong on Windows, in tests that run on any system."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.classroom.classes import Class


@contextmanager
def open_in_excel(path):
    """Windows refuses to move or replace a file that is open; elsewhere that is imitated."""

    def refusing(move):
        def moved(source, target):
            if path in (source, Path(target)):
                raise PermissionError(13, "Access is denied")
            return move(source, target)

        return moved

    with path.open("rb"), pytest.MonkeyPatch.context() as patch:
        if sys.platform != "win32":
            patch.setattr(Path, "replace", refusing(Path.replace))
            patch.setattr(Path, "rename", refusing(Path.rename))
        yield


def test_redirected_output_holds_thai_under_a_western_code_page(tmp_path):
    (tmp_path / "scores.csv").write_text("label,score\n0,0.1\n0,0.6\n1,0.4\n1,0.9\n")

    def printed(name):
        command = [sys.executable, "-m", "rocteach", "report", tmp_path / name, "--lang", "th"]
        settings = os.environ | {"PYTHONIOENCODING": "cp1252"}
        done = subprocess.run(command, env=settings, capture_output=True, encoding="utf-8")
        return done.returncode, done.stdout + done.stderr

    code, text = printed("scores.csv")
    assert code == 0 and "0.750" in text and "คลาสบวก" in text
    code, text = printed("ไม่มี.csv")
    assert code == 1 and "ไม่มี.csv" in text


@pytest.mark.parametrize("edit", ["", "late,penalty\n"])
def test_a_grades_file_that_is_open_is_named_and_nothing_is_lost(tmp_path, edit):
    room = Class(tmp_path, {"1": "Student 01", "2": "Student 02"})
    room.hand_in("1.ipynb", room.solved("1"))
    room.grade()
    grades = room.course / "grades" / "example.csv"
    grades.write_bytes(before := grades.read_bytes() + edit.encode())
    room.hand_in("2.ipynb", room.solved("2"))
    with open_in_excel(grades):
        assert room.run("grade", "example", room.inbox, "--no-sandbox", "--jobs", 1) == 1
    assert "example.csv" in room.said and "close it" in room.said
    assert grades.read_bytes() == before
    assert not list(room.course.rglob("*.part"))

    assert [row["score"] for row in room.refresh().values()] == ["3", "3"]
    kept = [path.read_bytes() for path in grades.parent.glob("*.edited-*")]
    assert kept == ([before] if edit else [])


def test_handing_out_and_refreshing_need_no_sandbox(tmp_path, monkeypatch):
    room = Class(tmp_path, {"1": "Student 01"})
    room.hand_in("1.ipynb", room.solved("1"))
    room.grade()
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    assert room.assign({"1": "Student 01", "2": "Student 02"}) == 0, room.said
    assert room.run("grade", "example") == 0, room.said
    assert [row["score"] for row in room.grades().values()] == ["3", ""]
    assert room.run("grade", "example", "--force") == 1
    assert "sandbox" in room.said
