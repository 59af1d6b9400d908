import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import rocteach as rt

loans, is_bad = rt.datasets.german_credit()
age_group = np.where(loans["age"] <= 25, "25 or under", "over 25")
risk = cross_val_predict(
    make_pipeline(StandardScaler(), LogisticRegression()),
    pd.get_dummies(loans.drop(columns=["personal_status", "age"])),
    is_bad,
    method="predict_proba",
)[:, 1]


def make():
    return rt.explore.groups(is_bad, risk, age_group, threshold=1 / 6)


def must_show(explorer):
    rows = []
    for name in ("25 or under", "over 25"):
        inside = age_group == name
        refused = risk[inside] >= explorer.threshold
        tn, fp, fn, tp = confusion_matrix(is_bad[inside], refused).ravel()
        rows += [
            f"{part} / {whole} = " + (f"{part / whole:.3f}" if whole else "undefined")
            for part, whole in [(tp, tp + fn), (fp, fp + tn), (tp, tp + fp)]
        ]
    return [" | ".join(rows)]
