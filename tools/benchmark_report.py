"""Time `rocteach report` on made-up files, and print a Markdown table. Linux and macOS.

python tools/benchmark_report.py [WORD]     # only the files whose name holds WORD, such as "clusters"
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

MILLION = 1_000_000
_SORTED = ["--cluster", "patient", "--by", "site"]
# Name, rows, style, options
FILES = [
    ("Plain CSV", 100_000, "plain", []),
    ("Plain CSV", MILLION, "plain", []),
    ("Plain CSV", 10 * MILLION, "plain", []),
    ("Decimal commas, Thai labels, cp874", MILLION, "thai", ["--positive", "ป่วย"]),
    ("Percentages", MILLION, "percent", []),
    ("Ids and two score columns", MILLION, "two", ["--score", "a", "--score", "b"]),
    (
        "100,000 clusters, 8 groups, a floor on recall",
        MILLION,
        "clusters",
        [*_SORTED, "--min-recall", "0.9"],
    ),
    ("CSV past the limit", 21 * MILLION, "long", []),
    ("xlsx that unpacks to 500 MB", 0, "packed", []),
]


def write(path: Path, rows: int, style: str) -> None:
    import numpy as np

    if style == "long":
        path.write_bytes(b"label,score\n" + b"1,0.9\n0,0.1\n" * (rows // 2))
        return
    if style == "packed":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("xl/worksheets/sheet1.xml", b" " * (500 * MILLION))
        return
    header, line = {
        "plain": ("label,score", lambda _, y, a, b: f"{y},{a}"),
        "thai": ("ผลเฉลย;คะแนน", lambda _, y, a, b: f"{('ไม่ป่วย', 'ป่วย')[y]};{a}".replace(".", ",")),
        "percent": ("label,score", lambda _, y, a, b: f"{y},{100 * a:.6f}%"),
        "two": ("id,label,a,b", lambda at, y, a, b: f"P{at:07},{y},{a},{b}"),
        "clusters": (
            "patient,site,label,score",
            lambda at, y, a, b: f"P{at // 10:06},S{at // 10 % 8},{y},{a}",
        ),
    }[style]
    rng = np.random.default_rng(0)
    block = min(rows, MILLION)
    with path.open("w", encoding="cp874" if style == "thai" else "utf-8") as file:
        print(header, file=file)
        for start in range(0, rows, block):
            y = (rng.random(block) < 0.3).astype(int)
            a, b = (1 / (1 + np.exp(1 - 1.5 * y - rng.normal(size=(2, block))))).tolist()
            print("\n".join(map(line, range(start, rows), y.tolist(), a, b)), file=file)


def measure(path: Path, options: list[str]) -> tuple[float, float, float, str]:
    """Wall seconds, CPU seconds, peak megabytes and the outcome of one whole command."""
    page = path.with_name("report.html")
    command = [sys.executable, "-m", "rocteach", "report", path, "--html", page, *options]
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        log.seek(0)
        message = log.read().decode()
    if status and "too large" not in message:
        raise SystemExit(message)
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return seconds, usage.ru_utime + usage.ru_stime, megabytes, "refused" if status else "reported"


def main() -> None:
    print("| File | Rows | Outcome | Seconds | CPU seconds | Peak MB |\n|---|--:|---|--:|--:|--:|")
    plain = {}
    # A child's peak memory starts from its parent's, so the files are written in another process.
    writer = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with writer, tempfile.TemporaryDirectory() as folder:
        for name, rows, style, options in FILES:
            if not all(word in name for word in sys.argv[1:]):
                continue
            path = Path(folder, "scores.xlsx" if style == "packed" else "scores.csv")
            writer.submit(write, path, rows, style).result()
            seconds, cpu, megabytes, outcome = measure(path, options)
            if style == "plain":
                plain[rows] = seconds, megabytes
            size = f"{rows:,}" if rows else "–"
            print(
                f"| {name} | {size} | {outcome} | {seconds:.1f} | {cpu:.1f} | {megabytes:,.0f} |",
                flush=True,
            )
    if not plain:
        return
    slower, larger = (b / a for a, b in zip(plain[MILLION], plain[10 * MILLION], strict=True))
    print(
        f"\nTen times a million rows took {slower:.1f} times as long and {larger:.1f} times the memory."
    )


if __name__ == "__main__":
    main()
