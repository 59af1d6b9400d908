import base64
import json
import re
import warnings
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import metrics as reference

import rocteach as rt
from rocteach.bundle import FONTS
from rocteach.reporting import figures, findings


def made_up(cases=400, prevalence=0.4, **separations):
    rng = np.random.default_rng(1)
    y = (np.arange(cases) < prevalence * cases).astype(int)
    scores = {
        name: 1 / (1 + np.exp(-gap * (y - 0.5) - rng.normal(size=cases)))
        for name, gap in (separations or {"score": 1.5}).items()
    }
    return pd.DataFrame({"label": y, **scores})


def halves(frame, point):
    return [
        rt.roc(frame["label"][rows], frame["score"][rows]) for rows in (~point.rows, point.rows)
    ]


def of(y, scores):
    return pd.DataFrame({"label": y, "score": scores})


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += "" if self.lasttag == "style" else data

    @property
    def images(self):
        return [attributes for tag, attributes in self.tags if tag == "img"]


def test_the_numbers_agree_with_scikit_learn():
    frame = made_up()
    y, s = frame["label"], frame["score"]
    (model,) = rt.report(frame, thresholds=[0.3, 0.7]).to_dict()["scores"]
    assert model["auc"] == pytest.approx(reference.roc_auc_score(y, s))
    assert model["average_precision"] == pytest.approx(reference.average_precision_score(y, s))
    assert model["calibration"]["brier"] == pytest.approx(reference.brier_score_loss(y, s))
    for point, threshold in zip(model["thresholds"], [0.3, 0.7], strict=True):
        expected = reference.confusion_matrix(y, s >= threshold).tolist()
        assert [[point["tn"], point["fp"]], [point["fn"], point["tp"]]] == expected


def test_the_standard_error_is_the_published_one_for_hanley_and_mcneil():
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    (model,) = rt.report(of([0] * 58 + [1] * 51, ratings)).to_dict()["scores"]
    assert round(model["interval"]["se"], 4) == 0.0307
    assert model["calibration"] is None
    assert [point["origin"] for point in model["thresholds"]] == ["held_out"]


def test_the_interval_is_the_default_one_is_named_and_has_a_width_at_an_auc_of_1():
    frame = made_up(40, score=30)
    result, expected = rt.report(frame), rt.auc_interval(frame["label"], frame["score"])
    interval = result.to_dict()["scores"][0]["interval"]
    assert (interval["method"], interval["low"], interval["high"]) == ("score", expected.low, 1)
    assert 0.8 < interval["low"] < 0.99
    for text in (" ".join(repr(result).split()), Page(result.to_html()).text):
        assert f"{expected.low:.4f} to 1.0000" in text and "is a score interval" in text


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {k: v for key, item in items for k, v in leaves(item, (*path, key)).items()}


def test_the_json_of_release_0_1_0_keeps_every_key_and_all_but_the_intervals_its_value():
    folder = Path(__file__).parent / "release-0.1.0"
    then = leaves(json.loads((folder / "report.json").read_text(encoding="utf-8")))
    options = {"score": ["old", "new"], "thresholds": 0.5, "drop_missing": True}
    now = leaves(json.loads(rt.report(folder / "scores.csv", **options).to_json()))
    assert {path: type(now.get(path)) for path in then} == {p: type(v) for p, v in then.items()}
    same = [path for path in then if path[-1] not in ("low", "high", "method", "text")]
    assert [now[path] for path in same] == pytest.approx([then[path] for path in same])


@pytest.mark.parametrize("beyond", [1.0000000000000002, -1e-17])
def test_rounding_error_does_not_cost_the_calibration(beyond):
    frame = made_up(40)
    frame.loc[0, "score"] = beyond
    (model,) = rt.report(frame).to_dict()["scores"]
    expected = reference.brier_score_loss(frame["label"], frame["score"].clip(0, 1))
    assert model["calibration"]["brier"] == pytest.approx(expected)
    assert model["thresholds"][0]["origin"] == "default"


@pytest.mark.parametrize(
    ("scores", "why"), [([0.1, 0.6, 0.4, 1.00001], "0.1 to 1.00001"), ([0, 1, 1, 1], "only 0 or 1")]
)
def test_every_form_says_why_calibration_is_left_out(scores, why):
    result = rt.report(of([0, 0, 1, 1], scores))
    for text in (repr(result), result._repr_html_(), result.to_html(), result.to_json()):
        assert why in " ".join(text.split())


