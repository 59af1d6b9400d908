"""Typing, arrow keys and fingers, and the numbers that they leave on the screen."""

import re

import numpy as np
import pytest

import rocteach as rt
from tests.browser.hands import drag, drag_slider, eventually, on_screen, reaches, shows, words
from tools.browser_lab import ROOT

OWN = re.search(r"```python\n(.*?)```", (ROOT / "docs/explorers.md").read_text("utf-8"), re.S)[1]
EXPLORERS = {
    "plain": "rt.explore.threshold(y, score)",
    "bells": "rt.explore.distributions()",
    "pairs": "rt.explore.pairs([1, 1, 1, 0, 0], [0.9, 0.7, 0.3, 0.6, 0.2])",
    "people": "rt.explore.confusion(0.5, 0.5, 0.5)",
    "costs": "rt.explore.costs(y, score, cost_fn=5)",
    "bars": "counter()",
}
SET_UP = """import rocteach as rt
y, score = rt.datasets.blob_scores()
def counter():
    ax = rt.plot.panels()
    bars, label = ax.bar([0], [1], width=0.2), ax.text(0.5, 5, "")
    ax.set(xlim=(-1, 1), ylim=(0, 10))
    return rt.explore.Explorer(
        ax.figure, lambda k: (bars[0].set_height(k), label.set_text("x" * k)), moving=[bars, label],
        controls={"k": rt.explore.slider("k", 3, 0, 10, 1)}, on_drag={ax: lambda at: {"k": at.y}},
    )"""
CELLS = [SET_UP, *(f"{name} = {call}\n{name}" for name, call in EXPLORERS.items()), OWN, OWN]
y, score = rt.datasets.blob_scores()


@pytest.fixture(scope="module")
def notebook(lab):
    notebook = lab.open(lab.write("hand.ipynb", CELLS), has_touch=True)
    notebook.run_all()
    yield notebook
    assert notebook.errors == []
    notebook.close()


def find(notebook, name):
    return notebook.explorer(list(EXPLORERS).index(name))


def place(notebook, name, axes, x, y):
    """Where a point of an explorer's data is on the page."""
    point = f"{name}.figure.axes[{axes}].transData.transform(({x}, {y})).tolist()"
    return on_screen(notebook, find(notebook, name), notebook.evaluate(point), name)


def type_number(readout, text, then="Enter"):
    readout.click()
    readout.page.keyboard.type(text)
    readout.page.keyboard.press(then)


def reads(readout, text):
    def check():
        assert readout.text_content() == text

    eventually(check)


def cells_at(threshold):
    counts = np.bincount(2 * y + (score >= threshold), minlength=4)
    return "TN | {} | FP | {} | FN | {} | TP | {}".format(*counts)


def swipe(notebook, start, across, down):
    session = notebook.page.context.new_cdp_session(notebook.page)
    for kind, share in [("touchStart", 0), *(("touchMove", n / 6) for n in range(1, 7))]:
        point = {"x": start[0] + share * across, "y": start[1] + share * down}
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    # A finger that rests before it lifts does not fling the page.
    notebook.page.wait_for_timeout(200)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def test_a_clicked_number_is_replaced_by_what_is_typed(notebook):
    explorer = find(notebook, "plain")
    readout = explorer.locator(".widget-readout")
    # Between the steps, then the step nearest to that, and left without Enter.
    for text, then, shown in [
        ("0.4", "Enter", "0.4000"),
        ("0.30012", "Enter", "0.30012"),
        ("0.3", "Enter", "0.3000"),
        ("0.25", "Tab", "0.2500"),
    ]:
        type_number(readout, text, then)
        shows(explorer, f"≥ {text} ", cells_at(float(text)))
        reads(readout, shown)
        assert notebook.evaluate("plain.threshold") == float(text)
    type_number(readout, "high")
    reads(readout, "0.2500")
    # To the notebook, a stray digit would mean "make this cell a heading".
    notebook.page.keyboard.type("1")
    notebook.page.wait_for_timeout(300)
    assert notebook.page.locator(".jp-MarkdownCell").count() == 0


def test_a_number_that_is_only_clicked_keeps_its_hidden_digits(notebook):
    explorer = find(notebook, "plain")
    notebook.evaluate("plain.set(threshold=1 / 6)")
    reads(explorer.locator(".widget-readout"), "0.1667")
    type_number(explorer.locator(".widget-readout"), "", then="Tab")
    notebook.page.wait_for_timeout(500)
    assert notebook.evaluate("plain.threshold") == 1 / 6


def test_the_minus_sign_that_is_shown_can_be_typed_back(notebook):
    readout = find(notebook, "bells").locator(".widget-readout").last
    type_number(readout, "-1.5")
    reads(readout, "−1.50")
    type_number(readout, "−0.25")
    reaches(notebook, "bells.threshold", -0.25)


