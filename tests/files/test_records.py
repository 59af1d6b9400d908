import io
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import rocteach as rt
from rocteach import files
from tests.files.saved import LABELS, SCORES, file

FRAME = pd.DataFrame({"id": ["007", "008", "012", "013"], "label": LABELS, "score": SCORES})
LINES = FRAME.to_json(orient="records", lines=True, double_precision=1)


def lines(*records):
    return "\n".join(map(json.dumps, records))


SAME_AS_CLEAN = {
    "JSON Lines": LINES,
    "from PowerShell": LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
    "booleans and text": lines(*({"label": bool(y), "score": str(s)} for y, s in zip(LABELS, SCORES, strict=True))),
    "nested": lines(*({"label": y, "tags": [1], "model": {"score": s}} for y, s in zip(LABELS, SCORES, strict=True))),
    "Parquet": FRAME.to_parquet(),
    "Parquet with an index": FRAME.set_index("id").to_parquet(),
    "Parquet with other types": FRAME.astype({"label": "boolean", "score": "Float64", "id": "category"}).to_parquet(),
    "a CSV that starts as Parquet does": FRAME.rename(columns={"id": "PAR1"}).to_csv(index=False),
}  # fmt: skip


@pytest.mark.parametrize("content", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_reads_as_a_clean_file_does(content):
    cases = rt.read_scores(file(content))
    assert (cases.y_true.tolist(), cases.y_score.tolist()) == (LABELS, SCORES)


@pytest.mark.parametrize(
    "scores", [np.random.default_rng(0).random(4) * 1e-7, 2**60 + np.arange(4)]
)
def test_numbers_are_exact_and_ids_stay_text(scores):
    frame = FRAME.assign(score=scores)
    for content in (lines(*frame.to_dict("records")), frame.to_parquet()):
        assert rt.read_scores(file(content)).y_score.tolist() == scores.tolist()
        assert files.read_table(file(content))["id"].tolist() == FRAME["id"].tolist()


REFUSED = {
    "cut short": (LINES[:-5], "Row 4 is not one whole"),
    "one array": (FRAME.to_json(orient="records"), "Row 1 is not one whole"),
    "a comment": ("// saved today\n" + LINES, "Row 1 is not one whole"),
    "a null": (LINES.replace("0.6", "null"), "missing values in row 2"),
    "a key left out": (LINES + '{"label": 1}', "missing values in row 5"),
    "a list": (LINES.replace("0.6", "[0.4, 0.6]"), "no finite number in row 2"),
    "half a Parquet file": (FRAME.to_parquet()[:300], "damaged"),
    "a gap in Parquet": (FRAME.replace(0.6, np.nan).to_parquet(), "missing values in row 2"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_is_refused_with_the_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        rt.read_scores(file(content))


def test_a_csv_needs_neither_calamine_nor_pyarrow_and_the_others_say_what_to_install():
    code = """
import io, sys
sys.modules["python_calamine"] = sys.modules["pyarrow"] = None
import rocteach as rt
for content in (b"label,score\\n0,2\\n1,3", b"PK\\3\\4", b"PAR1\\x15"):
    try:
        print(rt.report(io.BytesIO(content)).models[0].curve.auc)
    except ValueError as error:
        print(error)
"""
    csv, xlsx, parquet = io.StringIO(
        subprocess.check_output([sys.executable, "-c", code], text=True)
    )
    assert (float(csv), "-U python-calamine" in xlsx, "-U pyarrow" in parquet) == (1, True, True)
