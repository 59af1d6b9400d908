import numpy as np

import rocteach as rt
from tests.explore.truth import matrix_and_rates


def make():
    return rt.explore.confusion()


def must_show(explorer):
    sick = round(1000 * explorer.prevalence)
    found = np.arange(sick) < round(sick * explorer.sensitivity)
    cleared = np.arange(1000 - sick) < round((1000 - sick) * explorer.specificity)
    return matrix_and_rates(np.arange(1000) < sick, np.concatenate([found, ~cleared]))
