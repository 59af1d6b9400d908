import dataclasses
import datetime
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rocteach as rt
from rocteach import files
from rocteach.language import speaking
from tests.files.saved import CLEAN, LABELS, SCORES, csv, file, workbook

COMMAS = ["0,1", "0,6", "0,4", "0,9"]
THAI = csv(["ลบ", "ลบ", "บวก", "บวก"], header="ผลเฉลย,คะแนน")
FRAME = pd.DataFrame({"sick": LABELS, "risk": SCORES})
ROWS = [["label", "score"], *map(list, zip(LABELS, SCORES, strict=True))]


def to_excel(frame):
    saved = io.BytesIO()
    frame.to_excel(saved)
    return saved.getvalue()


SAME_AS_CLEAN = {
    **{f"separator {sep!r}": csv(sep=sep) for sep in (",", ";", "\t", " ", "|", ", ", "   ")},
    **{f"decimal comma with {sep!r}": csv(scores=COMMAS, sep=sep) for sep in ";\t |"},
    **{f"line end {end!r}": CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n")},
    **{name: THAI.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp874")},
    **{f"labels {no}/{yes}": csv([no, no, yes, yes]) for no, yes in [
        ("0.0", "1.0"), (-1, "+1"), ("no", "yes"), ("FALSE", "TRUE"), ("negative", "Positive"),
        ("FALSCH", "WAHR"), ("๐", "๑"), ("-", "+"), ("0.000e+00", "1.000e+00"), ("0E+00", "1E+00"),
    ]},
    "cp874 with only the labels in Thai": csv(["ลบ", "ลบ", "บวก", "บวก"]).encode("cp874"),
    "labels in any case and spacing": csv(["no", " NO", "Yes ", "yes"], header=" LABEL , Score "),
    "labels spelled several ways": csv(["0", "0,0", "1", "1,00"], COMMAS, sep=";"),
    "column named after a label": csv(["no", "no", "yes", "yes"], header="yes,marker"),
    "percentages": csv(scores=["10%", "60.0%", "40 %", "90%"]),
    "European percentages": csv(scores=["10,0\u00a0%", "60,0\u202f%", "40%", "90%"], sep=";"),
    "Thai digits": csv(scores=["๐.๑", "๐.๖", "๐.๔", "๐.๙"]),
    "full-width digits": csv(scores=["０．１", "0.6", "0.4", "0.9"]),
    "other spellings": csv(scores=[".1", "+0.60", "4E-01", "9e−1"]),
    "invisible spaces": csv(["\u200b0", "0\u00a0", 1, 1], ["0.1\u200b", "\ufeff0.6", 0.4, 0.9]),
    "title": "Results of the pilot, final\n\n" + CLEAN,
    "notes above": "Study:,Pilot\nYear:,2569\n" + CLEAN,
    "comment above": "# made by a script, today\n" + csv(header="sick,risk"),
    "a quote in the title": 'The 5" screen\n' + CLEAN,
    "title above spaces": "Results\n" + csv(sep=" "),
    "empty rows and columns": ",,,\n,Title,,\n,label,,score\n,0,,0.1\n,,,\n,0,,0.6\n,1,,0.4\n,1,,0.9\n,,,",
    "trailing separators": CLEAN.replace("\n", ",\n").replace("score,", "score"),
    "columns swapped": csv(SCORES, LABELS, "risk,sick"),
    "no header": CLEAN.partition("\n")[2],
    "ids, dates and predictions": "patient,date,y_true,y_pred,y_prob\n" + "".join(
        f"0{7 * j},1{j}.02.2024,{y},{int(s > 0.5)},{s}\n" for j, y, s in zip(range(4), LABELS, SCORES, strict=True)
    ),
    "Excel, European": ("sep=;\r\n" + csv(scores=COMMAS, sep=";")).encode("cp1252"),
    "Excel, Unicode text": csv(scores=COMMAS, sep="\t").replace("\n", "\r\n").encode("utf-16"),
    "Excel, workbook": workbook(Data=[["ผลการทดลอง"], [], *ROWS]).getvalue(),
    "Excel, numbers stored as text": workbook(A=[ROWS[0], [False, "0.1"], [False, 0.6], [True, " 0.4"], [True, 0.9]]).getvalue(),
    "Google Sheets, European": csv(scores=[f'"{score}"' for score in COMMAS]).rstrip(),
    "R write.csv": '"","y","p"\n"1",0,0.1\n"2",0,0.6\n"3",1,0.4\n"4",1,0.9\n',
    "R write.csv2": '"";"y";"p"\n"9";FALSE;0,1\n"2";FALSE;0,6\n"7";TRUE;0,4\n"4";TRUE;0,9\n',
    "R write.table": '"y" "p"\n"9" 0 0.1\n"2" 0 0.6\n"7" 1 0.4\n"4" 1 0.9\n',
    "R write.table, unquoted": "p\ty\n9\t0.1\t0\n2\t0.6\t0\n7\t0.4\t1\n4\t0.9\t1\n",
    "pandas": FRAME.to_csv(),
    "pandas, shuffled index": FRAME.set_axis([31, 4, 15, 9]).to_csv(),
    "pandas, saved twice": pd.read_csv(io.StringIO(FRAME.to_csv())).to_csv(),
    "pandas, European": FRAME.to_csv(sep=";", decimal=","),
    "pandas, spaces": FRAME.to_csv(sep=" "),
    "pandas, numbered columns": FRAME.set_axis([0, 1], axis=1).to_csv(),
    "an id in camel case": "CustomerID,actual,predicted\n71,0,0.1\n15,0,0.6\n98,1,0.4\n33,1,0.9\n",
    "a feature beside the predictions": "age,actual,predicted\n71,0,0.1\n15,0,0.6\n98,1,0.4\n33,1,0.9\n",
    "features beside plain headings": "sex,age,label,score\n1,71,0,0.1\n0,15,0,0.6\n1,98,1,0.4\n0,33,1,0.9\n",
    "one column twice": "label,score,label\n0,0.1,0\n0,0.6,0\n1,0.4,1\n1,0.9,1\n",
    "two files joined": "label,p1\n0,0.1\n0,0.6\nlabel,p1\n1,0.4\n1,0.9\n",
    "a note below": CLEAN + "\nExported on 5 January\n",
    "people called Min and Max": "name,label,score\nMin,0,0.1\nB,0,0.6\nC,1,0.4\nMax,1,0.9\n",
    **{f"a stray cell at {cell}": workbook(A=[["sick", "risk"], *ROWS[1:]], cells={cell: 7.5}).getvalue()
       for cell in ("D3", "D6", "B9", "A1000000", "Z999999", "XFD1048576")},
    "a hidden empty row": workbook(A=[*ROWS[:3], [], *ROWS[3:]], hidden_rows=[4]).getvalue(),
    "pandas, workbook": to_excel(FRAME),
}  # fmt: skip


@pytest.mark.parametrize("content", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_reads_as_a_clean_file_does(content):
    cases = rt.read_scores(file(content))
    assert (cases.y_true.tolist(), cases.y_score.tolist(), cases.dropped) == (LABELS, SCORES, 0)


@pytest.mark.parametrize(
    ("cells", "sep", "values"),
    [
        (["1.234", "987", "2.500", "12"], ",", [1.234, 987, 2.5, 12]),
        (["1,234", "9", "2,500", "12"], ";", [1.234, 9, 2.5, 12]),
        (["1,234", "0,987", "2,500", "120"], "\t", [1.234, 0.987, 2.5, 120]),
        (["1,234.5", "987", "2,500", "1,000,000"], "\t", [1234.5, 987, 2500, 1e6]),
        (["1.234,5", "987", "2.500", "1.000.000"], ";", [1234.5, 987, 2500, 1e6]),
        (["1\u202f234,5", "987", "2 500", "−3,5"], ";", [1234.5, 987, 2500, -3.5]),
        (["1’234.5", "987", "2'500", "1"], ";", [1234.5, 987, 2500, 1]),
        (["0", "7.3%", "100%", "0.07%"], ",", [0, 0.073, 1, 0.0007]),
        ([2**53 + j for j in (1, 0, 3, 2)], ",", [2**53 + j for j in (1, 0, 3, 2)]),
        ([1, 2, 3, 4], ",", [1, 2, 3, 4]),
    ],
)
def test_numbers_have_their_exact_value(cells, sep, values):
    assert rt.read_scores(file(csv(scores=cells, sep=sep))).y_score.tolist() == values


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=4, max_size=4))
def test_any_float_comes_back_exactly(scores):
    european = [repr(score).replace(".", ",") for score in scores]
    for text, mark in ((csv(scores=scores), "."), (csv(scores=european, sep=";"), ",")):
        for decimal in (None, mark):
            assert rt.read_scores(file(text), decimal=decimal).y_score.tolist() == scores


def test_the_decimal_mark_settles_a_doubt():
    text = csv(scores=["1.234", "987", "2.500", "12"], sep=";")
    assert rt.read_scores(file(text), decimal=".").y_score.tolist() == [1.234, 987, 2.5, 12]
    assert rt.read_scores(file(text), decimal=",").y_score.tolist() == [1234, 987, 2500, 12]


LONG = csv(LABELS * 100, SCORES * 100)
REFUSED = {
    "thousands or decimals": (csv(scores=['"1,234"', 987, '"2,500"', 12]), '"2,500" in row 4 could be'),
    "European thousands": (csv(scores=["1.234", 987, 5, 12], sep=";"), '"1.234" in row 2 could be'),
    "a slip among decimals": (csv(scores=[0.1, "1,234", 0.4, 0.9], sep="\t"), '"1,234" in row 3'),
    "two decimal marks": (csv(scores=[0.1, "0,6", 0.4, 0.9], sep=";"), 'not of "0,6" in row 3'),
    "a late decimal mark": (LONG + '1,"0,5"\n', 'not of "0,5" in row 402'),
    "decimals mangled by a spreadsheet": (csv(scores=[0.1, "6.123.456", 0.4, 0.9], sep=";"), "row 3"),
    "percent and plain": (csv(scores=["10%", 0.6, "40%", "90%"]), 'mixes percentages.*"0.6" in row 3'),
    "unquoted decimal commas": (csv(scores=COMMAS), "Row 2 has more cells.*decimal comma"),
    "the same, score first": (csv(["12,1", "7,6", "30,4", "9,9"], LABELS, "score,label"), "Row 2 has more"),
    "the same, counting up": (csv(["1,5", "2,6", "3,4", "4,9"], LABELS, "score,label"), "Row 2 has more"),
    "the same, trailing comma": (csv(scores=COMMAS, header="label,score,"), "Row 2 has more"),
    "a late long row": (LONG + "1,0,5\n", "Row 402 has more cells"),
    "a late, longer row": (LONG + "1,0,5,7,8\n", "Row 402 has more cells"),
    "a stray quote": ('y,s,note\n0,0.1,"5 inch\n0,0.6,a\n1,0.4,b"\n1,0.9,c\n', "row 2 never ends"),
    "an open quote": (CLEAN + '1,"0.', "row 6 never ends"),
    "a row cut short": (CLEAN + "1", "missing values in row 6"),
    "the same, double-spaced": (CLEAN.replace("\n", "\n\n") + "1", "missing values in row 11"),
    **{f"score {cell!r}": (csv(scores=[0.1, cell, 0.4, 0.9]), '"score" has missing values in row 3.*drop_missing')
       for cell in ("", "NA", "nan", "#N/A", "#DIV/0!")},
    **{f"score {cell!r}": (csv(scores=[0.1, cell, 0.4, 0.9]), '"score" has no finite number in row 3(?!.*drop)')
       for cell in ("inf", "1e999", "<0.01", "*0.8", "high", "1_0", "1.Feb", "2024-02-01")},
    "a bad first case": (csv(["no", "no", "yes", "yes"], ["none yet", 0.6, 0.4, 0.9], "a,b"), "row 2"),
    "a spreadsheet error": (workbook(A=[*ROWS, [1, "#DIV/0!"]]).getvalue(), 'row 6 \\("#DIV/0!"\\)'),
    "a date cell": (workbook(A=[*ROWS, [1, datetime.date(2024, 1, 5)]]).getvalue(), "row 6.*2024-01-05"),
    "formulas never computed": (
        workbook(A=[["label", "score", "age"], [0, "=1/3", 50], [1, "=2/3", 61], [1, "=1", 7]]).getvalue(), '"score" is empty'),
    "a row of NA": (csv([0.0, "NA", 1.0, 1.0], [0.1, "NA", 0.4, 0.9]), 'row 3 \\("NA"'),
    "a blank label": (csv([0, "", 1, 1]), '"label" has missing values in row 3'),
    "labels 1 and 2": (csv([1, 1, 2, 2]), 'labels "1", "2".*pos_label'),
    "labels in Thai": (csv(["ไม่ป่วย", "ไม่ป่วย", "ป่วย", "ป่วย"]), '"ไม่ป่วย", "ป่วย".*pos_label'),
    "one class": (csv([1, 1, 1, 1]), 'only the label "1"'),
    "a third label": (CLEAN + "2,0.5\n", '3 labels.*"2", in row 6'),
    "a typo beside another pair": ("sick,smokes,p\n" + "no,1,0.2\nyes,0,0.7\n" * 3 + "yse,1,0.5", '"sick", "smokes"'),
    "a row of totals": (CLEAN + "Total,2.0\n", '"Total", in row 6'),
    "totals that pass for a case": ("id,label,score\na,0,0.1\nb,1,0.7\nรวม,1,0.8\n", "summary.*row 4"),
    "a minimum and a maximum": ("id,label,score\na,0,0.1\nb,1,0.7\nc,0,0.3\nMin,0,0.1\nMax,1,0.7\n", r'summary.*5 \("Min"\), 6 \("Max"\)'),
    "the same, rounded": ("id,label,score\na,0,0.14\nb,1,0.76\nc,0,0.3\nMin,0,0.1\nMax,1,0.8\n", "summary.*rows 5"),
    "the same, named at the side": ("label,score,\n0,0.1,\n1,0.7,\n0,0.3,\n1,0.7,สูงสุด\n", "summary.*row 5"),
    "the lowest, in Thai": ("label,score,\n0,0.1,\n1,0.7,\n0,0.3,\n0,0.1,ต่ำสุด\n", "summary.*row 5"),
    "a filtered sheet": (workbook(Notes=[["x"]], A=[*ROWS, [1, 0.2], [0, 0.3]], hidden_rows=[3, 6]).getvalue(), "filters out rows 3, 6"),
    "a truth with a third value": ("biopsy,flagged,risk\nyes,1,0.9\nno,0,0.2\npending,1,0.7\npending,0,0.1\n", 'true labels.*"biopsy".*label='),
    "a truth left blank": ("biopsy,flagged,risk\n,1,0.9\n,0,0.2\n,1,0.7\n", '"biopsy" is empty.*label='),
    "predicted classes beside a feature": ("age,actual,predicted\n71,0,0\n15,0,1\n98,1,1\n", "score="),
    "unreadable scores beside a feature": ("label,age,risk\n0,71,low\n0,15,mid\n1,98,high\n", "score="),
    "a score and a newer one": ("label,score,new_score\n0,0.1,0.2\n1,0.6,0.5\n", '"score", "new_score".*score='),
    "a label and a truer one": ("label,label_checked,score\n0,1,0.2\n1,0,0.5\n", "label="),
    "None as a third class": (csv(["None", "Insomnia", "Apnea", "None"]), "3 labels(?!.*drop)"),
    "None among yes and no": (csv(["no", "None", "yes", "yes"]), "missing values in row 3"),
    "a class left blank": (csv(["", "", "x", "x"]), 'only the label "x"(?!.*drop)'),
    "two labels": ("a,b,p\n0,1,0.1\n0,0,0.6\n1,1,0.4\n", 'true labels.*"a", "b".*label='),
    "two scores": ("label,a,b\n0,0.1,3\n0,0.6,9\n1,0.4,4\n", 'scores.*"a", "b".*score='),
    "one header twice": ("label,score,score\n0,0.1,0.2\n1,0.6,0.5\n", '2 columns are named "score"'),
    "ids but no score": ("id,label\n17,0\n4,0\n25,1\n", "No column looks like scores"),
    "row numbers but no score": ("n,label\n1,0\n2,0\n3,1\n4,1\n", "No column looks like scores"),
    "predictions but no truth": (csv(header="y_pred,score"), "No column looks like true labels"),
    "a header that could be a case": (csv(header="0,1"), "Row 1.*header or a case"),
    "a confusion matrix": (",yes,no\nyes,40,10\nno,5,45\n", "do not say which column"),
    "prose": ("Dear all,\nthe results are attached.\n", "true labels"),
    "empty": ("", "no rows of data"),
    "only a header": ("label,score\n", "no rows of data"),
    "an image": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a table"),
    "half a workbook": (workbook(A=ROWS).getvalue()[:2000], "damaged"),
}  # fmt: skip


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_is_refused_with_the_cause_in_both_languages(content, cause):
    with pytest.raises(ValueError, match=cause) as english:
        rt.read_scores(file(content))
    with speaking("th"), pytest.raises(ValueError, match="[ก-๙]") as thai:
        rt.read_scores(file(content))
    assert str(thai.value) != str(english.value)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(
        st.sampled_from([*',;\t \n"01.%-', "\n", "label", "score", "0.5", "NA", "ก"]), max_size=30
    )
)
def test_any_text_gives_cases_or_a_message_of_ours(pieces):
    with speaking("th"):
        try:
            cases = rt.read_scores(file("".join(pieces)))
        except ValueError as error:
            assert "ให้" in str(error) or "ต้อง" in str(error) or "ไม่พบ" in str(error)
        else:
            assert set(cases.y_true) == {0, 1} and np.isfinite(cases.y_score).all()


