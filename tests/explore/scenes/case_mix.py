from statistics import NormalDist

import rocteach as rt


def make():
    return rt.explore.case_mix()


def must_show(explorer):
    healthy = NormalDist()
    sick = [(explorer.mild, NormalDist(1)), (1 - explorer.mild, NormalDist(3))]
    return [
        f"AUC {sum(share * (1 - (kind - healthy).cdf(0)) for share, kind in sick):.3f}",
        f"Recall {sum(share * (1 - kind.cdf(explorer.threshold)) for share, kind in sick):.3f}",
        f"FPR {1 - healthy.cdf(explorer.threshold):.3f}",
    ]
