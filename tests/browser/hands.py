"""What a learner does to an explorer, and what they then see."""

import os
import time

import pytest

# In ipywidgets 8 and 7.
HANDLE, TRACK = ".noUi-handle, .ui-slider-handle", ".noUi-base, .ui-slider"


def require(program, name):
    if program is None:
        reason = f"no {name} on PATH: install it to run this test"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def eventually(condition, seconds=30):
    """Wait for `condition` to stop raising AssertionError."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return condition()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def words(explorer):
    return explorer.locator("canvas").text_content()


def pixels(explorer):
    return explorer.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def shows(explorer, *texts):
    def check():
        painted = words(explorer)
        assert all(text in painted for text in texts), painted

    eventually(check)


def reaches(notebook, expression, value):
    def check():
        assert notebook.evaluate(expression) == value

    eventually(check)


def on_screen(notebook, explorer, figure_point, variable):
    """From pixels of the figure, with y pointing up, to the page."""
    width, height = notebook.evaluate(f"{variable}.figure.canvas.get_width_height()")
    box = explorer.locator("canvas").bounding_box()
    x, y = figure_point
    return box["x"] + box["width"] * x / width, box["y"] + box["height"] * (1 - y / height)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def drag_slider(page, explorer, share):
    handle = explorer.locator(HANDLE).first.bounding_box()
    track = explorer.locator(TRACK).first.bounding_box()
    middle = handle["y"] + handle["height"] / 2
    drag(
        page,
        (handle["x"] + handle["width"] / 2, middle),
        (track["x"] + share * track["width"], middle),
    )
