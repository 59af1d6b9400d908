"""What holds for any live figure, tried on `threshold` and on one of a learner's own."""

import re

import nbformat
import pytest

from tests.browser.hands import drag_slider, eventually, on_screen, pixels, shows, words
from tools.browser_lab import BURST

CELLS = [
    "import rocteach as rt\ny, score = rt.datasets.blob_scores()",
    "first = rt.explore.threshold(y, score, threshold=0.4516)\nfirst",
    "second = rt.explore.threshold(y, score)\nsecond",
    "rt.set_language('th')\ntiny = rt.explore.threshold(y, score * 1e-12)\nrt.set_language('en')\ntiny",
    """ax = rt.plot.panels()
ax.set(xlim=(0, 1), ylim=(0, 1))
dots = ax.scatter([0.25, 0.75], [0.5, 0.5], s=900, c=["#ff0000", "#0000ff"])
(bar,) = ax.bar(0.4, 0.2, width=0.1, bottom=0.4, color="#00ff00")
label = ax.text(0.5, 0.9, "")
own = rt.explore.Explorer(
    ax.figure, lambda n: label.set_text(f"<b>{12 // int(n)}"), moving=[dots, bar, label],
    controls={"n": rt.explore.slider("n", 2, 0, 4, 1)},
)
own""",
    "rt.explore.confusion()",
]
COLOUR_AT = """(canvas, [x, y]) => [...canvas.getContext("2d")
    .getImageData(x * canvas.width, (1 - y) * canvas.height, 1, 1).data]"""


@pytest.fixture(scope="module")
def notebook(lab):
    notebook = lab.open(lab.write("live.ipynb", CELLS), device_scale_factor=2)
    notebook.run_all()
    yield notebook
    notebook.close()


def test_a_threshold_between_steps_stays_exact(notebook):
    explorer = notebook.explorer(0)
    shows(explorer, "≥ 0.4516 ")
    assert notebook.evaluate("first.threshold") == 0.4516
    notebook.evaluate("setattr(first, 'threshold', 0.123456)")
    shows(explorer, "≥ 0.123456 ")
    notebook.page.wait_for_timeout(500)
    assert notebook.evaluate("first.threshold") == 0.123456
    assert explorer.locator(".widget-readout").text_content() == "0.123456"
    explorer.locator(".noUi-handle").press("ArrowRight")
    shows(explorer, "≥ 0.124 ")
    assert notebook.evaluate("first.threshold") == 0.124


def test_a_percentage_can_be_typed(notebook):
    explorer = notebook.explorer(4)
    explorer.locator(".widget-readout").first.fill("1%")
    explorer.locator(".widget-readout").first.press("Enter")
    shows(explorer, "FN | 2 | TP | 8")


def test_two_of_a_kind_do_not_disturb_each_other(notebook):
    before = pixels(notebook.explorer(1))
    first = notebook.explorer(0)
    first.locator("canvas").press("Home")
    shows(first, "TN | 0 | FP | 500 | FN | 0 | TP | 500")
    shows(notebook.explorer(1), "TN | 442 | FP | 58 | FN | 51 | TP | 449")
    assert pixels(notebook.explorer(1)) == before


def test_a_burst_ends_on_its_last_value_with_no_flicker_and_no_jump(notebook):
    explorer = notebook.explorer(0)
    ends = notebook.evaluate(
        "first.figure.axes[0].transData.transform([(0.1, 0), (0.8, 0)]).tolist()"
    )
    start, end = (on_screen(notebook, explorer, point, "first") for point in ends)
    seen = explorer.locator("canvas").evaluate(
        BURST, {"start": start, "end": end, "wanted": "≥ 0.8 ", "watch": True}
    )
    thresholds = [float(re.search(r"≥ (\S+)", text)[1]) for text in seen["texts"]]
    assert thresholds == sorted(thresholds) and thresholds[-1] == 0.8
    assert (seen["blankFrames"], len(seen["places"])) == (0, 1)
    assert notebook.evaluate("first.threshold") == 0.8


