"""Moodle XML, with a category for each question. A quiz draws one variant from each category."""

from collections.abc import Sequence
from html import escape
from typing import Any
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from rocteach.exercises.checking import judge
from rocteach.language import current_language, tr
from rocteach.quiz.bank import Template
from rocteach.quiz.item import Item
from rocteach.quiz.pages import question_html

_PICTURE = "chart.png"


def moodle_xml(questions: Sequence[Template], seed: int, variants: int) -> bytes:
    root = Element("quiz")
    root.append(Comment(f" rocteach quiz, seed {seed} "))
    for template in questions:
        name = f"{template.lesson} {template.title}"
        path = f"$course$/top/rocteach {current_language()}/{name}"
        _text(SubElement(root, "question", type="category"), "category", path)
        for place, item in enumerate(template.variants(f"moodle {seed}", variants), 1):
            root.append(_question(item, f"{name} ({place:02})"))
    indent(root)
    return tostring(root, "UTF-8", xml_declaration=True)


def _question(item: Item, name: str) -> Element:
    node = Element("question", type="multichoice" if item.is_choice else "numerical")
    _text(node, "name", name)
    html = question_html(item, f"@@PLUGINFILE@@/{_PICTURE}")
    text = _text(node, "questiontext", html, format="html")
    if item.chart:
        file = SubElement(text, "file", name=_PICTURE, path="/", encoding="base64")
        file.text = item.chart.base64_png()
    _text(node, "generalfeedback", escape(item.question.praise), format="html")
    SubElement(node, "defaultgrade").text = "1"
    (_add_options if item.is_choice else _add_values)(node, item)
    return node


def _add_options(node: Element, item: Item) -> None:
    SubElement(node, "single").text = "true"
    SubElement(node, "shuffleanswers").text = "false" if item.keep_order else "true"
    SubElement(node, "answernumbering").text = "abc"
    for text, verdict in item.options:
        _answer(node, escape(text), None if verdict else verdict.message, format="html")


def _add_values(node: Element, item: Item) -> None:
    """Moodle takes the first answer that fits."""
    question = item.question
    values: list[tuple[float, Any, float]] = [
        (value, message, question.tolerance)
        for value, message in [(question.right, None), *question.mistakes]
    ]
    if not item.is_whole and 0 < question.right < 1:
        percent = 100 * question.right
        values.append((percent, judge(question, percent).message, 100 * question.tolerance))
    for value, message, tolerance in values:
        SubElement(
            _answer(node, f"{value:z.6f}".rstrip("0").rstrip("."), message), "tolerance"
        ).text = f"{tolerance:g}"
    _answer(node, "*", f"{item.form} {question.otherwise}")


def _answer(node: Element, text: str, fault: str | None, **attributes: str) -> Element:
    """The right answer is the one with no `fault`."""
    answer = _text(node, "answer", text, fraction="0" if fault else "100", **attributes)
    _text(answer, "feedback", escape(fault or tr("✓ Right.")), format="html")
    return answer


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    node = SubElement(parent, tag, attributes)
    SubElement(node, "text").text = text
    return node
