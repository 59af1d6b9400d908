"""The thresholds of a report. One that it chooses is judged on rows that had no say."""

import math
from ast import literal_eval
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rocteach import metrics
from rocteach.files import ChoiceNeededError, Scores
from rocteach.files.cells import listed
from rocteach.glossary import threshold_text
from rocteach.language import tr
from rocteach.metrics import Confusion, RateInterval, Roc
from rocteach.metrics.inputs import share
from rocteach.metrics.reliability import are_probabilities
from rocteach.metrics.shares import cases_to_promise
from rocteach.reporting.sample import LEVEL, Mask, Sample

# With fewer in a class, neither half says much about a threshold that nobody asked for.
FEWEST_TO_SPLIT = 20


@dataclass(frozen=True)
class Plan:
    """What the user asked of thresholds. The `rule` holds arguments of `Roc.best_threshold`."""

    stated: tuple[float, ...] = ()
    rule: dict[str, Any] = field(default_factory=dict)
    prevalence: float | None = None
    confidence: float = 0.95

    def __post_init__(self) -> None:
        # A wrong rule is refused before a long file is read.
        metrics.roc([0, 1], [2, 3]).best_threshold(**self.rule, prevalence=self.prevalence)
        share(self.confidence, "confidence", zero=False, one=False)


@dataclass(frozen=True)
class Promise:
    """Whether the choosing half had the independent cases `needed` to promise a limit."""

    confidence: float
    cases: int
    needed: float

    @property
    def is_made(self) -> bool:
        return self.cases >= self.needed


@dataclass(frozen=True, eq=False)
class OperatingPoint:
    """The counts on `rows` at a threshold whose `origin` is "stated", "default" or "held_out".

    `in_use` holds the figures at `prevalence`, and the cost, where those were asked for.
    """

    threshold: float
    word: str | None
    origin: str
    rule: dict[str, Any]
    promise: Promise | None
    rows: Mask
    counts: Confusion
    intervals: dict[str, RateInterval]
    prevalence: float | None
    in_use: dict[str, RateInterval]


def operating_points(cases: Scores, curve: Roc, sample: Sample, plan: Plan) -> list[OperatingPoint]:
    """The one that the plan's rule chooses and those stated; failing both, the usual ones."""
    chosen = [_held_out(cases, sample, plan)] if plan.rule else []
    points = chosen + [_judge(cases, sample, plan, value, "stated") for value in plan.stated]
    if points:
        return points
    distinct = curve.distinct_scores
    in_unit_range = are_probabilities(distinct[[0, -1]])
    if in_unit_range:
        points.append(_judge(cases, sample, plan, 0.5, "default"))
    has_choice = len(distinct) > 2 or (len(distinct) == 2 and not in_unit_range)
    can_split = not sample.is_in_doubt and sample.fewest(cases.y_true == 1) >= FEWEST_TO_SPLIT
    if has_choice and can_split and curve.auc > 0.5:
        points.append(_held_out(cases, sample, plan))
    return [point for point in points if point.threshold < math.inf]


