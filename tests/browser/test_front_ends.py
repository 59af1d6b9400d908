"""Explorers away from `rocteach lab`: with no server settings, in Firefox, and far from the kernel."""

import json
import re

import nbformat
import numpy as np
import pytest

import rocteach as rt
from tests.browser.firefox import END_KEY, FIREFOX, firefox_tab
from tests.browser.hands import drag_slider, eventually, on_screen, reaches, require, shows
from tools.browser_lab import BURST, CHROMIUM, IS_COLAB, plain_server, running_plain, write_notebook

EXPLORER = "import rocteach as rt\none = rt.explore.threshold(*rt.datasets.blob_scores())\none"


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    require(CHROMIUM, "Chromium")
    app = "notebook" if IS_COLAB else "jupyterlab"
    with running_plain(tmp_path_factory.mktemp("plain"), app) as running:
        yield running


def test_a_saved_notebook_shows_its_pictures_when_reopened(plain):
    cells = [EXPLORER, "rt.explore.upload()", "import ipywidgets\nipywidgets.IntSlider()"]
    notebook = plain.open(plain.write("saved.ipynb", cells))
    notebook.run_all()
    explorer = notebook.explorer()
    notebook.save()
    drag_slider(notebook.page, explorer, 0)
    shows(explorer, "FP | 500")
    notebook.close()

    saved = nbformat.read(plain.folder / "saved.ipynb", 4).cells[:3]
    assert ["widget-view" in json.dumps(cell.outputs) for cell in saved] == [False, False, True]
    notebook = plain.open("saved.ipynb")
    pictures = notebook.page.locator(".jp-RenderedImage img, .output_png img")
    pictures.nth(1).wait_for(state="attached")
    assert pictures.first.evaluate("image => image.naturalWidth") > 1000
    notebook.close()


def test_a_drag_far_from_the_kernel_leaves_no_queue(plain):
    with plain.far_away(0.15) as far:
        notebook = far.open(far.write("far.ipynb", [EXPLORER]))
        notebook.run_all()
        explorer = notebook.explorer()
        ends = notebook.evaluate(
            "one.figure.axes[0].transData.transform([(0.1, 1), (0.8, 1)]).tolist()"
        )
        start, end = (on_screen(notebook, explorer, place, "one") for place in ends)
        burst = {"start": start, "end": end, "wanted": "≥ 0.8 ", "watch": False}
        texts = explorer.locator("canvas").evaluate(BURST, burst)["texts"]
        reaches(notebook, "one.threshold", 0.8)
        notebook.close()
    # The 200 moves would take half a minute if each had its round trip.
    shown = [float(text.split("≥ ")[1].split()[0]) for text in texts]
    assert 2 < len(shown) < 50 and shown == sorted(shown) and shown[-1] == 0.8


@pytest.mark.skipif(IS_COLAB, reason="needs Notebook 7")
def test_an_explorer_in_notebook_7_in_firefox(tmp_path):
    require(FIREFOX, "Firefox")
    y, score = rt.datasets.blob_scores()

    def point(selector, across):
        part = f"document.querySelector('.rocteach-explorer {selector}')"
        box = tab.evaluate(f"{part}.getBoundingClientRect()")
        return box["x"] + across * box["width"], box["y"] + box["height"] / 2

    def counts_are_right_between(low, high):
        painted = tab.evaluate("document.querySelector('.rocteach-explorer canvas').textContent")
        assert (found := re.search(r"≥ ([\d.]+) ", painted)), painted
        threshold = float(found[1])
        assert low <= threshold <= high
        assert f"FP | {np.sum(score[y == 0] >= threshold)} |" in painted

    def kernel_is_idle():
        kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        assert tab.evaluate(f"{kernel}.status") == "idle"

    with plain_server(tmp_path, "notebook") as address, firefox_tab(tmp_path / "profile") as tab:
        write_notebook(tmp_path / "lessons" / "one.ipynb", [EXPLORER])
        tab.goto(address().replace("/tree?", "/notebooks/one.ipynb?"))
        eventually(kernel_is_idle, 90)
        tab.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        eventually(lambda: counts_are_right_between(0.5, 0.5), 90)
        tab.evaluate("document.querySelector('.rocteach-explorer').scrollIntoView()")

        tab.drag(point(".noUi-handle", 0.5), point(".noUi-base", 0.8))
        eventually(lambda: counts_are_right_between(0.75, 0.85))
        tab.drag(point("canvas", 0.2), point("canvas", 0.12))
        eventually(lambda: counts_are_right_between(0.05, 0.45))
        tab.press(END_KEY)
        eventually(lambda: counts_are_right_between(1, 1.1))
