"""How sure an AUC is: its interval, a band for the curve, and a test between two models."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocteach.language import say
from rocteach.metrics import bootstrap, delong, score_intervals
from rocteach.metrics.arrays import require_paired
from rocteach.metrics.curve import roc
from rocteach.display import Rows, Tabular, decimals, p_value_text, span, warn
from rocteach.metrics.inputs import binary_cases, share, whole_number

METHODS = {"score": "score", "delong": "DeLong", "bootstrap": "bootstrap"}
MOST_RESAMPLES = 100_000
BAND_POINTS = 101


@dataclass(frozen=True, repr=False)
class AucInterval(Tabular):
    """An AUC and its confidence interval, which is not `informative` if it has no width."""

    estimate: float
    se: float
    low: float
    high: float
    level: float
    method: str
    informative: bool

    def _rows(self) -> Rows:
        return [
            ("AUC", decimals(self.estimate)),
            *_spread_rows(self.se, self.low, self.high, self.level),
            (say("Method", th="วิธี"), METHODS[self.method]),
        ]

    def _note(self) -> str:
        return "" if self.informative else _uninformative()


@dataclass(frozen=True, repr=False)
class AucComparison(Tabular):
    """The `difference` of two AUCs, a minus b, with its interval and two-sided p-value."""

    difference: float
    se: float
    z: float
    p_value: float
    low: float
    high: float
    auc_a: float
    auc_b: float
    level: float
    informative: bool

    def _rows(self) -> Rows:
        return [
            ("AUC a", decimals(self.auc_a)),
            ("AUC b", decimals(self.auc_b)),
            (say("Difference (a − b)", th="ผลต่าง (a − b)"), decimals(self.difference)),
            *_spread_rows(self.se, self.low, self.high, self.level),
            ("z", decimals(self.z)),
            ("p-value", p_value_text(self.p_value)),
        ]

    def _note(self) -> str:
        return "" if self.informative else _uninformative()


@dataclass(frozen=True, repr=False, eq=False)
class RocBand(Tabular):
    """An interval for the TPR at each `fpr`. The level holds point by point, not for all at once."""

    fpr: np.ndarray
    low: np.ndarray
    high: np.ndarray
    level: float
    informative: bool

    def _rows(self) -> Rows:
        return [
            (say("Confidence level", th="ระดับความเชื่อมั่น"), f"{self.level * 100:g}%"),
            *(
                (say(f"TPR at FPR {x:g}", th=f"TPR ที่ FPR {x:g}"), span(low, high))
                for x, low, high in zip(self.fpr, self.low, self.high, strict=True)
                if round(x, 6) in (0.05, 0.1, 0.2, 0.5)
            ),
        ]

    def _note(self) -> str:
        return "" if self.informative else _uninformative()


def auc_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    method: str = "score",
    level: float = 0.95,
    n_resamples: int = 2000,
    seed: int | None = 0,
    pos_label: Any = None,
) -> AucInterval:
    """The AUC with its score interval, DeLong's interval or a bootstrap's percentiles."""
    if method not in list(METHODS):
        raise ValueError(
            say(
                f"Unknown method {method!r}. Choose 'score', 'delong' or 'bootstrap'.",
                th=f"ไม่รู้จัก method {method!r} ให้เลือก 'score', 'delong' หรือ 'bootstrap'",
            )
        )
    level = share(level, "level", zero=False, one=False)
    curve = roc(y_true, y_score, pos_label)
    _require_two_each(curve.positives, curve.negatives)
    if method == "score":
        se = delong.standard_error(curve.tp, curve.fp)
        low, high = score_intervals.auc_limits(
            curve.auc, se, curve.positives, curve.negatives, _z(level)
        )
    elif method == "delong":
        se = delong.standard_error(curve.tp, curve.fp)
        low, high = _normal_interval(curve.auc, se, level, lowest=0.0)
    else:
        aucs = bootstrap.aucs(curve.tp, curve.fp, *_resampling(n_resamples, seed))
        se = float(aucs.std(ddof=1))
        low, high = _percentile_interval(aucs, level).tolist()
    return AucInterval(curve.auc, se, low, high, level, method, _informative(low < high))


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    level: float = 0.95,
    pos_label: Any = None,
) -> AucComparison:
    """DeLong's paired test of two models that scored the same cases."""
    level = share(level, "level", zero=False, one=False)
    positive, a = binary_cases(y_true, score_a, pos_label, name="score_a")
    _, b = binary_cases(y_true, score_b, pos_label, name="score_b")
    require_paired(score_a, score_b, "score_b", first="score_a")
    _require_two_each(int(np.count_nonzero(positive)), int(np.count_nonzero(~positive)))
    auc_a, auc_b, se = delong.paired(positive, a, b)
    difference = auc_a - auc_b
    z = difference / (se or math.nan) if difference else 0.0
    p_value = math.erfc(abs(z) / math.sqrt(2))
    low, high = _normal_interval(difference, se, level, lowest=-1.0)
    informative = _informative(se > 0)
    return AucComparison(difference, se, z, p_value, low, high, auc_a, auc_b, level, informative)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down adjustment. An undefined p-value stays so, and is not counted."""
    values = np.array(p_values, dtype=float)
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
    values[order] = np.maximum.accumulate(values[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return values.tolist()


def roc_band(
    y_true: ArrayLike,
    y_score: ArrayLike,
    level: float = 0.95,
    n_resamples: int = 2000,
    seed: int | None = 0,
    pos_label: Any = None,
) -> RocBand:
    """A pointwise band around the ROC curve, from a bootstrap within each class."""
    level = share(level, "level", zero=False, one=False)
    curve = roc(y_true, y_score, pos_label)
    _require_two_each(curve.positives, curve.negatives)
    fpr = np.arange(BAND_POINTS) / (BAND_POINTS - 1)
    heights = bootstrap.heights(curve.tp, curve.fp, fpr, *_resampling(n_resamples, seed))
    low, high = _percentile_interval(heights, level)
    return RocBand(fpr, low, high, level, _informative(bool((low < high).any())))


def _z(level: float) -> float:
    return -NormalDist().inv_cdf((1 - level) / 2)


def _normal_interval(centre: float, se: float, level: float, lowest: float) -> tuple[float, float]:
    margin = _z(level) * se
    return max(lowest, centre - margin), min(1.0, centre + margin)


def _percentile_interval(resampled: np.ndarray, level: float) -> np.ndarray:
    return np.quantile(resampled, [(1 - level) / 2, (1 + level) / 2], axis=0)


def _resampling(n_resamples: int, seed: int | None) -> tuple[int, int | None]:
    return (
        whole_number(n_resamples, "n_resamples", 2, MOST_RESAMPLES),
        None if seed is None else whole_number(seed, "seed", 0, 2**64 - 1),
    )


def _require_two_each(positives: float, negatives: float) -> None:
    if min(positives, negatives) < 2:
        raise ValueError(
            say(
                f"One case cannot show how a class varies (positive: {positives:,}, negative: {negatives:,}). Give at least two cases of each class.",
                th=f"ตัวอย่างเดียวบอกความแปรปรวนของคลาสไม่ได้ (คลาสบวก {positives:,} คลาสลบ {negatives:,}) ต้องมีอย่างน้อยคลาสละสองตัวอย่าง",
            )
        )


def _informative(has_width: bool) -> bool:
    if not has_width:
        warn(_uninformative())
    return has_width


def _uninformative() -> str:
    return say(
        "This interval is uninformative: the cases show no variation to measure, as when AUC is 0 or 1, all scores tie or two models rank alike. Its zero width does not mean certainty.",
        th="ช่วงนี้ใช้บอกความไม่แน่นอนไม่ได้ เพราะข้อมูลไม่มีความแปรปรวนให้วัด เช่น AUC เป็น 0 หรือ 1 คะแนนเท่ากันหมด หรือสองแบบจำลองเรียงลำดับเหมือนกัน ช่วงที่กว้างเป็นศูนย์ไม่ได้แปลว่าผลแน่นอน",
    )


def _spread_rows(se: float, low: float, high: float, level: float) -> Rows:
    percent = f"{level * 100:g}%"
    return [
        (say(f"{percent} interval", th=f"ช่วงความเชื่อมั่น {percent}"), span(low, high)),
        (say("Standard error", th="ความคลาดเคลื่อนมาตรฐาน"), decimals(se)),
    ]
