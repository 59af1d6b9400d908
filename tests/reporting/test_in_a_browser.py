"""A saved report, opened from disk on a phone."""

from playwright.sync_api import expect, sync_playwright
from sklearn.metrics import confusion_matrix

import rocteach as rt
from tests.browser.hands import require
from tests.reporting.made import patients
from tools.browser_lab import CHROMIUM


def test_the_page_fits_and_its_live_threshold_counts_at_the_number_it_shows(tmp_path):
    require(CHROMIUM, "Chromium")
    cases, path, requests = patients(), tmp_path / "report.html", []
    report = rt.report(cases, min_recall=0.8, prevalence=0.02, by="site", language="th")
    report.save(path)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 390, "height": 800})
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        page.locator("iframe").scroll_into_view_if_needed()
        live = page.frame_locator("iframe")
        slider, number = live.get_by_role("slider"), live.get_by_role("textbox")
        expect(number).to_have_value(str(report.models[0].points[0].threshold), timeout=30_000)
        for stop in ("0", "7", "30"):
            slider.fill(stop)
            called = cases["score"] >= float(number.input_value())
            tn, fp, fn, tp = confusion_matrix(cases["label"], called).ravel()
            counts = f"TN | {tn} | FP | {fp} | FN | {fn} | TP | {tp} |"
            expect(live.get_by_role("status")).to_contain_text(counts, timeout=30_000)
        height = live.locator("body").evaluate("body => body.offsetHeight")
        expect(page.locator("iframe")).to_have_css("height", f"{height}px")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
