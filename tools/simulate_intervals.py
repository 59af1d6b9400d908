"""How often the 95% intervals hold the truth, in simulated studies. Prints docs/intervals.md's table.

    python -m tools.simulate_intervals [--studies 2000] [--every-setting]

The studies are drawn at once, and each then goes through the package's own functions.
"""

import argparse
import itertools
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.special import log_ndtr, ndtr, ndtri, ndtri_exp

import rocteach as rt

SHAPES = ("normal", "wide", "exponential", "hidden")
AUCS = (0.7, 0.9, 0.98)
SIZES = ((10, 10), (30, 30), (100, 100), (20, 500))
# A rival model's noise has this correlation with the model's, and its true AUC is lower by a gap.
CORRELATION = 0.8
GAPS = (0, 0.02, 0.1)


@dataclass(frozen=True)
class Setting:
    """One kind of study. The negatives' scores are standard normal in all of them."""

    shape: str
    auc: float
    positives: int
    negatives: int

    @property
    def labels(self) -> np.ndarray:
        return np.repeat([True, False], [self.positives, self.negatives])

    def scores(self, noise: np.ndarray, gap: float = 0) -> np.ndarray:
        """Turn standard normal noise, a row a study, into scores whose true AUC is `auc - gap`."""
        auc, scores = self.auc - gap, noise.copy()
        own = scores[:, : self.positives]
        match self.shape:
            case "normal":
                own += np.sqrt(2) * ndtri(auc)
            case "wide":
                own[:] = 2 * own + np.sqrt(5) * ndtri(auc)
            case "exponential":
                own[:] = -ndtri_exp(log_ndtr(-own) * auc / (1 - auc))
            case "hidden":
                among_negatives = ndtr(own) / (2 * (1 - auc))
                own[:] = np.where(among_negatives < 1, ndtri(among_negatives), own + 100)
        return scores

    def true_tpr(self, fpr: np.ndarray) -> np.ndarray:
        return {
            "normal": ndtr(ndtri(fpr) + np.sqrt(2) * ndtri(self.auc)),
            "wide": ndtr((ndtri(fpr) + np.sqrt(5) * ndtri(self.auc)) / 2),
            "exponential": fpr ** ((1 - self.auc) / self.auc),
            "hidden": 1 - 2 * (1 - self.auc) * (1 - fpr),
        }[self.shape]


GRID = [Setting(shape, auc, *sizes) for shape, auc, sizes in itertools.product(SHAPES, AUCS, SIZES)]


class Outcome(NamedTuple):
    """The share of intervals that held the truth (for a band, at its worst FPR), and their width."""

    coverage: float
    width: float


def outcome(results: Iterable[Any], truth: float | np.ndarray) -> Outcome:
    ends = np.array([(result.low, result.high) for result in results])
    low, high = ends[:, 0], ends[:, 1]
    held = ((low <= truth) & (truth <= high)).mean(axis=0)
    return Outcome(float(held.min()), float((high - low).mean()))


def noise(setting: Setting, studies: int) -> tuple[np.ndarray, np.ndarray]:
    """The noise of a model and of its rival. Fewer studies are the first of the same ones."""
    rng = np.random.default_rng(GRID.index(setting))
    own, other = rng.standard_normal((studies, 2, len(setting.labels))).swapaxes(0, 1)
    return own, CORRELATION * own + np.sqrt(1 - CORRELATION**2) * other


def interval(setting: Setting, studies: int, method: str) -> Outcome:
    y, scores = setting.labels, setting.scores(noise(setting, studies)[0])
    return outcome((rt.auc_interval(y, row, method) for row in scores), setting.auc)


def band(setting: Setting, studies: int, method: str) -> Outcome:
    y, scores = setting.labels, setting.scores(noise(setting, studies)[0])
    bands = [rt.roc_band(y, row, method=method) for row in scores]
    return outcome(bands, setting.true_tpr(bands[0].fpr))


def comparison(setting: Setting, studies: int, method: str, gap: float) -> Outcome:
    y, (own, rivals) = setting.labels, noise(setting, studies)
    pairs = zip(setting.scores(own), setting.scores(rivals, gap), strict=True)
    return outcome((rt.compare_auc(y, a, b, method=method) for a, b in pairs), gap)


def tables(studies: int) -> Iterator[tuple[str, Callable[..., Outcome], dict[str, int], tuple]]:
    """What is measured, and the studies for each method. Widths are relative to the first."""
    yield "`auc_interval`", interval, {"delong": studies, "bootstrap": studies // 4}, ()
    yield "`roc_band`", band, {"bootstrap": studies // 20}, ()
    for gap in GAPS:
        yield f"`compare_auc`, true gap {gap:g}", comparison, {"delong": studies}, (gap,)


def summary(outcomes: list[Outcome], baseline: list[Outcome]) -> str:
    coverage, width = np.array(outcomes).T
    ratio = width / np.array(baseline)[:, 1]
    usual = ratio[[setting.positives == 100 and setting.auc <= 0.9 for setting in GRID]]
    return (
        f"{coverage.min():.1%} | {(coverage >= 0.9).sum()} | {(coverage >= 0.93).sum()}"
        f" | {usual.min():.2f} to {usual.max():.2f} | {ratio.min():.2f} to {ratio.max():.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--studies", type=int, default=2000, help="in each setting; 20 or more")
    parser.add_argument("--every-setting", action="store_true", help="list each setting too")
    options = parser.parse_args()
    warnings.filterwarnings("ignore", "This .* is uninformative")
    print(
        "| Interval | Method | Studies | Least coverage | Settings at 90% | At 93%"
        " | Width at 100/100, AUC up to 0.9 | Width, all settings |\n" + "|---" * 8 + "|"
    )
    for name, measure, others, more in tables(options.studies):
        baseline: list[Outcome] = []
        for method, studies in {**others, "score": options.studies}.items():
            outcomes = [measure(setting, studies, method, *more) for setting in GRID]
            baseline = baseline or outcomes
            print(
                f"| {name} | {method} | {studies:,} | {summary(outcomes, baseline)} |", flush=True
            )
            if options.every_setting:
                for setting, (coverage, width) in zip(GRID, outcomes, strict=True):
                    print(f"    {setting}: coverage {coverage:.1%}, width {width:.3f}")


if __name__ == "__main__":
    main()
