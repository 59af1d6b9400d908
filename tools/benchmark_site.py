"""Time the site's build and, on a slow link, its loading; and weigh it.

python -m tools.benchmark_site              build both languages, and load every page
python -m tools.benchmark_site --quick      the first lesson in English
python -m tools.benchmark_site --built OUT  load and weigh a site that is there already
"""

import argparse
import os
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from rocteach.language import LANGUAGES
from rocteach.lessons import SOURCES
from rocteach.site.building import build
from tools.browser_lab import CHROMIUM

PHONE: Any = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
BYTES_A_SECOND, DELAY_MS = 1_600_000 / 8, 150
_READABLE = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
_LAST = "[...document.querySelectorAll('.explorer')].at(-1)"
_JUMP = f"{_LAST}.scrollIntoView({{behavior: 'instant'}}), performance.now()"
_LAST_IS_LIVE = f"{_LAST}?.matches('.live') && performance.now()"


class _QuietHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """The folder's address on a plain server, which compresses nothing."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder)) as server:
        server.handle_error = lambda *_: None  # A page that closes drops its connections.
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def opening(browser: Browser, address: str) -> Iterator[Page]:
    """On a phone with an empty cache, on the slow link."""
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        link = context.new_cdp_session(page)
        link.send("Network.enable")
        speeds = dict.fromkeys(["downloadThroughput", "uploadThroughput"], BYTES_A_SECOND)
        link.send(
            "Network.emulateNetworkConditions", {"offline": False, "latency": DELAY_MS} | speeds
        )
        page.goto(address, wait_until="commit")
        yield page


def seconds_until(page: Page, moment: str) -> float:
    return page.wait_for_function(moment, timeout=120_000).json_value() / 1000


def lesson_waits(browser: Browser, address: str) -> tuple[float, float]:
    """Until its text shows; and until its last explorer moves, after a jump straight to it."""
    with opening(browser, address) as page:
        readable = seconds_until(page, _READABLE)
        page.wait_for_load_state(timeout=120_000)
        jumped = page.evaluate(_JUMP) / 1000
        return readable, seconds_until(page, _LAST_IS_LIVE) - jumped


def timed_build(out: Path, quick: bool) -> None:
    started, before = time.perf_counter(), sum(os.times()[:4])
    build(out, ["en"] if quick else LANGUAGES, sources=SOURCES[:1] if quick else SOURCES)
    wall, cpu = time.perf_counter() - started, sum(os.times()[:4]) - before
    print(
        f"Built {'one lesson' if quick else 'both languages'} in {wall:.0f} s on {os.cpu_count()} cores, with {cpu:.0f} s of CPU.\n"
    )


def measure(out: Path) -> None:
    homes = [out / "index.html", *(out / language / "index.html" for language in LANGUAGES)]
    folders = [home.parent for home in homes if home.exists()]
    print("| Folder | Size | Slowest lesson is readable | First page's explorer moves", end="")
    print(" | A lesson's moves after a jump to it: median, slowest |\n|---|---|---|---|---|")
    with serving(out) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        for folder in folders:
            others = [other for other in folders[1:] if other != folder]
            files = [path for path in folder.rglob("*") if not set(path.parents) & set(others)]
            size = sum(path.stat().st_size for path in files if path.is_file()) / 1e6
            place = f"{address}/{folder.relative_to(out).as_posix()}"
            lessons = [f"{place}/{path.name}" for path in folder.glob("[0-9]*.html")]
            readable, later = zip(*map(partial(lesson_waits, browser), lessons), strict=True)
            with opening(browser, f"{place}/index.html") as page:
                first = seconds_until(page, _LAST_IS_LIVE)
            print(
                f"| {folder.name} | {size:.1f} MB | {max(readable):.2f} s | {first:.2f} s "
                f"| {median(later):.1f} s, {max(later):.1f} s |"
            )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--built", type=Path, metavar="OUT")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        out = options.built or Path(scratch, "site")
        if not options.built:
            timed_build(out, options.quick)
        measure(out)


if __name__ == "__main__":
    main()