def test_rows_are_dropped_only_on_request_and_counted():
    cases = rt.read_scores(file(CLEAN + "1,\n,0.3\n\n0,#N/A\nlabel,score\n"), drop_missing=True)
    assert (cases.y_true.tolist(), cases.y_score.tolist(), cases.dropped) == (LABELS, SCORES, 3)


@pytest.mark.parametrize("cell", ["*0.8", "<0.01", "1.Feb"])
def test_a_cell_that_holds_a_score_is_never_dropped(cell):
    with pytest.raises(ValueError, match="no finite number in row 6"):
        rt.read_scores(file(f"{CLEAN}1,{cell}\n"), drop_missing=True)
    assert rt.read_scores(file(f"{CLEAN}1,pending\n"), drop_missing=True).dropped == 1


def test_none_can_be_a_class():
    text = csv(["None", "None", "Insomnia", "Insomnia"])
    cases = rt.read_scores(file(text), pos_label="Insomnia")
    assert (cases.y_true.tolist(), cases.negative) == (LABELS, "None")


TRUTH, PROBABILITY = np.array([0, 0, 0, 1, 1, 1]), np.array([0.02, 0.3, 0.6, 0.45, 0.8, 0.95])
PREDICTED, CONFIDENCE = (PROBABILITY >= 0.5).astype(int), np.maximum(PROBABILITY, 1 - PROBABILITY)


