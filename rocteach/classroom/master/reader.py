"""Read a master: a MyST file whose tags say which cells are answers, solutions and tests."""

import ast
import re
from collections import deque
from collections.abc import Iterable
from pathlib import Path

import yaml
from jupytext.myst import MystMetadataParsingError
from nbformat import NotebookNode

from rocteach.classroom.handout import Choices, fill
from rocteach.classroom.master import attached, varying
from rocteach.classroom.master.cells import Cell, Master, Question, prose_digest
from rocteach.editions import edition, languages_of, read_source
from rocteach.language import speaking, tr

_TAGS = ("display", "answer", "solution", "check", "test", "vary")
_HEADING = re.compile(r"^#+ +(.+)", re.MULTILINE)
_FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
# What is left of a cell whose fence, tag or `+++` line was mistyped.
_STRAY_MARKUP = re.compile(
    r"""^\s*(:tags:|with part\(|`+\s*\{code.?cell|\+*\s*\{.tags.:).*""", re.MULTILINE
)


def read_editions(path: Path, languages: Iterable[str] = ()) -> dict[str, Master]:
    """The master in its own languages and in these others, where it falls back to English."""
    try:
        source = read_source(path, untagged_prose=True)
        editions = {
            language: _master(path, language, edition(source, language).cells)
            for language in dict.fromkeys([*languages_of(source), *languages])
        }
    except (ValueError, yaml.YAMLError, MystMetadataParsingError) as error:
        raise ValueError(f"{path}: {error}") from error
    outlines = {
        tuple((question.grade_id, question.points) for question in master.questions.values())
        for master in editions.values()
    }
    if len(outlines) > 1 or not outlines.pop():
        raise ValueError(
            tr(
                "{path}: a master needs questions, with the same names and points in each "
                "language.",
                path=path,
            )
        )
    return editions


def _master(path: Path, language: str, source: list[NotebookNode]) -> Master:
    lists = [cell for cell in source if _tag(cell) == "vary" and cell.cell_type == "code"]
    _require_python(lists, {})
    choices = varying.read_choices(cell.source for cell in lists)
    _require_python([cell for cell in source if cell.cell_type == "code"], choices)
    waiting = deque(cell for cell in source if cell not in lists)
    cells: list[Cell] = []
    questions: dict[str, Question] = {}
    title = ""
    while waiting:
        cell = waiting.popleft()
        tag = _tag(cell)
        if tag == "answer":
            question, shown = _question(cell, waiting, title, language, choices, set(questions))
            questions[question.name] = question
            cells += shown
            title = ""
        elif tag not in (None, "display"):
            raise _misplaced(cell)
        elif cell.cell_type == "code":
            number = sum(earlier.role in ("given", "display") for earlier in cells)
            cells.append(Cell("display" if tag else "given", True, cell.source, f"given-{number}"))
        else:
            cells += _prose(cell.source, len(cells), choices, language)
            title = [title, *_HEADING.findall(cell.source)][-1]
    prose = "\n".join(cell.source for cell in cells if cell.role == "prose")
    hidden = "\n".join(question.solution + question.test for question in questions.values())
    alike = [*_HEADING.findall(prose), *(cell.source for cell in cells if cell.role != "prose")]
    varying.check_blanks(choices, prose, hidden, "\n".join(alike))
    data = attached.data_files((cell.source for cell in cells if cell.is_code), path.parent)
    pictures = attached.pictures([prose], path.parent)
    return Master(path.stem, cells, questions, choices=choices, data=data, pictures=pictures)


def _prose(text: str, number: int, choices: Choices, language: str) -> list[Cell]:
    """From its first blank on it is a cell of its own, which the class's notebook shows by code."""
    alike, varied = varying.split_prose(text, choices)
    cells = [Cell("prose", False, alike, f"text-{number}-{prose_digest(alike)}")]
    if varied:
        code = varying.asking_code(varied, choices, language)
        cells.append(Cell("prose", False, varied, f"asked-{number}", posted=code))
    return cells if alike or not varied else cells[1:]


