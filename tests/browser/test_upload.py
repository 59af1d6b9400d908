"""Real files through the upload button of a real JupyterLab, and their report on a phone."""

import io

import pytest

import rocteach as rt
from tests.browser.hands import drag_slider, eventually, shows
from tools.browser_lab import IS_COLAB

CELLS = ["import rocteach as rt\nmine = rt.explore.upload()\nmine"]


@pytest.fixture(scope="module")
def notebook(lab):
    notebook = lab.open(lab.write("upload.ipynb", CELLS))
    notebook.run_all()
    yield notebook
    notebook.close()


def send(notebook, name, text, encoding="utf-8"):
    widget = notebook.page.locator(".rocteach-upload")
    with notebook.page.expect_file_chooser() as chooser:
        widget.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": text.encode(encoding)})
    widget.get_by_text(name).wait_for()
    return widget


def test_from_a_thai_excel_file_to_a_threshold(notebook):
    text = "ผล;<i>$a$;b\nปกติ;0,1;3\nปกติ;0,6;1\nป่วย;0,4;7\nป่วย;0,9;2\n"
    widget = send(notebook, "<b>$x$.csv", text, "cp874")
    widget.get_by_text("which column holds the true labels").wait_for()
    widget.get_by_label("Label column").select_option(label="ผล")
    widget.get_by_text("which column holds the scores").wait_for()
    widget.get_by_label("Score column").select_option(label="<i>$a$")
    widget.get_by_label("Positive class").select_option(label="ป่วย")
    explorer = notebook.explorer()
    shows(explorer, "≥ 0.5 ")
    assert notebook.evaluate("mine.scores.y_true.tolist()") == [0, 0, 1, 1]
    assert notebook.evaluate("mine.scores.y_score.tolist()") == [0.1, 0.6, 0.4, 0.9]
    assert widget.locator(".widget-html-content").locator("b, i, mjx-container").count() == 0

    drag_slider(notebook.page, explorer, 0.25)

    def python_follows():
        assert notebook.evaluate("mine.threshold") == pytest.approx(0.25, abs=0.02)

    eventually(python_follows)


def test_a_bad_file_is_mended_and_sent_again_under_its_name(notebook):
    widget = send(notebook, "twice.csv", "label,score\n0,0.1\n0,oops\n1,0.4\n1,0.9\n")
    widget.get_by_role("alert").get_by_text('row 3 ("oops")').wait_for()
    assert widget.locator("canvas").count() == 0
    send(notebook, "twice.csv", "label,score\n0,0.1\n0,0.2\n1,0.4\n1,0.9\n")
    notebook.explorer()
    assert notebook.evaluate("mine.scores.y_score.tolist()") == [0.1, 0.2, 0.4, 0.9]


@pytest.mark.skipif(IS_COLAB, reason="needs the settings of `rocteach lab`")
def test_a_file_past_the_usual_limit_of_a_message_arrives(notebook):
    rows = f"0,0.25,{'x' * 100}\n1,0.75,{'x' * 100}\n" * 60_000
    assert len(rows) > 10 * 2**20
    send(notebook, "large.csv", "label,score,note\n" + rows)
    notebook.explorer()
    assert notebook.evaluate("len(mine.scores.y_true)") == 120_000
    assert notebook.errors == []


def test_on_a_phone_every_figure_of_the_reports_tables_is_in_view(lab):
    names = [f"predicted_probability_of_model_{letter}" for letter in "abc"]
    rows = [f"{j % 2},{j + j % 2 * 9},{j * 7 % 11},{j * 5 % 13}" for j in range(30)]
    table = io.BytesIO("\n".join([",".join(["label", *names]), *rows]).encode())
    page = lab.browser.new_page(viewport={"width": 390, "height": 800})
    page.set_content(rt.report(table, score=names).to_html())
    edges = page.locator("td").evaluate_all("all => all.map(c => c.getBoundingClientRect().right)")
    page.close()
    assert len(edges) == 24 and 0 < min(edges) <= max(edges) <= 390
