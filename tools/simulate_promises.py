"""How often thresholds, clustered intervals and unpaired tests keep their word, in simulated studies.

    python -m tools.simulate_promises [--studies 1000] [--every-setting]

It prints the last three tables of docs/intervals.md.
"""

import argparse
import itertools
import warnings
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

import rocteach as rt
from tools.simulate_intervals import CORRELATION, Setting

CLUSTERS = 30
# What one cluster holds: ten rows of one class, ten of both, 1 to 20 or so of one, or two of both.
LAYOUTS = ("one class", "both classes", "uneven", "pairs")
GAP = 0.05


class Clustered(NamedTuple):
    """One kind of study. `alike` is the correlation between two rows of a cluster."""

    layout: str
    shape: str
    auc: float
    alike: float


CLUSTERED = [
    Clustered(*setting)
    for setting in itertools.product(
        LAYOUTS, ("normal", "wide", "hidden"), (0.75, 0.95), (0, 0.5, 0.9)
    )
]


def clustered_rows(layout: str, rng: np.random.Generator) -> tuple[np.ndarray, int]:
    """Each row's cluster, with the positives first, and the number of positives."""
    sizes = {"uneven": rng.geometric(1 / 6, CLUSTERS), "pairs": 2}.get(layout, 10)
    cluster = np.arange(CLUSTERS).repeat(sizes)
    positive = cluster < CLUSTERS / 2
    if layout in ("both classes", "pairs"):
        positive = rng.random(len(cluster)) < rng.beta(2, 2, CLUSTERS)[cluster]
    return np.concatenate([cluster[positive], cluster[~positive]]), int(positive.sum())


def clustered_study(kind: Clustered, rng: np.random.Generator) -> dict[str, tuple[bool, float]]:
    """For each interval, whether it held the truth, and its width."""
    cluster, positives = clustered_rows(kind.layout, rng)
    setting = Setting(kind.shape, kind.auc, positives, len(cluster) - positives)
    shared, own = rng.standard_normal((2, CLUSTERS)), rng.standard_normal((2, len(cluster)))
    noise = np.sqrt(kind.alike) * shared[:, cluster] + np.sqrt(1 - kind.alike) * own
    noise[1] = CORRELATION * noise[0] + np.sqrt(1 - CORRELATION**2) * noise[1]
    y, (scores, equal), worse = setting.labels, setting.scores(noise), setting.scores(noise, GAP)[1]
    called, recall = scores >= ndtri(0.8), setting.true_tpr(np.array(0.2))
    found = {}
    for option, groups in (("no", None), ("yes", cluster)):
        for name, truth, interval in (
            ("`auc_interval`", kind.auc, rt.auc_interval(y, scores, groups=groups)),
            ("`compare_auc`, true gap 0", 0, rt.compare_auc(y, scores, equal, groups=groups)),
            (
                f"`compare_auc`, true gap {GAP}",
                GAP,
                rt.compare_auc(y, scores, worse, groups=groups),
            ),
            ("Recall", recall, rt.confusion(y, called, groups=groups).interval("recall")),
        ):
            held = interval.low <= truth <= interval.high
            found[f"{name} | {option}"] = held, interval.high - interval.low
    return found


def clustered(kind: Clustered, studies: int) -> dict[str, np.ndarray]:
    """For each interval, its coverage and its mean width."""
    rng = np.random.default_rng(CLUSTERED.index(kind))
    results = [clustered_study(kind, rng) for _ in range(studies)]
    return {name: np.mean([each[name] for each in results], axis=0) for name in sorted(results[0])}


