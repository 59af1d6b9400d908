import os

# Test workers already fill the cores. This must come before NumPy loads.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest  # noqa: E402

import rocteach  # noqa: E402


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    rocteach.set_language("en")
