"""The values that the lessons tell a reader to set, as typed, by explorer and control.

`NOT_SETTINGS` holds the other numbers in those lists: results to look for, and other lessons.
"""

SETTINGS = {
    "boundary": {"threshold": "0.4 0.5"},
    "calibration": {"steepness": "0.1 0.35 1", "shift": "-4 -2.2 4"},
    "case_mix": {"mild": "0 10 50 80 100", "threshold": "−0.2"},
    "classes": {"browse": "0 100"},
    "confusion": {"prevalence": "1 5 50", "sensitivity": "0 100", "specificity": "100"},
    "costs": {"cost_fn": "1 5 10 20", "cost_fp": "1 2", "prevalence": "5"},
    "distributions": {"separation": "0", "spread": "3"},
    "groups": {"threshold": "0.5 0.8"},
    "label_errors": {"errors": "9 50", "shared": "0 40 100"},
    "pairs": {"score": "0 0.4 0.6 0.8 1"},
    "prevalence": {"prevalence": "0.1 1 50", "threshold": "0"},
    "sampling": {"n": "10 25 100 400", "auc": "0.5 0.8 0.98"},
    "threshold": {"threshold": "0 0.45 1"},
    "weights": {"angle": "0 90 180 270 360"},
}
NOT_SETTINGS = {
    "case_mix": "0.9",
    "pairs": "0.5",
    "prevalence": "0.9",
    "threshold": "03",
    "weights": "0.5",
}
