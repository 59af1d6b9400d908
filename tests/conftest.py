import os

# Test workers already fill the cores. This must come before NumPy loads.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import matplotlib  # noqa: E402
import pytest  # noqa: E402

import rocteach  # noqa: E402

# Where there is a screen, as on Windows, each figure would open a window.
matplotlib.use("agg")


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    rocteach.set_language("en")
