import pytest

import rocteach as rt
from tests.files.saved import csv, file


@pytest.mark.parametrize(
    ("words", "order"),
    [
        (["low", "High", "medium", "very_high"], ()),
        (["None", "moderate", "mild", "severe"], ()),
        (["ต่ำ", "สูง", "ปานกลาง", "สูงมาก"], ()),
        (["good", "poor", "fair", "Awful"], ["good", "fair", "poor", "awful"]),
        (["4", "2", "3", "1"], [4, 3, 2, 1]),
        (["<10", "20-29", "10-19", "30+"], ["<10", "10-19", "20-29", "30+"]),
    ],
)
def test_ordered_words_become_ranks(words, order):
    cases = rt.read_scores(file(csv(scores=words)), order=order)
    assert cases.y_score.tolist() == [1, 3, 2, 4]
    assert f"{cases.levels[0]} (1) <" in repr(cases)


@pytest.mark.parametrize(
    ("words", "order", "cause"),
    [
        (["good", "poor", "fair", "poor"], (), "order is not known.*order="),
        (["low", "medium", "moderate", "high"], (), "order is not known"),
        (["low", "None", "low", "high"], (), "order is not known"),
        (["low", "hihg", "low", "high"], ["low", "high"], '"hihg" in row 3'),
        (["low", "high", "low", "high"], ["low", "high", "LOW"], "twice"),
    ],
)
@pytest.mark.parametrize("drop_missing", [False, True])
def test_an_order_is_never_guessed(words, order, cause, drop_missing):
    with pytest.raises(ValueError, match=cause):
        rt.read_scores(file(csv(scores=words)), order=order, drop_missing=drop_missing)


def test_a_blank_among_the_words_is_missing():
    text = csv(scores=["low", "", "low", "high"])
    with pytest.raises(ValueError, match="missing values in row 3"):
        rt.read_scores(file(text))
    assert rt.read_scores(file(text), drop_missing=True).y_score.tolist() == [1, 1, 2]
