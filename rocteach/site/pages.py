"""The Markdown of the site's pages. What Markdown cannot say is in `templates/`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from nbformat import NotebookNode

from rocteach.lessons import site_cells
from rocteach.quiz.pages import self_test
from rocteach.site.running import Lesson, Picture
from rocteach.templating import templates

_TEMPLATES = templates("rocteach.site", pairwise=pairwise)
_LESSON_LINK = re.compile(r"\]\((\d\d_\w+)\.ipynb\)")
_PLACE = re.compile(r"^<cell>:\d+: ", re.MULTILINE)
_MAGIC = re.compile(r"\n*^%.*$", re.MULTILINE)


def lesson_text(lesson: Lesson, links: Mapping[str, str | None], names: Sequence[str]) -> str:
    """`links` has the addresses of its notebook, Colab and slides; `names` are the site's lessons."""
    heading, _, opening = (cells := site_cells(lesson.source, lesson.language))[0].source.partition(
        "\n"
    )
    cells[0].source = opening
    parts = [
        heading,
        _html("links.html", **links),
        *(part for cell in cells for part in _cell(cell, lesson, links)),
        _raw(self_test(lesson.name)),
    ]
    return _LESSON_LINK.sub(
        lambda link: f"]({link[1]}.md)" if link[1] in names else "](index.md)", "\n\n".join(parts)
    )


def home_text(lessons: Sequence[Lesson], decks: Mapping[str, str]) -> str:
    """The first page, which opens on the course's first explorer. `decks` are by lesson's name."""
    first = next(each for lesson in lessons for each in lesson.pictures if each.explorer)
    return _TEMPLATES.get_template("home.md.html").render(
        explorer=_html("picture.html", picture=first, first=True), lessons=lessons, decks=decks
    )


def _cell(cell: NotebookNode, lesson: Lesson, links: Mapping[str, str | None]) -> Iterator[str]:
    if cell.cell_type == "markdown":
        yield cell.source
        return
    yield _fenced("python", _MAGIC.sub("", cell.source))
    if "rt.check(" in cell.source:
        # Its output would tell the reader to run the cell.
        yield _html("needs_python.html", exercise=True, **links)
        return
    pictures: Iterator[Picture] = (each for each in lesson.pictures if each.cell == cell.id)
    for output in next(ran.outputs for ran in lesson.notebook.cells if ran.id == cell.id):
        data = output.get("data", {})
        if "image/png" in data:
            yield _html("picture.html", picture=next(pictures), first=False)
        elif "text/html" in data:
            yield _raw(f'<div class="output">{data["text/html"]}</div>')
        else:
            text = output.get("text") or data["text/plain"]
            is_warning = output.get("name") == "stderr"
            yield _html("printed.html", text=_PLACE.sub("", text.rstrip()), is_warning=is_warning)
    if "explore.upload(" in cell.source:
        yield _html("needs_python.html", exercise=False, **links)


def _html(template: str, **values: object) -> str:
    return _raw(_TEMPLATES.get_template(template).render(values))


def _raw(html: str) -> str:
    return html and _fenced("{raw} html", html)


def _fenced(kind: str, text: str) -> str:
    return f"``````{kind}\n{text}\n``````"
