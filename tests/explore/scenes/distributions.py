from statistics import NormalDist

import rocteach as rt


def make():
    return rt.explore.distributions()


def must_show(explorer):
    negative, positive = NormalDist(), NormalDist(explorer.separation, explorer.spread)
    return [
        f"AUC {1 - (positive - negative).cdf(0):.3f}",
        f"TPR {1 - positive.cdf(explorer.threshold):.3f}",
        f"FPR {1 - negative.cdf(explorer.threshold):.3f}",
    ]
