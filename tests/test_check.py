"""What `rt.check` says to slips that beginners make, and the comparison it shares with homework."""

import statistics
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import recall_score, roc_auc_score, roc_curve

import rocteach as rt
from rocteach.classroom.checks import same
from rocteach.exercises import Question
from rocteach.exercises.checking import find_question, judge


def curve_at(thresholds_for, axis=1):
    def my_roc(y, score):
        flagged = score >= thresholds_for(score)[:, None]
        return flagged[:, y == 0].mean(axis=axis), flagged[:, y == 1].mean(axis=axis)

    return my_roc


def every_score(score):
    return np.append(np.inf, np.unique(score)[::-1])


def with_an_if(y_true, y_pred):
    if y_true == 0:
        return y_pred.mean()
    return 0


def failing_in_a_library(y_true, y_pred):
    return statistics.median([y_true, y_pred])


def cheapest_by_search(validation, test, cost_fp, cost_fn):
    def cost(counts):
        return cost_fp * counts.fp + cost_fn * counts.fn

    return cost(test.at(min(validation.thresholds[::-1], key=lambda t: cost(validation.at(t)))))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("01.read", [0.6, 0.9]),
        ("01.read", np.float32([0.6, 0.9])),
        ("01.read", pd.Series([0.6, 0.9])),
        ("01.read", (np.array([0.6]), 0.9)),
        ("01.baseline", 0.889),
        ("01.baseline", "0.889"),
        ("01.baseline", np.array([8 / 9])),
        ("01.false_alarms", lambda y, p: round(1 - recall_score(y, p, pos_label=0), 3)),
        ("02.appointments", np.array([0.78])),
        ("02.line", 6.94),
        ("03.queue", "S S H S H S"),
        ("03.queue", "s, s, h, s, h, s."),
        ("03.queue", list("SSHSHS")),
        ("03.curve", lambda y, s: roc_curve(y, s, drop_intermediate=False)[:2]),
        ("03.last", 0.936),
        ("03.last", 0.938),
        ("04.what_moves", " (C) "),
        ("05.intercept", -6.19 - 1.39),
        ("07.macro", lambda y, s: roc_auc_score(y, s, multi_class="ovr")),
        ("07.search", 0.07),
        ("08.budget", 0.003),
        ("09.honest", cheapest_by_search),
        ("12.marker", (54 / 212, 81 / 212)),
        ("12.marker", (0.531, 0.590)),
        ("12.noise", "2"),
    ],
)
def test_a_right_answer_in_any_form(name, answer):
    feedback = rt.check(name, answer)
    assert feedback.passed, feedback


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("01.read", ...),
        ("01.read", None),
        ("01.read", (0.6, ...)),
        ("03.queue", "..."),
        ("03.curve", lambda y, s: (s, ...)),
        ("01.false_alarms", lambda y, p: 1 - ...),
    ],
)
def test_a_blank_says_so(name, answer):
    assert rt.check(name, answer).status == "blank"


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("01.baseline", 0.89, "not exact enough"),
        ("01.baseline", 0.888, "rounded to the nearest"),
        ("01.baseline", 88.9, "percentage"),
        ("01.baseline", 89, "percentage"),
        ("01.baseline", 0.87, "You gave `0.87`"),
        ("01.baseline", "8/9", "is text"),
        ("01.baseline", (0, 889), "yours is `(0, 889)`"),
        ("01.baseline", np.mean, "Call it"),
        ("01.baseline", rt.roc([0, 1], [2, 3]), "yours is `<Roc>`"),
        ("01.read", 0.6, "2 values"),
        ("01.read", (60, 90), "percentage"),
        ("01.read", (0.6, 90), "percentage"),
        ("01.read", (0.61, 0.9), "Precision is right"),
        ("02.line", 6.9, "not exact enough"),
        ("02.appointments", 0.76, "flags 405 people"),
        ("03.last", 0.932, "FN is still 1."),
        ("03.last", 0.934, "FN is still 1."),
        ("03.last", 0.95, "so does a lower FPR"),
        ("03.queue", "SSHHSS", "Letter 4 takes the walk to (1, 0.5)"),
        ("03.queue", "SSHSHH", "four S and two H"),
        ("06.averages", (0.675, 0.9), "not exact enough"),
        ("07.four_counts", (911, 89, 100, 8900), "number 3, `100`"),
        ("07.search", 628 / 10_000, "not 90%"),
        ("08.budget", 0.0031, "4 decimals"),
        ("08.budget", 0.303, "percentage"),
        ("08.half_and_half", 1, "Too high"),
        ("11.town", -1.8, "Not far enough"),
        ("12.marker", (0.25, 0.38), "not exact enough"),
        ("12.marker", (0.255, 0.590), "same measure"),
        ("13.spotless", 367, "2.501%"),
        ("01.false_alarms", 0.2, "function itself"),
        ("01.false_alarms", lambda y, p: None, "`return`"),
        ("01.false_alarms", lambda y, p: y.nothing, "AttributeError"),
        ("01.false_alarms", lambda y: 0, "takes 1 positional argument"),
        ("01.false_alarms", lambda y, p: p.mean(), "never uses its argument `y`"),
        ("01.false_alarms", lambda y, p: (y == 0 & p == 1).mean(), "in brackets"),
        ("01.false_alarms", with_an_if, "The line was `if y_true == 0:`"),
        ("01.false_alarms", lambda y, p: sum(p > y) / sum(p + y == 0), "That is FP / TN"),
        ("01.false_alarms", lambda y, p: 100 * p[y == 0].mean(), "percentage"),
        ("01.false_alarms", lambda y, p: p[y == 0].mean().round(2), "not exact enough"),
        ("02.fix", lambda y, s, t: (y[s >= t] == 0).mean(), "FP / (FP + TP)"),
        ("03.curve", curve_at(every_score, axis=None), "returns `(0.33333, 0.61111)`"),
        ("03.curve", lambda y, s: roc_curve(y, s), "2 values are wanted where yours has 3"),
        ("03.curve", lambda y, s: roc_curve(y, s)[:2], "straight stretches"),
        ("07.macro", lambda y, s: roc_auc_score(y, s, multi_class="ovo"), "one-vs-one"),
        ("09.honest", lambda v, t, fp, fn: fp * fn, "Given `v=rt.roc([0, 1, 0, 0, 1], "),
    ],
)
def test_the_message_names_what_went_wrong(name, answer, words):
    feedback = rt.check(name, answer)
    assert feedback.status == "wrong"
    assert words in feedback.message


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("01.false_alarms", with_an_if, "`and`"),
        ("01.false_alarms", failing_in_a_library, "in brackets"),
        ("01.false_alarms", lambda y, p: sum(p > y) // sum(y == 0), "argument"),
        ("01.false_alarms", lambda y, p: sum(p[i] > y[i] for i in range(3)), "argument"),
        ("02.appointments", 0.76, "only TP"),
        ("03.curve", curve_at(every_score, axis=None), "hreshold"),
        ("03.curve", lambda y, s: roc_curve(y, s), "hreshold"),
    ],
)
def test_the_message_blames_nothing_that_was_not_shown(name, answer, words):
    assert words not in rt.check(name, answer).message


