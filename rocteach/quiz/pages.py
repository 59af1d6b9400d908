"""Questions as HTML: printable papers with their keys, and a lesson's self-test."""

from collections.abc import Sequence

from rocteach.language import current_language
from rocteach.quiz.bank import Template, questions_of
from rocteach.quiz.item import Item
from rocteach.templating import embedded_fonts, templates

_TEMPLATES = templates("rocteach.quiz")


def question_html(item: Item, picture_address: str) -> str:
    return _render("moodle.html", item=item, address=picture_address)


def papers(questions: Sequence[Template], seed: int, versions: int) -> dict[str, str]:
    """Each version's paper and key, by file name. Only the key tells the seed."""
    language = current_language()
    shared = {
        "language": language,
        "lessons": ", ".join(dict.fromkeys(template.lesson for template in questions)),
        "fonts": embedded_fonts(),
    }
    drawn = [template.variants(f"paper {seed}", versions) for template in questions]
    files = {}
    for version, items in enumerate(zip(*drawn, strict=True), 1):
        values = shared | {"items": items, "version": version}
        name = f"{language}-{version:02}.html"
        files[f"papers/paper-{name}"] = _render("paper.html", **values)
        files[f"keys/key-{name}"] = _render("key.html", **values, questions=questions, seed=seed)
    return files


def self_test(lesson_name: str) -> str:
    """A block for the web page of a lesson such as "04_auc", which is empty if it has no questions.

    Its seed is one that `rocteach quiz` cannot be given.
    """
    items = [each.variants("site", 1)[0] for each in questions_of(int(lesson_name[:2]))]
    return _render("self_test.html", items=items) if items else ""


def _render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)
