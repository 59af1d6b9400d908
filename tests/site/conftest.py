import os

import pytest
from playwright.sync_api import sync_playwright

from rocteach.lessons import SOURCES
from rocteach.site.building import build
from tools.browser_lab import CHROMIUM


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Lesson 01 in both languages: it has formulas, panels, an explorer and exercises."""
    out = tmp_path_factory.mktemp("a site")
    spec = "git+https://github.com/owner/course.git@main"
    build(out, ["en", "th"], spec, sources=SOURCES[1:2])
    return out


@pytest.fixture(scope="module")
def chromium():
    if CHROMIUM is None:
        reason = "no Chromium on PATH: install it to run the browser tests"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)
