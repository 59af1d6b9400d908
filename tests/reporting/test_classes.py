import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import metrics as reference

import rocteach as rt
from rocteach.cli import main
from tests.files.saved import file
from tests.reporting.made import codes_of, patients, text_of

NAMES = np.array(["cat", "dog", "fox"])
_rng = np.random.default_rng(0)
Y = _rng.choice(3, 300, p=[0.5, 0.3, 0.2])
SCORES = np.exp(_rng.normal(size=(300, 3)) + 1.5 * np.eye(3)[Y])
SCORES /= SCORES.sum(axis=1, keepdims=True)
CALLED = SCORES.argmax(axis=1)


def animals(pattern="{}", **more):
    columns = {pattern.format(name): SCORES[:, at] for at, name in enumerate(NAMES)}
    return pd.DataFrame({"label": NAMES[Y], **columns, **more})


def classes(*arguments, **options):
    return json.loads(rt.report(*arguments, **options).to_json())["classes"]


MANY = {
    "a table": (animals(),),
    "a prefix": (animals(".pred_{}"),),
    "a file with more columns": (file(animals(age=np.arange(300) % 70, pred="cat").to_csv()),),
    "an array": (Y, SCORES),
    "named columns": (NAMES[Y], animals("P({})").iloc[:, 1:]),
    "polars": (pl.Series(NAMES[Y]), pl.DataFrame(SCORES, schema=list(NAMES))),
}


@pytest.mark.parametrize("given", MANY.values(), ids=MANY)
def test_many_classes_agree_with_scikit_learn(given):
    found = classes(*given)
    assert found["matrix"] == reference.confusion_matrix(Y, CALLED).tolist()
    assert found["kappa"] == pytest.approx(reference.cohen_kappa_score(Y, CALLED))
    assert found["accuracy"]["estimate"] == reference.accuracy_score(Y, CALLED)
    for key, expected in {
        "auc": reference.roc_auc_score(Y, SCORES, multi_class="ovr", average=None),
        "recall": reference.recall_score(Y, CALLED, average=None),
        "precision": reference.precision_score(Y, CALLED, average=None),
    }.items():
        assert [each[key]["estimate"] for each in found["each"]] == pytest.approx(expected)
    for key, kind in {"macro_auc": "ovr", "one_vs_one_auc": "ovo"}.items():
        assert found[key] == pytest.approx(reference.roc_auc_score(Y, SCORES, multi_class=kind))


def test_columns_go_by_their_names_not_their_order():
    expected = pytest.approx(classes(animals())["macro_auc"])
    assert classes(animals().iloc[:, ::-1])["macro_auc"] == expected
    assert classes(NAMES[Y], SCORES[:, ::-1], classes=NAMES[::-1])["macro_auc"] == expected


def test_a_class_with_scores_but_no_cases_is_asked_about_and_then_counted():
    frame = animals("p_{}").assign(label=np.where(Y == 2, "dog", NAMES[Y]), p_owl=0.001)
    frame.loc[:9, "label"] = "owl"
    with pytest.raises(ValueError, match="list them all"):
        rt.report(frame)
    result = rt.report(frame, score=frame.columns[1:])
    assert result.classes.matrix[:, 2].sum() == (CALLED == 2).sum()
    assert "empty_classes" in codes_of(result)
    assert result.to_html().count("<img") == 2


@pytest.mark.parametrize("words", [NAMES, np.array([7, 8, 10]), np.array(["low", "mid", "high"])])
def test_predicted_labels_alone(words):
    frame = pd.DataFrame({"truth": words[Y], "predicted": words[CALLED]})
    found = classes(frame)
    assert found["matrix"] == reference.confusion_matrix(Y, CALLED).tolist()
    assert (found["macro_auc"], found["predicted"]) == (None, "predicted")
    assert classes(words[Y], predicted=words[CALLED]) == found


