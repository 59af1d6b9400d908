"""Every exercise of every lesson: its solution, its blank, its messages and slips in its solution."""

import dataclasses
import itertools
import math
import random
import re
from types import SimpleNamespace

import matplotlib
import numpy as np
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from matplotlib import pyplot

import rocteach as rt
from rocteach.editions import edition, read_source
from rocteach.exercises import NumberWhere
from rocteach.exercises.checking import find_question, judge
from rocteach.exercises.functions import call
from rocteach.exercises.question import has_gaps, worded
from rocteach.language import LANGUAGES
from rocteach.lessons import SOURCES
from tests.lessons.mutations import mutants

CHECK = re.compile(r'^rt\.check\(\s*"(.+?)"', re.MULTILINE)
NAMES = [name for source in SOURCES for name in CHECK.findall(source.read_text(encoding="utf-8"))]

# A learner's copy of a lesson keeps calling the names that it was released with.
RELEASED = """
00.threshold 01.read 01.false_alarms 01.baseline 02.line 02.fix 02.appointments 03.queue 03.curve
03.last 04.pairs 04.one_corner 04.separation 04.what_moves 05.opposite 05.useless 05.intercept
06.averages 06.precision 06.best_epoch 06.report 07.four_counts 07.macro 07.search 07.confidence
08.budget 08.top_k 08.half_and_half 08.balanced 09.formula 09.hull 09.honest 09.youden 10.plan
10.recall_se 10.sentence 11.auc 11.skill 11.town 12.perfect 12.noise 12.cancers 12.marker 12.group
13.clinic 13.promise 13.spotless
"""

every_name = pytest.mark.parametrize("name", sorted({*NAMES, *RELEASED.split()}))
every_source = pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)


def tags_of(cell):
    return cell.metadata.get("tags", [])


def an_answer_like(expected):
    if isinstance(expected, NumberWhere):
        return expected.example
    if isinstance(expected, tuple | list):
        return tuple(map(an_answer_like, expected))
    return -12345 if expected is ... else expected


def agree(question, first, second, trials):
    try:
        return all(question.fits(call(first, trial), call(second, trial)) for trial in trials)
    except Exception:
        return False


def assert_true_verdicts_on_slips(solution, check, names):
    """A function that is praised, or told of a mistake, must earn that on unseen trials too."""
    question = find_question(CHECK.search(check)[1])
    unseen = [trial for seed in (1, 2, 3) for trial in question.all_trials(seed)]
    verdicts = [*question.accepted, *question.mistakes]
    slips = mutants(solution)
    assert len(slips) > 5
    for slip in random.Random(0).sample(slips, min(len(slips), 40)):
        changed = dict(names)
        exec(slip, changed)
        function = changed[re.match(r"def (\w+)", slip)[1]]
        message = judge(question, function).message
        if meant := [answer for answer, text in verdicts if text == message]:
            assert any(agree(question, function, answer, unseen) for answer in meant), (
                slip,
                message,
            )
        else:
            assert message.startswith(("Given `", "Your function gives nothing")), (slip, message)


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
            if cell.source.startswith("def "):
                assert_true_verdicts_on_slips(cell.source, check, names)
    assert len(solved) == len(CHECK.findall(source.read_text(encoding="utf-8")))


@every_name
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_answer_and_likely_mistake_gets_its_own_message(name, language):
    rt.set_language(language)
    question = find_question(name)
    assert len(question.mistakes) >= 2
    for status, cases in (("right", question.accepted), ("wrong", question.mistakes)):
        for expected, message in cases:
            answer = an_answer_like(expected)
            feedback = judge(question, answer)
            assert (feedback.status, feedback.message) == (status, worded(message, answer))
            assert bool(re.search("[ก-๛]", feedback.message)) == (language == "th")


@every_name
def test_no_answer_lies_within_reach_of_two_that_are_listed(name):
    """Ranges and tuples with gaps may overlap, since their messages state only what they test."""
    question = find_question(name)
    listed = [answer for answer, _ in [*question.accepted, *question.mistakes]]
    exact = [
        answer for answer in listed if not isinstance(answer, NumberWhere) and not has_gaps(answer)
    ]
    wide = dataclasses.replace(question, tolerance=2 * question.tolerance)
    for first, second in itertools.combinations(exact, 2):
        if callable(first):
            assert not agree(wide, first, second, question.all_trials())
        else:
            assert not wide.fits(first, second)
    assert callable(question.right) == (question.draw_trial is not None)


@every_name
def test_a_number_at_any_edge_gets_a_verdict(name):
    question = find_question(name)
    for number in (-1e300, -1, 0, 1e-300, 1, 1e300):
        feedback = judge(question, number)
        assert feedback.status != "blank" and not re.search(r"\b(nan|inf)\b", feedback.message)


@every_name
def test_nonsense_is_wrong_and_raises_nothing(name):
    rt.set_language("th")
    question = find_question(name)
    values = [-987.6, math.nan, math.inf, "xyz", [], [[1], [2, 3]], np.eye(2), {"k": 1}, object()]
    for nonsense in [*values, *(lambda *_, value=value: value for value in values)]:
        feedback = judge(question, nonsense)
        assert feedback.status == "wrong"
        assert re.search("[ก-๛]", feedback.message)