def test_every_printed_threshold_flags_the_cases_beside_it(notebook):
    page, explorer = notebook.page, find(notebook, "plain")

    def all_agree(threshold):
        painted = words(explorer)
        printed = [*re.findall(r"(?:≥|Threshold) (\S+)", painted)]
        printed.append(explorer.locator(".widget-readout").text_content())
        assert {cells_at(float(text)) for text in printed} == {cells_at(threshold)}
        assert cells_at(threshold) in painted

    def dragged_numbers_agree():
        all_agree(notebook.evaluate("plain.threshold"))

    for fpr, tpr in [(0.01, 0.3), (0.1, 0.85), (0.6, 0.99), (0.9, 1)]:
        drag(page, place(notebook, "plain", 1, 0.5, 0.5), place(notebook, "plain", 1, fpr, tpr))
        reaches(notebook, f"abs(plain.confusion.recall - {tpr}) < 0.05", True)
        eventually(dragged_numbers_agree)
    page.mouse.move(0, 0)
    for threshold in score[:6].tolist():
        notebook.evaluate(f"plain.set(threshold={threshold})")
        eventually(lambda threshold=threshold: all_agree(threshold))

    notebook.evaluate("bells.set(threshold=1 / 3)")
    long = find(notebook, "bells").locator(".widget-readout").last
    reads(long, "0.3333333333333333")
    assert long.evaluate("readout => readout.scrollWidth <= readout.clientWidth")

    best, cost = re.findall(r"(?:threshold|case) (\S+)", words(find(notebook, "costs")))
    flagged = score >= float(best)
    assert f"{np.where(y, 5 * ~flagged, flagged).mean():.3g}" == cost


def test_the_explorer_of_the_docs_pasted_twice_gives_two_right_ones(notebook):
    def f1_is_that_of_its_readout(explorer, low, high):
        threshold = float(explorer.locator(".widget-readout").text_content())
        flagged = score >= threshold
        assert low < threshold < high
        assert words(explorer) == f"F1 {2 * y[flagged].sum() / (y.sum() + flagged.sum()):.3f}"

    first, second = notebook.explorer(len(EXPLORERS) + 1), notebook.explorer(len(EXPLORERS))
    drag_slider(notebook.page, second, 0.1)
    eventually(lambda: f1_is_that_of_its_readout(second, 0.05, 0.15))
    canvas = first.locator("canvas")
    box = canvas.bounding_box()
    canvas.click(position={"x": 0.87 * box["width"], "y": box["height"] / 2})
    eventually(lambda: f1_is_that_of_its_readout(first, 0.7, 1))
    f1_is_that_of_its_readout(second, 0.05, 0.15)


def test_arrow_keys_move_the_handle_or_the_slider_that_was_last_dragged(notebook):
    page, explorer = notebook.page, find(notebook, "bells")
    notebook.evaluate("bells.set(separation=1.5, spread=1, threshold=4)")
    drag(page, place(notebook, "bells", 0, 4, 0.7), place(notebook, "bells", 0, 3, 0.7))
    reaches(notebook, "bells.threshold", 3)
    page.keyboard.press("ArrowRight")
    reaches(notebook, "[bells.separation, bells.threshold]", [1.5, 3.15])

    drag_slider(page, explorer, 0.5)
    reaches(notebook, "bells.separation", 3)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowUp")
    reaches(notebook, "[bells.separation, bells.threshold]", [3.1, 3.15])

    explorer.locator(".noUi-base").nth(1).click()
    reaches(notebook, "bells.spread", 1.75)
    page.keyboard.press("ArrowLeft")
    reaches(notebook, "[bells.separation, bells.spread]", [3.1, 1.7])


def test_a_menu_keeps_the_keyboard_and_follows_the_picture(notebook):
    page, menu = notebook.page, find(notebook, "pairs").locator("select")
    assert menu.locator("option").all_text_contents() == ["P1", "P2", "P3", "N1", "N2"]
    menu.click()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    reaches(notebook, "pairs.case", "P2")
    for key, case in [("ArrowDown", "P3"), ("ArrowDown", "N1"), ("ArrowUp", "P3")]:
        page.keyboard.press(key)
        reaches(notebook, "pairs.case", case)
        assert menu.evaluate("menu => menu === document.activeElement")


@pytest.mark.parametrize(
    ("name", "setting", "start", "is_raised"),
    [
        ("bells", "separation=1.5, spread=1", (0, 1.5, 0.44), "bells.spread < 0.9"),
        ("plain", "threshold=0.9", (1, 0.01, 0.55), "plain.threshold < 0.85"),
        ("people", "sensitivity=0.5", (0, 4, 12.5), "people.sensitivity > 0.6"),
        ("bars", "k=3", (0, 0, 3), "bars.k == 4 and type(bars.k) is int"),
    ],
)
def test_a_finger_on_a_handle_moves_it_up_and_not_the_page(
    notebook, name, setting, start, is_raised
):
    notebook.evaluate(f"{name}.set({setting})")
    finger, canvas = place(notebook, name, *start), find(notebook, name).locator("canvas")
    notebook.page.wait_for_timeout(300)
    before = canvas.bounding_box()
    swipe(notebook, finger, 0, -45)
    reaches(notebook, is_raised, True)
    assert canvas.bounding_box() == before


def test_a_finger_elsewhere_scrolls_and_changes_nothing_but_can_tap_or_drag_sideways(notebook):
    notebook.evaluate("people.set(prevalence=0.5, sensitivity=0.5, specificity=0.5)")
    canvas, among_people = find(notebook, "people").locator("canvas"), ("people", 0, 8, 5)
    before = canvas.bounding_box()
    swipe(notebook, place(notebook, *among_people), 0, -80)
    assert canvas.bounding_box()["y"] < before["y"] - 30
    assert notebook.evaluate("people.sensitivity") == 0.5
    notebook.page.touchscreen.tap(*place(notebook, *among_people))
    reaches(notebook, "people.sensitivity", 0.2)

    notebook.evaluate("plain.set(threshold=0.9)")
    swipe(notebook, place(notebook, "plain", 0, 0.2, 0), 80, 0)
    reaches(notebook, "0.3 < plain.threshold < 0.6", True)
