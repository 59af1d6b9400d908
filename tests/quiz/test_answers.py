"""Sit the exam: answer each question from what the student is shown, without the package.

A solver gets a `Sheet`. It returns a number, or words that only the right option has.
"""

import math
import re
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import expit, logit, softmax
from scipy.stats import binom, binomtest, norm
from sklearn import metrics

from rocteach.quiz.bank import LESSONS, questions_of

QUESTIONS = [question for lesson in LESSONS for question in questions_of(lesson)]


def numbers(text):
    found = re.findall(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?", text.replace("−", "-"))
    return [float(each.replace(",", "")) for each in found]


class Sheet:
    """The words, the table, and the picture as its alt text tells it."""

    def __init__(self, item):
        self.text = f"{item.story} {item.ask}"
        self.n = numbers(self.text)
        self.table = [[str(cell) for cell in row] for row in item.table]
        self.rows = [numbers(" ".join(row)) for row in self.table[1:]]
        self.options = [text for text, _ in item.options]
        self.lines, self.named = [], {}
        self.alt = item.chart.alt if item.chart else ""
        for line in self.alt.split(").")[1:-1]:
            self.lines.append([numbers(point) for point in re.findall(r"\(([^()]*)", line)])
            self.named |= {k: numbers(v) for k, v in re.findall(r"\b([PQRS]) \(([^()]*)", line)}

    def word(self, pattern):
        return re.search(pattern, self.text)[1]

    def after(self, pattern):
        """The list of numbers that follows some words."""
        return numbers(self.word(pattern + r" ([\d., ]+)"))


def cases(tp, fp, fn, tn):
    counts = np.round([tp, fp, fn, tn]).astype(int)
    return np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)


def labelled(positives, negatives):
    return [1] * len(positives) + [0] * len(negatives), [*positives, *negatives]


def area(line):
    return metrics.auc(*np.transpose(line))


def height(line, x):
    return np.interp(x, *np.transpose(line))


def read_a_matrix(s):
    top, *rows = s.table
    cell = {frozenset([row[0], top[k]]): int(row[k]) for row in rows for k in (1, 2)}
    y, called = cases(
        *(
            cell[frozenset([did, truth])]
            for did in ("Rejected", "Passed")
            for truth in ("Really unripe", "Really ripe")
        )
    )
    asked = s.word(r"scanner's (\w+)")
    score = metrics.recall_score if asked in ("recall", "specificity") else metrics.precision_score
    return score(y, called, pos_label=int(asked in ("recall", "precision")))


def read_a_leaflet(s):
    return {
        "sensitivity": "Of those who have",
        "specificity": "Of those free",
        "positive": "Of those who test positive",
        "negative": "Of those who test negative",
    }[s.word(r"its (\w+)")]


def precision_in_a_town(s):
    found, cleared, town, sick = s.n
    return sick * found / (sick * found + (town - sick) * (100 - cleared))


def f1_baseline(s):
    _, total, scams = s.n
    return metrics.f1_score(*cases(scams, total - scams, 0, 0))


def f1_of_a_crowd(s):
    flagged, cleared = re.split("Cleared", s.alt)
    counts = [part.count(row) for part in (flagged, cleared) for row in ("Infected", "Healthy")]
    return metrics.f1_score(*cases(*counts))


def rate_at_a_threshold(s):
    return np.mean(np.ravel(s.lines["FPR" in s.text]) >= s.n[0])


def move_the_threshold(s):
    old, *rates, new = s.n
    (possible,) = (o for o in s.options if all(np.subtract(numbers(o), rates) * (old - new) >= 0))
    return possible


def find_the_boundary(s):
    per_a, per_b, start, a, score = s.n
    return (logit(score) + start - per_a * a) / per_b


def pick_a_model(s):
    return "Model " + max(s.table[1:], key=lambda row: numbers(row[2]))[0]


def count_from_a_point(s):
    fpr, tpr = s.named[s.word(r"point (\w)")]
    return tpr * s.n[0] + fpr * s.n[1]


