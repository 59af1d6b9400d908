"""Turn each lesson's slides into a reveal.js deck. docs/slides.md describes their source."""

import io
import sys
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from rocteach.bundle import DATA, FONTS
from rocteach.language import current_language, tr
from rocteach.site.running import Lesson, Picture
from rocteach.templating import templates
from rocteach.writing import write

_DECK = Path(__file__).with_name("deck")
_NOTE, _ANSWER = "> ", "= "
# Sphinx copies every theme and plugin of reveal.js, megabytes that no deck loads.
_STATIC = [
    "revealjs/LICENSE",
    "revealjs/dist/reveal.css",
    "revealjs/dist/reveal.js",
    "revealjs/plugin/notes/notes.js",
    "slides.css",
    "slides.js",
    "OFL.txt",
    *(font.name for font in FONTS.values()),
]


@dataclass(frozen=True)
class Slide:
    """One language's side of a slide. Its texts are Markdown."""

    headline: str
    words: str
    answer: list[str]
    notes: list[str]
    show: str | None  # some code of the cell whose picture it shows


def read_slides(lesson: Path, language: str) -> list[Slide]:
    """Those of the lesson with this source: none if it has no deck in the language."""
    path = lesson.parent / "slides" / f"{lesson.stem}.toml"
    tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))["slide"] if path.exists() else []
    if not any(language in table for table in tables):
        return []
    for number, table in enumerate(tables, 1):
        if not table.get(language, "").strip():
            name = path.name
            raise ValueError(
                tr(
                    "Slide {number} of {name} has no text for the language {language}.",
                    number=number,
                    name=name,
                    language=language,
                )
            )
    return [_slide(table[language], table.get("show")) for table in tables]


def _slide(text: str, show: str | None) -> Slide:
    headline, *lines = text.strip().splitlines()
    return Slide(
        headline,
        words="\n".join(line for line in lines if not line.startswith((_NOTE, _ANSWER))),
        answer=[line.removeprefix(_ANSWER) for line in lines if line.startswith(_ANSWER)],
        notes=[line.removeprefix(_NOTE) for line in lines if line.startswith(_NOTE)],
        show=show,
    )


def find_picture(lesson: Lesson, code: str) -> Picture:
    """The one picture of the lesson whose cell holds this code."""
    found = [picture for picture in lesson.pictures if code in picture.code]
    if len(found) != 1:
        name, count = f"slides/{lesson.name}.toml", len(found)
        raise ValueError(
            tr(
                "In {name}, show = {code!r} fits {count} pictures of the lesson. Quote some code "
                "that is in the cell of just one.",
                name=name,
                code=code,
                count=count,
            )
        )
    return found[0]


def build(lessons: Sequence[Lesson], folder: Path) -> None:
    """Write `folder/slides/NN_name.html` for each of one language's lessons that has slides."""
    texts = {
        lesson.name: _deck_text(lesson, slides)
        for lesson in lessons
        if (slides := read_slides(lesson.source, lesson.language))
    }
    if not texts:
        return
    with TemporaryDirectory() as scratch:
        source, out = Path(scratch, "source"), Path(scratch, "out")
        for name, text in texts.items():
            write(source / f"{name}.md", text)
        _run_sphinx(source, out, {lesson.name: lesson.title for lesson in lessons})
        for name in [*(f"{name}.html" for name in texts), *(f"_static/{name}" for name in _STATIC)]:
            write(folder / "slides" / name, (out / name).read_bytes())
    for picture in (each for lesson in lessons for each in lesson.pictures):
        if picture.explorer:
            _add_script(folder / picture.explorer, _DECK / "clicker.js")


def _add_script(page: Path, script: Path) -> None:
    start, tag, end = page.read_bytes().rpartition(b"</body>")
    write(page, b"%b<script>%b</script>%b%b" % (start, script.read_bytes(), tag, end))


def _deck_text(lesson: Lesson, slides: Sequence[Slide]) -> str:
    pictures = {slide.show: find_picture(lesson, slide.show) for slide in slides if slide.show}
    template = templates(__package__).get_template("deck.md.html")
    return template.render(lesson=lesson, slides=slides, pictures=pictures)


def _run_sphinx(source: Path, out: Path, titles: dict[str, str]) -> None:
    settings = {
        "extensions": ["myst_parser", "sphinx_revealjs"],
        "root_doc": next(source.iterdir()).stem,
        "suppress_warnings": ["toc.not_included"],
        "templates_path": [str(_DECK)],
        "revealjs_static_path": [str(_DECK / "static"), str(DATA / "fonts")],
        "html_context": {"language": current_language(), "titles": titles},
        "highlight_language": "none",
        "html_permalinks": False,
        "smartquotes": False,
    }
    with patch_docutils(), docutils_namespace():
        Sphinx(
            source, None, out, out / ".doctrees", "revealjs", settings,
            status=io.StringIO(), warning=sys.stderr,
        ).build()  # fmt: skip
