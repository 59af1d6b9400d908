import json
import os
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from rocteach.bundle import NOTEBOOKS
from rocteach.cli import main
from rocteach.lab.folder import RECORD, Copied, copy_lessons, lessons_by_language
from rocteach.lab.resume import WORKSPACES, lesson_to_open
from rocteach.stills import STILL_TEXT, pre_save_hook

LESSONS = ["00_a.ipynb", "01_b.ipynb", "th/00_a.ipynb", "th/01_b.ipynb"]
# Copied by 0.1.0, then used in its JupyterLab, and cut down to three lessons and the record.
RELEASED = Path(__file__).parents[1] / "released/lessons/0.1.0.zip"
RUN, EDITED, UNTOUCHED = "00_start_here.ipynb", "01_confusion_matrix.ipynb", "th/00_start_here.ipynb"  # fmt: skip


def change(path, how):
    notebook = nbformat.read(path, 4)
    how(notebook.cells)
    nbformat.write(notebook, path)
    return path.read_bytes()


def run(cells):
    cells[-1].update(execution_count=7, outputs=[new_output("stream", text="mine")])
    cells[-1].metadata.update(scrolled=True, tags=[], slideshow={"slide_type": ""})
    cells.append(new_code_cell())


def answer(cells):
    cells[1].source = "answer = 0.2"


@pytest.fixture
def course(tmp_path):
    return tmp_path / "course"


@pytest.fixture
def mine(tmp_path):
    return tmp_path / "mine"


@pytest.fixture
def release(course, mine):
    def publish(version, output="", names=LESSONS, spec=None):
        for name in names:
            cells = [
                new_markdown_cell(f"{name} {version}", id="a"),
                new_code_cell("answer = ...", id="b", outputs=[new_output("stream", text=output)]),
            ]
            (course / name).parent.mkdir(parents=True, exist_ok=True)
            nbformat.write(new_notebook(cells=cells), course / name)
        return copy_lessons(mine, course, spec)

    return publish


@pytest.fixture
def released(mine):
    zipfile.ZipFile(RELEASED).extractall(mine)


@pytest.fixture
def launch(mine, monkeypatch):
    def arguments_of_jupyterlab(*options):
        launched = []
        monkeypatch.setattr(
            "jupyterlab.labapp.LabApp.launch_instance", lambda argv: launched.extend(argv)
        )
        assert main(["lab", str(mine), *options]) == 0
        return launched

    return arguments_of_jupyterlab


def test_a_lesson_that_was_only_run_keeps_its_outputs_until_there_is_a_newer_one(
    release, course, mine
):
    assert release(1) == Copied()
    saved = change(mine / LESSONS[0], run)
    assert release(1) == Copied()
    assert (mine / LESSONS[0]).read_bytes() == saved
    assert release(2) == Copied(renewed=LESSONS)
    assert all((mine / name).read_bytes() == (course / name).read_bytes() for name in LESSONS)


@pytest.mark.parametrize(
    "work",
    [
        answer,
        lambda cells: cells.append(new_markdown_cell("บันทึกของฉัน")),
        lambda cells: cells.pop(0),
        lambda cells: cells.reverse(),
        lambda cells: cells[0].update(cell_type="raw"),
        lambda cells: cells[0].metadata.update(tags=["ask"]),
        lambda cells: cells[0].metadata.update(slideshow={"slide_type": "slide"}),
    ],
)
def test_work_is_kept_and_called_outdated_only_when_it_is(release, mine, work):
    release(1)
    saved = change(mine / LESSONS[0], work)
    assert release(1) == Copied()
    assert release(1, output="a new picture") == Copied(renewed=LESSONS[1:])
    for version in (2, 3):
        assert release(version) == Copied(renewed=LESSONS[1:], outdated=LESSONS[:1])
    assert (mine / LESSONS[0]).read_bytes() == saved


def test_a_folder_keeps_its_install_cell_through_renewals(release, mine):
    release(1)
    assert release(1, spec="./one.whl") == Copied(renewed=LESSONS)
    saved = change(mine / LESSONS[0], answer)
    change(mine / LESSONS[1], run)
    assert release(1) == release(1, spec="./one.whl") == Copied()
    assert release(2) == Copied(renewed=LESSONS[1:], outdated=LESSONS[:1])
    assert b"one.whl" in (mine / LESSONS[1]).read_bytes()
    assert release(2, spec="./two.whl").renewed == LESSONS[1:]
    assert b"one.whl" not in (mine / LESSONS[1]).read_bytes()
    assert (mine / LESSONS[0]).read_bytes() == saved


def test_renaming_a_lesson_brings_the_newest_which_is_then_not_outdated(release, mine):
    release(1)
    change(mine / LESSONS[0], answer)
    release(2)
    (mine / LESSONS[0]).rename(mine / "kept.ipynb")
    release(2)
    assert b"00_a.ipynb 2" in change(mine / LESSONS[0], answer)
    assert release(2) == Copied()


@pytest.mark.parametrize("content", [b"", b'{"cells": [{"sou', b"[]", b'{"cells": [1]}', b"\xff"])
def test_a_damaged_notebook_is_kept(release, mine, content):
    release(1)
    (mine / LESSONS[0]).write_bytes(content)
    release(2)
    assert (mine / LESSONS[0]).read_bytes() == content