def read_the_queue(s):
    def drawn(queue):
        y = [letter == "S" for letter in queue.split()]
        return np.transpose(metrics.roc_curve(y, -np.arange(10), drop_intermediate=False)[:2])

    (queue,) = (option for option in s.options if np.allclose(drawn(option), s.lines[0]))
    return queue


def place_a_threshold(s):
    higher = sum(threshold > s.n[-1] for threshold in s.n[:4])
    return "Point " + sorted(s.named, key=s.named.get)[higher]


def count_the_points(s):
    ratings = labelled(s.after("sick get"), s.after("healthy get"))
    return len(metrics.roc_curve(*ratings, drop_intermediate=False)[0])


def count_the_pairs(s):
    return metrics.roc_auc_score(*labelled(s.after("patients get"), s.after("ones get")))


def add_the_trapezoids(s):
    return area(s.lines[0])


def labels_for_scores(s):
    _, tp, sick, fp, healthy = s.n
    return metrics.roc_auc_score(*cases(tp, fp, sick - tp, healthy - fp))


def change_the_results(s):
    """Make the change to two sets of scores."""
    k = s.n[-1]
    changes = {
        "whole number": lambda y, x: (y, np.round(x / k)),
        "divides": lambda y, x: (y, x / k),
        "squares": lambda y, x: (y, x**2),
        "threshold": lambda y, x: (y, x),
        "enters": lambda y, x: (y.repeat(np.where(y, 1, int(k))), x.repeat(np.where(y, 1, int(k)))),
        "1 minus": lambda y, x: (y, 1 - x),
        "multiplies": lambda y, x: (y, x * k),
        "mean score": lambda y, x: (y, np.full(len(x), x.mean())),
        "one decimal": lambda y, x: (y, x.round(1)),
        "leaves out": lambda y, x: (y[x >= k], x[x >= k]),
    }
    change = next(change for words, change in changes.items() if words in s.text)
    y = np.arange(200) % 2
    scores = expit(1.5 * np.random.default_rng(0).normal(y) - 1)
    before, after = metrics.roc_auc_score(y, scores), metrics.roc_auc_score(*change(y, scores))
    outcomes = {
        f"stay at {s.n[2]:.2f}": before,
        f"become {1 - s.n[2]:.2f}": 1 - before,
        "0.50": 0.5,
    }
    return next((words for words, auc in outcomes.items() if math.isclose(auc, after)), "depends")


def do_the_opposite(s):
    return 1 - s.named[s.word(r"point (\w)")]["TPR" in s.text]


def best_marker(s):
    return max(max(auc, 1 - auc) for auc in s.rows[0])


def type_an_intercept(s):
    start, _, wanted, total, _ = s.n
    assert expit(total) == pytest.approx(wanted, abs=0.001)
    return start - total


def tamper(s):
    a, b, start = np.divide(*s.rows[::-1])
    if not math.isclose(a, b):
        return "turns"
    if not math.isclose(a, start):
        assert a > 0
        return "slides"
    return "stays, and the AUC is " + ("the same" if a > 0 else "1")


def when_to_stop(s):
    (lowest, epoch), (next_lowest, _), *_ = sorted((loss, epoch) for epoch, loss in s.lines[1])
    assert next_lowest - lowest > 0.025, "too close to see"
    return epoch


def two_averages(s):
    clean, polluted, tn, tp = s.n
    y, called = cases(tp, clean - tn, polluted - tp, tn)
    return metrics.recall_score(y, called, average=s.word(r"the (\w+) average"))


def figure_to_report(s):
    return max(s.rows, key=lambda row: row[2])[3]


def lower_the_threshold(s):
    _, tp, fp, more, found = s.n
    return (tp + found) / (tp + fp + more)


