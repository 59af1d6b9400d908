import doctest
import re
from pathlib import Path

import matplotlib
import pytest
from matplotlib import pyplot

import rocteach as rt
from rocteach.lessons import SOURCES, built_path, title
from tests.explore.driving import painted_text, point_at

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXTS = {page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8") for page in PAGES}


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    matplotlib.use("agg")
    monkeypatch.chdir(tmp_path)
    yield
    pyplot.close("all")


@pytest.mark.parametrize("page", [page for page, text in TEXTS.items() if ">>>" in text])
def test_examples_give_what_they_show(page):
    result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", TEXTS)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^):#]+)[#)]", re.sub(r"`[^`\n]+`", "", TEXTS[page]))
    assert [target for target in targets if not ((ROOT / page).parent / target).exists()] == []


def test_the_fifteen_line_explorer_works():
    code = re.search(r"```python\n(.*?)```", TEXTS["docs/explorers.md"], re.DOTALL)[1]
    names = {}
    exec(code.replace("\nf1_explorer(", "\nexplorer = f1_explorer("), names)
    assert painted_text(names["explorer"]) == "F1 0.892"
    point_at(names["explorer"], "press", 0, 0, 0.5)
    assert painted_text(names["explorer"]) == "F1 0.667"


def test_the_reference_names_every_public_function():
    text = "\n".join(TEXTS.values())
    public = {*rt.__all__, *rt.plot.__all__, *rt.explore.__all__}
    assert [name for name in public if not re.search(rf"[`.]{name}[`(.]", text)] == []


def test_the_readme_lists_every_lesson_and_the_test_command_that_ci_runs():
    for source in SOURCES:
        for language in ("en", "th"):
            name = title(source, language).partition(" · ")[2]
            assert (
                f"[{name}]({built_path(source, language).relative_to(ROOT).as_posix()})"
                in TEXTS["README.md"]
            )
    assert (ROOT / ".ci/run").read_text().splitlines()[-1] in TEXTS["README.md"].splitlines()
