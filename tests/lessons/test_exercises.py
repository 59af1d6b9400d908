"""Every exercise of every lesson: its solution, its blank and its messages."""

import re
from types import SimpleNamespace

import matplotlib
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from matplotlib import pyplot

import rocteach as rt
from rocteach.editions import edition, read_source
from rocteach.exercises.checking import find_question
from rocteach.exercises.question import Such
from tools.lesson_pages import SOURCES

CHECK = re.compile(r'^rt\.check\(\s*"(.+?)"', re.MULTILINE)
NAMES = [name for source in SOURCES for name in CHECK.findall(source.read_text(encoding="utf-8"))]

every_source = pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)


def tags_of(cell):
    return cell.metadata.get("tags", [])


def an_answer_like(expected):
    if isinstance(expected, Such):
        return expected.example
    if isinstance(expected, tuple | list):
        return tuple(map(an_answer_like, expected))
    if isinstance(expected, dict):
        return {key: an_answer_like(value) for key, value in expected.items()}
    return -12345 if expected is ... else expected


@every_source
def test_each_exercise_has_a_hint_and_a_solution(source):
    cells = edition(read_source(source), "en").cells
    places = [place for place, cell in enumerate(cells) if CHECK.search(cell.source)]
    assert len(places) >= (1 if source.name.startswith("00") else 3)
    for place in places:
        hint, solution = cells[place + 1 : place + 3]
        assert tags_of(hint) == ["hint"]
        assert tags_of(solution) == ["solution"] and solution.cell_type == "code"


@every_source
@pytest.mark.filterwarnings("ignore")
def test_blanks_say_so_and_worked_solutions_pass(source, tmp_path, monkeypatch):
    """Runs the lesson as a learner does who pastes each solution, so none may break a later cell."""
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")
    shell = SimpleNamespace(run_line_magic=lambda *_: None)
    names = {"get_ipython": lambda: shell, "display": print}
    solved = []
    for cell in edition(read_source(source), "en").cells:
        if cell.cell_type != "code":
            continue
        exec(TransformerManager().transform_cell(cell.source), names)
        pyplot.close("all")
        if found := CHECK.search(cell.source):
            check = cell.source[found.start() :]
            assert eval(check, names).status == "blank", check
        elif "solution" in tags_of(cell):
            feedback = eval(check, names)
            assert feedback.passed, f"{check}: {feedback}"
            solved.append(check)
    assert len(solved) == len(CHECK.findall(source.read_text(encoding="utf-8")))


@pytest.mark.parametrize("name", NAMES)
def test_each_likely_mistake_gets_its_own_message(name):
    question = find_question(name)
    assert len(question.mistakes) >= 2
    assert rt.check(name, an_answer_like(question.right)).passed
    for mistake, message in question.mistakes:
        feedback = rt.check(name, an_answer_like(mistake))
        assert (feedback.status, feedback.message) == ("wrong", message)


@pytest.mark.parametrize("name", NAMES)
def test_nonsense_is_wrong_and_raises_nothing(name):
    rt.set_language("th")
    for nonsense in (-987.6, "xyz", [[1], [2, 3]], {"k": 1}, object(), lambda *_: "xyz"):
        feedback = rt.check(name, nonsense)
        assert feedback.status == "wrong"
        assert re.search("[ก-๛]", feedback.message)
