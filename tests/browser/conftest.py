import os

import pytest

from tools.browser_lab import CHROMIUM, running_lab


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    if CHROMIUM is None:
        reason = "no Chromium on PATH: install it to run the browser tests"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running
