import rocteach as rt
from tests.explore.truth import matrix_and_rates

X, y = rt.datasets.blobs()
model = rt.datasets.blob_model()


def make():
    return rt.explore.boundary(model, X, y, roc=True)


def must_show(explorer):
    return matrix_and_rates(y, model.predict_proba(X)[:, 1] >= explorer.threshold)
