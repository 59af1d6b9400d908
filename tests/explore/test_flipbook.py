import asyncio

import ipywidgets
import numpy as np
import pytest

import rocteach as rt
from rocteach.explore.live import flipbook
from rocteach.plot.style import new_figure
from tests.explore.driving import painted_text, point_at
from tests.explore.saved import pages_of
from tests.explore.scenes import scene


def fill(explorer):
    """The flipbook's pages, as (shapes, buffer), or None if there is none."""
    explorer.canvas.viewers = 1
    asyncio.run(explorer._flipbook.fill())
    book = explorer.canvas.flipbook
    return pages_of(book["packed"]) if book else None


def counter(show=lambda n: f"{n:g}", low=0, high=4, step=1, **options):
    figure, axes = new_figure(size=(2, 2))
    label = axes["A"].text(0.5, 0.5, "")
    return rt.explore.Explorer(
        figure,
        lambda n: label.set_text(show(n)),
        moving=[label],
        controls={"n": rt.explore.slider("n", high / 2, low, high, step)},
        **{"flipbook": True} | options,
    )


def scaled(factor, shift):
    y, score = rt.datasets.blob_scores()
    return rt.explore.threshold(y, score * factor + shift)


@pytest.mark.parametrize(
    "make",
    [
        *(scene(name).make for name in ("threshold", "boundary", "groups")),
        lambda: scaled(1e-12, 0),
        lambda: scaled(7e11, -3e11),
        lambda: scaled(1, 1e6),
    ],
)
def test_a_page_is_the_frame_that_its_step_would_bring(make):
    rt.set_language("th")
    explorer = make()
    rt.set_language("en")
    pages, book, slider = fill(explorer), explorer.canvas.flipbook, explorer.controls["threshold"]
    last = len(pages) - 1
    for number in [0, *np.random.default_rng(0).choice(last, 40).tolist(), last]:
        slider.set_state({"value": book["start"] + number * book["step"]})
        frame = explorer.canvas.frame
        assert pages[number] == (frame["shapes"].encode(), frame["buffer"])
    assert explorer.threshold == pytest.approx(slider.max, rel=1e-12, abs=0)


def test_filling_leaves_the_explorer_as_it_was():
    explorer = rt.explore.threshold(*rt.datasets.blob_scores(), threshold=0.4516)
    point_at(explorer, "hover", 1, 0.2, 0.8)
    changes = []
    explorer.observe(changes.append)
    explorer.canvas.observe(changes.append, "frame")
    confusion, still = explorer.confusion, explorer._repr_mimebundle_()[0]["image/png"]
    point_at(explorer, "hover", 1, 0.2, 0.8)
    assert "\nTPR " in painted_text(explorer)
    assert not any(b"\\nTPR " in shapes for shapes, _ in fill(explorer))
    assert (explorer.threshold, explorer.confusion, changes) == (0.4516, confusion, [])
    assert explorer._repr_mimebundle_()[0]["image/png"] == still


def test_a_step_that_fails_is_left_blank_and_shows_its_error_when_chosen():
    explorer = counter(lambda n: f"{12 // int(n)}")
    assert [bool(shapes) for shapes, _ in fill(explorer)] == [False, True, True, True, True]
    assert explorer.error is None
    explorer.n = 0
    assert isinstance(explorer.error, ZeroDivisionError)


@pytest.mark.parametrize(("high", "step", "count"), [(1, 0.35, 3), (0.3, 0.1, 4)])
def test_the_pages_end_at_the_last_whole_step(high, step, count):
    assert len(fill(counter(high=high, step=step))) == count


def test_there_is_none_past_the_limits(monkeypatch):
    assert fill(counter(high=10**12)) is None
    monkeypatch.setattr(flipbook, "MOST_BYTES", 300)
    assert fill(counter()) is None


@pytest.mark.parametrize(
    "change", [lambda e: e.canvas.close(), lambda e: setattr(e.controls["n"], "step", 0.5)]
)
def test_filling_stops_when_the_explorer_is_closed_or_its_steps_change(change):
    def show(n):
        tried.append(n)
        if n == 1:
            change(explorer)
        return ""

    tried = []
    explorer = counter(show)
    assert fill(explorer) is None and 3 not in tried


def test_filling_pauses_out_of_view_and_goes_on_from_there():
    def show(n):
        tried.append(n)
        if n == 1:
            explorer.canvas.viewers = 0
        return f"{n:g}"

    tried = []
    explorer = counter(show)
    assert fill(explorer) is None and 3 not in tried
    assert fill(explorer) == fill(counter())
    assert tried.count(0) == tried.count(1) == 1


def test_it_needs_one_slider():
    figure, _ = new_figure(size=(2, 2))
    two = {name: rt.explore.slider(name, 0, 0, 1, 0.5) for name in "ab"}
    for controls in ({}, two, {"a": ipywidgets.IntSlider()}):
        with pytest.raises(ValueError, match="exactly one control"):
            rt.explore.Explorer(figure, dict, moving=[], controls=controls, flipbook=True)