@pytest.mark.parametrize(
    "rescale",
    [
        lambda s: 0.11421 + s / 1e6,
        lambda s: s * 1e-20,
        lambda s: s.astype("float32"),
        lambda s: 1 + np.spacing(1.0) * (20 * s).round(),
        lambda s: 2**60 + (20 * s).astype(int),
    ],
)
def test_a_printed_threshold_flags_the_cases_counted_beside_it(rescale):
    frame = made_up().assign(score=lambda frame: rescale(frame["score"]))
    y, scores = frame["label"].to_numpy(), frame["score"].to_numpy()
    pattern = r"score of (\S+) or more positive finds (\d+) of .*? flags (\d+) of"

    def printed(result):
        ((text, tp, fp),) = re.findall(pattern, Page(result._repr_html_()).text)[-1:]
        assert f"Threshold {text}" in repr(result)
        return json.loads(text), int(tp), int(fp)

    threshold, tp, fp = printed(rt.report(frame, thresholds=scores[7]))
    assert (tp, fp) == (y[scores >= threshold].sum(), (1 - y)[scores >= threshold].sum())
    threshold, tp, fp = printed(rt.report(frame))
    choosing, judging = halves(frame, rt.report(frame).models[0].points[-1])
    assert (tp, fp) == (judging.at(threshold).tp, judging.at(threshold).fp)
    assert choosing.at(threshold) == choosing.at(choosing.best_threshold())


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        (["old", "new"], ["old", "new"]),
        ([f"predicted_probability_{m}_calibrated_final" for m in ("xgb", "rf")], ["xgb", "rf"]),
        ([f"gradient_boosting_model_v{n}" for n in (1, 2, 10)], ["v1", "v2", "v10"]),
        ([f"{'a' * 20}{i}{'b' * 30}{j}" for i in "xy" for j in "pq"], ["1", "2", "3", "4"]),
    ],
)
def test_a_legend_tells_long_names_apart(names, marks):
    short = figures.legend_names(names)
    assert len(set(short)) == len(names) and max(map(len, short)) <= 25
    assert all(mark in name for mark, name in zip(marks, short, strict=True))


def test_a_chosen_threshold_is_not_flattered_by_the_cases_that_chose_it():
    rng = np.random.default_rng(0)
    held_out, same_data = [], []
    for _ in range(100):
        frame = of([0, 1] * 40, rng.normal(size=80))
        for point in rt.report(frame).models[0].points:
            choosing, judging = halves(frame, point)
            assert point.counts == judging.at(point.threshold)
            assert choosing.at(point.threshold) == choosing.at(choosing.best_threshold())
            held_out.append(point.counts.recall - point.counts.fpr)
            same_data.append(max(choosing.tpr - choosing.fpr))
    assert np.mean(held_out) < 0.1 < 0.2 < np.mean(same_data)


def test_row_order_and_the_kind_of_table_change_nothing():
    frame = made_up()
    expected = rt.report(frame).to_dict()
    assert rt.report(frame.sample(frac=1, random_state=0)).to_dict() == expected
    assert rt.report(pl.DataFrame(frame.to_dict("list"))).to_dict() == expected


def test_comparisons_are_paired_on_the_rows_that_every_column_has():
    frame = made_up(a=2, b=1, c=1)
    frame.loc[3, "a"] = frame.loc[300, "c"] = np.nan
    result = rt.report(frame, score=["a", "b", "c"], drop_missing=True)
    record, whole = result.to_dict(), frame.dropna()
    assert (record["cases"], record["dropped"]) == (398, 2)
    assert [pair["a"] + pair["b"] for pair in record["comparisons"]] == ["ab", "ac", "bc"]
    for pair in record["comparisons"]:
        test = rt.compare_auc(
            whole["label"], whole[pair["a"]], whole[pair["b"]], method=pair["method"]
        )
        assert (pair["low"], pair["high"]) == (test.low, test.high)
        assert (pair["difference"], pair["p_value"]) == (test.difference, test.p_value)
    text = " ".join(repr(result).split())
    assert '"a" has a higher AUC than "b"' in text
    assert "does not prove them equal" in text
    assert "Among 3 comparisons" in text
    assert '"a" has a higher' in repr(rt.report(whole, score=["b", "a"]))


