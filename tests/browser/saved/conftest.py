import pytest
from playwright.sync_api import sync_playwright

from tests.browser.hands import require
from tools.benchmark_site import serving
from tools.browser_lab import CHROMIUM


@pytest.fixture(scope="module")
def chromium():
    require(CHROMIUM, "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    return tmp_path_factory.mktemp("saved pages")


@pytest.fixture(scope="module")
def address(pages):
    with serving(pages) as served:
        yield served
