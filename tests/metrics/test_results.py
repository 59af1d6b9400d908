"""What every result has in common, and what importing the metrics costs."""

import dataclasses
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest

from rocteach import metrics as rt
from rocteach.language import speaking
from tests.metrics.cases import S, Y

RESULTS = [
    rt.confusion(Y, [0, 1, 1, 1]),
    rt.roc(Y, S),
    rt.roc(Y, S).partial_auc(0.3),
    rt.auc_interval(Y, S),
    rt.auc_interval(Y, S, "bootstrap"),
    rt.compare_auc(Y, S, [3, 1, 2, 2]),
    rt.roc_band(Y, S, n_resamples=50),
    rt.confusion(Y, [0, 1, 1, 1], groups=[1, 2, 1, 2]).interval("recall"),
    rt.compare_groups([rt.auc_interval(Y, S), rt.auc_interval(Y, S[::-1])]),
    rt.calibration(Y, S),
    rt.multiclass_roc(Y, np.c_[S[::-1], S]),
]


@pytest.mark.parametrize("result", RESULTS, ids=lambda result: type(result).__name__)
def test_a_result_is_frozen_plain_and_short_to_read(result):
    for field in dataclasses.fields(result):
        assert not isinstance(getattr(result, field.name), np.generic)
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(result, field.name, 0)
    assert not re.search(r"0x|\.\d{5}|nan", repr(result))
    html = result._repr_html_()
    assert html.count("<tr>") + html.count("<p>") == len(repr(result).splitlines()) < 10
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


def test_an_undefined_rate_says_so_in_both_languages():
    result = rt.Confusion(tp=0, fp=0, fn=1200, tn=3)
    assert "False negative (FN): 1,200\n" in repr(result)
    assert "Precision: undefined\nRecall: 0.0000\n" in repr(result)
    with speaking("th"):
        assert "ผลลบปลอม (FN): 1,200\n" in repr(result)
        assert "<td>ไม่นิยาม</td>" in result._repr_html_()


def test_class_names_stay_text():
    with pytest.warns(UserWarning, match="no cases"):
        result = rt.multiclass_roc(["<b>", "x"], np.eye(3)[:2] / 2, ["<b>", "x", "<script>"])
    assert not re.search("<b>|<script>", result._repr_html_())
    assert "&lt;script&gt;" in result._repr_html_()


def test_a_metric_loads_no_heavy_library():
    code = "import sys, rocteach; rocteach.roc_auc([0, 1], [0.2, 0.7]); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "numpy" in loaded
    assert not loaded & {"matplotlib", "pandas", "scipy", "sklearn", "ipywidgets"}
