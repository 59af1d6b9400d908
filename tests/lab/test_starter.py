import importlib.util
import json
import subprocess
import sys
from importlib.machinery import ModuleSpec

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from rocteach.cli import main
from rocteach.lab.starter import is_starter, self_starting
from rocteach.lessons import SOURCES, lesson_page, site_cells

URL = "https://example.org/rocteach.zip"


def first_cell(spec):
    return self_starting({"cells": []}, spec)["cells"][0]["source"]


@pytest.fixture
def commands(monkeypatch):
    """What a cell would run. Each command ends with the status in `commands.status`."""

    class Commands(list):
        status = 0

        def run(self, command, **_):
            self.append(command)
            return subprocess.CompletedProcess(command, self.status, "", "pip's reason")

    seen = Commands()
    monkeypatch.setattr(subprocess, "run", seen.run)
    return seen


@pytest.fixture(params=[None, ModuleSpec("rocteach", None)], ids=["absent", "a mere folder"])
def missing(request, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: request.param)


@pytest.mark.parametrize("spec", [None, URL])
def test_where_rocteach_is_installed_the_cell_does_nothing(spec, commands, capsys):
    exec(first_cell(spec), {})
    assert commands == [] and capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "spec",
    [
        URL,
        "rocteach @ git+https://example.org/course@v2",
        "rocteach-0.1.0-py3-none-any.whl",
        r"C:\new\Users\ครู ใหญ่\rocteach",
        '/a b/$HOME/{x}/`y`/\'"""/%s\n😀.whl',
    ],
)
def test_the_spec_reaches_pip_as_one_word_of_text(spec, missing, commands):
    exec(first_cell(spec), {})
    assert commands == [[sys.executable, "-m", "pip", "install", "--quiet", spec]]


def test_a_failed_install_shows_why(missing, commands):
    commands.status = 1
    with pytest.raises(RuntimeError, match="pip's reason"):
        exec(first_cell(URL), {})


@pytest.mark.parametrize(("language", "words"), [("en", "your teacher"), ("th", "ถามอาจารย์")])
def test_a_lesson_says_what_to_do_but_not_on_its_page(language, words, missing, commands):
    with pytest.raises(ModuleNotFoundError, match=words):
        exec(lesson_page(SOURCES[1], language).cells[0].source, {})
    assert commands == []
    assert not any(map(is_starter, site_cells(SOURCES[1], language)))


@pytest.mark.parametrize(
    "spec",
    ["", " rocteach ", "rocteach[teach]", "rocteach>=0.1", "rocteach; os_name!='a/b'", "-r./list"],
)
def test_a_name_or_an_option_is_refused_before_anything_is_copied(spec, tmp_path, capsys):
    assert main(["lab", str(tmp_path / "new"), "--copy-only", f"--install-from={spec}"]) == 1
    assert "not a URL or a path" in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("minor", [4, 5])
def test_a_second_call_replaces_the_cell_in_a_valid_copy(minor):
    notebook = new_notebook(cells=[new_markdown_cell("# Title")])
    if minor == 4:
        notebook.nbformat_minor = 4
        del notebook.cells[0]["id"]
    twice = self_starting(self_starting(notebook, None), URL)
    assert twice == self_starting(notebook, URL) and len(notebook.cells) == 1
    assert [is_starter(cell) for cell in twice.cells] == [True, False]
    nbformat.validate(twice)
    assert self_starting(json.loads(nbformat.writes(twice)), URL)["cells"][0] == twice.cells[0]


def test_the_command_gives_every_lesson_the_cell_in_its_language(tmp_path):
    assert main(["lab", str(tmp_path), "--copy-only", "--install-from", URL]) == 0
    firsts = {path: nbformat.read(path, 4).cells[0].source for path in tmp_path.rglob("*.ipynb")}
    assert {path.parent.name for path in firsts} == {tmp_path.name, "th"}
    for path, source in firsts.items():
        assert URL in source and ("รันเซลล์นี้" in source) == (path.parent.name == "th")
