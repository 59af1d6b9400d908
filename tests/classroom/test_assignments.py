"""The shipped assignments: right answers earn their marks, wrong ones lose just theirs."""

import ast
import functools
import re
from contextlib import closing

import matplotlib.pyplot as plt
import numpy as np
import pytest

from rocteach import bundle
from rocteach.classroom.marks.trial import TrustedKernel, model_answers, try_answers
from rocteach.classroom.master.cells import Student
from rocteach.classroom.master.notebooks import for_class, handout
from rocteach.classroom.master.reader import read_editions
from rocteach.classroom.sandbox.kernel import Kernel
from rocteach.classroom.sandbox.process import Limits
from rocteach.language import LANGUAGES
from tools.simulate_copying import simulate

NAMES = ["hw1", "hw2", "hw3", "hw4"]
SEEDS = [0, 20_270_102, 2**32 - 1]
THAI = re.compile("[ก-๛]")

# A question, the code that follows its model answer, the marks lost, and words of the advice.
MISTAKES = {
    "hw1": [
        ("counts", "fp, fn = fn, fp", 2, "FP counts"),
        ("accuracy", "lazy_accuracy = sick.mean()", 1, "share of the sick"),
        ("rates", "officer = tp / patients", 1, "divided by everyone"),
        ("rates", "f1 = (officer + patient) / 2", 1, "plain mean"),
        ("rates", "patient = 0.9; f1 = 2 * officer * patient / (officer + patient)", 1, "that is precision"),
        ("any_threshold", "rates = lambda y, s, t: ((score[sick] >= t).mean(), (score[~sick] >= t).mean())", 1, "its arguments"),
        ("any_threshold", "rates = lambda y, s, t: ((s[y] >= t).mean(), (~y & (s >= t)).mean())", 1, "FPR comes second"),
        ("safe_threshold", "safe_threshold -= 0.01; extra_visits += (score == round(safe_threshold, 2)).sum()", 2, "One step higher"),
        ("any_threshold", "rates = lambda y, s, t: ((s[y] > t).mean(), (s[~y] > t).mean())", 1, ">="),
        ("safe_threshold", "safe_threshold = 0", 2, "referring everyone"),
    ],
    "hw2": [
        ("tapper_curve", "tapper_fpr, tapper_tpr = tapper_tpr, tapper_fpr", 2, "are the TPRs"),
        ("tapper_curve", "tapper_tpr = tapper_tpr[1:]", 1, "infinity"),
        ("tapper_curve", "tapper_auc = np.diff(tapper_fpr) @ tapper_tpr[1:]", 1, "not steps"),
        ("tapper_curve", "tapper_fpr, tapper_tpr, tapper_auc = tapper_tpr, tapper_fpr, 1 - tapper_auc", 2, "are the TPRs"),
        ("pairs", "wins += ties; best_case_auc = (wins + ties) / lead.size", 1, "ties among the wins"),
        ("pairs", "best_case_auc = rt.roc_auc(unripe, rating)", 1, "AUC today"),
        ("app", "app_auc = rt.roc_auc(unripe, app_score >= 0.5)", 1, "predicted labels"),
        ("app", "corner = corner[::-1]", 1, "wrong order"),
        ("meter", "meter_score = dry_matter < 32", 0.5, "made labels"),
        ("meter", "meter_score, meter_auc = dry_matter, 1 - meter_auc", 1, "Turn the order"),
        ("meter", "opposite = (backwards.tpr, backwards.fpr)", 1, "swapped FPR and TPR"),
        ("meter", "flag = dry_matter <= {{reading}}; opposite = (flag[~unripe].mean(), flag[unripe].mean())", 1, "opposite of >= is <"),
        ("upgrades", "free_threshold = 1 - free_threshold", 1, "wrong way"),
        ("upgrades", "retuned_auc = app_auc", 1, "Turning the weights"),
        ("rule", "best_catch = lambda y, s, m: rt.roc(y, s).tpr[rt.roc(y, s).fpr < m].max()", 0.5, "exactly at"),
        ("rule", "meter_limit += 0.5", 2, "than the owner allows"),
        ("rule", "meter_limit = -meter_limit", 2, "back into a reading"),
    ],
    "hw3": [
        ("loss", "early_loss = -np.log(p_val_after({{early}}).max(axis=1)).mean()", 1, "largest score"),
        ("matrix", "matrix = matrix.T; blast_recall = matrix[3, 3] / matrix[3].sum()", 2, "truth in the columns"),
        ("matrix", "blast_recall = matrix[3, 3] / matrix[:, 3].sum()", 1, "gives precision"),
        ("averages", "by_leaf, by_class = by_class, by_leaf", 2, "gave the macro"),
        ("averages", "by_leaf = (named == truly).mean()", 1, "micro F1"),
        ("class_auc", "blast_auc = rt.roc_auc(y_val == 3, p_val.max(axis=1))", 1, "largest score"),
        ("class_auc", "lookalike_auc = blast_auc", 1, "easy leaves"),
        ("class_auc", "micro_auc = np.mean([rt.roc_auc(y_val == k, p_val[:, k]) for k in range(4)])", 1, "the macro average"),
        ("season", "c = rt.confusion(y_val == 3, p_val[:, 3] >= {{alarm}}); alarm_rates = c.tpr, c.fpr", 1, "validation set"),
        ("season", "false_alarms = season_photos * alarm_rates[1]", 1, "not of all"),
        ("season", "season_precision = (y_test[alarm] == 3).mean()", 1, "does not carry over"),
        ("average_precision", "blast_ap = rt.roc_auc(y_test == 3, p_test[:, 3])", 0.5, "ROC curve"),
        ("average_precision", "guessing_ap = 0.5", 0.5, "on a ROC plot"),
        ("average_precision", "curve_precision = blast_curve.at(0.5).precision", 1, "first reaches the goal"),
    ],
    "hw4": [
        ("leak", "clean_auc = rt.roc_auc(y_report[seen], new_report[seen])", 1, "its memory"),
        ("leak", "clean_auc = rt.roc_auc(y_report, new_report)", 1, "never met"),
        ("threshold", "chosen_threshold = cost_fp / (cost_fp + cost_fn)", 2, "true probabilities"),
        ("threshold", "chosen_threshold = validation.best_threshold(by='youden')", 2, "Youden"),
        ("threshold", "chosen_threshold = 0.5", 2, "every distinct score"),
        ("saving", "extra = cost_fp * (~y_test).sum() - no_model_cost; no_model_cost += extra; saving += extra", 1, "flagging everyone"),
        ("saving", "saving = no_model_cost - promised_cost", 2, "on the test set"),
        ("intervals", "gap_interval = (-paired.high, -paired.low)", 2, "new model first"),
        ("intervals", "old = rt.auc_interval(y_test, old_test, level={{level}} / 100); gap_interval = (alone.low - old.high, alone.high - old.low)", 2, "ignores the pairing"),
        ("calibration", "forecast = (new_test >= 0.5).sum()", 1, "No threshold"),
        ("calibration", "mended = new_test * y_val.mean() / new_val.mean()", 2, "by a constant"),
        ("calibration", "mended = y_test", 2, "keeps the ranking"),
        ("groups", "group_rates = (asked[remote].mean(), asked[~remote].mean()); extra_flagged = -np.diff(group_rates)[0] * (remote & ~y_test).sum()", 1, "all the customers"),
        ("groups", "extra_flagged = (group_rates[0] - group_rates[1]) * remote.sum()", 1, "nobody else"),
    ],
}  # fmt: skip

