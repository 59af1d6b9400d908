import nbformat
import pytest

from rocteach.editions import edition, languages_of, read_source
from rocteach.lessons import SOURCES, built_path
from tools import build_notebooks

EN, TH = '+++ {"tags": ["en"]}\n\nHello\n\n', '+++ {"tags": ["th"]}\n\nสวัสดี\n\n'


def code(text):
    return f"```{{code-cell}} ipython3\n{text}\n```\n\n"


def read(tmp_path, text):
    (tmp_path / "lesson.md").write_text(text, encoding="utf-8")
    return read_source(tmp_path / "lesson.md")


def test_each_edition_gets_its_own_prose_strings_and_comments(tmp_path):
    source = read(
        tmp_path, EN + TH + code('# en: why\n# th: ทำไม\nprint(say(f"n {n}", th=f"จำนวน {n}"))')
    )
    english, thai = ([cell.source for cell in edition(source, name).cells] for name in ("en", "th"))
    assert english == ["Hello", '# why\nprint(f"n {n}")']
    assert thai == ["สวัสดี", '# ทำไม\nprint(f"จำนวน {n}")']


def test_a_source_without_the_language_gives_english(tmp_path):
    source = read(tmp_path, EN + code('# en: why\nprint(say("n", de="Zahl"))'))
    assert languages_of(source) == ("en",)
    assert [cell.source for cell in edition(source, "th").cells] == ["Hello", '# why\nprint("n")']


@pytest.mark.parametrize(
    "text",
    [
        EN + TH + EN,
        TH,
        EN + EN + TH,
        EN + TH + TH,
        EN + code("1") + TH,
        "Untagged\n\n" + EN + TH,
        EN + TH + code("# en: why\n1"),
    ],
)
def test_prose_without_its_partner_is_refused(tmp_path, text):
    with pytest.raises(ValueError, match="partner|language tag"):
        read(tmp_path, text)


def test_one_changed_word_makes_a_notebook_stale(tmp_path, monkeypatch):
    notebook = nbformat.read(built_path(SOURCES[0], "th"), 4)
    monkeypatch.setattr(build_notebooks, "built_path", lambda *_: tmp_path / "built.ipynb")
    for addition, stale in (("", False), (" x", True)):
        notebook.cells[1].source += addition
        nbformat.write(notebook, tmp_path / "built.ipynb")
        assert build_notebooks.is_stale(SOURCES[0], "th") == stale
