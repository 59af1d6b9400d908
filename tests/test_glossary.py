import ast
import math
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from rocteach import language
from rocteach.glossary import term, threshold_text
from tests.metrics.cases import quick

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

TYPES = ["float64", "float32", "float16", "int64", "uint64", "uint8"]


@st.composite
def scores_and_threshold(draw):
    """Scores over their type's whole range, some of them neighbours, and a threshold among them."""
    kind = np.dtype(draw(st.sampled_from(TYPES)))
    finite = {"allow_nan": False, "allow_infinity": False}
    scores = draw(arrays(kind, st.integers(1, 5), elements=finite if kind.kind == "f" else None))
    if draw(st.booleans()):
        closest = np.nextafter(scores, kind.type(0)) if kind.kind == "f" else scores ^ 1
        scores = np.concatenate([scores, closest])
    score = scores[draw(st.integers(0, len(scores) - 1))]
    near = [math.nextafter(float(score), end) for end in (-1e308, 1e308)]
    choices = [score, score.item(), *near, *map(np.float64, near), draw(st.floats(**finite))]
    return scores, draw(st.sampled_from(choices))


@settings(quick, max_examples=600)
@given(scores_and_threshold(), st.integers(0, 4))
def test_a_printed_threshold_typed_back_flags_the_same_cases(case, digits):
    scores, threshold = case
    text = threshold_text(threshold, scores, digits)
    with np.errstate(over="ignore"):
        typed = math.inf if text == "inf" else ast.literal_eval(text)
        assert ((scores >= typed) == (scores >= threshold)).all()
    assert len(text) <= 25


@pytest.mark.parametrize(
    ("threshold", "scores", "text"),
    [
        (0.5, [0.1, 0.9], "0.500"),
        (np.float64(2.4980468750000004), np.float16([2.498, 2.5]), "2.500"),
        (0.11417, [0.1, 0.11417], "0.114"),
        (0.11467, [0.1, 0.11467], "0.114"),
        (0.11417, [0.11403, 0.11417], "0.1141"),
        (0.5000001, [0.5, 0.9], "0.501"),
        (-0.11417, [-0.2, -0.11417], "-0.115"),
        (-1e-17, [-1, 1.0], "0.000"),
        (np.float32(0.7), np.float32([0.6, 0.7]), "0.700"),
        (np.float64(0.7), np.float32([0.7, 0.8]), "0.701"),
        (3.14e-30, [0, 3.14e-30], "3e-30"),
        (1.23456e300, [0, 1.23456e300], "1.234e+300"),
        (3.0, [1, 3, 5], "3"),
        (2.5, [1, 3, 5], "2.500"),
        (2**60 + 1, [2**60, 2**60 + 1], "1152921504606846977"),
        (10**30 + 1, [10**30, 10**30 + 1], "1" + "0" * 29 + "1"),
        (Decimal("0.1"), [Decimal(0), Decimal("0.1")], "0.099"),
        (math.inf, [0.1, 0.9], "inf"),
    ],
)
def test_a_threshold_is_no_longer_than_it_must_be(threshold, scores, text):
    assert threshold_text(threshold, scores) == text


def test_a_term_in_a_language_without_it_is_english(monkeypatch):
    with language.speaking("th"):
        assert term("truth") == "ผลเฉลย"
    monkeypatch.setattr(language, "LANGUAGES", (*language.LANGUAGES, "xx"))
    with language.speaking("xx"):
        assert term("truth") == "Truth"
