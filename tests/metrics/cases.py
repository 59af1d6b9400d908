"""Data and slow, obvious references that the tests of the metrics share."""

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st

Y = [0, 0, 1, 1]
S = [0.1, 0.6, 0.4, 0.9]

quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)


@st.composite
def cases(draw, least=1):
    """Labels, scores that often tie, and weights of which some are 0."""
    positives, negatives = draw(st.integers(least, 25)), draw(st.integers(least, 25))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    y = rng.permutation(np.repeat([1, 0], [positives, negatives]))
    levels = draw(st.sampled_from([1, 2, 5, 20, 10**6]))
    skill = draw(st.sampled_from([-1, 0, 1]))
    scores = (rng.integers(levels, size=len(y)) + skill * y * (levels // 3)) / 7 + 0.01
    weights = rng.choice([0, 0.1, 0.3, 1, 2.5, 40], size=len(y))
    weights[[y.argmin(), y.argmax()]] += 0.7
    return y, scores.astype(draw(st.sampled_from(["float64", "float32"]))), weights


def binormal(rng, positives, negatives, shift=1.0):
    y = np.repeat([1, 0], [positives, negatives])
    return y, rng.normal(size=len(y)) + shift * y


def pair_table(y, scores):
    """1, a half or 0 for each positive (rows) against each negative (columns)."""
    positives, negatives = scores[y == 1][:, None], scores[y == 0]
    return (positives > negatives) + (positives == negatives) / 2
