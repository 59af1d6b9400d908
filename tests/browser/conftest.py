import pytest

from tests.browser.hands import require
from tools.browser_lab import CHROMIUM, IS_COLAB, running_lab, running_plain


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    require(CHROMIUM, "Chromium")
    home = tmp_path_factory.mktemp("lab")
    if IS_COLAB:
        with running_plain(home, "notebook") as near, near.far_away(0.15) as far:
            yield far
    else:
        with running_lab(home) as running:
            yield running
