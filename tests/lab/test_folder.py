import pytest

from rocteach.bundle import NOTEBOOKS
from rocteach.cli import main
from rocteach.lab.folder import RECORD, copy_lessons
from rocteach.stills import STILL_TEXT, pre_save_hook

LESSONS = ["00_a.ipynb", "01_b.ipynb", "th/00_a.ipynb"]


@pytest.fixture
def release(tmp_path):
    def publish(version):
        for name in LESSONS:
            path = tmp_path / "course" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"{name} {version}")
        return copy_lessons(tmp_path / "mine", tmp_path / "course")

    return publish


def test_an_upgrade_renews_untouched_lessons_and_keeps_changed_ones(release, tmp_path):
    assert release(1).fresh == LESSONS
    mine = tmp_path / "mine/00_a.ipynb"
    mine.write_text("my work")
    assert release(1).outdated == []
    for version in (2, 3):
        copied = release(version)
        assert (copied.fresh, copied.outdated) == (LESSONS[1:], ["00_a.ipynb"])
        assert mine.read_text() == "my work"
    mine.unlink()
    assert release(3).fresh == ["00_a.ipynb"]
    assert mine.read_text() == "00_a.ipynb 3"


@pytest.mark.parametrize("record", [None, "", "[1]", '{"sha256": 3}'])
def test_a_lost_or_broken_record_loses_no_work(release, tmp_path, record):
    release(1)
    (tmp_path / "mine/00_a.ipynb").write_text("my work")
    path = tmp_path / "mine" / RECORD
    path.unlink() if record is None else path.write_text(record)
    release(2)
    assert (tmp_path / "mine/00_a.ipynb").read_text() == "my work"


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


def test_a_learners_own_options_replace_the_defaults(tmp_path, monkeypatch):
    launched = []
    monkeypatch.setattr(
        "jupyterlab.labapp.LabApp.launch_instance", lambda argv: launched.extend(argv)
    )
    main(["lab", str(tmp_path), "--lang", "th", "--", "--ip", "localhost"])
    assert "--LabApp.default_url=/lab/tree/th/00_start_here.ipynb" in launched
    assert [word for word in launched if "ip=" in word or word == "--ip"] == ["--ip"]


def test_saving_drops_only_the_live_views_of_explorers():
    view = "application/vnd.jupyter.widget-view+json"
    explorer = {"text/plain": [STILL_TEXT], "image/png": "…", view: {}}
    slider = {"text/plain": "IntSlider(value=0)", view: {}}
    cells = [{"outputs": [{"data": explorer}, {"data": slider}, {"text": "hi"}]}, {"source": ""}]
    pre_save_hook(model={"type": "notebook", "content": {"cells": cells}}, path="a.ipynb")
    assert view not in explorer and "image/png" in explorer and view in slider