@pytest.mark.parametrize(
    "headings", [("target", "prediction_label", "prediction_score"), ("target", "Label", "Score")]
)
def test_confidence_beside_the_predicted_class_is_no_score_even_if_named(headings):
    text = pd.DataFrame(dict(zip(headings, (TRUTH, PREDICTED, CONFIDENCE), strict=True))).to_csv()
    for score in (None, headings[2]):
        with pytest.raises(ValueError, match="confidence in the predicted class"):
            rt.read_scores(file(text), "target", score)


def test_scores_that_could_be_confidence_are_read_only_if_named_and_with_a_note():
    text = pd.DataFrame({"text": list("abcdef"), "label": TRUTH, "score": CONFIDENCE}).to_csv()
    with pytest.raises(ValueError, match="confidence in the predicted class.*score="):
        rt.read_scores(file(text))
    assert "confidence in the predicted class" in repr(rt.read_scores(file(text), score="score"))


def test_high_scores_that_decide_the_predictions_are_scores():
    frame = pd.DataFrame({"label": TRUTH, "y_pred": PREDICTED, "score": 0.5 + PROBABILITY / 2})
    assert files.scores_from_table(frame, score="score").y_score.tolist() == list(frame["score"])


def test_a_number_cannot_slide_into_the_column_of_a_lost_cell():
    text = "label,score,age\n0,0.1,31\n0,55\n1,0.4,\n1,0.9,47\n"
    with pytest.raises(ValueError, match="Row 3 has fewer cells"):
        rt.read_scores(file(text), "label", "score")


