"""A lesson and a deck in a stock Firefox."""

import pytest

from tests.browser.firefox import END_KEY, FIREFOX, firefox_tab
from tests.browser.hands import eventually, require
from tests.site.test_site import LESSON
from tests.site.test_slides import DECK, EXPLORER, QUESTION, SHOWN
from tools.benchmark_site import serving

RIGHT_KEY, PAGE_DOWN_KEY = "\ue014", "\ue00f"


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    require(FIREFOX, "Firefox")
    with firefox_tab(tmp_path_factory.mktemp("firefox") / "profile") as opened:
        yield opened


def until(tab, expression):
    def holds():
        assert tab.evaluate(expression), expression

    eventually(holds, 60)


def one(selector):
    return f"document.querySelector({selector!r})"


def move_the_explorer(tab, selector):
    """Over HTTP, where a page may look into its frames."""
    inside = f"{one(f'{selector} .live iframe')}.contentDocument"
    until(tab, f"{inside}.getElementById('words').textContent.includes('TP | 40')")
    tab.evaluate(f"{inside}.querySelector('[type=range]').focus()")
    tab.press(END_KEY)
    until(tab, f"/TP \\| \\d{{3}}/.test({inside}.getElementById('words').textContent)")


def test_a_lesson_sets_its_formulas_and_moves_its_explorer(tab, site):
    tab.goto((site / "th" / LESSON).as_uri())
    top, bottom = (f"{one('mfrac')}.children[{n}].getBoundingClientRect()" for n in (0, 1))
    assert tab.evaluate(f"{top}.bottom <= {bottom}.top")
    tab.evaluate(f"{one('.explorer')}.scrollIntoView()")
    until(tab, f"{one('.explorer.live iframe')}.clientHeight > 300")

    with serving(site) as address:
        tab.goto(f"{address}/{LESSON}")
        tab.evaluate(f"{one('.explorer')}.scrollIntoView()")
        move_the_explorer(tab, "article")


def test_a_deck_reveals_its_answer_and_moves_its_explorer(tab, site):
    answered = f"getComputedStyle({one(f'{SHOWN} .answer')}).visibility === 'visible'"
    tab.goto(f"{(site / 'th' / DECK).as_uri()}#/{QUESTION}")
    until(tab, f"Reveal.isReady() && !({answered})")
    tab.press(RIGHT_KEY)
    until(tab, answered)

    with serving(site) as address:
        tab.goto(f"{address}/{DECK}#/{EXPLORER}")
        move_the_explorer(tab, SHOWN)
        tab.press(PAGE_DOWN_KEY)
        until(tab, f"Reveal.getIndices().h === {EXPLORER + 1}")