@pytest.mark.parametrize("record", [None, "", "[1]", '{"format": 1, "sha256": 3}', '{"format": 9}'])
def test_a_lost_or_broken_record_loses_no_work_and_claims_nothing_newer(release, mine, record):
    release(1)
    saved = change(mine / LESSONS[0], answer)
    (mine / RECORD).unlink() if record is None else (mine / RECORD).write_text(record)
    assert release(1) == Copied()
    assert release(2) == Copied(renewed=LESSONS[1:])
    assert (mine / LESSONS[0]).read_bytes() == saved


def test_a_folder_of_the_first_release_is_renewed_but_for_its_work(released, release, mine):
    work = (mine / EDITED).read_bytes()
    assert json.loads((mine / RECORD).read_bytes())["format"] == 1
    for version in (2, 3):
        copied = release(version, names=[RUN, EDITED, UNTOUCHED])
        assert copied == Copied(renewed=[RUN, UNTOUCHED], outdated=[EDITED])
    assert (mine / EDITED).read_bytes() == work
    assert json.loads((mine / RECORD).read_bytes())["format"] == 2


def test_work_from_the_first_release_is_not_outdated_by_the_same_lesson(released, course, mine):
    course.mkdir()
    blank = (mine / EDITED).read_bytes().replace(b'  "baseline_f1 = harmonic_mean(0.8, 1)', b'  "baseline_f1 = ...', 1)  # fmt: skip
    assert blank != (mine / EDITED).read_bytes()
    (course / EDITED).write_bytes(blank)
    assert copy_lessons(mine, course) == Copied()


def test_the_languages_are_the_folders_that_hold_lessons(release, course, mine):
    release(1, names=[*LESSONS, "lo/00_a.ipynb", ".ipynb_checkpoints/00_a.ipynb"])
    (course / "source").mkdir()
    assert list(lessons_by_language(course)) == ["en", "lo", "th"]
    assert (mine / "lo/00_a.ipynb").exists()
    change(mine / "01_b.ipynb", run)
    assert lesson_to_open(mine, "lo", course) == ("lo", "lo/00_a.ipynb")


def test_the_lesson_to_open_is_the_front_tab_or_else_the_last_saved(release, course, mine):
    def leave_in_front(tab):
        (mine / WORKSPACES).mkdir(exist_ok=True)
        layout = {"data": {"layout-restorer:data": {"main": {"current": tab}}}}
        (mine / WORKSPACES / "default-37a8.jupyterlab-workspace").write_text(json.dumps(layout))

    release(1)
    assert lesson_to_open(mine, None, course) == ("en", "00_a.ipynb")
    for second, name in enumerate(["th/00_a.ipynb", "01_b.ipynb"]):
        change(mine / name, run)
        os.utime(mine / name, (second, second))
    assert lesson_to_open(mine, None, course) == ("en", "01_b.ipynb")
    assert lesson_to_open(mine, "th", course) == ("th", "th/01_b.ipynb")
    leave_in_front("notebook:th/00_a.ipynb")
    assert lesson_to_open(mine, None, course) == ("th", "th/00_a.ipynb")
    for tab in ("notebook:Untitled.ipynb", None):
        leave_in_front(tab)
        assert lesson_to_open(mine, None, course) == ("en", "01_b.ipynb")


def test_the_command_opens_the_lesson_last_saved_under_the_first_release(released, launch, mine):
    os.utime(mine / RUN, (0, 0))
    launched = launch()
    assert f"--LabApp.default_url=/lab/tree/{EDITED}" in launched
    assert f"--LabApp.workspaces_dir={mine.resolve() / WORKSPACES}" in launched


def test_the_command_copies_the_lessons_of_both_editions_and_nothing_else(tmp_path):
    folder = tmp_path / "บทเรียน ของฉัน"
    assert main(["lab", str(folder), "--copy-only"]) == 0
    copied = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    shipped = [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("th/*.ipynb")]
    assert copied == {RECORD, *(path.relative_to(NOTEBOOKS).as_posix() for path in shipped)}


def test_a_file_in_place_of_the_folder_is_an_error_not_a_traceback(tmp_path, capsys):
    (tmp_path / "taken").write_text("mine")
    assert main(["lab", str(tmp_path / "taken"), "--copy-only"]) == 1
    assert "taken" in capsys.readouterr().err


def test_a_learners_own_options_replace_the_defaults(launch):
    launched = launch("--lang", "th", "--", "--ip", "localhost")
    assert "--LabApp.default_url=/lab/tree/th/00_start_here.ipynb" in launched
    assert [word for word in launched if "ip=" in word or word == "--ip"] == ["--ip"]


def test_saving_drops_only_the_live_views_of_explorers():
    view = "application/vnd.jupyter.widget-view+json"
    explorer = {"text/plain": [STILL_TEXT], "image/png": "…", view: {}}
    slider = {"text/plain": "IntSlider(value=0)", view: {}}
    cells = [{"outputs": [{"data": explorer}, {"data": slider}, {"text": "hi"}]}, {"source": ""}]
    pre_save_hook(model={"type": "notebook", "content": {"cells": cells}}, path="a.ipynb")
    assert view not in explorer and "image/png" in explorer and view in slider
