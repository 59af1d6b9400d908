"""Saved pages of a learner's own data and own explorer, alone and in a frame."""

import io
import re

import ipywidgets
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

import rocteach as rt
from rocteach.plot.style import new_figure
from tests.browser.firefox import END_KEY, FIREFOX, firefox_tab
from tests.browser.hands import drag, eventually, require
from tests.browser.saved.reader import DESK, PHONE, Saved
from tests.explore.truth import matrix_and_rates

Y, SCORE = [0, 0, 1, 0, 1, 1], [120, 250, 300, 410, 415, 480]
MARKUP = '</script><img src="x" onerror="broken()">{{ 7 * 7 }}'
FRAME = """<!doctype html><meta name="viewport" content="width=device-width"><body style="margin: 0">
<script>onmessage = ({data}) => { document.querySelector("iframe").height = data.rocteachHeight }</script>
<iframe src="data.html" sandbox="allow-scripts" style="width: 100%; border: 0"></iframe>"""


def counts(explorer):
    return matrix_and_rates(Y, [score >= explorer.threshold for score in SCORE])[:1]


@pytest.fixture(scope="module")
def own_data(pages):
    rt.set_language("th")
    explorer = rt.explore.threshold(Y, SCORE, names=("ปกติ", "ป่วย"))
    rt.set_language("en")
    return Saved(explorer, pages / "data.html")


@pytest.fixture(scope="module")
def own_explorer(pages):
    figure, axes = new_figure(size=(5, 3))
    ax = axes["A"]
    ax.set(xlim=(0, 4), label=MARKUP)
    label = ax.text(0.5, 0.5, "", in_layout=False)

    def update(n, word, loud):
        label.set_text(f"{12 // n} {word}{'!' * loud}")

    controls = {
        "n": rt.explore.slider(MARKUP, 2, 0, 4, 1),
        "word": ipywidgets.Dropdown(options=["plain", MARKUP]),
        "loud": ipywidgets.Checkbox(description="Loud"),
    }
    explorer = rt.explore.Explorer(
        figure, update, moving=label, controls=controls, on_drag={ax: lambda at: {"n": at.x}}
    )
    return Saved(explorer, pages / "own.html")


def test_each_kind_of_control_works_and_the_learners_words_stay_words(own_explorer, chromium):
    with own_explorer.opened(chromium) as reader:
        reader.control("word").select_option(label=MARKUP)
        reader.page.get_by_label("Loud").check()
        (region,) = own_explorer.explorer.canvas.scene["regions"]
        drag(reader.page, reader.in_region(region, 0.5, 0.5), reader.in_region(region, 0.75, 0.5))
        assert reader.words() == f"4 {MARKUP}!"
        assert reader.page.get_by_role("slider", name=MARKUP).count() == 1
        assert reader.page.locator("img").count() == 0
        assert reader.barriers() == []


def test_a_stop_at_which_update_fails_shows_no_stale_number(own_explorer, chromium):
    with own_explorer.opened(chromium) as reader:
        reader.control("n").press("Home")
        assert reader.words() == "" and reader.page.get_by_role("alert").is_visible()
        reader.control("n").press("End")
        assert reader.words() == "3 plain" and not reader.page.get_by_role("alert").is_visible()


def test_typing_goes_to_the_nearest_stop_and_other_text_changes_nothing(own_explorer, chromium):
    with own_explorer.opened(chromium) as reader:
        for text, n in [("2.8", 3), ("many", 3), ("", 3), ("1e3", 4), ("−5", 0)]:
            reader.type("n", text)
            assert reader.values()["n"] == n


def test_the_play_button_sweeps_down_and_pauses(own_data, chromium):
    with own_data.opened(chromium) as reader:
        play = reader.page.get_by_role("button", name="เล่น")
        play.click()
        expect(reader.page.locator("#words")).to_contain_text("TP | 1")
        play.click()
        expect(play).to_have_attribute("aria-pressed", "false")
        reader.agrees_with_python(counts)


def test_a_tip_follows_the_pointer_to_infinity(own_data, chromium):
    with own_data.opened(chromium) as reader:
        square = own_data.explorer.canvas.scene["regions"][1]
        reader.page.mouse.move(*reader.in_region(square, 0.33, 0.97))
        assert reader.words().endswith("Threshold 300\nTPR 1.000   FPR 0.333")
        reader.page.mouse.move(*reader.in_region(square, 0.02, 0.02))
        assert reader.words().endswith("Threshold ∞\nTPR 0.000   FPR 0.000")
        reader.agrees_with_python(counts)