# Other roads to a right answer, most of them through scikit-learn.
ALTERNATIVES = {
    "hw1": {
        "counts": "tn, fp, fn, tp = metrics.confusion_matrix(sick, score >= {{cut}}).ravel()",
        "rates": "f1 = metrics.f1_score(sick, score >= {{cut}})",
    },
    "hw2": {
        "tapper_curve": "tapper_fpr, tapper_tpr, _ = (a[::-1] for a in metrics.roc_curve(unripe, ratings['{{tapper}}']))",
        "app": "app_auc = metrics.roc_auc_score(unripe, app_score)",
        "meter": "meter_score = 1 / dry_matter",
        "upgrades": "free_threshold = app_score[app_score >= free_threshold].min()",
        "rule": "meter_limit += 0.05",
    },
    "hw3": {
        "loss": "early_loss, late_loss = (metrics.log_loss(y_val, p_val_after(n)) for n in ({{early}}, {{late}}))",
        "matrix": "matrix = metrics.confusion_matrix(truly, named)",
        "averages": "f1_by_class, by_leaf, by_class = (metrics.f1_score(truly, named, average=a) for a in (None, 'weighted', 'macro'))",
        "class_auc": "micro_auc = metrics.roc_auc_score(y_val, p_val, multi_class='ovr', average='micro')",
        "season": "false_alarms = round(false_alarms)",
        "average_precision": "blast_ap = metrics.average_precision_score(y_test == 3, p_test[:, 3]); p, r, _ = metrics.precision_recall_curve(y_test == 3, p_test[:, 3]); curve_precision = p[r >= {{floor}} / 100][-1]",
    },
    "hw4": {
        "threshold": "chosen_threshold = validation.thresholds[totals == totals.min()].min() - 0.0004",
        "calibration": "from sklearn.linear_model import LogisticRegression; z = lambda p: np.log(p / (1 - p))[:, None]; mended = LogisticRegression().fit(z(new_val), y_val).predict_proba(z(new_test))[:, 1]",
        "intervals": "new_interval, gap_interval = ((r.low, r.high) for r in (rt.auc_interval(y_test, new_test, 'delong', level={{level}} / 100), rt.compare_auc(y_test, new_test, old_test, method='delong', level={{level}} / 100)))",
        "groups": "extra_flagged = round(extra_flagged)",
    },
}  # fmt: skip

