import json
import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest, norm

import rocteach as rt
from rocteach.cli import main
from tests.reporting.made import patients, text_of


def chosen(*arguments, **options):
    return rt.report(*arguments, **options).models[0].points[0]


@pytest.mark.parametrize(
    "rule", [{"min_recall": 0.8}, {"max_fpr": 0.2}, {"cost_fn": 5, "cost_fp": 1}]
)
@pytest.mark.parametrize("cluster", [False, "patient_id"])
def test_the_judging_rows_have_no_say_and_are_the_ones_counted(rule, cluster):
    frame = patients()
    result = rt.report(frame, cluster=cluster, **rule)
    (point,) = result.models[0].points
    y, scores = frame["label"][point.rows], frame["score"][point.rows]
    printed = float(re.search(r"Threshold ([^,]+),", repr(result))[1])
    assert point.counts == rt.confusion(y, scores >= printed)
    assert 0.45 < point.rows.mean() < 0.55
    if cluster:
        assert set(frame[cluster][point.rows]).isdisjoint(frame[cluster][~point.rows])
        frame.loc[point.rows, "score"] = -scores
        assert chosen(frame, cluster=cluster, **rule).threshold == point.threshold


@pytest.mark.parametrize("cluster", [False, "patient_id"])
def test_row_order_changes_nothing(cluster):
    frame = patients().round(1)
    a, b = (
        rt.report(rows, min_recall=0.8, cluster=cluster, by="site").to_dict()["scores"][0]
        for rows in (frame, frame.sample(frac=1, random_state=0))
    )
    assert a["thresholds"] == b["thresholds"]
    assert [g["recall"] for g in a["by"]["groups"]] == [g["recall"] for g in b["by"]["groups"]]


@pytest.mark.parametrize("copies", [1, 10])
def test_a_floor_holds_on_new_cases_even_if_each_case_is_copied(copies):
    rng, y = np.random.default_rng(0), np.repeat([0, 1], 80 * copies)
    ids, kept = np.arange(len(y)) // copies, []
    for _ in range(60):
        scores = rng.normal(size=160)[ids] + 1.5 * y
        kept.append(norm.sf(chosen(y, scores, min_recall=0.8, cluster=ids).threshold - 1.5) >= 0.8)
    assert np.mean(kept) >= 0.9


def test_too_few_to_promise_says_how_many_it_takes_and_that_many_do():
    def cautions(positives, **rule):
        y = np.repeat([0, 1], [100, positives])
        scores = np.random.default_rng(0).normal(size=len(y)) + y
        return {
            c["code"]: c["text"]
            for c in rt.report(y, scores, **rule).to_dict()["scores"][0]["cautions"]
        }

    assert "takes 29 independent" in cautions(56, min_recall=0.9)["no_promise"]
    assert "57 in all" in cautions(56, min_recall=0.9)["no_promise"]
    assert "no_promise" not in cautions(57, min_recall=0.9)
    assert "no_promise" not in cautions(56, min_recall=0.9, confidence=0.8)
    assert "No number" in cautions(57, max_fpr=0)["no_promise"]


def test_rates_have_the_exact_interval_and_a_prevalence_follows_bayes():
    point = chosen(patients(), cluster=False, cost_fn=20, cost_fp=1, prevalence=0.02)
    c = point.counts
    for key, part, rest in [("recall", c.tp, c.fn), ("fpr", c.fp, c.tn), ("npv", c.tn, c.fn)]:
        expected = binomtest(part, part + rest).proportion_ci()
        assert (point.intervals[key].low, point.intervals[key].high) == pytest.approx(expected)
    precision, cost = point.in_use["precision"], point.in_use["cost"]
    assert precision.estimate == pytest.approx(0.02 * c.recall / (0.02 * c.recall + 0.98 * c.fpr))
    assert cost.estimate == pytest.approx(20 * 0.02 * (1 - c.recall) + 0.98 * c.fpr)
    assert all(found.low < found.estimate < found.high for found in point.in_use.values())
    assert point.threshold > chosen(patients(), cluster=False, cost_fn=20, cost_fp=1).threshold


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [({"min_recall": 0.5, "confidence": 0.999999}, "confirm the limit: the"),
     ({"max_fpr": 0.5, "confidence": 0.999999}, "confirm the limit: the"),
     ({"max_fpr": 0.5, "confidence": 0.5}, "neither confirm"),
     ({"min_recall": 0.5, "confidence": 0.000001}, "break the limit")],
)  # fmt: skip
def test_the_verdict_goes_by_the_held_out_interval(rule, verdict):
    assert verdict in text_of(rt.report(patients(), cluster=False, **rule))


def test_flagging_nothing_can_be_the_answer():
    frame = patients().eval("score = -score")
    result = rt.report(frame, cost_fn=1, cost_fp=1000)
    assert json.loads(result.to_json())["scores"][0]["thresholds"][0]["threshold"] is None
    assert "best to call no case positive" in text_of(result)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"min_recall": 0.9, "max_fpr": 0.1}, "conflict"), ({"cost_fn": 5}, "Give both"),
     ({"min_recall": 90}, "min_recall"), ({"prevalence": 0}, "prevalence"),
     ({"confidence": 95}, "confidence")],
)  # fmt: skip
def test_a_wrong_rule_is_refused_before_the_file_is_read(options, cause):
    with pytest.raises(ValueError, match=cause):
        rt.report("absent.csv", **options)


def test_one_positive_cannot_be_split():
    with pytest.raises(ValueError, match="single case"):
        rt.report(pd.DataFrame({"label": [0, 0, 1], "score": [1, 2, 3]}), min_recall=0.9)


@pytest.mark.parametrize(
    ("flags", "options"),
    [("--min-recall 0.8 --confidence 0.9 --by site", {"min_recall": 0.8, "confidence": 0.9, "by": "site"}),
     ("--max-fpr 0.2 --cluster site", {"max_fpr": 0.2, "cluster": "site"}),
     ("--cost-fn 5 --cost-fp 1 --prevalence 0.1 --no-cluster",
      {"cost_fn": 5, "cost_fp": 1, "prevalence": 0.1, "cluster": False})],
)  # fmt: skip
def test_the_command_gives_what_python_does(flags, options, tmp_path, capsys):
    path = tmp_path / "scores.csv"
    patients().to_csv(path, index=False)
    assert main(["report", str(path), "--json", *flags.split()]) == 0
    assert json.loads(capsys.readouterr().out) == rt.report(path, **options).to_dict()


@pytest.mark.parametrize(
    ("prevalence", "none", "every"), [(None, "2.000", "0.600"), (0.1, "0.500", "0.900")]
)
def test_a_cost_stands_beside_those_of_using_no_model(prevalence, none, every):
    text = text_of(
        rt.report(patients(), cluster=False, cost_fn=5, cost_fp=1, prevalence=prevalence)
    )
    assert f"is {none} if no case is flagged, and {every} if every case is" in text
    assert text.index("the other half only") < text.index("Calling a score")
