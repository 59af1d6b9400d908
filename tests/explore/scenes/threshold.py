import rocteach as rt
from tests.explore.truth import matrix_and_rates

y, score = rt.datasets.blob_scores()


def make():
    return rt.explore.threshold(y, score)


def must_show(explorer):
    return matrix_and_rates(y, score >= explorer.threshold)