def test_a_tip_stays_after_a_tap_until_the_next_touch(own_data, chromium):
    with own_data.opened(chromium, **PHONE) as reader:
        square = own_data.explorer.canvas.scene["regions"][1]
        reader.page.touchscreen.tap(*reader.in_region(square, 0.33, 0.97))
        assert reader.words().endswith("Threshold 300\nTPR 1.000   FPR 0.333")
        reader.page.touchscreen.tap(1, 1)
        assert "TPR 1.000   FPR 0.333" not in reader.words()


def test_a_finger_off_the_handles_scrolls_or_taps(own_data, chromium):
    with own_data.opened(chromium, **PHONE) as reader:
        before = reader.values()
        x, y = reader.in_region(own_data.explorer.canvas.scene["regions"][0], 0.85, 0.9)
        reader.swipe((x, y), (x, y + 120))
        assert reader.values() == before
        reader.page.touchscreen.tap(x, y)
        assert reader.values()["threshold"] > before["threshold"]
        reader.agrees_with_python(counts)


def test_the_stacked_panels_hold_what_python_draws(pages, chromium):
    """Stamped and outlined markers, a block and a line, where matplotlib puts them."""
    figure, axes = new_figure("LR", size=(7, 3))
    (crowd,) = axes["L"].plot(range(12), range(12), "o", color="#f00", ms=12)
    (lone,) = axes["R"].plot([1], [3], "s", color="#0f0", ms=20)
    (line,) = axes["R"].plot([0, 4], [0, 9], color="#00f", linewidth=8)
    (block,) = axes["R"].bar([3], [2], color="#f0f")
    explorer = rt.explore.Explorer(
        figure,
        lambda n: axes["L"].title.set_text(n),
        moving=[crowd, lone, line, block, axes["L"].title],
        controls={"n": rt.explore.slider("n", 0, 0, 1, 1)},
    )
    with Saved(explorer, pages / "shapes.html").opened(chromium, **PHONE) as reader:
        screen = Image.open(io.BytesIO(reader.page.screenshot())).convert("RGB")
        for panel, place, colour in [
            ("L", (2, 2), "#f00"),
            ("L", (9, 9), "#f00"),
            ("L", (9, 2), "#fff"),
            ("R", (1, 3), "#0f0"),
            ("R", (3, 6.75), "#00f"),
            ("R", (3, 1), "#f0f"),
        ]:
            spot = reader.on_screen(*axes[panel].transData.transform(place))
            assert screen.getpixel(tuple(map(round, spot))) == ImageColor.getrgb(colour)


@pytest.mark.parametrize(("scheme", "paper"), [("light", 255), ("dark", 19)])
def test_it_follows_the_colour_scheme_in_its_own_thai_font(own_data, chromium, scheme, paper):
    with own_data.opened(chromium, color_scheme=scheme, **DESK) as reader:
        page = reader.page
        expect(page.locator("body")).to_have_css("background-color", re.compile(rf"rgb\({paper},"))
        assert page.evaluate("[...document.fonts].map((face) => face.status)") == ["loaded"] * 2
        assert reader.barriers() == []


def test_in_a_frame_it_fits_the_width_and_asks_for_its_height(own_data, chromium, address):
    own_data.path.with_name("frame.html").write_text(FRAME, encoding="utf-8")
    with chromium.new_context(**DESK) as context:
        page = context.new_page()
        page.goto(f"{address}/frame.html")
        inside = page.frame_locator("iframe")
        for width, panels in [(900, 1), (320, 2)]:
            page.set_viewport_size({"width": width, "height": 1600})
            expect(inside.locator("canvas:visible")).to_have_count(panels)
            body = inside.locator("body")
            assert body.evaluate("body => body.scrollWidth") == width
            height = body.evaluate("body => body.offsetHeight")
            expect(page.locator("iframe")).to_have_attribute("height", str(height))


def test_in_firefox(own_data, tmp_path):
    def shows(cells):
        assert cells in tab.evaluate("document.getElementById('words').textContent")

    require(FIREFOX, "Firefox")
    with firefox_tab(tmp_path / "profile") as tab:
        tab.goto(own_data.path.as_uri())
        eventually(lambda: shows("TN | 2 | FP | 1 | FN | 0 | TP | 3"))
        tab.evaluate("document.querySelector('[type=range]').focus()")
        tab.press(END_KEY)
        eventually(lambda: shows("TN | 3 | FP | 0 | FN | 3 | TP | 0"))
