import numpy as np
from sklearn.metrics import cohen_kappa_score, roc_auc_score

import rocteach as rt

reviews, y = rt.datasets.reviews()
score = reviews["plain"].to_numpy()


def make():
    return rt.explore.label_errors(y, score)


def wrong_parts(y, score, errors, shared):
    """How much of each case has the wrong label, handed out from the model's worst case on."""
    wrong = np.zeros(len(y))
    for label, sign in ((1, 1), (0, -1)):
        cases = sorted(np.flatnonzero(y == label), key=lambda case: sign * score[case])
        worst = np.clip(errors * shared * len(cases) - np.arange(len(cases)), 0, 1)
        left = errors * len(cases) - worst.sum()
        wrong[cases] = worst + left * (1 - worst) / (1 - worst).sum()
    return wrong


def measured_auc_and_kappa(y, score, errors, shared):
    wrong = wrong_parts(y, score, errors, shared).clip(0, 1)
    labels, weights = np.append(y, 1 - y), np.append(1 - wrong, wrong)
    return (
        roc_auc_score(labels, np.tile(score, 2), sample_weight=weights),
        cohen_kappa_score(np.tile(y, 2), labels, sample_weight=weights),
    )


def must_show(explorer):
    auc, kappa = measured_auc_and_kappa(y, score, explorer.errors, explorer.shared)
    return [
        f"AUC {roc_auc_score(y, score):.3f}, measured {auc:.3f}",
        f"Kappa of the labels {abs(kappa):.2f}",
    ]
