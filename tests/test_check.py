import numpy as np
import pandas as pd
import pytest

import rocteach as rt


@pytest.mark.parametrize(
    "answer", [(0.6, 0.9), [0.6, 0.9], np.float32([0.6, 0.9]), pd.Series([0.6, 0.9])]
)
def test_a_right_answer_in_any_container(answer):
    assert rt.check("01.read", answer)


@pytest.mark.parametrize("answer", [..., None, (0.6, ...)])
def test_a_blank_says_so(answer):
    assert rt.check("01.read", answer).status == "blank"


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("01.baseline", 0.889, "beats"),
        ("01.baseline", 0.89, "rounded"),
        ("01.baseline", 88.9, "percentage"),
        ("01.baseline", "0.889", "beats"),
        ("01.baseline", rt.roc([0, 1], [2, 3]), "yours is a `Roc`"),
        ("06.averages", (0.68, 0.9), "rounded"),
        ("02.line", 6.9, "rounded"),
        ("01.read", 0.6, "2 values"),
        ("01.false_alarms", lambda y, p: (y == 0 & p == 1).mean(), "brackets"),
        ("01.read", (60, 90), "percentage"),
        ("01.false_alarms", 0.2, "function itself"),
        ("01.false_alarms", lambda y, p: None, "return"),
        ("01.false_alarms", lambda y, p: y.nothing, "AttributeError"),
        ("01.false_alarms", lambda y, p: 0.06, "same answer whatever"),
        ("01.false_alarms", lambda y, p: p.mean(), "should return `0.2`"),
    ],
)
def test_the_message_names_what_went_wrong(name, answer, words):
    assert words in rt.check(name, answer).message


def test_an_answers_text_stays_text():
    def answer(y_true, y_pred):
        raise ValueError("<script>")

    assert "<script>" not in rt.check("01.false_alarms", answer)._repr_html_()


@pytest.mark.parametrize("name", ["01.nothing", "99.read", "read", 3])
def test_an_unknown_exercise_is_an_error(name):
    with pytest.raises(ValueError, match="No exercise"):
        rt.check(name, 1)
