"""Plain sentences on what a report's figures mean, and what they do not."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rocteach.files import ChoiceNeededError
from rocteach.files.cells import listed, printable, quoted
from rocteach.files.scores import doubt_about
from rocteach.glossary import count, rate, term
from rocteach.language import tr
from rocteach.reporting.analysis import Analysis, ManyClasses, Model, Pair, are_only_0_and_1
from rocteach.reporting.sample import Sample
from rocteach.reporting.thresholds import OperatingPoint, Promise, several_ids

FEW_CASES = 30
RARE = 0.1
LONGEST_NAME = 200


@dataclass(frozen=True)
class Caution:
    """A reason to doubt the figures. A program can rely on `code`, not on `text`."""

    code: str
    text: str


def percent(share: float) -> str:
    """Nearly none never reads as 0%, nor nearly all as 100%."""
    digits = next((d for d in range(1, 8) if 0 < round(100 * share, d) < 100), 0)
    return f"{100 * share:.{digits}f}%"


def number(value: float) -> str:
    """A threshold in full, so that typing it back flags the same cases."""
    return repr(value).removesuffix(".0")


def threshold_name(point: OperatingPoint) -> str:
    text = number(point.threshold)
    return f"{text} ({printable(point.word)})" if point.word else text


def about_cases(report: Analysis) -> Iterator[Caution]:
    if report.cases.dropped:
        dropped = count(report.cases.dropped)
        yield Caution("dropped", tr("Rows left out for a missing label or score: {dropped}. If they differ from the "
"rest, the figures are biased.", dropped=dropped))  # fmt: skip
    yield from _about_clusters(report.sample)
    yield from _about_classes(report.classes) if report.classes else _about_two(report.models[0])


def _about_clusters(sample: Sample) -> Iterator[Caution]:
    if sample.is_in_doubt:
        yield Caution("repeated_ids", str(ChoiceNeededError("cluster", several_ids(sample))))
    if sample.clusters is None:
        return
    column, clusters = quoted(sample.clusters.column), sample.clusters.size
    if sample.ids:
        text = tr(
            "Ids repeat in column {column}, so rows that share one are taken as a cluster, and "
            "every interval and test allows for that. If they are unrelated, use cluster=False "
            "(--no-cluster).",
            column=column,
        )
        yield Caution("repeated_ids", text)
    if clusters < FEW_CASES:
        text = tr(
            "There are few clusters ({clusters}). With under 30 the intervals are rough, and an "
            "AUC has none unless each class is in at least two.",
            clusters=clusters,
        )
        yield Caution("few_clusters", text)


def _about_classes(result: ManyClasses) -> Iterator[Caution]:
    sizes = {each.name: each.sizes["cases"] for each in result.each}
    if names := listed(name for name, size in sizes.items() if not size):
        text = tr(
            "No case truly belongs to {names}. Check the spelling. Such a class has no recall or "
            "AUC, and of the averages only the micro one covers it.",
            names=names,
        )
        yield Caution("empty_classes", text)
    if names := listed(name for name, size in sizes.items() if 0 < size < FEW_CASES):
        text = tr(
            "There are under 30 cases of {names}. Those figures could change a lot on new cases.",
            names=names,
        )
        yield Caution("few_cases", text)


def _about_two(model: Model) -> Iterator[Caution]:
    fewest = int(min(model.curve.positives, model.curve.negatives))
    if fewest == 1:
        yield Caution("no_interval", tr("One class has a single case, so no interval or comparison is possible. Collect more "
"cases before you conclude anything."))  # fmt: skip
    elif fewest < FEW_CASES:
        yield Caution("few_cases", tr("The smaller class has only {fewest} cases. Every figure could change a lot on new "
"cases.", fewest=fewest))  # fmt: skip
    share, rest = percent(model.curve.prevalence), percent(1 - model.curve.prevalence)
    if model.curve.prevalence < RARE:
        yield Caution("rare_positives", tr("Only {share} of the cases are positive. Calling every case negative is already "
"{rest} accurate, and a high AUC can go with low precision. Read the "
"precision-recall curve.", share=share, rest=rest))  # fmt: skip
    elif model.curve.prevalence > 1 - RARE:
        yield Caution("rare_negatives", tr("Only {rest} of the cases are negative. Calling every case positive already gives "
"{share} accuracy and precision. Read the specificity.", rest=rest, share=share))  # fmt: skip


def about_model(model: Model) -> Iterator[Caution]:
    curve, interval, positive = model.curve, model.interval, quoted(model.cases.positive)
    if len(curve.distinct_scores) == 1:
        yield Caution("constant", tr("Every case has the same score, so this column cannot tell the classes apart."))  # fmt: skip
    if len(curve.distinct_scores) == 2:
        yield Caution("hard_labels", tr("The column has only two values, like predicted labels. The curve then has one "
"corner, and its area is just the mean of recall and specificity. Use the model's "
"probabilities or raw scores if you have them."))  # fmt: skip
    if doubt := doubt_about(model.cases):
        yield Caution("could_be_confidence", doubt)
    if curve.auc < 0.5:
        reversed_auc = rate(1 - curve.auc)
        yield Caution("below_chance", tr("AUC is below 0.5: here the negatives tend to score higher. Check that {positive} is "
"the class that high scores point to. The curve was not flipped; reversed, these "
"scores would give {reversed_auc}.", positive=positive, reversed_auc=reversed_auc))  # fmt: skip
    if interval and interval.low <= 0.5 <= interval.high:
        yield Caution("includes_chance", tr("The interval includes 0.5, so these cases do not show that the scores differ from "
"guessing."))  # fmt: skip
    if curve.auc >= 0.98:
        yield Caution("near_perfect", tr("This AUC is very high. Check that the model did not train on these cases and that "
"the label did not leak into its inputs."))  # fmt: skip
    for point in model.points:
        if point.promise:
            yield from _about_limit(point, point.promise)


def _about_limit(point: OperatingPoint, promise: Promise) -> Iterator[Caution]:
    cases, needed = promise.cases, promise.needed
    if needed == math.inf:
        text = tr(
            "No number of cases can promise that there will be no mistake. The threshold only "
            "meets the limit on the half that chose it."
        )
        yield Caution("no_promise", text)
    elif not promise.is_made:
        total, kind = 2 * needed - 1, term("positive" if "min_recall" in point.rule else "negative")
        text = tr(
            "The data are too few to promise the limit. That takes {needed:,} independent cases "
            "or clusters of the class {kind} to choose on, so {total:,} in all, and the choosing "
            "half has {cases:,}. The threshold only meets the limit there, and may well miss it "
            "on new cases.",
            needed=needed,
            kind=kind,
            total=total,
            cases=cases,
        )
        yield Caution("no_promise", text)


def auc_meaning(model: Model) -> str:
    share = percent(model.curve.auc)
    return tr(
        "Pair a positive case with a negative one: in {share} of such pairs the positive scores "
        "higher, a tie counting half. Guessing gives 50%. This is not the share of cases "
        "classified rightly.",
        share=share,
    )


def precision_meaning(model: Model) -> str:
    average, chance = rate(model.curve.average_precision), f"{model.curve.prevalence:.3g}"
    return tr(
        "Average precision is {average}; guessing gives about {chance}, the share of positives. "
        "Where positives are rarer than here, precision will be lower.",
        average=average,
        chance=chance,
    )


def spread_meaning(model: Model) -> str:
    low, high = (f"{float(score):.4g}" for score in model.curve.distinct_scores[[-1, 0]])
    return tr(
        "Scores run from {low} to {high}. Where the two classes overlap, any threshold makes "
        "mistakes: moving it trades one kind for the other.",
        low=low,
        high=high,
    )


def why_no_calibration(model: Model) -> str:
    if are_only_0_and_1(model.curve):
        return tr(
            "Calibration is left out: the scores are only 0 or 1, like predicted labels and "
            "unlike probabilities."
        )
    low, high = (f"{float(score):.7g}" for score in model.curve.distinct_scores[[-1, 0]])
    return tr(
        "Calibration is left out: the scores run from {low} to {high}, and probabilities lie "
        "between 0 and 1.",
        low=low,
        high=high,
    )


def calibration_meaning(model: Model) -> str:
    if model.calibration is None:
        return why_no_calibration(model)
    brier, gap = rate(model.calibration.brier), rate(model.calibration.ece)
    baseline = rate(model.curve.prevalence * (1 - model.curve.prevalence))
    return tr(
        "Read as probabilities, the scores miss the observed share by {gap} on average (ECE, ten "
        "bins). The Brier score is {brier}; lower is better, and giving every case the "
        "prevalence scores {baseline}. A high AUC does not make probabilities right.",
        gap=gap,
        brier=brier,
        baseline=baseline,
    )


def point_meaning(point: OperatingPoint) -> str:
    sentences = [_what_it_finds(point), *_verdict(point), *_cost_without_model(point)]
    # First, or half of the counts would read as all of them.
    return " ".join([_origin(point), *sentences] if point.rule else sentences)


def _what_it_finds(point: OperatingPoint) -> str:
    if point.threshold == math.inf:
        return tr("By this rule, it is best to call no case positive.")
    c, threshold = point.counts, threshold_name(point)
    found, positives, alarms, negatives = map(count, (c.tp, c.tp + c.fn, c.fp, c.fp + c.tn))
    return tr(
        "Calling a score of {threshold} or more positive finds {found} of {positives} positives "
        "and wrongly flags {alarms} of {negatives} negatives.",
        threshold=threshold,
        found=found,
        positives=positives,
        alarms=alarms,
        negatives=negatives,
    )


def _cost_without_model(point: OperatingPoint) -> Iterator[str]:
    if "cost_fn" in point.rule:
        share = point.prevalence or point.counts.prevalence
        none, every = rate(point.rule["cost_fn"] * share), rate(point.rule["cost_fp"] * (1 - share))
        yield tr(
            "With no model, the cost per case is {none} if no case is flagged, and {every} if "
            "every case is.",
            none=none,
            every=every,
        )


def point_notes(point: OperatingPoint, sample: Sample) -> Iterator[str]:
    """What the figures rest on, and where a threshold that follows no rule came from."""
    if not point.rule:
        yield _origin(point)
    if point.promise and point.promise.is_made:
        confidence = f"{100 * point.promise.confidence:g}%"
        yield tr(
            "The threshold leaves room, so that the limit holds on new cases in {confidence} of "
            "such studies.",
            confidence=confidence,
        )
        if sample.clusters:
            yield tr(
                "That promise rests on one random row from each cluster, so a large cluster "
                "counts no more than a small one."
            )
    if point.origin == "held_out" and sample.clusters:
        yield tr("No cluster has rows in both halves.")
    if point.in_use:
        yield tr(
            "Figures for a prevalence or a cost take recall and specificity to stay as they are. "
            "Their intervals run from both at their worst to both at their best."
        )


def _verdict(point: OperatingPoint) -> Iterator[str]:
    """What the judging half says of a floor or a ceiling."""
    if "min_recall" in point.rule:
        found, limit = point.intervals["recall"], point.rule["min_recall"]
        is_kept, is_broken = found.low >= limit, found.high < limit
    elif "max_fpr" in point.rule:
        found, limit = point.intervals["fpr"], point.rule["max_fpr"]
        is_kept, is_broken = found.high <= limit, found.low > limit
    else:
        return
    if is_kept:
        yield tr("The held-out cases confirm the limit: the whole interval meets it.")
    elif is_broken:
        yield tr(
            "The held-out cases break the limit: the whole interval misses it. Do not rely on "
            "this threshold."
        )
    else:
        yield tr(
            "The held-out cases neither confirm the limit nor refute it: it lies inside the "
            "interval."
        )


def brackets() -> str:
    return tr("Brackets hold 95% intervals.")


def _origin(point: OperatingPoint) -> str:
    if point.rule:
        return tr(
            "This threshold was chosen on a random half of the cases. The counts and intervals "
            "are from the other half only."
        )
    if point.origin == "stated":
        return tr(
            "This threshold was given. If it was chosen by looking at these same cases, the "
            "figures are optimistic: judge it on other cases."
        )
    if point.origin == "default":
        return tr(
            "0.5 is only a convention. The right threshold depends on what each kind of mistake "
            "costs."
        )
    return tr(
        "This threshold was chosen on a random half of the cases, for the largest TPR − FPR "
        "(Youden). The counts are from the other half only, because a threshold looks too good "
        "on the cases that chose it."
    )


def no_threshold() -> str:
    return tr(
        "No threshold was given. State one with thresholds= (--threshold) to see its confusion "
        "matrix."
    )


def comparison_meaning(pairs: Sequence[Pair]) -> list[str]:
    sentences = []
    for pair in pairs:
        ranked = (pair.a, pair.b) if pair.test.difference > 0 else (pair.b, pair.a)
        high, low = (quoted(name, LONGEST_NAME) for name in ranked)
        if pair.p_holm < 0.05:
            gap = f"{abs(pair.test.difference):.2g}"
            sentences.append(tr("{high} has a higher AUC than {low}, by {gap}: more than chance readily explains.", high=high, low=low, gap=gap))  # fmt: skip
    if any(pair.p_holm >= 0.05 for pair in pairs):
        sentences.append(tr("Where p is 0.05 or more, these cases do not show which column ranks better. That "
"does not prove them equal."))  # fmt: skip
    if not all(pair.test.informative for pair in pairs):
        sentences.append(tr("Where p is undefined, the test has no variation to measure, as when two columns "
"rank the cases alike."))  # fmt: skip
    if (tests := len(pairs)) > 1:
        sentences.append(tr("Among {tests} comparisons, one can look real by luck. Go by Holm's p, which allows "
"for that; the intervals do not. The best AUC of several is itself optimistic.", tests=tests))  # fmt: skip
    return sentences


def limits(sample: Sample) -> list[str]:
    return [
        tr(
            "The figures are fair only if no model was trained or tuned on these cases. The file "
            "cannot show that."
        ),
        tr(
            "Intervals are 95% ones: an AUC's is a score interval, and a rate's, in brackets, is "
            "Clopper and Pearson's. They cover the luck of sampling, not wrong labels or use on "
            "another population."
        ),
        tr("The intervals are widened for the clusters, which must be independent of each other.")
        if sample.clusters
        else tr(
            "Intervals need independent rows. If one person can have several, name the column "
            "that says who with cluster= (--cluster)."
        ),
    ]
