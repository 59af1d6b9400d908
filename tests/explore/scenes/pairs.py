from sklearn.metrics import roc_auc_score

import rocteach as rt

y = [1, 1, 1, 1, 0, 0, 0, 0, 0]
score = [0.9, 0.7, 0.6, 0.3, 0.8, 0.6, 0.4, 0.2, 0.1]
CASES = ["P1", "P2", "P3", "P4", "N1", "N2", "N3", "N4", "N5"]


def make():
    return rt.explore.pairs(y, score)


def must_show(explorer):
    """The controls hold one case at a time, so the others' scores are read from the explorer."""
    now = list(explorer.y_score)
    now[CASES.index(explorer.case)] = explorer.score
    right = sum(high > low for high in now[:4] for low in now[4:])
    return [f"({right} right", f"/ 20 = {roc_auc_score(y, now):.3f}"]
