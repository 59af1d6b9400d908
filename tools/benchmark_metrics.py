"""Time every metric beside its peers, check that they agree, and print Markdown tables.

    pip install statsmodels MLstatkit    # and R with its pROC package
    pip install rapidstats pyarrow scors    # these may need a Rust compiler
    python tools/benchmark_metrics.py [--quick] [--only WORD ...]

A peer that is not installed is named and left out. The exit status is 1 if a peer gives another
answer.
"""

import argparse
import itertools
import math
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

import numpy as np
from scipy import stats
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve
from tqdm import tqdm

from rocteach import metrics as rt

OURS, SKLEARN, SCIPY = "rocteach", "scikit-learn", "scipy"
# Each peer, and a module that it needs but does not import at once.
PEERS = {
    "rapidstats": "pyarrow",
    "scors": "numpy",
    "MLstatkit": "scipy",
    "statsmodels": "statsmodels.stats.api",
}
K, M = 1_000, 1_000_000
CLASSES = SITES = 5
RESAMPLES = 2000
KIND = ["Cases", "Positive", "Ties", "Type"]
PLAIN_DATA = (0.5, False, "float64")
DISAGREES = "**answers**"
# A call is repeated for SECONDS_EACH, and at least three times if that fits within PATIENCE.
SECONDS_EACH, PATIENCE = 0.05, 1.2


