"""A reader of the site has no cells to run and no menus to choose from."""

import re

import pytest

from rocteach.lessons import EDITIONS, SOURCES, lesson_page, site_cells

# A matrix has cells too, and so has a tumour, in either language.
JUPYTER_WORDS = re.compile(
    r"""Shift\+Enter | Ctrl\+S | ▸ | Jupyter | \bkernel\b | rocteach\ lab | three\ dots
    | \b(?:this|close\ the|the\ same)\ notebook | \b(?:re-?)?run\ (?:\w+\ ){0,2}cells?\b
    | \b(?:code|next|new|first|last|previous|one|two)\ cells?\b(?!\ of\ the\ (?:matrix|table))
    | \bcells?\ (?:above|below|that\ you) | \bthis\ cell\b
    | (?<!วัดจาก)เซลล์ | เคอร์เนล | โน้ตบุ๊กนี้ | (?<!เ)ปิดโน้ตบุ๊ก | จุดสามจุด""",
    re.IGNORECASE | re.VERBOSE,
)

every_edition = pytest.mark.parametrize(
    ("source", "language"), EDITIONS, ids=lambda value: getattr(value, "stem", value)
)


@every_edition
def test_no_word_of_jupyter_is_on_the_site(source, language):
    found = [
        line
        for cell in site_cells(source, language)
        for line in cell.source.splitlines()
        if JUPYTER_WORDS.search(line)
    ]
    assert not found, "reword these, or put them inside <notebook>…</notebook>"


@pytest.mark.parametrize(("language", "heading"), [("en", "## Read the code"), ("th", "## อ่านโค้ด")])
def test_the_notebook_and_the_page_each_have_their_own_prose(language, heading):
    notebook = "\n".join(cell.source for cell in lesson_page(SOURCES[0], language).cells)
    page = "\n".join(cell.source for cell in site_cells(SOURCES[0], language))
    assert "Shift+Enter" in notebook and JUPYTER_WORDS.search(notebook)
    assert heading in page and heading not in notebook
    assert not re.search("</?(notebook|site)>", notebook + page)
