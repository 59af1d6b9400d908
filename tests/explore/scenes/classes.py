from functools import cache

from sklearn.metrics import confusion_matrix, roc_auc_score

import rocteach as rt

fashion = rt.datasets.fashion()
matrix = confusion_matrix(fashion.labels, fashion.scores.argmax(axis=1))


def make():
    names = rt.datasets.fashion().names
    return rt.explore.classes(
        fashion.labels, fashion.scores, names=names, images=fashion.images, corner=0.4
    )


@cache
def auc(label):
    return roc_auc_score(fashion.labels == label, fashion.scores[:, label])


def must_show(explorer):
    truth, prediction = explorer.truth, explorer.prediction
    return [
        f": {matrix[truth, prediction]:,} / {matrix[truth].sum():,}",
        *(f"AUC {auc(label):.4f}" for label in (truth, prediction)),
    ]