each_assignment = pytest.mark.parametrize("name", NAMES)
each_language = pytest.mark.parametrize("language", LANGUAGES)


@functools.cache
def editions(name):
    return read_editions(bundle.ASSIGNMENTS / f"{name}.md")


def student(seed, language="en"):
    return Student(f"{seed:03}", "Student 01", language, seed)


def losses(master, results):
    lost = {name: master.questions[name].points - results[name].earned for name in results}
    return {name: marks for name, marks in lost.items() if marks}


def amended(master, endings):
    return {
        name: f"{code}\n{endings.get(name, '')}" for name, code in model_answers(master).items()
    }


def typed_numbers(master, seed):
    """Each question's right values as a student would type them. Functions stay blank."""
    kernel = TrustedKernel()
    try_answers(master, student(seed), model_answers(master), kernel)
    answers = {}
    for cell in master.cells:
        if cell.role == "answer" and (names := re.findall(r"(?m)^(\w+) = \.\.\.", cell.source)):
            lines = [f"{name} = {np.round(kernel.names[name], 3).tolist()}" for name in names]
            answers[cell.question] = "\n".join([cell.source, *lines])
    return answers


def run_all(master, language, answers):
    names = {}
    try:
        for cell in master.cells_for(student(1, language)):
            if cell.is_code:
                filled = cell.role == "answer" and cell.question in answers
                exec(master.fill(answers[cell.question], 1) if filled else cell.source, names)
    finally:
        plt.close("all")


def test_every_shipped_assignment_is_tested():
    assert sorted(path.stem for path in bundle.ASSIGNMENTS.glob("hw*.md")) == NAMES


@each_assignment
@each_language
def test_the_shape_and_the_stated_points(name, language):
    master = editions(name)[language]
    questions = master.questions.values()
    assert 5 <= len(questions) <= 8
    assert sum(not question.test for question in questions) == 1
    assert f"· {master.points:g} " in master.cells[0].source
    for question in questions:
        assert f"({question.points:g} " in question.title
        assert question.lessons


@each_assignment
def test_each_version_is_sound_and_pasted_code_earns_under_half(name):
    found = simulate(name, students=12)
    assert found.own == [1] * 12 and found.broken == []
    assert np.mean(found.public) < 0.5 and np.mean(found.classmate) < 0.5


@each_assignment
def test_a_blank_earns_nothing_and_its_advice_is_thai(name):
    master = editions(name)["th"]
    blank = try_answers(master, student(2**32 - 1, "th"), {})
    assert [result.earned for result in blank.values()] == [0] * (len(master.questions) - 1)
    for question in master.questions.values():
        texts = (node for node in ast.walk(ast.parse(question.test)) if type(node) is ast.Constant)
        assert all(THAI.search(text.value) for text in texts if " " in str(text.value))


@each_assignment
def test_model_answers_survive_the_crossing_from_a_real_kernel(name):
    master = editions(name)["th"]
    with closing(Kernel(Limits(sandbox=()))) as kernel:
        assert (
            losses(master, try_answers(master, student(5, "th"), model_answers(master), kernel))
            == {}
        )


@pytest.mark.parametrize(
    ("name", "question", "mistake", "marks", "words"),
    [(name, *mistake) for name in NAMES for mistake in MISTAKES[name]],
)
def test_a_typical_mistake_loses_just_its_marks(name, question, mistake, marks, words):
    master = editions(name)["en"]
    results = try_answers(master, student(7), amended(master, {question: mistake}))
    assert losses(master, results) == {question: marks}
    advice = [part.advice for part in results[question].parts if not part.passed]
    assert words in " ".join(advice)