def test_two_classes_of_predictions_get_kappa_as_words_or_as_numbers(tmp_path, capsys):
    y, called = Y == 0, CALLED == 0
    kappa = pytest.approx(reference.cohen_kappa_score(y, called))
    path = tmp_path / "raters.csv"
    words = {"ann": np.where(y, "ป่วย", "ปกติ"), "bo": np.where(called, "ป่วย", "ปกติ"), "age": Y}
    pd.DataFrame(words).to_csv(path, index=False)
    assert main(["report", str(path), "--label", "ann", "--predicted", "bo", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["classes"]["kappa"] == kappa
    assert rt.report(y, called).to_dict()["scores"][0]["thresholds"][0]["kappa"] == kappa


def test_classes_have_every_key_of_two_and_take_clusters_groups_and_gaps():
    frame = animals(site=np.arange(300) % 2, id=np.arange(300))
    frame.loc[4, "dog"] = np.nan
    once = rt.report(frame, by="site", drop_missing=True).to_dict()
    copied = rt.report(pd.concat([frame] * 5), by="site", drop_missing=True).to_dict()
    assert list(once) == list(rt.report(patients()).to_dict())
    assert (once["dropped"], copied["dropped"]) == (1, 5)
    assert copied["classes"]["accuracy"] == pytest.approx(once["classes"]["accuracy"], abs=0.003)
    assert once["classes"]["by"]["tests"]["accuracy"]["df"] == 1


WORDS = {"label": ["yes", "no", "yes"], "predicted": ["yes", "no", "no"]}
REFUSED = {
    "scores that may be better": (WORDS | {"risk": [0.9, 0.1, 0.4]}, {}, "score="),
    "a faulty score column": (WORDS | {"score": ["?", "?", "?"]}, {}, "score"),
    "other spellings": (WORDS | {"predicted": [1, 0, 0]}, {"predicted": "predicted"}, "same way"),
    "scores as predictions": (animals(), {"predicted": "cat"}, "does not hold classes"),
    "both at once": (WORDS | {"s": [3, 1, 2]}, {"score": "s", "predicted": "predicted"}, "either"),
    "a gap": (WORDS | {"predicted": ["yes", "no", None]}, {}, "missing values in row 2"),
    "a threshold": (animals(), {"min_recall": 0.9}, "need two classes"),
    "a slip of a label": (animals().replace({"label": {"fox": "fxo"}}), {}, 'rarest is "fxo"'),
    "two sets of scores": (animals("a_{}").join(animals("b_{}").iloc[:, 1:]), {}, "list them all"),
    "columns with no class": (animals(), {"score": ["cat", "dog"]}, "list them all"),
    "text labels, bare array": (NAMES[Y], {"label": SCORES}, "classes="),
    "two columns of predict_proba": (Y == 0, {"label": SCORES[:, :2]}, r"\[:, 1\]"),
    "unequal lengths": (Y == 0, {"label": SCORES[1:, 0]}, "same length"),
    "different indexes": (pd.Series(Y == 0), {"label": pd.Series(SCORES[:, 0])[::-1]}, "indexes"),
}


@pytest.mark.parametrize(("source", "options", "cause"), REFUSED.values(), ids=REFUSED)
def test_is_refused_with_the_cause(source, options, cause):
    with pytest.raises(ValueError, match=cause):
        rt.report(source, **options)


def test_arrays_give_what_a_table_does():
    frame = patients()
    y, scores = frame["label"], {"score": frame["score"].tolist()}
    arrays = rt.report(y, scores, cluster=frame["patient_id"], min_recall=0.7).to_dict()
    assert arrays["scores"] == rt.report(frame, min_recall=0.7).to_dict()["scores"]


def test_a_threshold_among_ordered_words_is_named_by_its_word(tmp_path, capsys):
    frame = patients(300, 1)[["label", "score"]]
    frame["score"] = pd.cut(frame["score"], [-9, 0, 1, 9], labels=["calm", "unsure", "worried"])
    result = rt.report(frame, min_recall=0.8)
    point = result.models[0].points[0]
    judged = frame[point.rows]
    assert point.counts == rt.confusion(judged["label"], judged["score"] >= "unsure")
    assert "Threshold 2 (unsure)" in text_of(result)
    frame.to_csv(path := tmp_path / "words.csv", index=False)
    assert (
        main(["report", str(path), "--min-recall", "0.8", "--order", "calm, unsure, worried"]) == 0
    )
    assert "Threshold 2 (unsure)" in capsys.readouterr().out
