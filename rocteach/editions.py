"""One MyST source, one notebook a language. Lessons and assignments are both written this way.

Prose cells are tagged with their language, and each English one is followed by its partners.
Code is written once. In it, `say("sick", th="ป่วย")` becomes the plain string of the edition,
and a comment that starts with `# en:` or `# th:` stays only in that edition.
"""

import copy
import re
from pathlib import Path

import jupytext
from nbformat import NotebookNode

from rocteach.language import LANGUAGES

_STRING = r'f?"(?:[^"\\\n]|\\.)*"'
_SAY = re.compile(rf"\bsay\(\s*(?P<english>{_STRING})(?P<rest>(?:,\s*\w+={_STRING})+),?\s*\)")
_TRANSLATION = re.compile(rf"(\w+)=({_STRING})")
_COMMENT = re.compile(rf"^([ \t]*)# ({'|'.join(LANGUAGES)}): (.*\n?)", re.MULTILINE)


def read_source(path: Path, untagged_prose: bool = False) -> NotebookNode:
    """Read a source, and refuse prose that lacks its partner in another language.

    With `untagged_prose`, a source that uses no language tags at all is accepted too.
    """
    source = jupytext.reads(path.read_text(encoding="utf-8-sig"), fmt="md:myst")
    if untagged_prose and not any(map(language_of, source.cells)):
        return source
    for cell, problem in _unpartnered(source.cells, languages_of(source)):
        raise ValueError(f"{path.name}: {problem}: {cell.source[:60]!r}")
    return source


def languages_of(source: NotebookNode) -> tuple[str, ...]:
    """English, and the other languages that the source's prose is tagged with."""
    return tuple(dict.fromkeys(["en", *filter(None, map(language_of, source.cells))]))


def edition(source: NotebookNode, language: str) -> NotebookNode:
    """The cells of one language, with ids that do not change from build to build.

    The prose is English where the source lacks the language.
    """
    prose = language if language in languages_of(source) else "en"
    notebook = copy.deepcopy(source)
    notebook.cells = [cell for cell in notebook.cells if language_of(cell) in (prose, None)]
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if tags := [tag for tag in cell.metadata.pop("tags", []) if tag != prose]:
            cell.metadata.tags = tags
        if cell.cell_type == "code":
            cell.source = _translate_code(cell.source, language)
    notebook.metadata.pop("jupytext", None)
    notebook.metadata.kernelspec = {
        "name": "python3",
        "display_name": "Python 3 (ipykernel)",
        "language": "python",
    }
    return notebook


def language_of(cell: NotebookNode) -> str | None:
    return next((tag for tag in cell.metadata.get("tags", []) if tag in LANGUAGES), None)


def _unpartnered(
    cells: list[NotebookNode], partners: tuple[str, ...]
) -> list[tuple[NotebookNode, str]]:
    problems = []
    languages = [language_of(cell) for cell in cells]
    for position, (cell, language) in enumerate(zip(cells, languages, strict=True)):
        if language is not None:
            start = position - partners.index(language)
            if start < 0 or tuple(languages[start : start + len(partners)]) != partners:
                problems.append((cell, f"a cell tagged {language} lacks its partner"))
        elif cell.cell_type == "markdown":
            problems.append((cell, "prose has no language tag"))
        commented = [language for _, language, _ in _COMMENT.findall(cell.source)]
        if cell.cell_type == "code" and commented and not set(commented) >= set(partners):
            problems.append((cell, "a comment lacks its partner"))
    return problems


def _translate_code(code: str, language: str) -> str:
    code = _SAY.sub(
        lambda say: dict(_TRANSLATION.findall(say["rest"])).get(language) or say["english"], code
    )
    kept = language if any(line[2] == language for line in _COMMENT.finditer(code)) else "en"
    return _COMMENT.sub(lambda line: f"{line[1]}# {line[3]}" if line[2] == kept else "", code)
