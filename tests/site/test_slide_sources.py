"""What the slides say, against the lessons that they teach."""

import re
from pathlib import Path

import nbformat
import pytest

from rocteach.lessons import EDITIONS, SOURCES, built_path
from rocteach.site.running import Lesson, Picture
from rocteach.site.slides import Slide, build, find_picture, read_slides
from tests.lessons.test_prose_numbers import printed_by, unsupported, values_in

DECKS = sorted((SOURCES[0].parent / "slides").iterdir())
NOTE = {"en": "(Say|Ask|Do|Expect): ", "th": "(เล่า|ถาม|สาธิต|ระวัง): "}

every_deck = pytest.mark.parametrize(
    ("source", "language"),
    [edition for edition in EDITIONS if edition[0].stem in {deck.stem for deck in DECKS}],
    ids=lambda value: getattr(value, "stem", value),
)


def built_lesson(source, language):
    """The lesson as its built notebook has it, without running it again."""
    notebook = nbformat.read(built_path(source, language), 4)
    pictures = [
        Picture(cell.id, cell.source, "", "", *size(output), cuts=(), explorer=None)
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if "image/png" in output.get("data", {})
    ]
    return Lesson(source, language, source.stem, notebook, pictures)


def size(output):
    return [output.metadata["image/png"].get(side, 1) for side in ("width", "height")]


def text_of(slide):
    return "\n".join([slide.headline, slide.words, *slide.answer, *slide.notes])


def lesson_with(folder, deck, *cells):
    (folder / "slides").mkdir()
    (folder / "slides/99_made.toml").write_text(deck, encoding="utf-8")
    pictures = [Picture("", code, "", "", 1, 1, cuts=(), explorer=None) for code in cells]
    return Lesson(folder / "99_made.md", "en", "Made", None, pictures)


def test_every_deck_has_its_lesson():
    assert {deck.name for deck in DECKS} <= {f"{source.stem}.toml" for source in SOURCES}


@every_deck
def test_every_number_is_one_that_the_lesson_prints_or_states(source, language):
    cells = built_lesson(source, language).notebook.cells
    known = values_in(f"{cell.source}\n{printed_by(cell)}" for cell in cells)
    slides = read_slides(source, language)
    found = {slide.headline: unsupported(text_of(slide), known, nearby=[]) for slide in slides}
    assert {headline: numbers for headline, numbers in found.items() if numbers} == {}


@every_deck
def test_a_translation_shows_the_same_numbers(source, language):
    def shown(slide):
        return set(values_in([slide.headline, slide.words, *slide.answer]))

    for english, other in zip(
        *(read_slides(source, side) for side in ("en", language)), strict=True
    ):
        assert shown(english) == shown(other), english.headline
        assert bool(english.answer) == bool(other.answer), english.headline
        assert len(english.notes) == len(other.notes), english.headline


@every_deck
def test_a_deck_has_an_explorer_a_question_and_notes(source, language):
    lesson, slides = built_lesson(source, language), read_slides(source, language)
    pictures = [find_picture(lesson, slide.show) for slide in slides if slide.show]
    assert 8 <= len(slides) <= 12
    assert any("rt.explore." in picture.code for picture in pictures)
    assert any(slide.answer for slide in slides)
    for slide in slides:
        assert slide.notes, slide.headline
        assert all(re.match(NOTE[language], note) for note in slide.notes), slide.headline


def test_a_slide_is_read_line_by_line(tmp_path):
    deck = "[[slide]]\nshow = 'plot('\nen = '''\nWhy?\nA\n\nB\n= C\n= D\n> Say: E\n'''"
    assert read_slides(lesson_with(tmp_path, deck).source, "en") == [
        Slide("Why?", "A\n\nB", ["C", "D"], ["Say: E"], "plot(")
    ]


@pytest.mark.parametrize(("cells", "count"), [(["draw(x)"], 0), (["plot(x)", "plot(y)"], 2)])
def test_a_picture_that_is_gone_or_in_doubt_stops_the_build(tmp_path, cells, count):
    lesson = lesson_with(tmp_path, "[[slide]]\nshow = 'plot('\nen = 'Look'", *cells)
    with pytest.raises(ValueError, match=rf"99_made.toml, show = 'plot\(' fits {count} pictures"):
        build([lesson], tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_slide_without_its_translation_is_named(tmp_path):
    lesson = lesson_with(tmp_path, "[[slide]]\nen = 'A'\nth = 'ก'\n[[slide]]\nen = 'B'")
    with pytest.raises(ValueError, match="Slide 2 of 99_made.toml has no text for the language th"):
        read_slides(lesson.source, "th")


def test_a_lesson_or_a_language_without_slides_gets_no_deck(tmp_path):
    with_slides = lesson_with(tmp_path, "[[slide]]\nen = 'A'")
    without = Lesson(Path(tmp_path, "98_bare.md"), "en", "Bare", None, [])
    assert read_slides(with_slides.source, "th") == []
    build([without], tmp_path / "none")
    build([without, with_slides], tmp_path / "one")
    assert not (tmp_path / "none").exists()
    assert [path.name for path in (tmp_path / "one/slides").glob("*.html")] == ["99_made.html"]