def one_against_the_rest(s):
    own, counts = s.table[0].index(s.word(r"With (\w+)")) - 1, np.ravel(s.rows).astype(int)
    y, called = np.repeat(np.arange(9) // 3, counts), np.repeat(np.arange(9) % 3, counts)
    return 1 - metrics.recall_score(y != own, called != own)


def use_the_own_column(s):
    name = s.word(r"AUC of (\w+)")
    assert np.allclose(np.sum(s.rows, axis=1), 1)
    scores = [row[s.table[0].index(name) - 1] for row in s.rows]
    return metrics.roc_auc_score([row[0] == name for row in s.table[1:]], scores)


def average_the_aucs(s):
    sizes, aucs = np.transpose(s.rows)
    return np.average(aucs, weights=sizes if "weighted" in s.text else None)


def winning_score(s):
    logits, powers = np.transpose(s.rows)
    assert powers.max() / powers.sum() == pytest.approx(softmax(logits).max(), abs=0.002)
    return powers.max() / powers.sum()


def search_for_a_class(s):
    each, percent = s.n
    fpr, tpr = np.transpose(s.lines[s.alt.count(":", 0, s.alt.index(s.word(r"search for (\w+)")))])
    return np.interp(percent / 100, tpr, fpr) * 9 * each


def foresee_precision(s):
    _, _, tp, fp, one_in = s.n
    return metrics.precision_score([1, 0], [1, 1], sample_weight=[tp, fp * (one_in - 1)])


def add_the_steps(s):
    recall, precision = np.transpose(s.lines[0])
    weights = np.diff([recall, recall / precision - recall], prepend=0).ravel()
    return metrics.average_precision_score(*labelled([3, 2, 1], [3, 2, 1]), sample_weight=weights)


def guessing(s):
    return metrics.average_precision_score(*cases(s.n[0], s.n[1], 0, 0))


def what_carries_over(s):
    before, after = (Fraction(int(s.n[k]), int(s.n[k + 1])) for k in (0, 2))
    verb = "stays" if before == after else "rises" if after > before else "falls"
    return rf"stays, and the (average )?precision {verb}"


def threshold_from_costs(s):
    _, scrapping, shipping = s.n
    risks = np.linspace(0, 1, 20_001)
    return risks[risks * shipping > (1 - risks) * scrapping][0]


def cheapest_point(s):
    bad, good, cost_fp, cost_fn = s.n
    bills = {
        k: round(cost_fp * good * x + cost_fn * bad * (1 - y)) for k, (x, y) in s.named.items()
    }
    (cheapest,) = (name for name, bill in bills.items() if bill == min(bills.values()))
    return "Point " + cheapest


def youdens_price(s):
    people, sick = s.n
    return (1 / sick) / (1 / (people - sick))


def beat_the_baseline(s):
    good, bad, cost_fp, cost_fn, fp, fn = s.n
    return min(good * cost_fp, bad * cost_fn) - fp * cost_fp - fn * cost_fn


def plan_a_study(s):
    count, margin, wanted = s.n
    return count * (margin / wanted) ** 2


def read_the_intervals(s):
    (better,) = (name for name, line in zip("PQRS", s.lines, strict=True) if np.min(line) >= 0)
    return "Model " + better


def write_the_sentence(s):
    gap, _, low, high, p, _ = s.n
    assert p == pytest.approx(2 * norm.sf(abs(gap) / ((high - low) / 3.92)), abs=0.00051)
    assert (p < 0.05) == (low * high > 0)
    return "new one ranks" if low > 0 else "old one ranks" if high < 0 else "cannot tell"


def surest_study(s):
    def hanley_mcneil(m, n, a=0.8):
        return (
            (a - a * a + (m - 1) * (a / (2 - a) - a * a) + (n - 1) * (2 / (1 + a) - 1) * a * a)
            / m
            / n
        )

    return "Plan " + "PQRS"[np.argmin([hanley_mcneil(*row) for row in s.rows])]


def brier_score(s):
    return metrics.brier_score_loss([row[1] == "rain" for row in s.table[1:]], np.ravel(s.rows))


def count_the_good_mail(s):
    return s.n[0] * (1 - height(s.lines[0], s.n[1]))


def calibration_error(s):
    score, mails, spam = np.transpose(s.rows)
    return abs(score * mails - spam).sum() / mails.sum()


def choose_the_cure(s):
    """Try each change, of every size."""
    score, observed = np.transpose(s.lines[0])
    z, size = logit(score), np.linspace(0, 3, 61)[:, None]
    totals = {
        "steepness below": z / (1 + size),
        "steepness above": z * (1 + size),
        "shift below": z - size,
        "shift above": z + size,
    }
    errors = {
        cure: abs(expit(total) - observed).mean(axis=1).min() for cure, total in totals.items()
    }
    best, second, *_ = sorted(errors, key=errors.get)
    assert errors[second] > 3 * errors[best]
    return best


def find_the_leak(s):
    faults = {
        "dealt the samples": "several sets",
        "whole table": "genes",
        "threshold on the test": "threshold",
        "three sets together": "training cases",
    }
    (fault,) = (fault for words, fault in faults.items() if words in s.text)
    return fault


def share_of_the_cancers(s):
    (_, *malignant), (_, *benign) = s.rows
    y, called = cases(benign[1], malignant[1], benign[0], malignant[0])
    assert metrics.recall_score(y, called) == pytest.approx(s.n[2], abs=0.00501)
    return metrics.recall_score(y, called, pos_label=0)


def crossing_curves(s):
    limit, greater, lesser, sick = s.n
    advised = "PQ".index(s.word(r"advises (\w)"))
    areas = area(s.lines[advised]), area(s.lines[1 - advised])
    assert areas == pytest.approx((greater, lesser), abs=0.00501)
    return sick * max(height(line, limit / 100) for line in s.lines)


def two_groups(s):
    refused, accepted = np.array(s.rows[:2])
    return np.subtract(*refused / (refused + accepted))


def promise_the_bad_end(s):
    recall, fpr = s.rows
    return min(recall) if "at least" in s.text else max(fpr)


def read_the_note(s):
    radius, code = np.transpose([row for row in s.rows if row[0] != 999])
    return metrics.roc_auc_score(code == 1, radius)


def follow_the_plan(s):
    return height(s.lines[1], min(threshold for threshold, fpr in s.lines[0] if fpr <= s.n[0]))


def blank_rows(s):
    patients, flagged, *_ = s.n
    return flagged / patients


def after_the_test(s):
    plus, minus, before = s.n
    return expit(logit(before / 100) + math.log(plus if "is positive" in s.text else minus))


def forecast_the_recall(s):
    fpr, _, mild = s.n
    return np.average([height(line, fpr) for line in s.lines], weights=[100 - mild, mild])


def rows_from_one_patient(s):
    _, patients, rows, margin = s.n
    return margin * math.sqrt(rows / patients)


def keep_the_promise(s):
    confidence, floor, sick, *lowest, _ = s.n
    misses, risks = np.transpose(s.rows)
    assert risks == pytest.approx(binom.cdf(misses, sick, 1 - floor / 100), abs=0.00051)

    def is_safe(threshold):
        found = int(sick - np.less(lowest, threshold).sum())
        test = binomtest(found, int(sick), floor / 100, alternative="greater")
        return test.pvalue <= 1 - confidence / 100

    return max(filter(is_safe, lowest))


def token_probability(s):
    chance = {token: float(share) for token, share in s.table[1:]}
    assert sum(chance.values()) == pytest.approx(1)
    return chance["yes"] / (chance["yes"] + chance["no"])


def kappa(s):
    return metrics.cohen_kappa_score(*cases(*s.n[1:]))


def perfect_model(s):
    total, abusive, found, alarms = s.n
    return abusive * found / (abusive * found + (total - abusive) * alarms)


def cut_in_a_better_place(s):
    positive, negative = s.n
    return max(
        metrics.accuracy_score(
            *cases(y * positive, x * negative, (1 - y) * positive, (1 - x) * negative)
        )
        for x, y in s.named.values()
    )


def explain_the_gap(s):
    if "judge" in s.text:
        by_judge, by_people = s.n[-2:]
        return "model errs too" if by_judge > by_people else "at random"
    return "training" if "public" in s.text else "tuned"


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.name)
def test_the_key_follows_from_what_the_student_sees(question):
    solve = globals()[question.draw.__name__]
    for item in question.variants("solved", 20):
        answer = solve(Sheet(item))
        if item.is_choice:
            picked = [verdict.passed for text, verdict in item.options if re.search(answer, text)]
            assert picked == [True], item
        else:
            assert item.question.right == pytest.approx(answer, abs=0.0001), item
