import base64
import datetime
import io

import ipywidgets
import pytest
from PIL import Image
from sklearn.metrics import confusion_matrix

import rocteach as rt
from rocteach.stills import STILL_TEXT
from tests.files.saved import CLEAN, LABELS, SCORES, csv, file, workbook

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

SEVERAL = "diagnosis,sex,old,new\nwell,f,0.3,0.1\nwell,m,0.2,0.6\nsick,f,0.1,0.4\nsick,m,0.7,0.9\n"


def send(widget, content, name="scores.csv"):
    content = content.encode() if isinstance(content, str) else content
    sent = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    widget.button.value = [sent | {"last_modified": datetime.datetime(2020, 1, 1)}]
    return widget


def choose(widget, **choices):
    for name, value in choices.items():
        widget.controls[name].value = value


def cases(widget):
    return widget.scores.y_true.tolist(), widget.scores.y_score.tolist()


def markup(widget):
    return "".join(part.value for part in widget.children if isinstance(part, ipywidgets.HTML))


def test_a_path_is_live_at_once_and_python_sees_the_threshold(tmp_path):
    (tmp_path / "mine.csv").write_text(CLEAN)
    widget = rt.explore.upload(tmp_path / "mine.csv")
    assert cases(widget) == (LABELS, SCORES)
    assert "mine.csv" in markup(widget) and str(tmp_path) not in markup(widget)
    for threshold in (0.4, 0.7):
        widget.threshold = threshold
        c, truth = widget.confusion, confusion_matrix(LABELS, [s >= threshold for s in SCORES])
        assert [[c.tn, c.fp], [c.fn, c.tp]] == truth.tolist()
        assert widget.threshold == threshold


def test_nothing_ambiguous_is_guessed():
    widget = send(rt.explore.upload(), SEVERAL)
    for lacking, choice in [
        ("true labels", {"label": "diagnosis"}),
        ("Score column", {"score": "new"}),
        ("Positive class", {"pos_label": "sick"}),
    ]:
        assert lacking in widget.message and lacking in markup(widget)
        assert (widget.scores, widget.threshold, widget.confusion) == (None, None, None)
        choose(widget, **choice)
    assert (cases(widget), widget.message) == ((LABELS, SCORES), "")
    choose(widget, score="old", pos_label="well")
    assert cases(widget) == ([1, 1, 0, 0], [0.3, 0.2, 0.1, 0.7])
    choose(widget, label="sex")
    assert widget.scores is None and "Positive class" in widget.message


def test_no_choice_carries_over_to_the_next_file():
    widget = rt.explore.upload(file(SEVERAL), "Diagnosis", "NEW", "Sick", drop_missing=True)
    assert cases(widget) == (LABELS, SCORES)
    send(widget, SEVERAL)
    assert not any(control.value for control in widget.controls.values())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no rows"),
        (b"PK\x03\x04 cut short", "damaged"),
        (csv(scores=[""] * 4), "is empty"),
        ("sick,age,risk\n0,31,\n1,52,\n1,47,\n", "is empty"),
        (csv(labels=[1, 1, 1, 1]), "only the label"),
        (csv(labels=[0, 1, 2, 1]), "3 labels"),
        (csv(scores=[0.1, "?", 0.4, 0.9]), "row 3"),
    ],
)
def test_a_bad_file_replaces_the_picture_with_its_message(content, cause):
    widget = send(rt.explore.upload(file(CLEAN)), content)
    assert cause in markup(widget)
    assert widget.scores is None and widget.explorer is None
    with pytest.raises(ValueError, match=cause):
        widget.threshold = 0.5
    assert cases(send(widget, CLEAN)) == (LABELS, SCORES)


@pytest.mark.parametrize(
    ("content", "name", "value", "expected"),
    [
        (CLEAN + "1,\n", "drop_missing", True, SCORES),
        (
            csv(scores=["1,100", "1,600", "1,400", "1,900"], sep="\t"),
            "decimal",
            ",",
            [1.1, 1.6, 1.4, 1.9],
        ),
        (
            workbook(
                old=[("label", "score"), *zip(LABELS, SCORES[::-1], strict=True)],
                new=[("label", "score"), *zip(LABELS, SCORES, strict=True)],
            ).getvalue(),
            "sheet",
            "new",
            SCORES,
        ),
    ],
    ids=["blank", "decimal", "sheet"],
)
def test_the_mend_that_a_message_names_is_on_offer(content, name, value, expected):
    widget = send(rt.explore.upload(), content)
    control = widget.controls[name]
    assert control.description in widget.message and control.layout.display is None
    assert "=" not in widget.message and "--" not in widget.message
    choose(widget, **{name: value})
    assert cases(widget) == (LABELS, expected)


def test_a_wrong_argument_can_be_mended_in_the_menus():
    widget = rt.explore.upload(file(SEVERAL), "diagnosis", "new", "ill")
    assert '"ill" is not a label' in widget.message
    choose(widget, pos_label="sick")
    assert cases(widget) == (LABELS, SCORES)


def test_the_sheet_menu_stays_hidden_whatever_a_message_quotes():
    widget = send(rt.explore.upload(), csv(scores=[0.1, "--sheet", 0.4, 0.9]))
    assert "--sheet" in widget.message and widget.controls["sheet"].layout.display == "none"


def test_what_may_be_confidence_is_drawn_only_when_chosen_and_with_the_doubt():
    widget = send(rt.explore.upload(), csv([0, 1] * 3, [0.99, 0.97, 0.6, 0.8, 0.9, 0.7]))
    assert widget.explorer is None and "confidence" in widget.message
    choose(widget, score="score")
    assert widget.explorer is not None and "confidence" in widget.message


def test_a_warning_is_shown_beside_the_picture():
    widget = send(rt.explore.upload(), csv(scores=[0, 1, 0, 1]))
    assert widget.explorer is not None and "labels" in widget.message


def test_replaced_explorers_leave_no_widget_open():
    widget = rt.explore.upload(file(CLEAN))
    old, before = widget.explorer, len(ipywidgets.widgets.widget._instances)
    send(widget, CLEAN)
    assert old.comm is None and old.canvas.comm is None
    assert len(ipywidgets.widgets.widget._instances) == before
    assert widget.button.value == ()


def test_names_stay_text():
    widget = send(rt.explore.upload(), csv(labels=["<i>$^$"] * 2 + ["病"] * 2), "<b>a.csv")
    choose(widget, pos_label="<i>$^$")
    assert widget.message == "" and cases(widget)[0] == [1, 1, 0, 0]
    assert "&lt;b&gt;a.csv" in markup(widget) and "&lt;i&gt;$^$" in markup(widget)
    send(widget, csv(scores=[0.1, "<u>", 0.4, 0.9]))
    assert "&lt;u&gt;" in markup(widget)


def test_it_keeps_the_language_it_was_made_in():
    rt.set_language("th")
    widget = rt.explore.upload()
    rt.set_language("en")
    assert send(widget, SEVERAL).message.endswith('ให้เลือกในเมนู "คอลัมน์ผลเฉลย"')


@pytest.mark.parametrize("content", [None, CLEAN, "nothing $^$ here"])
def test_in_every_state_it_is_read_as_a_still_picture(content):
    widget = rt.explore.upload(content and file(content))
    data, metadata = widget._repr_mimebundle_()
    assert data["text/plain"] == STILL_TEXT and metadata["image/png"]["alt"]
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == widget.model_id
    darkest, _ = (
        Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("L").getextrema()
    )
    assert darkest < 100