FROM_COUNTS = {
    "accuracy": "accuracy, lazy_accuracy = (tp + tn) / patients, (fp + tn) / patients",
    "rates": "officer, patient, nurse = tp / (tp + fn), tp / (tp + fp), tn / (tn + fp)\n"
    "f1 = 2 * tp / (2 * tp + fp + fn)",
}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_slip_is_paid_for_once(seed):
    master = editions("hw1")["en"]
    right = model_answers(master)
    strict = {
        name: code.replace(">= {{cut}}", "> {{cut}}").replace(">= t", "> t").replace(">= s", "> s")
        for name, code in right.items()
    }
    dropped = strict["counts"].replace("~referred", "(score < {{cut}})")
    for answers, lost in (
        (right | FROM_COUNTS | {"counts": strict["counts"]}, {"counts": 1}),
        (right | FROM_COUNTS | {"counts": dropped}, {"counts": 1}),
        (right | FROM_COUNTS | {"counts": right["counts"] + "\nfp, fn = fn, fp"}, {"counts": 2}),
        (strict, {"counts": 1, "any_threshold": 1}),
        (
            right | FROM_COUNTS | {"counts": "tp, fp, fn, tn = 1, 20, 30, 4"},
            {"counts": 4, "accuracy": 2, "rates": 4},
        ),
    ):
        assert losses(master, try_answers(master, student(seed), answers)) == lost


def test_rounding_is_named_as_the_cause():
    master = editions("hw1")["en"]
    results = try_answers(
        master, student(9), amended(master, {"rates": "f1, nurse = round(f1, 2), 0.5"})
    )
    assert [part.cause for part in results["rates"].parts] == ["", "", "", "rounded"]


def test_a_percentage_is_named_as_the_cause():
    master = editions("hw1")["en"]
    endings = {"rates": "officer, nurse = round(100 * officer, 1), 50", "counts": "tp *= 100"}
    results = try_answers(master, student(9), amended(master, endings))
    assert [part.cause for part in results["rates"].parts] == ["percent", "", "", ""]
    assert not any(part.cause for part in results["counts"].parts)


def test_the_lowest_rejected_score_is_a_threshold_at_three_decimals():
    master = editions("hw2")["en"]
    ending = "free_threshold = round(app_score[app_score >= free_threshold].min(), 3)"
    # With these data, rounding it leaves out a fruit.
    for seed in (7, 9):
        results = try_answers(master, student(seed), amended(master, {"upgrades": ending}))
        assert losses(master, results) == {}


@each_assignment
def test_other_right_answers_earn_everything(name):
    master = editions(name)["en"]
    endings = {q: f"from sklearn import metrics\n{code}" for q, code in ALTERNATIVES[name].items()}
    assert losses(master, try_answers(master, student(7), amended(master, endings))) == {}


@each_assignment
def test_typed_numbers_fit_their_owner_and_not_a_friend(name):
    master = editions(name)["en"]
    answers = typed_numbers(master, seed=1)
    own = try_answers(master, student(1), answers)
    with_a_function = {q for q in own if "def " in master.questions[q].solution}
    assert set(losses(master, own)) == with_a_function
    friends = [try_answers(master, student(seed), answers) for seed in range(2, 9)]
    earned = np.array([[result.earned for result in copied.values()] for copied in friends])
    # Two students can share a rounded value by chance.
    assert not np.median(earned, axis=0).any()
    assert earned.sum(axis=1).mean() <= 0.05 * master.points


@pytest.mark.parametrize(("name", "language"), list(zip(NAMES, ["th", "en"] * 2, strict=True)))
def test_a_handout_runs_blank_and_solved(name, language, capsys):
    master = editions(name)[language]
    checks = len(master.questions) - 1
    run_all(master, language, {})
    blank = {"en": "Not answered yet", "th": "ยังไม่ได้ตอบ"}[language]
    assert capsys.readouterr().out.count(blank) == checks
    run_all(master, language, model_answers(master))
    assert capsys.readouterr().out.count("✓") == checks


@each_assignment
def test_running_a_given_cell_again_leaves_the_data_as_they_were(name):
    names = {}
    for cell in editions(name)["en"].cells_for(student(1)):
        if cell.role in ("identity", "given"):
            exec(cell.source, names)
            before = {
                key: value.copy() for key, value in names.items() if type(value) is np.ndarray
            }
            exec(cell.source, names)
            np.testing.assert_equal({key: names[key] for key in before}, before)


@each_assignment
@each_language
def test_a_handout_holds_no_solution_or_hidden_test(name, language):
    master = editions(name)[language]
    cells = [*handout(master, student(1, language)).cells, *for_class(master, "0", language).cells]
    text = "\n".join(cell.source for cell in cells)
    assert bool(THAI.search(text)) == (language == "th")
    for question in [*master.questions.values(), *(master.asked(q, 1) for q in master.questions)]:
        secrets = f"{question.solution}\n{question.test}".splitlines()
        for node in ast.walk(ast.parse(question.test)):
            if isinstance(node, ast.Constant) and " " in str(node.value):
                secrets.append(node.value)
        for secret in map(str.strip, secrets):
            assert not secret or secret.startswith("def ") or secret not in text