def test_the_sweep_plays(notebook):
    explorer = notebook.explorer(1)
    explorer.locator(".widget-play button").first.click()
    shows(explorer, "TN | 0 | FP | 500")


def test_tiny_scores_in_thai_with_the_bundled_font(notebook):
    explorer = notebook.explorer(2)
    shows(explorer, "คะแนน ≥ 5e-13", "TN | 442 | FP | 58")
    drag_slider(notebook.page, explorer, 1.1)
    shows(explorer, "FN | 500 | TP | 0", "ไม่นิยาม")
    fonts = notebook.page.evaluate(
        "[...document.fonts].filter(f => f.family.includes('rocteach')).map(f => f.status)"
    )
    assert fonts == ["loaded", "loaded"]
    for control in (explorer.locator("label").first, explorer.locator("button").first):
        assert control.evaluate("c => getComputedStyle(c).fontFamily").endswith("rocteach-figure")


def test_marks_are_painted_where_matplotlib_puts_them(notebook):
    canvas = notebook.explorer(3).locator("canvas")
    shares = "(ax.transData - ax.figure.transFigure).transform([(0.25, 0.5), (0.4, 0.5), (0.5, 0.5), (0.75, 0.5)]).tolist()"
    colours = [canvas.evaluate(COLOUR_AT, place) for place in notebook.evaluate(shares)]
    assert colours == [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 0, 0], [0, 0, 255, 255]]


def test_an_error_is_shown_and_then_cleared(notebook):
    explorer = notebook.explorer(3)
    explorer.locator("canvas").press("Home")
    alert = explorer.get_by_role("alert")
    assert "ZeroDivisionError" in alert.text_content()
    explorer.locator("canvas").press("End")
    shows(explorer, "<b>3")
    alert.wait_for(state="hidden")


def test_it_is_sharp_keeps_a_light_card_and_shrinks_with_the_window(notebook):
    canvas = notebook.explorer(0).locator("canvas")
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    assert (
        canvas.evaluate("c => getComputedStyle(c.parentElement).backgroundColor")
        == "rgb(255, 255, 255)"
    )
    wide = canvas.bounding_box()["width"]
    notebook.page.set_viewport_size({"width": 900, "height": 720})

    def fits():
        box = canvas.bounding_box()
        assert box["width"] < wide - 200 and box["x"] + box["width"] <= 900
        assert canvas.evaluate("c => c.width / c.clientWidth") == 2

    eventually(fits)
    notebook.page.set_viewport_size({"width": 1280, "height": 720})


def test_a_lesson_is_still_when_read_live_when_run_and_still_again_when_reopened(lab):
    def assert_still(reader):
        picture = reader.page.locator(".jp-RenderedImage img")
        picture.scroll_into_view_if_needed()
        assert picture.evaluate("image => image.naturalWidth") > 1000
        assert "model not found" not in reader.page.content()

    assert "/lab/tree/00_start_here.ipynb?token=" in lab.address
    reader = lab.open("00_start_here.ipynb")
    assert_still(reader)
    reader.run_all()
    explorer = reader.explorer()
    before = words(explorer)
    drag_slider(reader.page, explorer, 0)
    shows(explorer, "FP | 500")
    assert words(explorer) != before
    lesson = lab.folder / "00_start_here.ipynb"
    unsaved = lesson.read_bytes()
    reader.command("docmanager:save")
    reader.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    reader.page.context.close()

    assert lesson.read_bytes() != unsaved
    assert "widget-view" not in nbformat.writes(nbformat.read(lesson, 4))
    reader = lab.open("00_start_here.ipynb")
    assert_still(reader)
    reader.page.context.close()


def test_the_server_refuses_a_visitor_without_the_token(lab):
    visitor = lab.browser.new_context().request
    assert visitor.get(lab.address.partition("/lab/")[0] + "/api/contents").status == 403