def _question(
    answer: NotebookNode,
    waiting: deque[NotebookNode],
    title: str,
    language: str,
    choices: Choices,
    taken: set[str],
) -> tuple[Question, list[Cell]]:
    def take(tag: str) -> str:
        return waiting.popleft().source if waiting and _tag(waiting[0]) == tag else ""

    name, lessons = str(answer.metadata.get("question", "")), answer.metadata.get("lessons", [])
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,50}", name) or name in taken:
        raise _fault(
            answer,
            tr("Give this answer a `question` name of its own, in letters, digits, - or _"),
        )
    if not isinstance(lessons, list) or not all(str(lesson).isdecimal() for lesson in lessons):
        raise _fault(answer, tr("Write `lessons` as [1, 2]"))
    _refuse_swallowed_text(waiting)
    solution, check, test = take("solution"), take("check"), take("test")
    points = _points_of(fill(test, choices, seed=0)) if test else answer.metadata.get("points")
    is_code = answer.cell_type == "code"
    if not solution or not isinstance(points, int | float) or points <= 0 or (check and not test):
        raise _misplaced(answer)
    numbers = tuple(map(int, lessons))
    question = Question(name, title or name, float(points), numbers, solution, test)
    shown = [Cell("answer", is_code, answer.source, question.answer_id, name)]
    if test:
        with speaking(language):
            no_check = tr("no visible check")
        check = check or f"# {question.title}: {no_check}"
        shown.append(Cell("check", True, check, question.grade_id, name))
    return question, shown


def _refuse_swallowed_text(waiting: deque[NotebookNode]) -> None:
    """A marking guide runs on to the next `+++`, and nothing in it reaches the handout."""
    if not waiting or waiting[0].cell_type == "code" or _tag(waiting[0]) != "solution":
        return
    guide = waiting[0].source
    # A heading on its first line is the guide's own.
    heading = _HEADING.search(_FENCED.sub("", guide), 1)
    if heading or (len(waiting) > 1 and waiting[1].cell_type == "code"):
        place = heading[0] if heading else guide.rpartition("\n")[2]
        raise ValueError(
            tr(
                "Students would not see this text, since it is part of a marking guide. End the "
                "guide with a line `+++`, then write what students should read: {place}",
                place=place,
            )
        )


def _points_of(test: str) -> float:
    """The sum over the test's `with part(points, advice):` blocks."""
    points = 0.0
    for statement in ast.parse(test).body:
        match statement:
            case ast.With([ast.withitem(ast.Call(ast.Name("part"), arguments))]):
                match arguments:
                    case [ast.Constant(int(worth) | float(worth)), ast.Constant(str())]:
                        points += worth
                    case _:  # Computed advice could hold the answer, or fail on a blank one.
                        part = ast.unparse(statement.items[0])
                        raise ValueError(
                            tr(
                                "Give each part a plain number and a plain string: {part}",
                                part=part,
                            )
                        )
    return points


def _tag(cell: NotebookNode) -> str | None:
    """A mistyped tag is refused, since it would put a solution in the handout."""
    tags = cell.metadata.get("tags", [])
    if len(tags) > 1 or any(tag not in _TAGS for tag in tags):
        known = ", ".join(_TAGS)
        raise _fault(cell, tr("Use one tag of: {known}", known=known))
    if re.search(r"BEGIN (SOLUTION|HIDDEN TESTS)", cell.source):
        raise _misplaced(cell)
    is_test = tags == ["test"] and cell.cell_type == "code"
    if not is_test and (stray := _STRAY_MARKUP.search(cell.source)):
        line = stray[0].strip()[:60]
        raise _fault(
            cell,
            tr(
                "The line {line!r} is in the wrong kind of cell, where students could read it. "
                "Open each code cell with a code-cell fence and its `:tags:` line",
                line=line,
            ),
        )
    return tags[0] if tags else None


def _require_python(cells: list[NotebookNode], choices: Choices) -> None:
    for cell in cells:
        try:
            for code in varying.fillings(cell.source, choices):
                ast.parse(code)
        except SyntaxError as error:
            raise _fault(cell, f"SyntaxError: {error}") from error


def _misplaced(cell: NotebookNode) -> ValueError:
    return _fault(
        cell,
        tr(
            "A question is a run of cells tagged answer, solution, check (optional) and test, "
            "whose marks are in `with part(1, advice):` blocks; or an answer with `points`, then "
            "its solution"
        ),
    )


def _fault(cell: NotebookNode, problem: str) -> ValueError:
    return ValueError(f"{problem}: {cell.source[:60]!r}")
