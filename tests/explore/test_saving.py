"""What `save` records. The tests in tests/browser/saved use the pages."""

import base64
import io
import itertools
import re

import ipywidgets
import pytest
from fontTools.ttLib import TTFont

import rocteach as rt
from rocteach.explore.live import lattice
from rocteach.plot.style import new_figure
from tests.explore.driving import point_at, values
from tests.explore.saved import labels_in, pages_in


def own(controls, show=str, **options):
    figure, axes = new_figure(size=(2, 2))
    label = axes["A"].text(0.5, 0.5, "", in_layout=False)
    return rt.explore.Explorer(
        figure, lambda **now: label.set_text(show(now)), moving=label, controls=controls, **options
    )


def count(value=2, high=4):
    return rt.explore.slider("n", value, 0, high, 1)


def test_each_page_is_the_frame_that_python_shows_at_its_stops():
    stops = {
        "share": [0, 0.25, 0.4516, 0.5],
        "whole": [3, 5, 7],
        "scale": [1, 10, 100],
        "kind": ["a", (1, 2)],
        "on": [False, True],
        "words": ["kept"],
    }
    explorer = own(
        {
            "share": rt.explore.slider("Share", 0.4516, 0, 0.5, 0.25),
            "whole": ipywidgets.IntSlider(5, min=3, max=7, step=2),
            "scale": ipywidgets.FloatLogSlider(10, min=0, max=2, step=1),
            "kind": ipywidgets.Dropdown(options={"first": "a", "second": (1, 2)}),
            "on": ipywidgets.Checkbox(),
            "words": ipywidgets.Text("kept"),
        }
    )
    html = explorer.to_html()
    assert labels_in(html)["share"] == ["0.00", "0.25", "0.451600", "0.50"]
    assert labels_in(html)["kind"] == ["first", "second"]
    assert 'id="fewer"' not in html
    for page, state in zip(pages_in(html), itertools.product(*stops.values()), strict=True):
        explorer.set(**dict(zip(stops, state, strict=True)))
        assert page == (explorer.canvas.frame["shapes"].encode(), explorer.canvas.frame["buffer"])


def test_saving_leaves_the_explorer_as_it_was(tmp_path):
    explorer = rt.explore.pairs([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.8])
    explorer.set(case="N1", score=0.7)
    point_at(explorer, "hover", 1, 0.2, 0.8)

    def seen():
        still = explorer._repr_mimebundle_()[0]["image/png"]
        return values(explorer), explorer.y_score.tolist(), explorer.canvas.frame, still

    before, changes = seen(), []
    for widget in (explorer, explorer.canvas, *explorer.controls.values()):
        widget.observe(changes.append)
    explorer.save(tmp_path / "page.html")
    assert seen() == before and changes == []


@pytest.mark.parametrize(("limit", "size"), [("MOST_PAGES", 60), ("MOST_UNPACKED", 9000)])
def test_past_a_limit_it_takes_fewer_stops_and_says_so(monkeypatch, limit, size):
    monkeypatch.setattr(lattice, limit, size)
    html = own({"n": count(17, 10**12), "m": count()}).to_html()
    labels = labels_in(html)
    assert len(pages_in(html)) == len(labels["n"]) * len(labels["m"]) <= 75
    assert {"0", "17", "1000000000000"} <= set(labels["n"])
    assert "fewer stops than in Python" in html


def test_too_many_controls_are_refused_and_no_file_is_written(tmp_path):
    with pytest.raises(ValueError, match="fewer controls"):
        own({name: count() for name in "abcdefghij"}).save(tmp_path / "page.html")
    assert list(tmp_path.iterdir()) == []


def test_a_plan_must_name_controls():
    with pytest.raises(ValueError, match="'m', which is not one of the controls"):
        own({"n": count()}, plan=rt.explore.PagePlan(stops={"m": [1]})).to_html()


def test_the_page_keeps_its_language_and_carries_the_letters():
    rt.set_language("th")
    explorer = own({"n": count()}, lambda _: "ผู้ป่วย é")
    rt.set_language("en")
    html = explorer.to_html()
    fonts = re.findall(r"font/woff;base64,([^)]*)", html)
    assert '<html lang="th">' in html and len(fonts) == 2
    for font in fonts:
        assert set(map(ord, "ผู้ป่วย é")) <= set(
            TTFont(io.BytesIO(base64.b64decode(font))).getBestCmap()
        )
