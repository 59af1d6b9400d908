import io
import json
import re

import numpy as np
import pytest
from sklearn.metrics import recall_score, roc_auc_score

import rocteach as rt
from tests.reporting.made import codes_of, patients, text_of


def clustered(frame, ids):
    return rt.auc_interval(frame["label"], frame["score"], groups=ids)


@pytest.mark.parametrize("heading", ["patient_id", "ID", "Patient", "subjectID", "HN", "รหัสผู้ป่วย"])
def test_an_id_that_repeats_widens_every_interval_unasked(heading):
    frame = patients().rename(columns={"patient_id": heading})
    result, naive = rt.report(frame), rt.report(frame, cluster=False)
    assert result.models[0].interval.low == pytest.approx(clustered(frame, frame[heading]).low)
    assert naive.models[0].interval == clustered(frame, None)
    assert (codes_of(result), codes_of(naive)) == ({"repeated_ids"}, set())
    assert result.to_dict()["clusters"] == {"column": heading, "count": 120}
    wide, narrow = (r.models[0].points[-1].intervals["accuracy"] for r in (result, naive))
    assert wide.high - wide.low > 1.5 * (narrow.high - narrow.low)


def test_an_id_in_another_letter_case_is_the_same_cluster():
    frame = patients()
    expected = rt.report(frame, min_recall=0.8).to_dict()
    frame.loc[::2, "patient_id"] = frame["patient_id"].str.lower() + "\u200b"
    assert rt.report(frame, min_recall=0.8).to_dict() == expected


def test_an_id_in_the_index_or_beside_a_name_is_the_same_cluster():
    frame = patients()
    expected = rt.report(frame).models[0].interval
    assert rt.report(frame.set_index("patient_id")).models[0].interval == expected
    assert rt.report(frame.assign(name=frame["patient_id"] + "x")).models[0].interval == expected


@pytest.mark.parametrize("spelling", ["{}", "{}.png", "{}@example.org"])
def test_codes_that_repeat_are_ids_under_any_heading_or_none(spelling):
    frame = patients()
    expected = rt.report(frame).models[0].interval
    frame["video"] = frame.pop("patient_id").map(spelling.format)
    unnamed = frame.set_index("video").rename_axis(None)
    for source in (frame, unnamed, io.BytesIO(unnamed.to_csv().encode())):
        assert rt.report(source).models[0].interval == expected


def test_codes_give_way_to_a_column_headed_as_an_id():
    frame = patients().assign(icd=lambda rows: [f"C{at % 40}" for at in rows.index])
    assert rt.report(frame).to_dict()["clusters"] == {"column": "patient_id", "count": 120}


def test_counters_constants_and_blanks_tie_no_rows_together():
    frame = patients().drop(columns="patient_id")
    frame = frame.assign(fold=frame.index % 5, run_id=7, label_id=frame["label"], id=frame.index)
    for name, form in {"age": "{}", "dose": "{}e-3", "day": "2024-01-{}", "at": "1T10:{}"}.items():
        frame[name] = [form.format(at % 30) for at in frame.index]
    frame["stage"] = [f"T{at % 4}" for at in frame.index]
    frame["id"] = frame["id"].where(frame.index > 50)
    assert rt.report(frame, "label").to_dict()["clusters"] is None


def test_with_several_ids_nothing_is_shown_until_one_is_named():
    frame = patients().rename(columns={"site": "site_id"}).eval("new = score ** 3")
    result = rt.report(frame, score=["score", "new"], thresholds=0.5)
    assert codes_of(result) == {"repeated_ids"}
    assert not re.search(r'"(low|high|p_value)": \d', result.to_json())
    with pytest.raises(ValueError, match='"patient_id", "site_id".*cluster='):
        rt.report(frame, score="score", min_recall=0.9)
    for options in ({"cluster": "patient_id"}, {"by": "site_id"}):
        assert rt.report(frame, score="score", **options).to_dict()["clusters"]["count"] == 120


