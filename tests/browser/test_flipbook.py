"""A slider that turns pages in the browser, while the kernel's answers come late."""

import re

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

import rocteach as rt
from tests.browser.hands import drag_slider, eventually, on_screen, pixels, reaches, shows, words

CELLS = [
    "import rocteach as rt\ny, score = rt.datasets.blob_scores()",
    "plain = rt.explore.threshold(y, score)\nplain",
    "huge = rt.explore.threshold(y, score * 7e11 - 3e11)\nhuge",
    """capped = rt.explore.threshold(y, score)
capped.observe(lambda change: capped.set(threshold=min(change.new, 0.6)), "threshold")
capped""",
    """ax = rt.plot.panels()
label, tried = ax.text(0.5, 0.5, ""), set()
own = rt.explore.Explorer(
    ax.figure, lambda n: (tried.add(n), label.set_text(f"n={n:g}")), moving=[label],
    controls={"n": rt.explore.slider("n", 2, 0, 4, 1)},
)
own""",
    # JupyterLab can deliver a widget's message on another thread while a cell runs.
    """import threading, time
watched, found = rt.explore.threshold(y, score), set()
threading.Thread(target=watched.canvas.set_state, args=[{"viewers": 1}]).start()
for _ in range(300):
    found.add(float(watched.figure.axes[0].lines[-1].get_xdata()[0]))
    time.sleep(0.001)
watched""",
]
# True if a key moves the picture before anything could have come back from the kernel.
TURNS_AT_ONCE = """(explorer) => ["ArrowRight", "ArrowLeft"].map((key) => {
    const canvas = explorer.querySelector("canvas"), before = canvas.textContent;
    explorer.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", {key}));
    return canvas.textContent !== before;
}).every(Boolean)"""
SLOW_LINE = """(delay) => {
    const send = (window.promptSend ??= WebSocket.prototype.send);
    WebSocket.prototype.send = delay ? function (data) { setTimeout(() => send.call(this, data), delay) } : send;
}"""
RECORD = """(explorer) => {
    const canvas = explorer.querySelector("canvas"), readout = explorer.querySelector(".widget-readout");
    const seen = (window.seen = []);
    explorer.addEventListener("painted", () => seen.push([readout.textContent, canvas.textContent]));
}"""


@pytest.fixture(scope="module")
def notebook(lab):
    notebook = lab.open(lab.write("flipbook.ipynb", CELLS))
    notebook.run_all()
    yield notebook
    notebook.close()


def with_flipbook(notebook, number):
    explorer = notebook.explorer(number)

    def turns_at_once():
        assert explorer.evaluate(TURNS_AT_ONCE)

    eventually(turns_at_once)
    return explorer


def cells_at(threshold, factor=1, shift=0):
    y, score = rt.datasets.blob_scores()
    counts = confusion_matrix(y, score * factor + shift >= threshold).ravel()
    return "TN | {} | FP | {} | FN | {} | TP | {}".format(*counts)


def test_on_a_slow_line_the_picture_keeps_up_with_the_hand_and_never_goes_back(notebook):
    page, explorer = notebook.page, with_flipbook(notebook, 0)
    handle = explorer.locator(".noUi-handle")
    handle.hover()
    explorer.evaluate(RECORD)
    page.evaluate(SLOW_LINE, 150)
    box = handle.bounding_box()
    page.mouse.down()
    for offset in np.cumsum(np.random.default_rng(0).integers(3, 12, 25)).tolist():
        page.mouse.move(box["x"] + box["width"] / 2 + offset, box["y"])
        page.wait_for_timeout(20)
    page.mouse.up()
    reaches(notebook, "plain.threshold", float(explorer.locator(".widget-readout").text_content()))
    page.wait_for_timeout(400)
    page.evaluate(SLOW_LINE, 0)

    seen = page.evaluate("seen")
    thresholds = [float(readout) for readout, _ in seen]
    assert len(seen) == 25 and thresholds == sorted(set(thresholds))
    for threshold, (_, painted) in zip(thresholds, seen, strict=True):
        assert f"≥ {threshold:g} " in painted and cells_at(threshold) in painted


def test_a_page_looks_as_the_kernel_would_paint_it(notebook):
    explorer = with_flipbook(notebook, 0)
    explorer.locator(".noUi-handle").press("End")
    reaches(notebook, "plain.threshold", 1)
    page = pixels(explorer)
    notebook.evaluate("plain.set(threshold=0.25)")
    shows(explorer, "≥ 0.25 ", cells_at(0.25))
    notebook.evaluate("plain.set(threshold=1)")
    shows(explorer, "≥ 1 ")
    assert pixels(explorer) == page
    notebook.evaluate("plain.set(threshold=0.4516)")
    shows(explorer, "≥ 0.4516 ", cells_at(0.4516))


def test_the_note_under_the_pointer_does_not_blink(notebook):
    explorer = with_flipbook(notebook, 0)
    middle = notebook.evaluate("plain.figure.axes[1].transData.transform((0.3, 0.7)).tolist()")
    notebook.page.mouse.move(*on_screen(notebook, explorer, middle, "plain"))
    shows(explorer, "\nTPR ")
    explorer.evaluate(RECORD)
    explorer.locator(".noUi-handle").press("Home")
    shows(explorer, "≥ 0 ")
    assert all("\nTPR " in painted for _, painted in notebook.page.evaluate("seen"))
    notebook.page.mouse.move(0, 0)


def test_scores_on_another_scale(notebook):
    explorer = with_flipbook(notebook, 1)
    drag_slider(notebook.page, explorer, 0.83)
    threshold = float(re.search(r"≥ (\S+)", words(explorer))[1])
    assert threshold > 2e11 and cells_at(threshold, 7e11, -3e11) in words(explorer)
    reaches(notebook, "huge.threshold", threshold)


def test_python_has_the_last_word(notebook):
    explorer = with_flipbook(notebook, 2)
    explorer.locator(".noUi-handle").press("End")
    shows(explorer, "≥ 0.6 ", cells_at(0.6))
    assert explorer.locator(".widget-readout").text_content() == "0.6000"


def test_an_update_that_did_not_ask_for_one_is_run_only_for_chosen_values(notebook):
    explorer = notebook.explorer(3)
    explorer.locator(".noUi-handle").press("ArrowRight")
    shows(explorer, "n=3")
    notebook.page.wait_for_timeout(500)
    assert notebook.evaluate("tried") == {2, 3}
    assert notebook.errors == []


def test_a_running_cell_never_finds_the_figure_at_another_value(notebook):
    with_flipbook(notebook, 4)
    assert notebook.evaluate("found") == {0.5}


def test_only_views_on_the_screen_keep_the_kernel_at_work(notebook):
    with_flipbook(notebook, 0)
    reaches(notebook, "[plain.canvas.viewers, watched.canvas.viewers]", [1, 0])
    notebook.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
    notebook.evaluate("(discarded := plain) and None")
    notebook.command("notebook:run-cell")
    with_flipbook(notebook, 0)
    reaches(notebook, "[plain.canvas.viewers, discarded.canvas.viewers]", [1, 0])
    assert notebook.errors == []