CAUTIONS = [
    (made_up(), set()),
    (made_up(score=-1.5), {"below_chance"}),
    (made_up(score=0.1), {"includes_chance"}),
    (made_up(40), {"few_cases"}),
    (made_up(1000, 0.05), {"rare_positives"}),
    (made_up(1000, 0.95), {"rare_negatives"}),
    (made_up(score=30), {"near_perfect"}),
    (made_up().round(), {"hard_labels"}),
    (made_up().assign(score=0.3), {"constant", "includes_chance"}),
    (made_up().eval("score = 0.5 + score / 2"), {"could_be_confidence"}),
    (of([0, 0, 1], [0.1, 0.6, 0.4]), {"no_interval"}),
    (made_up().replace({"label": {0: None}}).fillna({"label": 0}, limit=200), {"dropped"}),
]


@pytest.mark.parametrize(("frame", "codes"), CAUTIONS)
@pytest.mark.parametrize("language", ["en", "th"])
def test_each_doubt_is_a_sentence_and_not_a_warning(frame, codes, language):
    with warnings.catch_warnings(action="error"):
        result = rt.report(frame, score="score", drop_missing=True, language=language)
    record = json.loads(result.to_json(), parse_constant=pytest.fail)
    cautions = record["cautions"] + record["scores"][0]["cautions"]
    assert {caution["code"] for caution in cautions} == codes
    for caution in cautions:
        assert bool(re.search("[ก-๙]", caution["text"])) == (language == "th")
        assert caution["text"] in " ".join(repr(result).split())
        assert caution["text"] in Page(result._repr_html_()).text


def test_what_is_undefined_is_null_or_says_so():
    frame = made_up().assign(copy=lambda frame: 2 * frame["score"])
    result = rt.report(frame, score=["score", "copy"], thresholds=5)
    record = json.loads(result.to_json(), parse_constant=pytest.fail)
    assert record["scores"][0]["thresholds"][0]["precision"] is None
    assert record["comparisons"][0]["p_holm"] is None
    assert re.search(r"score − copy +\+0.0000 +uninformative +undefined", repr(result))


def test_nearly_all_and_nearly_none_are_not_rounded_away():
    shares = (0, 0.00004, 0.25, 0.99996, 1)
    assert list(map(findings.percent, shares)) == ["0%", "0.004%", "25.0%", "99.996%", "100%"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"thresholds": float("nan")}, "finite number"),
        ({"thresholds": "0.5"}, "finite number"),
        ({"score": np.zeros(400)}, "names of columns"),
        ({"language": "fr"}, "Unknown language"),
    ],
)
def test_a_wrong_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        rt.report(made_up(), **options)


@pytest.mark.parametrize(("language", "heading"), [("en", "ROC curve"), ("th", "เส้นโค้ง ROC")])
def test_the_page_needs_no_other_file_and_describes_its_pictures(language, heading):
    result = rt.report(made_up(40), language=language)
    html = result.to_html()
    page = Page(html)
    assert ("html", {"lang": language}) in page.tags
    assert heading in page.text
    assert f"{result.models[0].curve.auc:.4f}" in page.text
    assert all(caution["text"] in page.text for caution in result.to_dict()["cautions"])
    assert len(page.images) == 5
    assert all(len(image["alt"]) > 20 for image in page.images)
    assert all(
        link.startswith("data:") for link in re.findall(r'(?:src=|href=|url\()"([^"]*)', html)
    )
    assert base64.b64encode(FONTS["normal"].read_bytes()).decode() in html


def test_names_stay_text_in_the_page_the_figures_and_the_terminal():
    names = ["<script>", r"_x $\oops$"]
    frame = made_up(30, **dict.fromkeys(names, 1)).rename(columns={"label": "\x1b[2J{{ 7*7 }}"})
    frame.iloc[:, 1:] *= 100
    result = rt.report(frame, score=names)
    page = Page(result.to_html())
    # The page's one script sizes the live threshold.
    for shown, scripts in ((page, 1), (Page(result._repr_html_()), 0)):
        assert [tag for tag, _ in shown.tags].count("script") == scripts
        assert all(name in shown.text for name in [*names, "{{ 7*7 }}"])
    together = base64.b64decode(page.images[0]["src"].partition(",")[2]).decode()
    assert "<script" not in together
    assert "<!-- &lt;script&gt; (AUC" in together
    assert r"<!-- _x $\oops$ (AUC" in together
    assert "\x1b" not in repr(result)
    assert all(name in repr(result) for name in names)
