import itertools
import re

import pytest

import rocteach as rt
from tests.explore.driving import frame_bytes, painted_text, point_at, press_key, values
from tests.explore.scenes import NAMES, scene

pytestmark = [
    pytest.mark.parametrize("name", NAMES),
    pytest.mark.filterwarnings("error", "ignore::ResourceWarning"),
]


def assert_right(name, explorer):
    assert explorer.error is None
    expected, painted = scene(name).must_show(explorer), painted_text(explorer)
    assert expected
    assert [text for text in expected if text not in painted] == [], (values(explorer), painted)
    assert not re.search(r"\bnan\b", painted)


def ends(control):
    if hasattr(control, "options"):
        return [("index", 0), ("index", len(control.options) - 1)]
    if hasattr(control, "min"):
        return [("value", control.min), ("value", control.max)]
    return [("value", False), ("value", True)]


def test_every_control_at_both_ends_in_every_combination(name):
    explorer = scene(name).make()
    assert_right(name, explorer)
    controls = list(explorer.controls.values())
    for corner in itertools.product(*map(ends, controls)):
        for control, (attribute, end) in zip(controls, corner, strict=True):
            setattr(control, attribute, end)
        assert_right(name, explorer)
        assert frame_bytes(explorer) < 60_000
        assert {key: getattr(explorer, key) for key in explorer.controls} == values(explorer)


def test_pointer_and_keys_anywhere(name):
    explorer = scene(name).make()
    regions = explorer.canvas.scene["regions"]
    assert any(region["drag"] for region in regions)
    for number, region in enumerate(regions):
        seen = [values(explorer)]
        for place in [(0.3, 0.6), (0.55, 0.9), (0, 0), (1, 1), (-2, 3), (3, -2)]:
            if region["hover"]:
                point_at(explorer, "hover", number, *place)
            if region["drag"]:
                point_at(explorer, "press", number, 0.45, 0.4)
                point_at(explorer, "drag", number, *place)
            assert_right(name, explorer)
            seen.append(values(explorer))
        assert any(state != seen[0] for state in seen) == region["drag"]
    press_key(explorer, "Home")
    at_start = values(explorer)
    press_key(explorer, "ArrowRight")
    assert values(explorer) != at_start
    assert_right(name, explorer)


def test_every_roc_curve_answers_the_pointer(name):
    explorer = scene(name).make()
    tips = 0
    for number, region in enumerate(explorer.canvas.scene["regions"]):
        if region["hover"]:
            point_at(explorer, "hover", number, 0.2, 0.8)
            tips += bool(
                re.search(r"Threshold \S+\nTPR [\d.]+ +FPR [\d.]+", painted_text(explorer))
            )
    assert tips == sum(ax.get_xlabel().endswith("(FPR)") for ax in explorer.figure.axes)


def test_thai_has_every_glyph_and_an_alt_text(name):
    rt.set_language("th")
    explorer = scene(name).make()
    data, metadata = explorer._repr_mimebundle_()
    assert data["image/png"].startswith("iVBOR")
    assert re.search("[ก-๛]", metadata["image/png"]["alt"])
    assert metadata["image/png"]["width"] <= 920
    assert explorer.figure.get_figheight() <= 4.8
