"""A number in the prose must be one that the notebook prints or its code holds.

A premise of a story, or a figure quoted from elsewhere, is listed in the English cell's `given`.
"""

import re

import nbformat
import pytest

from rocteach.editions import edition, read_source
from rocteach.exercises import NumberWhere
from rocteach.exercises.checking import find_question
from rocteach.exercises.comparing import as_parts
from rocteach.language import LANGUAGES
from rocteach.lessons import SOURCES, built_path

NUMBER = re.compile(r"(?<![A-Za-z_\d.])\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?(?:\\?%)?")
LINK_OR_CODE = re.compile(r"\]\([^)]*\)|```.*?```", re.DOTALL)
# Lesson numbers, small counts, a half and the whole are not results.
COMMONPLACE = {*range(len(SOURCES)), 0.5, 100}


def numbers_in(text):
    """Each number as written, its value, and half of its last digit."""
    for written in NUMBER.findall(text):
        digits = written.rstrip("\\%").replace(",", "")
        scale = 0.01 if written.endswith("%") else 1
        yield written, float(digits) * scale, scale * 0.5 / 10 ** len(digits.partition(".")[2])


def values_in(texts):
    return [value for text in texts for _, value, _ in numbers_in(text)]


def printed_by(cell):
    return "\n".join(o.get("text") or o.data["text/plain"] for o in cell.get("outputs", []))


def unsupported(prose, exact, nearby):
    """Numbers that neither equal one of `exact` nor round one of `nearby`."""
    return [
        written
        for written, value, half in numbers_in(LINK_OR_CODE.sub("", prose))
        if value not in COMMONPLACE
        and not any(abs(value - known) < 1e-12 for known in exact)
        and not any(abs(value - known) <= half * 1.0001 for known in nearby)
    ]


def answers_to(check_cell):
    question = find_question(re.search(r'rt\.check\(\s*"(.+?)"', check_cell)[1])
    flat = [part for right, _ in question.accepted for part in as_parts(right)]
    flat = [part.example if isinstance(part, NumberWhere) else part for part in flat]
    return [abs(value) for value in flat if isinstance(value, float | int)]


def test_a_number_that_no_cell_prints_is_caught():
    prose = "AUC 0.957, or 95.7%, of 1,000 cases; not 0.958, nor 449."
    assert unsupported(prose, exact=[1000, 448], nearby=[0.956916]) == ["0.958", "449"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_prose_agrees_with_the_cells(source, language):
    built = {cell.id: cell for cell in nbformat.read(built_path(source, language), 4).cells}
    cells, english = (edition(read_source(source), name).cells for name in (language, "en"))
    code = [place for place, cell in enumerate(cells) if cell.cell_type == "code"]
    printed = {place: printed_by(built.get(cells[place].id, {})) for place in code}
    exact = values_in([*printed.values(), *(cells[place].source for place in code)])
    problems = []
    for place, cell in enumerate(cells):
        if cell.cell_type != "markdown":
            continue
        before, after = [p for p in code if p < place], [p for p in code if p > place]
        nearby = values_in(printed[p] for p in before[-3:] + after[:1])
        if "solution" in cell.metadata.get("tags", []):
            checks = [cells[p].source for p in before if "rt.check(" in cells[p].source]
            nearby += answers_to(checks[-1])
        given = values_in(english[place].metadata.get("given", []))
        if missing := unsupported(cell.source, exact + given, nearby):
            problems.append(f"{missing} in {cell.source[:50]!r}")
    assert not problems, "\n".join(problems)
