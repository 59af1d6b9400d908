import os
import subprocess
import sys

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from tests.browser.hands import require
from tools.browser_lab import CHROMIUM, ROOT

BUILD = """
import pathlib, sys
from rocteach.site.building import SOURCES, build

spec = "git+https://github.com/owner/course.git@main"
build(pathlib.Path(sys.argv[1]), ["en", "th"], spec, sources=SOURCES[1:2])
"""


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Lesson 01 in both languages: it has formulas, panels, an explorer and exercises.

    All workers share one build. It has a process of its own, as pytest would swallow its logging.
    """
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    out = shared / "a site"
    with FileLock(shared / "site.lock"):
        if not out.exists():
            ran = subprocess.run([sys.executable, "-c", BUILD, out], cwd=ROOT, capture_output=True)
            assert ran.returncode == 0, ran.stderr.decode(errors="replace")
            (shared / "site.log").write_bytes(ran.stdout + ran.stderr)
    return out


@pytest.fixture(scope="module")
def chromium():
    require(CHROMIUM, "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)