def test_paired_tests_allow_for_the_clusters_of_the_rows_that_are_kept():
    frame = patients().rename(columns={"patient_id": "eye"})
    frame["new"] = frame["score"] + np.random.default_rng(0).normal(size=120).repeat(8)
    frame.loc[5, "new"] = np.nan
    result = rt.report(frame, score=["score", "new"], cluster="eye", drop_missing=True)
    rows = frame.dropna()
    expected = rt.compare_auc(rows["label"], rows["score"], rows["new"], groups=rows["eye"])
    assert result.comparisons[0].test.se == pytest.approx(expected.se)


def test_a_class_in_one_cluster_has_no_interval():
    frame = patients(2).assign(label=np.repeat([0, 1], 8))
    result = rt.report(frame)
    assert result.models[0].interval is None and "few_clusters" in codes_of(result)


def test_named_clusters_and_groups_leave_two_columns_to_read():
    frame = patients().set_axis(["eye", "site", "sick", "risk"], axis="columns")
    assert rt.report(frame, cluster="eye", by="site").to_dict()["label"] == "sick"
    assert not frame.attrs


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"cluster": "ward"}, "no column"), ({"by": "label"}, "being judged"),
     ({"cluster": "patient_id"}, "cluster of row 3")],
)  # fmt: skip
def test_a_wrong_column_is_named(options, cause):
    frame = patients()
    frame.loc[3, "patient_id"] = ""
    with pytest.raises(ValueError, match=cause):
        rt.report(frame, **options)


def test_each_group_agrees_with_scikit_learn_and_a_weak_site_is_found():
    frame = patients(600, 1)
    assert "differs between the groups by" not in text_of(rt.report(frame, by="site"))
    frame.loc[frame["site"] == "south", "score"] -= 1.5 * frame["label"]
    result = rt.report(frame, by="site", thresholds=0.7)
    by = result.to_dict()["scores"][0]["by"]
    for group, (name, rows) in zip(by["groups"], frame.groupby("site"), strict=True):
        assert (group["name"], group["cases"]) == (name, len(rows))
        assert group["auc"]["estimate"] == pytest.approx(
            roc_auc_score(rows["label"], rows["score"])
        )
        assert group["recall"]["estimate"] == recall_score(rows["label"], rows["score"] >= 0.7)
    assert by["tests"]["auc"]["df"] == 2
    assert "AUC differs between the groups by" in text_of(result)
    assert "do not show that FPR differs" in text_of(result)


def test_groups_are_counted_only_on_the_half_that_did_not_choose():
    frame = patients()
    (model,) = rt.report(frame, by="site", max_fpr=0.2).models
    rows = frame[model.points[0].rows].query("site == 'east' and label == 1")
    expected = (rows["score"] >= model.points[0].threshold).mean()
    assert model.breakdown.groups[0].figures["recall"].estimate == expected


def test_groups_that_share_a_cluster_get_no_unpaired_test():
    result = rt.report(patients().assign(visit=np.arange(960) % 8 + 5), by="visit")
    by = result.to_dict()["scores"][0]["by"]
    assert by["tests"] == {} and "does not apply" in text_of(result)
    assert [group["name"] for group in by["groups"]] == list(map(str, range(5, 13)))


@pytest.mark.parametrize("language", ["en", "th"])
def test_odd_groups_stay_in_the_table_and_out_of_the_test(language):
    frame = patients(300, 1)
    frame.loc[:6, "site"] = ["<script>", "<script>", None, "NA", "NORTH ", "", r"$\oops$"]
    result = rt.report(frame, by="site", max_fpr=0.3, prevalence=0.001, language=language)
    by = json.loads(result.to_json(), parse_constant=pytest.fail)["scores"][0]["by"]
    assert (len(by["groups"]), sum(group["cases"] for group in by["groups"])) == (7, 300)
    assert by["tests"]["auc"]["df"] == 2
    for page in (result.to_html(), result._repr_html_()):
        assert '<th scope="row">&lt;script&gt;</th>' in page
