"""A kernel keeps every widget, so each run of a cell leaves an explorer behind."""

import gc
import tracemalloc
import weakref

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg

import rocteach as rt


def pixel_bytes():
    """matplotlib's pixels, which tracemalloc does not see."""
    gc.collect()
    return sum(each.buffer_rgba().nbytes for each in gc.get_objects() if type(each) is RendererAgg)


def run_cell():
    explorer = rt.explore.threshold([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    explorer._repr_mimebundle_()
    return explorer


def test_a_shown_explorer_holds_no_pixels_and_under_three_megabytes():
    run_cell()  # fills the libraries' caches
    before = pixel_bytes()
    tracemalloc.start()
    explorer = run_cell()
    explorer.threshold = 0.2
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert pixel_bytes() - before < 1000 and held < 3_000_000


def test_saving_leaves_no_pixels_behind():
    explorer = rt.explore.pairs([0, 1], [0.1, 0.2])
    before = pixel_bytes()
    explorer.to_html()
    assert pixel_bytes() - before < 1000


def test_a_closed_explorer_is_forgotten_with_its_cases():
    scores = np.array([0.1, 0.4, 0.35, 0.8])
    explorer = rt.explore.threshold([0, 0, 1, 1], scores)
    parts = [weakref.ref(part) for part in (explorer, explorer.canvas, explorer.figure, scores)]
    explorer.close()
    del explorer, scores
    gc.collect()
    assert [part() for part in parts] == [None] * 4
