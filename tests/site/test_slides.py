"""The decks in a real browser: lesson 01's as the site has it, and every deck's layout."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rocteach.language import LANGUAGES, speaking
from rocteach.lessons import EDITIONS, SOURCES
from rocteach.site.slides import build, read_slides
from tests.site.test_slide_sources import built_lesson
from tools.benchmark_site import serving

DECK = "slides/01_confusion_matrix.html"
SLIDES = read_slides(SOURCES[1], "en")
QUESTION = next(place for place, slide in enumerate(SLIDES) if slide.answer)
EXPLORER = next(place for place, slide in enumerate(SLIDES) if "explore" in (slide.show or ""))
SHOWN = "section.present > section.present"
# What a slide holds must lie inside it, and leave its picture at least half of the height.
MISFITS = """() => [...document.querySelectorAll("section > section")].filter((slide) => {
    const room = slide.getBoundingClientRect();
    const parts = [...slide.querySelectorAll("h1, h2, .words, .words *")];
    return parts.map((part) => part.getBoundingClientRect()).some((box) => box.width && (
        box.top < room.top + 16 || box.bottom > room.bottom - 16 || box.right > room.right - 16
    )) || slide.querySelector(".picture")?.clientHeight < 360 || slide.innerText.includes("**");
}).map((slide) => slide.querySelector("h1, h2").innerText)"""

expect.set_options(timeout=60_000)


@pytest.fixture
def page(chromium):
    """A projector, on which no script fails and no file is missing."""
    with chromium.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.set_default_timeout(60_000)
        page, problems = context.new_page(), []
        page.on("pageerror", problems.append)
        page.on("response", lambda answer: answer.status >= 400 and problems.append(answer.url))
        yield page
        assert not problems


def open_slide(page, deck, place):
    page.goto(f"{deck}#/{place}")
    page.wait_for_selector(".reveal.ready")


def place_of(page):
    return page.evaluate("Reveal.getIndices().h")


def ask_then_answer(page, deck):
    open_slide(page, deck, QUESTION)
    answer = page.locator(f"{SHOWN} .answer")
    expect(answer).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(answer).to_be_visible()
    assert place_of(page) == QUESTION
    page.keyboard.press("ArrowRight")
    assert place_of(page) == QUESTION + 1


def move_the_explorer_then_go_on(page):
    while place_of(page) < EXPLORER:
        page.keyboard.press("PageDown")
    frame = page.locator(f"{SHOWN} iframe")
    expect(frame).to_be_visible()
    box, room = frame.bounding_box(), page.locator(f"{SHOWN} .picture").bounding_box()
    assert max(box[side] / room[side] for side in ("width", "height")) == pytest.approx(1, abs=0.01)

    slider = frame.content_frame.get_by_role("slider").first
    slider.focus()
    before = int(slider.input_value())
    page.keyboard.press("ArrowRight")
    expect(slider).to_have_value(str(before + 1))
    expect(page.locator(f"{SHOWN} .keys")).to_be_visible()
    assert place_of(page) == EXPLORER

    page.keyboard.press("PageDown")  # as a clicker does
    page.wait_for_function(f"Reveal.getIndices().h === {EXPLORER + 1}")
    page.keyboard.press("ArrowLeft")
    assert place_of(page) == EXPLORER


def test_a_deck_runs_from_disk_and_asks_no_host_for_anything(page, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    ask_then_answer(page, (site / "th" / DECK).as_uri())
    move_the_explorer_then_go_on(page)
    assert [url for url in asked if not url.startswith((site.as_uri(), "data:", "blob:"))] == []
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")
    fonts = "[...document.fonts].filter((font) => font.status === 'loaded').map((f) => f.family)"
    assert page.evaluate(fonts) == ["Sarabun", "Sarabun"]


def test_a_deck_runs_over_http(page, site):
    with serving(site) as address:
        ask_then_answer(page, f"{address}/{DECK}")
        move_the_explorer_then_go_on(page)


def test_the_notes_are_for_the_speaker_alone(page, site):
    open_slide(page, (site / DECK).as_uri(), 0)
    note = SLIDES[0].notes[0]
    expect(page.locator(f"{SHOWN} aside")).to_be_hidden()
    with page.expect_popup() as speaker:
        page.keyboard.press("s")
    expect(speaker.value.locator(".speaker-controls-notes")).to_contain_text(note)


def test_a_deck_prints_a_slide_a_page_with_the_explorer_still(page, site):
    open_slide(page, (site / DECK).as_uri(), EXPLORER)
    still, live = page.locator(f"{SHOWN} img"), page.locator(f"{SHOWN} iframe")
    expect(live).to_be_visible()
    expect(still).to_be_hidden()
    pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == len(SLIDES)
    page.emulate_media(media="print")
    expect(live).to_be_hidden()
    for part in [*page.locator(".picture img").all(), *page.locator(".answer").all()]:
        expect(part).to_be_visible()


@pytest.mark.parametrize("place", [0, EXPLORER])
def test_axe_finds_nothing_serious(page, site, place):
    open_slide(page, (site / "th" / DECK).as_uri(), place)
    found = Axe().run(page).response["violations"]
    assert [fault["id"] for fault in found if fault["impact"] in ("serious", "critical")] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_slide_fits(page, tmp_path, language):
    with speaking(language):
        build([built_lesson(*edition) for edition in EDITIONS if language in edition], tmp_path)
    # On paper, all the slides are laid out at once.
    page.emulate_media(media="print")
    misfits = {}
    for deck in sorted((tmp_path / "slides").glob("*.html")):
        page.goto(deck.as_uri())
        page.evaluate("document.fonts.ready")
        misfits[deck.stem] = page.evaluate(MISFITS)
    assert misfits
    assert {deck: slides for deck, slides in misfits.items() if slides} == {}