def test_an_answer_that_changes_its_arguments_is_judged_on_fresh_ones():
    def rate(y_true, y_pred):
        y_pred[y_true == 1] = 0
        y_true[:] = 1 - y_true
        return y_pred.sum() / y_true.sum()

    assert rt.check("01.false_alarms", rate)


def test_an_answers_text_stays_text():
    def answer(y_true, y_pred):
        raise ValueError("<script>")

    assert "<script>" not in rt.check("01.false_alarms", answer)._repr_html_()
    assert "<script>" not in rt.check("01.baseline", "<script>")._repr_html_()


@pytest.mark.parametrize("name", ["01.nothing", "99.read", "read", 3])
def test_an_unknown_exercise_is_an_error(name):
    with pytest.raises(ValueError, match="No exercise"):
        rt.check(name, 1)


@pytest.mark.parametrize(
    ("name", "admits"),
    [
        ("00.threshold", lambda c: c.fn <= 20 and c.fp <= 150),
        ("02.appointments", lambda c: 375 <= c.tp + c.fp <= 400),
    ],
)
def test_a_threshold_is_right_just_when_it_meets_the_limits(name, admits):
    y, score = rt.datasets.blob_scores()
    question, thresholds = find_question(name), np.arange(101) / 100
    passed = [t for t in thresholds if judge(question, t)]
    assert passed == [t for t in thresholds if admits(rt.confusion(y, score >= t))] != []


