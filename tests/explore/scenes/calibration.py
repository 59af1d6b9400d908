import numpy as np
from sklearn.metrics import brier_score_loss

import rocteach as rt

y, score = rt.datasets.blob_scores()


def make():
    return rt.explore.calibration(y, score)


def must_show(explorer):
    odds = (score / (1 - score)) ** explorer.steepness * np.exp(explorer.shift)
    bent = odds / (1 + odds)
    bins = np.digitize(bent, np.linspace(0.1, 0.9, 9), right=True)
    ece = np.abs(np.bincount(bins, y - bent)).sum() / len(y)
    return [f"Brier {brier_score_loss(y, bent):.4f}", f"ECE {ece:.3f}"]
