"""The self-test that ends a lesson's page."""

import pytest
from playwright.sync_api import expect

from rocteach.language import speaking
from rocteach.quiz.bank import questions_of
from rocteach.quiz.pages import self_test


@pytest.mark.parametrize(("place", "language"), [("", "en"), ("th/", "th")])
def test_it_answers_the_keyboard_on_a_phone_with_no_script(chromium, site, place, language):
    with speaking(language):
        (item,) = questions_of(1)[0].variants("site", 1)
    with chromium.new_context(
        java_script_enabled=False, viewport={"width": 390, "height": 800}
    ) as context:
        page = context.new_page()
        page.goto((site / f"{place}01_confusion_matrix.html").as_uri())
        shown = page.locator("#self-test details p:visible")
        page.locator("#self-test summary").first.focus()
        expect(shown).to_have_count(0)
        for text, verdict in item.options:
            expect(page.locator(":focus")).to_have_text(text)
            page.keyboard.press("Enter")
            expect(shown).to_contain_text(verdict.message)
            expect(shown).to_contain_text("✓" if verdict else "✗")
            page.keyboard.press("Tab")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_lesson_with_no_questions_has_none():
    assert self_test("00_start_here") == ""