@dataclass
class Data:
    """Made-up labels and probabilities; with ties, they are rounded to two decimals."""

    cases: int
    prevalence: float
    ties: bool
    dtype: str

    @property
    def kind(self) -> list[str]:
        return [
            f"{self.cases:,}",
            f"{self.prevalence:.0%}",
            "yes" if self.ties else "no",
            self.dtype,
        ]

    @cached_property
    def y(self) -> np.ndarray:
        return (np.random.default_rng(0).random(self.cases) < self.prevalence).astype(int)

    @cached_property
    def a(self) -> np.ndarray:
        return self._model(seed=1, skill=1.0)

    @cached_property
    def b(self) -> np.ndarray:
        return self._model(seed=2, skill=0.9)

    @cached_property
    def predicted(self) -> np.ndarray:
        return (self.a >= 0.5).astype(int)

    @cached_property
    def curve(self) -> rt.Roc:
        return rt.roc(self.y, self.a)

    @cached_property
    def counts(self) -> rt.Confusion:
        return rt.confusion(self.y, self.predicted)

    @cached_property
    def found(self) -> tuple[int, int]:
        """The positives found, and all of them."""
        return int(self.counts.tp), int(self.counts.tp + self.counts.fn)

    @cached_property
    def patients(self) -> np.ndarray:
        """An id as text for each row, with about ten rows to an id."""
        numbers = np.random.default_rng(4).integers(self.cases // 10, size=self.cases)
        return np.array([f"patient-{number}" for number in numbers.tolist()], dtype=object)

    @cached_property
    def sites(self) -> list[rt.AucInterval]:
        parts = zip(np.array_split(self.y, SITES), np.array_split(self.a, SITES), strict=True)
        return [rt.auc_interval(y, scores, method="delong") for y, scores in parts]

    @cached_property
    def multiclass(self) -> tuple[np.ndarray, np.ndarray]:
        """The positives are class 0. Ties come from rounded logits, so rows still sum to 1."""
        rng = np.random.default_rng(3)
        labels = np.where(self.y == 1, 0, rng.integers(1, CLASSES, self.cases))
        logits = rng.normal(size=(self.cases, CLASSES)) + np.eye(CLASSES)[labels]
        odds = np.exp(logits.round() if self.ties else logits)
        return labels, (odds / odds.sum(axis=1, keepdims=True)).astype(self.dtype)

    def _model(self, seed: int, skill: float) -> np.ndarray:
        logits = np.random.default_rng(seed).normal(size=self.cases) + skill * (self.y - 0.5)
        scores = 1 / (1 + np.exp(-logits))
        return (scores.round(2) if self.ties else scores).astype(self.dtype)


Call = Callable[[Data], float]
Timer = Callable[[Data], tuple[float, float] | None]


def timed(call: Callable[[Any], float], data: Any) -> tuple[float, float]:
    """The shortest time of a call, and its answer."""
    times: list[float] = []
    while sum(times) < SECONDS_EACH or (len(times) < 3 and sum(times) < PATIENCE):
        start = time.perf_counter()
        answer = call(data)
        times.append(time.perf_counter() - start)
    return min(times), float(answer)


class PRoc:
    """One R process, which times pROC itself so that no start-up or transfer is counted."""

    def __init__(self, folder: Path) -> None:
        self.file, self.version = folder / "cases", ""
        self.r: Any = None
        if shutil.which("Rscript"):
            command = ["Rscript", str(Path(__file__).with_suffix(".R"))]
            self.r = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
            self.version = self._reply()

    def _reply(self) -> str:
        return self.r.stdout.readline().strip()

    def timed(self, work: str, data: Data) -> tuple[float, float] | None:
        if data.dtype != "float64":
            return None
        np.array([data.y, data.a, data.b], dtype=float).tofile(self.file)
        runs = []
        for _ in range(3 if data.cases <= 10 * K and work != "bootstrap" else 1):
            print(work, data.cases, self.file, sep="\t", file=self.r.stdin, flush=True)
            seconds, answer = map(float, self._reply().split())
            runs.append((seconds, answer))
        return min(runs)


@dataclass
class Work:
    """One job, and each library's way to do it. Every call returns one number to compare."""

    title: str
    sizes: tuple[int, ...]
    inputs: tuple[str, ...]
    calls: dict[str, Call]
    in_r: str = ""
    tolerance: float = 1e-6
    # Larger sizes get one kind of data, since a peer can take half a minute a call.
    every_kind_up_to: int = M

    def data(self, *kind: Any) -> Data:
        """With its inputs made already, so that no library is timed making them."""
        data = Data(*kind)
        for name in self.inputs:
            getattr(data, name)
        return data


def our_curve(data: Data) -> float:
    curve = rt.roc(data.y, data.a)
    return curve.thresholds[1] + curve.fpr[1] + curve.tpr[1]


def sklearn_curve(data: Data) -> float:
    fpr, tpr, thresholds = sk.roc_curve(data.y, data.a)
    return thresholds[1] + fpr[1] + tpr[1]


def our_calibration(data: Data) -> float:
    result = rt.calibration(data.y, data.a)
    return result.brier + np.nansum(result.observed)


def sklearn_calibration(data: Data) -> float:
    observed, _ = calibration_curve(data.y, data.a, n_bins=10, strategy="uniform")
    return sk.brier_score_loss(data.y, data.a) + observed.sum()


def scipy_promise(data: Data) -> float:
    """The low end of a one-sided interval for the positives' tenth percentile."""
    test = stats.quantile_test(data.a[data.y == 1], p=0.1, alternative="greater")
    return test.confidence_interval(0.95).low


def our_promise(data: Data) -> float:
    return rt.roc(data.y, data.a).best_threshold(min_recall=0.9, confidence=0.95)


def works_on_promises(models: Any) -> list[Work]:
    sizes = (K, M, 10 * M)

    def cochrans_q(data: Data) -> float:
        effects, se = np.array([(site.estimate, site.se) for site in data.sites]).T
        return models.stats.api.combine_effects(effects, se**2).test_homogeneity().pvalue

    return [
        Work(
            "`counts.interval`",
            sizes,
            ("found",),
            {
                OURS: lambda d: d.counts.interval("recall").low,
                SCIPY: lambda d: stats.binomtest(*d.found).proportion_ci().low,
                "statsmodels": lambda d: models.stats.api.proportion_confint(
                    *d.found, method="beta"
                )[0],
            },
            every_kind_up_to=0,
        ),
        Work(
            "`kappa`, from the labels",
            sizes,
            ("predicted",),
            {
                OURS: lambda d: rt.confusion(d.y, d.predicted).kappa,
                SKLEARN: lambda d: sk.cohen_kappa_score(d.y, d.predicted),
            },
            every_kind_up_to=0,
        ),
        Work(
            "`kappa`, from the counts",
            (K,),
            ("counts",),
            {
                OURS: lambda d: d.counts.kappa,
                "statsmodels": lambda d: models.stats.api.cohens_kappa(
                    d.counts.matrix, return_results=False
                ),
            },
            every_kind_up_to=0,
        ),
        Work(
            "`best_threshold` with `confidence`, on a curve, against `quantile_test`",
            sizes,
            ("curve",),
            {
                OURS: lambda d: d.curve.best_threshold(min_recall=0.9, confidence=0.95),
                SCIPY: scipy_promise,
            },
            # Ours goes on down to the next negative, since the positives on the way are free.
            tolerance=0.01,
            every_kind_up_to=0,
        ),
        Work(
            "`roc`, then `best_threshold` with `confidence`, against `quantile_test`",
            sizes,
            ("a",),
            {OURS: our_promise, SCIPY: scipy_promise},
            tolerance=0.01,
            every_kind_up_to=0,
        ),
        Work(
            f"`compare_groups`, {SITES} groups",
            (10 * K,),
            ("sites",),
            {OURS: lambda d: rt.compare_groups(d.sites).p_value, "statsmodels": cochrans_q},
            every_kind_up_to=0,
        ),
        Work(
            "`auc_interval` with `groups` as text",
            (K, M),
            ("a", "patients"),
            {OURS: lambda d: rt.auc_interval(d.y, d.a, groups=d.patients).low},
            every_kind_up_to=0,
        ),
        Work(
            "`compare_auc` with `groups` as text",
            (K, M),
            ("a", "b", "patients"),
            {OURS: lambda d: rt.compare_auc(d.y, d.a, d.b, groups=d.patients).z},
            every_kind_up_to=0,
        ),
    ]


def works(peers: dict[str, Any]) -> list[Work]:
    rapid, scors, kit = peers["rapidstats"], peers["scors"], peers["MLstatkit"]
    every_size = (K, 10 * K, 100 * K, M, 10 * M)
    return [
        Work(
            "`roc_auc`",
            every_size,
            ("a",),
            {
                OURS: lambda d: rt.roc_auc(d.y, d.a),
                SKLEARN: lambda d: sk.roc_auc_score(d.y, d.a),
                "rapidstats": lambda d: rapid.metrics.roc_auc(d.y, d.a),
                "scors": lambda d: scors.roc_auc(d.y, d.a),
            },
            every_kind_up_to=10 * M,
        ),
        Work(
            "`roc`, with its thresholds, FPR and TPR read",
            every_size,
            ("a",),
            {OURS: our_curve, SKLEARN: sklearn_curve},
            every_kind_up_to=10 * M,
        ),
        Work(
            f"Bootstrap interval, {RESAMPLES:,} resamples",
            (10 * K,),
            ("a",),
            {
                OURS: lambda d: rt.auc_interval(d.y, d.a, "bootstrap", n_resamples=RESAMPLES).low,
                "rapidstats": lambda d: rapid.Bootstrap(RESAMPLES, seed=0).roc_auc(d.y, d.a)[0],
            },
            in_r="bootstrap",
            tolerance=0.01,
        ),
        Work(
            "`compare_auc`",
            every_size,
            ("a", "b"),
            {
                OURS: lambda d: rt.compare_auc(d.y, d.a, d.b).z,
                "MLstatkit": lambda d: -kit.Delong_test(d.y, d.a, d.b)[0],
            },
            in_r="compare",
        ),
        Work(
            "DeLong interval",
            every_size,
            ("a",),
            {OURS: lambda d: rt.auc_interval(d.y, d.a, method="delong").low},
            in_r="delong",
        ),
        Work(
            "`average_precision`",
            every_size,
            ("a",),
            {
                OURS: lambda d: rt.average_precision(d.y, d.a),
                SKLEARN: lambda d: sk.average_precision_score(d.y, d.a),
                "rapidstats": lambda d: rapid.metrics.average_precision(d.y, d.a),
                "scors": lambda d: scors.average_precision(d.y, d.a),
            },
        ),
        Work(
            "`confusion`",
            (K, M, 10 * M),
            ("predicted",),
            {
                OURS: lambda d: rt.confusion(d.y, d.predicted).fp,
                SKLEARN: lambda d: sk.confusion_matrix(d.y, d.predicted)[0, 1],
                "rapidstats": lambda d: rapid.metrics.confusion_matrix(d.y, d.predicted).fp,
            },
        ),
        Work(
            "`calibration`, against `calibration_curve` with `brier_score_loss`",
            (K, M, 10 * M),
            ("a",),
            {OURS: our_calibration, SKLEARN: sklearn_calibration},
        ),
        Work(
            f"`multiclass_roc`, {CLASSES} classes and all four averages, against the macro one alone",
            (K, M, 10 * M),
            ("multiclass",),
            {
                OURS: lambda d: rt.multiclass_roc(*d.multiclass).macro_auc,
                SKLEARN: lambda d: sk.roc_auc_score(*d.multiclass, multi_class="ovr"),
            },
        ),
        *works_on_promises(peers["statsmodels"]),
    ]


def grid(sizes: tuple[int, ...], quick: bool) -> list[tuple[int, float, bool, str]]:
    shapes = list(itertools.product((0.5, 0.01), (False, True), ("float64", "float32")))
    if quick:
        sizes, shapes = tuple(n for n in sizes if n in (K, M)) or sizes, [PLAIN_DATA]
    return [(cases, *shape) for cases in sizes for shape in shapes]


def table(heading: str, columns: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n### {heading}\n")
    for row in (columns, ["---"] * len(columns), *rows):
        print("| " + " | ".join(row) + " |", flush=True)


def milliseconds(seconds: float) -> str:
    return f"{seconds * K:,.0f}" if seconds >= 0.1 else f"{seconds * K:.3g}"


def race(work: Work, timers: dict[str, Timer], quick: bool) -> Iterator[list[str]]:
    """One row for each kind of data. A peer that gives another answer has `DISAGREES` in its cell."""
    kinds = grid(work.sizes, quick)
    for kind in kinds:
        if kind[0] > work.every_kind_up_to and kind[1:] != kinds[0][1:]:
            continue
        data = work.data(*kind)
        results = {name: result for name, timer in timers.items() if (result := timer(data))}
        ours, answer = results.pop(OURS)
        peers = []
        for name, (seconds, theirs) in sorted(results.items(), key=lambda item: item[1]):
            agrees = math.isclose(theirs, answer, abs_tol=work.tolerance)
            note = "" if agrees else f" {DISAGREES} {theirs:.7g}, not {answer:.7g}"
            peers.append(f"{name} {milliseconds(seconds)}{note}")
        ratio = f"{min(results.values())[0] / ours:,.1f}x" if results else ""
        shown = data.kind[:1] if quick else data.kind
        yield [work.title, *shown, milliseconds(ours), ", ".join(peers), ratio]


def growth(work: Work) -> list[str]:
    small, large = (
        timed(work.calls[OURS], work.data(*kind))[0]
        for kind in ((M, *PLAIN_DATA), (10 * M, *PLAIN_DATA))
    )
    return [
        work.title.split(", against")[0],
        *map(milliseconds, (small, large)),
        f"{large / small:.1f}x",
    ]


def peak_megabytes(call: Call, data: Data) -> float:
    tracemalloc.start()
    call(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / M


def memory(selected: list[Work], cases: int) -> None:
    rows = []
    for prevalence, ties, dtype in ((0.5, False, "float64"), (0.01, True, "float32")):
        data = Data(cases, prevalence, ties, dtype)
        inputs = (data.y.nbytes + data.a.nbytes) / M
        for work in selected:
            ours, theirs = (peak_megabytes(work.calls[name], data) for name in (OURS, SKLEARN))
            sizes = (f"{size:,.0f}" for size in (inputs, ours, theirs))
            rows.append([work.title, *data.kind, *sizes])
    columns = ["Work", *KIND, "Input", OURS, SKLEARN]
    table("Peak memory beyond the input (MB, by tracemalloc)", columns, rows)


def start_up() -> None:
    ours, theirs = (
        timed(subprocess.check_call, [sys.executable, "-c", code])[0]
        for code in (
            "import rocteach; rocteach.roc_auc([0, 1], [0.2, 0.7])",
            "import sklearn.metrics as m; m.roc_auc_score([0, 1], [0.2, 0.7])",
        )
    )
    table(
        "Starting Python, importing and one AUC (ms)",
        [OURS, SKLEARN],
        [[milliseconds(ours), milliseconds(theirs)]],
    )


def installed_peers() -> dict[str, Any]:
    peers = {}
    for name, needs in PEERS.items():
        try:
            import_module(needs)
            peers[name] = import_module(name)
        except ImportError as error:
            print(f"- {name} is left out: {error}.")
    return peers


def timers_of(work: Work, peers: Iterable[str], proc: PRoc) -> dict[str, Timer]:
    present = (OURS, SCIPY, SKLEARN, *peers)
    timers: dict[str, Timer] = {
        name: partial(timed, call) for name, call in work.calls.items() if name in present
    }
    if work.in_r and proc.version:
        timers["pROC"] = partial(proc.timed, work.in_r)
    return timers


def print_conditions(peers: Iterable[str], proc: PRoc, quick: bool) -> None:
    versions = [f"{name} {metadata.version(name)}" for name in ("numpy", SCIPY, SKLEARN, *peers)]
    print(f"- {platform.system()} {platform.machine()}, {os.cpu_count()} cores.")
    print(f"- Python {platform.python_version()}, {', '.join(versions)}.")
    print(
        f"- pROC {proc.version}, timed inside R, on float64 only: R has no float32."
        if proc.version
        else "- pROC is left out: R or the package is not installed."
    )
    print("- Times are the shortest seen, input checks included. Every answer is compared.")
    if quick:
        print("- The cases are made up: half positive, with no ties, in float64.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="two sizes of one kind of data")
    parser.add_argument("--only", nargs="+", metavar="WORD", help="the works with one in the title")
    options = parser.parse_args()
    started = time.perf_counter()
    peers = installed_peers()
    every_work = works(dict.fromkeys(PEERS) | peers)
    words = options.only or [""]
    chosen = [work for work in every_work if any(word in work.title for word in words)]
    with tempfile.TemporaryDirectory() as folder:
        proc = PRoc(Path(folder))
        print_conditions(peers, proc, options.quick)
        rows = [
            row
            for work in tqdm(chosen, leave=False, disable=None)
            for row in race(work, timers_of(work, peers, proc), options.quick)
        ]
    kind = KIND[:1] if options.quick else KIND
    columns = ["Work", *kind, f"{OURS} (ms)", "Peers (ms)", f"Fastest peer / {OURS}"]
    table("Beside the peers", columns, rows)
    # A work that starts from a curve or from counts never reads the cases.
    growing = [w for w in chosen if 10 * M in w.sizes and {"found", "curve"}.isdisjoint(w.inputs)]
    columns = ["Work", "1,000,000 cases (ms)", "10,000,000 cases (ms)", "Ratio"]
    if growing:
        table("Ten times the cases", columns, map(growth, growing))
    if not options.only:
        memory(every_work[:2], M if options.quick else 10 * M)
        start_up()
    print(f"\nThe run took {time.perf_counter() - started:.0f} s.")
    return int(any(DISAGREES in cell for row in rows for cell in row))


if __name__ == "__main__":
    sys.exit(main())
