import numpy as np
from sklearn.metrics import average_precision_score, precision_score

import rocteach as rt

fashion = rt.datasets.fashion()
y, score = fashion.labels == 6, fashion.scores[:, 6]


def make():
    return rt.explore.prevalence(y, score, threshold=0.5)


def must_show(explorer):
    weights = np.where(y, explorer.prevalence / y.sum(), (1 - explorer.prevalence) / (~y).sum())
    flagged = score >= explorer.threshold
    precision = "undefined"
    if flagged.any():
        precision = f"{precision_score(y, flagged, sample_weight=weights):.3f}"
    return [
        f"AP {average_precision_score(y, score, sample_weight=weights):.3f}",
        f"Precision {precision}",
        f"TPR {flagged[y].mean():.3f}",
    ]
