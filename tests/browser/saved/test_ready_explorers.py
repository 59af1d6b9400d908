"""Every explorer, saved as a page: at a desk from disk, and on a phone over HTTP."""

import bisect

import pytest
from matplotlib.text import Text

from tests.browser.hands import drag
from tests.browser.saved.reader import PHONE, Saved
from tests.explore.scenes import NAMES, scene
from tests.explore.things_to_try import SETTINGS

SMALLEST_TEXT = 10  # pixels


@pytest.fixture(scope="module", params=NAMES)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def saved(name, pages):
    return Saved(scene(name).make(), pages / f"{name}.html")


def moves(reader, name, action, *arguments, **options):
    """The action moves a control, and the page then shows Python's numbers."""
    before = reader.values()
    action(*arguments, **options)
    assert reader.values() != before, (action, arguments)
    reader.agrees_with_python(scene(name).must_show)


def move_every_control(reader, name):
    for each in reader.explorer.controls:
        control = reader.control(each)
        control.press("Home")
        moves(reader, name, control.press, "End")
        if control.get_attribute("type") == "range":
            spot = {"x": 0.4 * control.bounding_box()["width"], "y": 16}
            moves(reader, name, control.click, position=spot)
        else:
            moves(reader, name, control.select_option, index=1)
    for button in reader.page.locator("button.change").all():
        moves(reader, name, button.click)


def follows_a_finger(reader, name, handle):
    """Up or down, in which directions a finger anywhere else would scroll the page."""
    before, (x, y) = reader.values(), reader.on_screen(*handle)
    # A handle may be at the end of its way, or on a curve that runs along the swipe.
    for across, down in [(-30, 50), (30, -50), (30, 50)]:
        if reader.values() == before:
            reader.swipe((x, y), (x + across, y + down))
    assert reader.values() != before, handle
    reader.agrees_with_python(scene(name).must_show)


def test_it_is_small_and_has_every_stop_of_its_plan(saved, name):
    assert saved.path.stat().st_size < (250_000 if name == "threshold" else 3_000_000)
    assert 'id="fewer"' not in saved.path.read_text(encoding="utf-8")


def test_at_a_desk(saved, name, chromium):
    with saved.opened(chromium) as reader:
        canvas = reader.page.locator("canvas:visible")
        reader.agrees_with_python(scene(name).must_show)
        move_every_control(reader, name)
        canvas.press("Home")
        moves(reader, name, canvas.press, "ArrowRight")
        for region in saved.explorer.canvas.scene["regions"]:
            if region["drag"]:
                for control in saved.explorer.controls:
                    reader.control(control).press("End")
                start, end = (
                    reader.in_region(region, 0.15, 0.7),
                    reader.in_region(region, 0.3, 0.55),
                )
                moves(reader, name, drag, reader.page, start, end)


def test_it_reaches_the_values_that_the_lessons_name(saved, name, chromium):
    with saved.opened(chromium) as reader:
        for control, texts in SETTINGS[name].items():
            for text in texts.split():
                reader.type(control, text)
                is_share = "%" in reader.page.locator(f"[data-name={control}]").inner_html()
                wanted = float(text.replace("−", "-")) / (100 if is_share else 1)
                assert reader.values()[control] == pytest.approx(wanted, abs=1e-12)
        reader.agrees_with_python(scene(name).must_show)


def test_on_a_phone(saved, name, chromium, address):
    with saved.opened(chromium, address, **PHONE) as reader:
        page, figure = reader.page, saved.explorer.figure
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        panels = [canvas.bounding_box() for canvas in page.locator("canvas:visible").all()]
        assert len(panels) > 1 and len({round(box["y"]) for box in panels}) == len(panels)
        for ax in figure.axes:
            panel = panels[bisect.bisect(saved.cuts, ax.bbox.x0)]
            points = min(text.get_size() for text in ax.findobj(Text) if text.get_text())
            assert points / 72 * panel["height"] / figure.get_figheight() >= SMALLEST_TEXT
        assert reader.barriers() == []

        assert (handles := reader.handles())
        for handle in handles:
            follows_a_finger(reader, name, handle)
            reader.start_again()
        move_every_control(reader, name)
