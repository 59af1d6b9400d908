"""Every explorer on one page of a real JupyterLab."""

import re
from urllib.parse import urlsplit

import pytest

from tests.browser.hands import (
    HANDLE,
    drag,
    drag_slider,
    eventually,
    on_screen,
    pixels,
    shows,
    words,
)
from tests.explore.scenes import NAMES

# Colab's IPython 7 puts its extensions on the path, and they have a package named tests.
SET_UP = """import sys
sys.path[:] = [folder for folder in sys.path if not folder.endswith("extensions")]
from tests.explore.scenes import scene
from tests.explore.driving import values"""


@pytest.fixture(scope="module")
def notebook(lab):
    cells = [SET_UP, *(f"{name} = scene({name!r}).make()\n{name}" for name in NAMES)]
    notebook = lab.open(lab.write("every.ipynb", cells))
    notebook.run_all()
    yield notebook
    notebook.close()


def after(notebook, name, explorer, action):
    """The action moves the picture, to the right numbers, and moves no other explorer."""
    others = f"[values(e) for e in [{', '.join(other for other in NAMES if other != name)}]]"
    state, picture, rest = (
        notebook.evaluate(f"values({name})"),
        pixels(explorer),
        notebook.evaluate(others),
    )
    action()

    def check():
        assert notebook.evaluate(f"values({name})") != state
        expected, painted = notebook.evaluate(f"scene({name!r}).must_show({name})"), words(explorer)
        assert [text for text in expected if text not in painted] == [], painted
        assert pixels(explorer) != picture

    eventually(check)
    assert notebook.evaluate(f"{name}.error is None")
    assert notebook.evaluate(others) == rest


@pytest.mark.parametrize("name", NAMES)
def test_keys_sliders_and_dragging_show_the_right_numbers(notebook, name):
    page, explorer = notebook.page, notebook.explorer(NAMES.index(name))
    shows(explorer, *notebook.evaluate(f"scene({name!r}).must_show({name})"))
    box = explorer.bounding_box()
    assert box["x"] + box["width"] <= 1280 and box["height"] <= 590

    after(notebook, name, explorer, lambda: explorer.locator("canvas").press("End"))
    after(notebook, name, explorer, lambda: explorer.locator("canvas").press("Shift+ArrowLeft"))
    if explorer.locator(HANDLE).count():
        after(notebook, name, explorer, lambda: drag_slider(page, explorer, 0.35))

    regions = notebook.evaluate(f"{name}.canvas.scene['regions']")

    def place(region, across, up):
        left, bottom, right, top = region["box"]
        return on_screen(
            notebook, explorer, (left + across * (right - left), bottom + up * (top - bottom)), name
        )

    dragged = next(region for region in regions if region["drag"])
    after(
        notebook,
        name,
        explorer,
        lambda: drag(page, place(dragged, 0.45, 0.4), place(dragged, 0.6, 0.8)),
    )

    if notebook.evaluate(f"any(ax.get_xlabel().endswith('(FPR)') for ax in {name}.figure.axes)"):
        square = f"next(ax for ax in {name}.figure.axes if ax.get_xlabel().endswith('(FPR)'))"
        page.mouse.move(
            *place({"box": notebook.evaluate(f"{square}.bbox.extents.tolist()")}, 0.2, 0.8)
        )
        shows(explorer, "\nTPR ")
        page.mouse.move(0, 0)

        def tip_is_gone():
            assert not re.search(r"Threshold \S+\nTPR", words(explorer))

        eventually(tip_is_gone)


def test_no_request_left_the_machine_and_no_script_failed(notebook):
    notebook.explorer(0)
    remote = [url for url in notebook.requested if not url.startswith(("blob:", "data:"))]
    assert {urlsplit(url).hostname for url in remote} == {"127.0.0.1"}
    assert notebook.errors == []
