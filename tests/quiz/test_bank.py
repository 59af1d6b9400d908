"""What holds of every question, in each of its variants."""

import re
from collections import Counter
from functools import cache

import numpy as np
import pytest

from rocteach.exercises.checking import judge
from rocteach.language import speaking
from rocteach.lessons import SOURCES
from rocteach.quiz import choice, number, quiz, rounded
from rocteach.quiz.bank import LESSONS, MOST_VARIANTS, questions_of

QUESTIONS = [question for lesson in LESSONS for question in questions_of(lesson)]
each_question = pytest.mark.parametrize("question", QUESTIONS, ids=lambda each: each.name)
THAI = re.compile("[ก-๙]")


@cache
def drawn(name, language):
    question = next(question for question in QUESTIONS if question.name == name)
    with speaking(language):
        return question.variants("tested", MOST_VARIANTS)


def test_each_lesson_from_01_has_four_questions_and_a_picture():
    assert [int(source.name[:2]) for source in SOURCES[1:]] == LESSONS
    assert min(len(questions_of(lesson)) for lesson in LESSONS) >= 4
    assert len({each.lesson for each in QUESTIONS if drawn(each.name, "en")[0].chart}) == 15


@each_question
def test_one_option_is_right_and_each_other_has_a_message_of_its_own(question):
    for item in drawn(question.name, "en"):
        texts, verdicts = zip(*item.options, strict=True)
        assert len(set(texts)) == len(texts) >= 4
        assert sum(map(bool, verdicts)) == 1
        for answer, message in item.question.mistakes:
            # As a student would type it.
            typed = answer if item.is_choice or item.is_whole else round(answer, 3)
            assert message and judge(item.question, typed).message == message
        if not item.is_choice:
            assert item.question.right not in (0, 1)


@each_question
def test_both_languages_ask_the_same(question):
    def figures(item):
        parts = [item.story, item.ask, item.table, item.chart and item.chart.alt]
        return set(re.findall(r"\d+(?:[.,]\d+)*", str(parts))) - {"1"}

    for english, thai in zip(drawn(question.name, "en"), drawn(question.name, "th"), strict=True):
        assert figures(english) <= figures(thai)
        assert [bool(v) for _, v in english.options] == [bool(v) for _, v in thai.options]
        assert english.is_choice or english.answers == thai.answers
        assert not THAI.search(repr(english))
        messages = [verdict.message for _, verdict in thai.options]
        assert all(map(THAI.search, [thai.story, thai.ask, *messages]))
        assert not re.search(r"\d\.\d{6}|\de-\d|\b(nan|inf)\b", " ".join([thai.story, *messages]))
        assert not re.search(
            r"\.\d{6}", f"{english.story} {english.table} {english.question.praise}"
        )


@each_question
def test_a_classmates_answer_is_no_help(question):
    items = drawn(question.name, "en")
    answers = Counter(item.shown(item.question.right) for item in items)
    assert max(answers.values()) <= len(items) * (0.5 if items[0].is_choice else 0.3)


@pytest.mark.parametrize("language", ["en", "th"])
@each_question
def test_the_right_option_is_not_given_away(question, language):
    items = drawn(question.name, language)
    places = Counter(item.answers.index(item.question.right) for item in items)
    assert len(places) == len(items[0].answers)
    assert max(places.values()) <= len(items) / 2
    for extreme in (min, max) if items[0].is_choice else ():
        wins = 0
        for item in items:
            length = extreme(map(len, item.answers))
            guesses = [text for text in item.answers if len(text) == length]
            wins += (item.question.right in guesses) / len(guesses)
        assert wins <= len(items) / 2


@each_question
def test_a_picture_can_be_read(question):
    """Points lie inside the axes and, where a value must be read off, on the grid."""
    for item in drawn(question.name, "en"):
        if not item.chart:
            return
        points = np.array([point for series in item.chart.series for point in series.points])
        for axis, values in zip((item.chart.x, item.chart.y), points.T, strict=True):
            ticks = range(len(axis.ticks)) if axis.is_named else axis.ticks
            assert ticks[0] <= values.min() and values.max() <= ticks[-1]
            steps = (values - ticks[0]) / (ticks[1] - ticks[0]) * (1 + axis.halves)
            if not item.is_choice and axis.label != "Loss":
                assert np.allclose(steps, steps.round())


def test_answers_that_one_reply_could_fit_are_drawn_again():
    @quiz("Close")
    def close(rng):
        gap = rng.randrange(30) / 1000
        return number(f"{gap}", "?", 0.5, "working", [(0.5 + gap, "why")])

    assert sorted(float(item.story) for item in close.variants("any", 19))[0] == 0.011
    assert not choice("", "?", 1, {1: ("same", ""), 2: ("same", "why")}, "working").is_clear
    assert not number("", "?", 0.5, "working", [(float("nan"), "why")]).is_clear


def test_a_half_rounds_up():
    assert [rounded(x) for x in (0.5625, 0.1235, -2.5, -0.0001)] == [
        "0.563",
        "0.124",
        "−2.500",
        "0.000",
    ]