def same_in_0_1_0(answer, expected):
    if isinstance(expected, str):
        return isinstance(answer, str) and answer.strip().casefold() == expected.casefold()
    try:
        given, wanted = np.squeeze(np.array(answer, dtype=object)), np.squeeze(expected)
        if given.shape != wanted.shape or any(item is None for item in given.flat):
            return False
        if wanted.dtype.kind == "U":
            return all(map(same_in_0_1_0, given.flat, wanted.flat))
        return np.allclose(given.astype(float), wanted, rtol=0, atol=0.000501, equal_nan=True)
    except (TypeError, ValueError, OverflowError):
        return False


WORDS = ["a", "A", " a\n", "(a)", "a.", "b", "ab", "a b", "ab.", "(", ".", "", "1", "1.", "0.5"]
NUMBERS = [0.5, 0.5005, 0.50055, 0.499, 0, 1, True, np.nan, np.inf]
VALUES = [*WORDS, *NUMBERS, None, ..., 10**400, {"a": 1}]
CONTAINERS = [
    lambda first, second: first,
    lambda first, second: [first],
    lambda first, second: (first, second),
    lambda first, second: [[first], second],
    lambda first, second: [[first], [second]],
    lambda first, second: [[first, second], [second, first]],
    lambda first, second: np.array([first, second], dtype=object),
    lambda first, second: [],
]


@pytest.mark.parametrize("second", [1, "b"])
def test_no_mark_that_0_1_0_gave_is_lowered(second):
    """A master asserts `not same(answer, mistake)`, then `same(answer, right)`."""
    answers = [hold(value, second) for hold in CONTAINERS for value in VALUES]
    # A master has no reason to tell "(a)" from "a".
    keys = [
        hold(value, second)
        for hold in CONTAINERS[:3]
        for value in [*WORDS, *NUMBERS]
        if value not in ("(a)", "a.")
    ]
    accepted = 0
    for answer in answers:
        before = [same_in_0_1_0(answer, key) for key in keys]
        if any(before):
            accepted += 1
            assert [same(answer, key) for key in keys] == before, answer
    assert accepted > 50


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("aAb(). \t", max_size=4) | st.floats() | st.integers(), st.data())
def test_whatever_0_1_0_accepted_is_accepted(expected, data):
    if isinstance(expected, str):
        answer = data.draw(st.sampled_from([expected, f" {expected.swapcase()}\n"]))
    else:
        answer = expected + data.draw(st.floats(-0.0006, 0.0006))
    hold = data.draw(st.sampled_from(CONTAINERS))
    pair = hold(answer, answer), hold(expected, expected)
    assert same(*pair) >= same_in_0_1_0(*pair)


@pytest.mark.parametrize(
    ("answer", "expected", "verdict"),
    [
        ("(a)", "a", True),
        ("A.", "a", True),
        ("ab", "a", False),
        (" Recall ", "recall", True),
        (0.5005, 0.5, True),
        (0.50055, 0.5, False),
        ([0.5], 0.5, True),
        ("0.5", 0.5, True),
        ([0.5, 0.5], 0.5, False),
        ([[0.5], 1], (0.5, 1), True),
        ([[0.5, 1]], (0.5, 1), True),
        ((1, 0.5), (0.5, 1), False),
        ((None, 1), (np.nan, 1), False),
        (10**400, 1, False),
    ],
    ids=lambda value: repr(value)[:12],
)
def test_lessons_and_homework_agree(answer, expected, verdict):
    question = Question(right=expected, praise="", mistakes=[], otherwise="")
    assert same(answer, expected) is judge(question, answer).passed is verdict


def test_the_comparison_loads_no_heavy_library():
    code = "import sys, rocteach.classroom.checks; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert {"numpy", "matplotlib", "pandas", "scipy", "sklearn"} & set(loaded.split()) == {"numpy"}