def test_dropping_never_hides_a_number_in_another_spelling():
    with pytest.raises(ValueError, match="decimal mark"):
        rt.read_scores(file(CLEAN + '1,"0,5"\n'), drop_missing=True)


@pytest.mark.parametrize(
    ("labels", "pos_label"),
    [
        ([1, 1, 2, 2], 2),
        (["1.0", "1.0", "2.0", "2.0"], "2"),
        ([1, 1, 0, 0], 0),
        ([1, 1, 0, 0], False),
        (["FALSE", "FALSE", "TRUE", "TRUE"], 1),
        (["Well", "well", "Sick", "SICK"], " sick"),
        (["ไม่ป่วย", "ไม่ป่วย", "ป่วย", "ป่วย"], "ป่วย"),
    ],
)
def test_the_positive_class_can_be_named_in_any_spelling(labels, pos_label):
    assert rt.read_scores(file(csv(labels)), pos_label=pos_label).y_true.tolist() == LABELS


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pos_label": "sick"}, '"sick" is not a label.*"0", "1"'),
        ({"label": "label", "score": "LABEL"}, "both the label and the score"),
        ({"decimal": ";"}, "decimal must be"),
    ],
)
def test_a_wrong_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        rt.read_scores(file(CLEAN), **options)


def test_the_result_says_what_it_used():
    cases = rt.read_scores(file(csv(["no", "no", "Yes", "yes"], header="Sick,<b>")))
    assert (cases.label, cases.score, cases.positive, cases.negative) == (
        "Sick",
        "<b>",
        "Yes",
        "no",
    )
    assert "Positive class: Yes (2 cases)" in repr(cases)
    assert "&lt;b&gt;" in cases._repr_html_()
    with pytest.raises(dataclasses.FrozenInstanceError):
        cases.dropped = 1


