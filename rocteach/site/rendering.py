"""Have Sphinx turn a folder of Markdown into pages that need nothing from another host."""

import base64
import io
import json
import logging
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, fromstring, tostring

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from rocteach.bundle import DATA
from rocteach.explore.live.saving import web_fonts
from rocteach.language import current_language, tr
from rocteach.writing import write

_HERE = Path(__file__).parent
_STATIC = _HERE / "static"
_MARKUP = (nodes.raw, nodes.math)


def render(source: Path, folder: Path, switches: Mapping[str, dict[str, str]]) -> None:
    """`switches` gives each other language's `name`, and the `path` from `folder` to its pages."""
    settings = {
        "extensions": ["myst_parser", __name__],
        "project": "rocteach",
        "myst_enable_extensions": ["dollarmath"],
        "html_theme": "furo",
        "html_title": tr("Judging a classifier"),
        "html_math_renderer": "mathml",
        "templates_path": [str(_HERE / "theme")],
        "html_static_path": [str(_STATIC), str(DATA / "fonts/OFL.txt")],
        "html_css_files": sorted(path.name for path in _STATIC.glob("*.css")),
        "html_js_files": sorted(path.name for path in _STATIC.glob("*.js")),
        "html_additional_pages": {"search": "search.html"},
        "html_context": {"language": current_language(), "switches": dict(switches)},
        "html_use_index": False,
        "html_copy_source": False,
        "html_show_copyright": False,
        "html_show_sphinx": False,
        "html_permalinks": False,
        "smartquotes": False,
    }
    # Furo loads a11y_pygments, which would otherwise have every library print its progress.
    logging.basicConfig()
    with patch_docutils(), docutils_namespace():
        app = Sphinx(
            source, None, folder, source / ".doctrees", "html", settings,
            status=io.StringIO(), warning=sys.stderr,
        )  # fmt: skip
        # Sphinx's own search needs spaces between words, and a server for its excerpts.
        app.builder.search = False  # type: ignore[attr-defined]
        app.build()
        sections = [
            section for page in sorted(app.env.found_docs) for section in _sections(app, page)
        ]
    index = json.dumps(sections, ensure_ascii=False)
    write(folder / "sections.js", f"window.SECTIONS = {index};\n")
    letters = index + "".join(other["name"] for other in switches.values())
    for weight, font in web_fonts(letters).items():
        write(folder / "_static" / f"{weight}.woff", base64.b64decode(font))


def setup(app: Sphinx) -> None:
    """As a Sphinx extension, this module sets formulas as MathML and translates the theme."""
    app.add_html_math_renderer("mathml", (_formula, None), (_formula, None))
    app.connect("html-page-context", _translate_theme)


def _formula(writer: Any, node: nodes.Element) -> None:
    if isinstance(node, nodes.math_block):
        side_by_side = node.astext().split(r"\qquad\qquad")
        spans = [f"<span>{''.join(_wrappable(latex))}</span>" for latex in side_by_side]
        writer.body.append(f'<div class="formula">{"".join(spans)}</div>')
    else:
        writer.body.append(tostring(_mathml(node.astext()), encoding="unicode"))
    raise nodes.SkipNode


def _mathml(latex: str) -> Element:
    math = fromstring(convert(latex, xmlns=""))
    # A browser puts no space around an operator that has only text beside it.
    for text in list(math.iter("mtext")):
        text.tag, text.attrib = "mi", {"mathvariant": "normal"}
    return math


def _wrappable(latex: str) -> Iterator[str]:
    """MathML never wraps, so a formula is set in pieces that start at each outer = or +."""
    pieces = [Element("math", displaystyle="true")]
    for part in _mathml(latex)[0]:
        if part.tag == "mo" and part.text in ("=", "+"):
            part.set("form", "infix")
            pieces.append(Element("math", displaystyle="true"))
        pieces[-1].append(part)
    return (tostring(piece, encoding="unicode") for piece in pieces)


def _translate_theme(app: Sphinx, page: str, template: str, context: dict, tree: Any) -> None:
    words = {
        "Search": tr("Search"),
        "Next": tr("Next"),
        "Previous": tr("Previous"),
        "Home": tr("Home"),
        "On this page": tr("On this page"),
        "Back to top": tr("Back to top"),
        "Skip to content": tr("Skip to content"),
    }
    context.update(tr=tr, gettext=lambda text: words.get(text, text))


def _sections(app: Sphinx, page: str) -> Iterator[dict[str, str]]:
    """What the search looks through: each section's own prose and code."""
    for section in app.env.get_doctree(page).findall(nodes.section):
        texts = [
            "".join(
                text for text in block.findall(nodes.Text) if not isinstance(text.parent, _MARKUP)
            )
            for part in section.children[1:]
            if not isinstance(part, nodes.section)
            for block in part.findall(nodes.TextElement)
            if isinstance(block, nodes.paragraph | nodes.literal_block)
        ]
        yield {
            "address": f"{page}.html#{section['ids'][0]}",
            "page": app.env.titles[page].astext(),
            "heading": section[0].astext(),
            "text": " ".join(" ".join(texts).split()),
        }
