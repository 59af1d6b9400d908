import numpy as np
from sklearn.metrics import accuracy_score, roc_auc_score

import rocteach as rt

X, y = rt.datasets.blobs()


def make():
    return rt.explore.weights(rt.datasets.blob_model(), X, y)


def must_show(explorer):
    angle = np.radians(explorer.angle)
    height = (X - X.mean(axis=0)) @ [np.cos(angle), np.sin(angle)] - explorer.shift
    return [f"AUC {roc_auc_score(y, height):.3f}", f"Accuracy {accuracy_score(y, height >= 0):.3f}"]
