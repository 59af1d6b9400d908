import numpy as np
from sklearn.metrics import roc_curve

import rocteach as rt

y, score = rt.datasets.blob_scores()
fpr, tpr, _ = roc_curve(y, score, drop_intermediate=False)


def make():
    return rt.explore.costs(y, score, cost_fp=1, cost_fn=5)


def must_show(explorer):
    all_alarms = explorer.cost_fp * (1 - explorer.prevalence)
    all_misses = explorer.cost_fn * explorer.prevalence
    cost = all_alarms * fpr + all_misses * (1 - tpr)
    best = np.argmax(cost <= cost.min() + 1e-12)
    return [
        f"Slope {all_alarms / all_misses:.3g}",
        f"TPR {tpr[best]:.3f}    FPR {fpr[best]:.3f}",
        f"Cost per case {cost[best]:.3g}",
    ]
