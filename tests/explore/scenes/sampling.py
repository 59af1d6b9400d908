import warnings

import numpy as np
from scipy.stats import mannwhitneyu, norm

import rocteach as rt


def make():
    return rt.explore.sampling(auc=0.8, n=100)


def must_show(explorer):
    n, auc = explorer.n, explorer.auc
    lead = np.sqrt(2) * norm.ppf(auc)
    healthy, sick = np.random.default_rng(explorer.seed).standard_normal((2, 20, 400))[:, :, :n]
    aucs = mannwhitneyu(sick + lead, healthy, axis=1, method="asymptotic").statistic / n**2
    # Hanley and McNeil's variance, with the chance of beating two negatives by integration.
    z = np.linspace(-9, 9, 2001)
    beats_two = np.trapezoid(norm.pdf(z) * norm.cdf(z + lead) ** 2, z)
    se = np.sqrt(auc * (1 - auc) + 2 * (n - 1) * (beats_two - auc**2)) / n
    if explorer.interval == "none":
        return [f"Standard error {se:.3f}", f"AUC from {min(aucs):.3f} to {max(aucs):.3f}"]
    with warnings.catch_warnings(action="ignore"):
        found = [
            rt.auc_interval([1] * n + [0] * n, scores, explorer.interval)
            for scores in np.hstack([sick + lead, healthy])
        ]
    caught = sum(each.low <= auc <= each.high for each in found)
    return [f"Standard error {se:.3f}", f"{caught} of 20 intervals catch the truth"]