def test_a_menu_can_be_built_from_a_table():
    table = files.read_table(
        file("id,sex,age,label,score\n5,F,30,no,0.1\n9,M,41,no,0.6\n2,F,52,yes,0.4\n")
    )
    assert files.label_columns(table) == ["label", "sex"]
    assert files.score_columns(table, "label") == ["score", "age"]
    assert files.label_values(table, "sex") == ["F", "M"]
    assert files.obvious_positive(["F", "M"]) is None
    assert files.obvious_positive(["no", "yes"]) == "yes"
    assert files.scores_from_table(table, "sex", "age", "M").y_true.tolist() == [0, 1, 0]


@pytest.mark.parametrize("label_type", ["category", "boolean", "Int8", "float", "string", "object"])
@pytest.mark.parametrize("score_type", ["Float64", "string", "object", "category"])
def test_a_data_frame_of_any_types_with_gaps(label_type, score_type):
    frame = pd.DataFrame({"sick": [*LABELS, None, 1], "risk": [*SCORES, 0.5, None]})
    frame = frame.astype({"sick": label_type, "risk": score_type})
    cases = files.scores_from_table(frame, drop_missing=True)
    assert (cases.y_true.tolist(), cases.y_score.tolist(), cases.dropped) == (LABELS, SCORES, 2)