def choosing_half(cases: Scores, sample: Sample) -> Mask:
    """A random half of each class, with every cluster whole, and the same in any row order."""
    rng, positive = np.random.default_rng(0), cases.y_true == 1
    if sample.clusters:
        codes, size = sample.clusters.codes, sample.clusters.size
        has = [np.bincount(codes[side], minlength=size) > 0 for side in (positive, ~positive)]
        # Dealt in turn, with the mixed clusters in the middle, each class is shared out evenly.
        dealt = np.lexsort((rng.random(size), has[0].astype(int) - has[1]))
        return np.isin(codes, dealt[::2])
    half = np.zeros(len(positive), dtype=bool)
    for rows in map(np.flatnonzero, (~positive, positive)):
        scores = cases.y_score[rows]
        rising = (
            np.lexsort((sample.groups.codes[rows], scores)) if sample.groups else scores.argsort()
        )
        half[rng.permutation(rows[rising])[: (len(rows) + 1) // 2]] = True
    return half


def _held_out(cases: Scores, sample: Sample, plan: Plan) -> OperatingPoint:
    _require_halves(cases, sample)
    half = choosing_half(cases, sample)
    curve, promise = metrics.roc(cases.y_true[half], cases.y_score[half]), None
    options = {"prevalence": plan.prevalence} if "cost_fn" in plan.rule else {}
    if "min_recall" in plan.rule or "max_fpr" in plan.rule:
        independent = _one_row_a_cluster(cases, sample, half) if sample.clusters else curve
        promise = _promise(independent, plan)
        if promise.is_made:
            curve, options = independent, {"confidence": plan.confidence}
    best = curve.best_threshold(**plan.rule, **options)  # type: ignore[arg-type]
    threshold = best if cases.levels or best == math.inf else _short(best, curve)
    return _judge(cases, sample, plan, threshold, "held_out", ~half, promise)


def _require_halves(cases: Scores, sample: Sample) -> None:
    if sample.is_in_doubt:
        raise ChoiceNeededError("cluster", several_ids(sample), sample.ids)
    if sample.fewest(cases.y_true == 1) < 2:
        raise ValueError(
            tr(
                "A threshold is chosen on half of each class and judged on the rest, but one "
                "class has a single case or cluster. Collect more."
            )
        )


def several_ids(sample: Sample) -> str:
    columns = listed(sample.ids)
    return tr(
        "Ids repeat in several columns ({columns}), so the rows may not be independent. No "
        "interval or test is given until it is known which rows belong together.",
        columns=columns,
    )


def _one_row_a_cluster(cases: Scores, sample: Sample, half: Mask) -> Roc:
    """A promise counts independent cases, so each cluster lends one random row of each class."""
    y_true, y_score = cases.y_true[half], cases.y_score[half]
    cell = 2 * np.asarray(sample.cluster_codes(half)) + y_true
    sizes = np.bincount(cell)
    sizes = sizes[sizes > 0]
    places = sizes.cumsum() - 1 - np.random.default_rng(1).integers(sizes)
    rows = np.lexsort((y_score, cell))[places]
    return metrics.roc(y_true[rows], y_score[rows])


def _promise(curve: Roc, plan: Plan) -> Promise:
    if "min_recall" in plan.rule:
        floor, cases = plan.rule["min_recall"], curve.positives
    else:
        floor, cases = 1 - plan.rule["max_fpr"], curve.negatives
    needed = math.inf if floor == 1 else cases_to_promise(floor, plan.confidence) if floor else 0
    return Promise(plan.confidence, int(cases), needed)


def _short(best: float, curve: Roc) -> float:
    """A number with few digits that flags the same choosing cases. The rest are counted at it."""
    scores = curve.distinct_scores
    middle = float(best) / 2 + float(scores[np.argmax(scores < best)]) / 2
    is_between = middle < best and curve.at(middle) == curve.at(best)
    return literal_eval(threshold_text(middle if is_between else best, scores, digits=1))


def _judge(
    cases: Scores,
    sample: Sample,
    plan: Plan,
    threshold: float,
    origin: str,
    rows: Mask | None = None,
    promise: Promise | None = None,
) -> OperatingPoint:
    positive, called = cases.y_true == 1, cases.y_score >= threshold
    rows = np.ones(len(positive), dtype=bool) if rows is None else rows
    counts, right = metrics.confusion(positive[rows], called[rows]), positive == called
    shares = {
        "recall": (called, rows & positive),
        "specificity": (right, rows & ~positive),
        "fpr": (called, rows & ~positive),
        "precision": (right, rows & called),
        "npv": (right, rows & ~called),
        "accuracy": (right, rows),
    }
    intervals = {key: sample.share(*pair) for key, pair in shares.items()}
    in_use = {}
    if plan.prevalence or "cost_fn" in plan.rule:
        # Each may miss half as often, so that both hold at once as often as one usually does.
        level = (1 + LEVEL) / 2
        recall, specificity = (
            sample.share(*shares[key], level) for key in ("recall", "specificity")
        )
        in_use = _in_use(recall, specificity, plan.prevalence or counts.prevalence, plan)
    word = next((w for rank, w in enumerate(cases.levels, 1) if rank >= threshold), None)
    rule = plan.rule if origin == "held_out" else {}
    return OperatingPoint(
        threshold, word, origin, rule, promise, rows, counts, intervals, plan.prevalence, in_use
    )


def _in_use(
    recall: RateInterval, specificity: RateInterval, prevalence: float, plan: Plan
) -> dict[str, RateInterval]:
    """Each figure at the estimates, then with both rates at their worst and at their best."""

    def figures(found: float, cleared: float) -> dict[str, float]:
        if math.isnan(found + cleared):
            return {}
        rest = 1 - prevalence
        counts = Confusion(
            tp=prevalence * found, fn=prevalence * (1 - found),
            tn=rest * cleared, fp=rest * (1 - cleared),
        )  # fmt: skip
        values = {"precision": counts.precision, "npv": counts.npv} if plan.prevalence else {}
        if "cost_fn" in plan.rule:
            values["cost"] = plan.rule["cost_fn"] * counts.fn + plan.rule["cost_fp"] * counts.fp
        return values

    middle, *ends = (
        figures(getattr(recall, end), getattr(specificity, end))
        for end in ("estimate", "low", "high")
    )
    return {
        key: RateInterval(key, value, *sorted(end.get(key, math.nan) for end in ends), LEVEL)  # type: ignore[call-arg]
        for key, value in middle.items()
    }
