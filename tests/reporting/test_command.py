import json
import os
import subprocess
import sys

import pytest

import rocteach as rt
from rocteach.cli import main
from rocteach.reporting import analysis

TEXT = "ผล;a;b\nปกติ;0,1;4\nปกติ;0,6;1\nป่วย;0,4;7\nป่วย;0,9;3\n"
OPTIONS = ["--label", "ผล", "--score", "a", "--positive", "ป่วย"]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "scores.csv"
    path.write_text(TEXT, encoding="cp874")
    return path


def test_the_summary_says_what_was_used(path, capsys):
    assert main(["report", str(path), *OPTIONS]) == 0
    out, err = capsys.readouterr()
    words = " ".join(out.split())
    assert "Label column ผล Score column a Positive class ป่วย (2 cases)" in words
    assert "a 0.7500" in words
    assert err == ""


def test_stdout_holds_only_json_while_a_page_is_saved_and_progress_shown(path, capsys, monkeypatch):
    monkeypatch.setattr(analysis, "LONG_BYTES", 0)
    page = path.with_name("report.html")
    rt.report(path, "ผล", "a", pos_label="ป่วย").save(page)
    more = [
        "--threshold",
        "0.4",
        "--threshold",
        "-1",
        "--json",
        "--html",
        str(page),
        "--lang",
        "th",
    ]
    assert main(["report", str(path), *OPTIONS, *more]) == 0
    out, err = capsys.readouterr()
    (model,) = json.loads(out)["scores"]
    assert [(p["threshold"], p["tp"], p["fp"]) for p in model["thresholds"]] == [
        (0.4, 2, 1),
        (-1, 2, 2),
    ]
    assert "กำลังอ่านไฟล์" in err
    assert '<html lang="th">' in page.read_text(encoding="utf-8")


def test_thai_reaches_a_pipe_whose_code_page_has_none(path):
    command = [sys.executable, "-m", "rocteach", "report", path, *OPTIONS]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert "ป่วย" in done.stdout.decode()


def test_a_refusal_is_one_line_on_stderr(path, capsys):
    assert main(["report", str(path), "--label", "ผล", "--json", "--lang", "th"]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert 'คอลัมน์ใดเป็นคะแนน ที่เป็นไปได้คือ "a", "b"' in err


def test_the_page_never_overwrites_data(path, capsys):
    alias, other = path.with_name("alias.html"), path.with_name("index.html")
    alias.hardlink_to(path)
    other.write_text("precious")
    result = rt.report(path, "ผล", "a", pos_label="ป่วย")
    for target in (path, alias, other, path.parent):
        assert main(["report", str(path), *OPTIONS, "--html", str(target)]) == 1
        assert "would overwrite" in capsys.readouterr().err
        with pytest.raises(ValueError, match="would overwrite"):
            result.save(target)
    assert (path.read_text(encoding="cp874"), other.read_text()) == (TEXT, "precious")


def test_a_missing_folder_is_named(path, capsys):
    assert main(["report", str(path), *OPTIONS, "--html", str(path.parent / "no/page.html")]) == 1
    assert "does not exist" in capsys.readouterr().err