def broken_promises(
    rule: str, cases: int, step: float, confidence: float | None, studies: int
) -> float:
    """The share of studies whose threshold misses a recall of 0.9, or an FPR of 0.1, on new cases.

    Scores are normal, with the classes 1.5 apart, and are rounded down to a multiple of `step`.
    """
    rng, y = np.random.default_rng(cases), np.repeat([True, False], cases)
    scores = rng.standard_normal((studies, 2 * cases)) + 1.5 * y
    limit = {rule: 0.9 if rule == "min_recall" else 0.1}
    curves = (rt.roc(y, np.floor(row / step) * step) for row in scores)
    chosen = np.array([curve.best_threshold(confidence=confidence, **limit) for curve in curves])
    wrong = ndtr(chosen - 1.5) if rule == "min_recall" else ndtr(-chosen)
    return float(np.mean(wrong > 0.1))


def differences_found(settings: list[Setting], method: str, studies: int) -> float:
    """The share of studies in which `compare_groups` gives p < 0.05, with a group for each setting."""
    rng = np.random.default_rng(len(settings))
    intervals = [
        [
            rt.auc_interval(setting.labels, row, method)
            for row in setting.scores(rng.standard_normal((studies, len(setting.labels))))
        ]
        for setting in settings
    ]
    return float(
        np.mean([rt.compare_groups(study).p_value < 0.05 for study in zip(*intervals, strict=True)])
    )


def threshold_table(studies: int) -> Iterator[str]:
    yield "| Limit | Cases of each class | Scores | Broken without `confidence` | With 0.95 |"
    yield "|---" * 5 + "|"
    limits = {"min_recall": 0.9, "max_fpr": 0.1}
    for rule, cases, step in itertools.product(limits, (50, 500), (1e-9, 0.25)):
        plain, sure = (broken_promises(rule, cases, step, c, studies) for c in (None, 0.95))
        scores = "tied" if step > 1e-9 else "distinct"
        yield f"| `{rule}={limits[rule]}` | {cases} | {scores} | {plain:.1%} | {sure:.1%} |"


def cluster_table(studies: int, every_setting: bool) -> Iterator[str]:
    yield "| Interval | `groups` | Least coverage | Settings at 92% | Width, if rows are independent |"
    yield "|---" * 5 + "|"
    results = [clustered(kind, studies) for kind in CLUSTERED]
    independent = [kind.alike == 0 for kind in CLUSTERED]
    for name in results[0]:
        coverage, width = np.array([result[name] for result in results]).T
        plain = np.array([result[name.replace("| yes", "| no")][1] for result in results])
        ratio = (width / plain)[independent]
        yield (
            f"| {name} | {coverage.min():.1%} | {(coverage >= 0.92).sum()}"
            f" | {ratio.min():.2f} to {ratio.max():.2f} |"
        )
        if every_setting:
            for kind, held, wide in zip(CLUSTERED, coverage, width, strict=True):
                yield f"    {kind}: coverage {held:.1%}, width {wide:.3f}"


def unpaired_table(studies: int) -> Iterator[str]:
    yield '| True AUCs | Positives/negatives in a group | p < 0.05 | With `method="delong"` |'
    yield "|---" * 4 + "|"
    truths = {
        "2 of 0.8": [0.8] * 2,
        "10 of 0.8": [0.8] * 10,
        "5 of 0.95": [0.95] * 5,
        "0.9 and 0.75": [0.9, 0.75],
    }
    for (name, aucs), (m, n) in itertools.product(truths.items(), ((15, 100), (100, 100))):
        settings = [Setting("normal", auc, m, n) for auc in aucs]
        score, delong = (differences_found(settings, each, studies) for each in ("score", "delong"))
        yield f"| {name} | {m}/{n} | {score:.1%} | {delong:.1%} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--studies", type=int, default=1000, help="in each setting")
    parser.add_argument("--every-setting", action="store_true", help="list each setting too")
    options = parser.parse_args()
    warnings.filterwarnings("ignore", "This .* is uninformative")
    for table in (
        threshold_table(options.studies),
        unpaired_table(options.studies),
        cluster_table(options.studies, options.every_setting),
    ):
        print(*table, sep="\n", end="\n\n", flush=True)


if __name__ == "__main__":
    main()
