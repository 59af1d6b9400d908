"""What nbval, which runs every notebook, does not check."""

import re

import nbformat
import pytest

from rocteach.bundle import NOTEBOOKS
from rocteach.editions import language_of, read_source
from rocteach.lessons import EDITIONS, SOURCES, built_path
from rocteach.stills import STILL_TEXT
from tools.build_notebooks import is_stale

THAI = re.compile("[ก-๛]")

every_source = pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
every_edition = pytest.mark.parametrize(
    ("source", "language"), EDITIONS, ids=lambda value: getattr(value, "stem", value)
)


def outputs_of(source, language):
    cells = nbformat.read(built_path(source, language), 4).cells
    return [(cell, output) for cell in cells for output in cell.get("outputs", [])]


def test_every_notebook_has_a_source():
    built = {built_path(source, language) for source, language in EDITIONS}
    assert set(NOTEBOOKS.glob("*.ipynb")) | set(NOTEBOOKS.glob("??/*.ipynb")) == built


@every_edition
def test_notebook_is_built_from_todays_source(source, language):
    assert not is_stale(source, language), "run: python -m tools.build_notebooks"
    notebook = nbformat.read(built_path(source, language), 4)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert "widgets" not in notebook.metadata


@every_source
def test_prose_is_in_its_own_language(source):
    assert (source, "th") in EDITIONS
    for cell in read_source(source).cells:
        if language_of(cell) == "th":
            assert THAI.search(cell.source), cell.source
        elif language_of(cell) == "en":
            assert len(THAI.findall(cell.source)) < len(cell.source) / 10, cell.source


@every_edition
def test_each_edition_has_its_own_code(source, language):
    cells = nbformat.read(built_path(source, language), 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    assert "say(" not in code
    assert (f'rt.set_language("{language}")' in code) == (language != "en")


@every_edition
def test_no_warning_but_one_shown_on_purpose(source, language):
    for cell, output in outputs_of(source, language):
        assert output.output_type != "error"
        if output.get("name") == "stderr":
            assert "warns" in cell.metadata.get("tags", []), output.text


@every_edition
def test_pictures_are_still_and_have_alt_text(source, language):
    shown = [output for _, output in outputs_of(source, language) if "data" in output]
    explorers = [output for output in shown if output.data["text/plain"] == STILL_TEXT]
    assert explorers
    assert all(set(output.data) == {"text/plain", "image/png"} for output in explorers)
    for output in shown:
        assert not any("widget" in kind for kind in output.data)
        assert not re.match(r"\[?<(matplotlib|Axes|Panel)|Text\(|np\.", output.data["text/plain"])
        if "image/png" in output.data:
            alt = output.metadata["image/png"]["alt"]
            assert alt and not alt.startswith("<")
            assert bool(THAI.search(alt)) == (language == "th")


@every_edition
def test_links_between_lessons_lead_somewhere(source, language):
    path = built_path(source, language)
    text = "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
    links = re.findall(r"\]\(([^):]+\.ipynb)\)", text)
    assert links
    assert [link for link in links if not (path.parent / link).exists()] == []


@every_edition
def test_every_cell_that_draws_shows_its_figure(source, language):
    for cell in nbformat.read(built_path(source, language), 4).cells:
        if cell.cell_type == "code" and re.search(r"^\S.*\bplot\.\w+\(", cell.source, re.MULTILINE):
            assert any("image/png" in output.get("data", {}) for output in cell.outputs), (
                cell.source
            )
