"""A real `rocteach lab` in a real Chromium, for the browser tests, the benchmark and the animation."""

import ast
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
ROOT = Path(__file__).parent.parent

_EVALUATE = """async (expression) => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    const request = {code: "", silent: true, user_expressions: {value: expression}};
    return (await kernel.requestExecute(request).done).content.user_expressions.value;
}"""
_KERNEL_IS_IDLE = """() =>
    window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle"
"""
# 200 drag events, about one every 4 ms, then the wait until the picture holds the `wanted` text.
BURST = """async (canvas, {start, end, wanted, watch}) => {
    const texts = [], places = new Set();
    let blankFrames = 0, watching = watch;
    const checkFrame = () => {
        if (!watching) return;
        const box = canvas.getBoundingClientRect();
        places.add([box.x, box.y, box.width, box.height].join());
        const row = canvas.getContext("2d").getImageData(0, canvas.height / 4, canvas.width, 1);
        blankFrames += !row.data.some(Boolean);
        requestAnimationFrame(checkFrame);
    };
    checkFrame();
    const settled = new Promise((resolve) => canvas.addEventListener("painted", () => {
        texts.push(canvas.textContent);
        if (canvas.textContent.includes(wanted)) resolve(performance.now());
    }));
    const send = (type, share) => canvas.dispatchEvent(new PointerEvent(type, {
        clientX: start[0] + share * (end[0] - start[0]), clientY: start[1], bubbles: true,
    }));
    send("pointerdown", 0);
    for (let step = 1; step <= 200; step++) {
        await new Promise((resolve) => setTimeout(resolve, 4));
        send("pointermove", step / 200);
    }
    const released = performance.now();
    send("pointerup", 1);
    const never = new Promise((_, fail) => setTimeout(fail, 60000, new Error(texts.at(-1))));
    const settleMs = (await Promise.race([settled, never])) - released;
    await new Promise((resolve) => setTimeout(resolve, 300));
    watching = false;
    return {texts, blankFrames, places: [...places], settleMs};
}"""


@dataclass
class Notebook:
    page: Page
    requested: list[str]
    errors: list[str]

    def command(self, name: str, **arguments: Any) -> None:
        self.page.evaluate(
            "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
        )

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(_KERNEL_IS_IDLE)

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")

    def evaluate(self, expression: str) -> Any:
        """The value in the notebook's kernel of an expression that gives a Python literal."""
        reply = self.page.evaluate(_EVALUATE, f"repr({expression})")
        if reply["status"] != "ok":
            raise RuntimeError(f"{reply['ename']}: {reply['evalue']}")
        return ast.literal_eval(ast.literal_eval(reply["data"]["text/plain"]))

    def explorer(self, number: int = 0) -> Locator:
        """An explorer on the page, scrolled into view and painted."""
        found = self.page.locator(".rocteach-explorer:visible:has(canvas)").nth(number)
        found.evaluate("element => element.scrollIntoView({block: 'center'})")
        found.locator("canvas[width]").wait_for()
        return found

    def close(self) -> None:
        self.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        self.page.context.close()


@dataclass
class Lab:
    folder: Path
    address: str
    browser: Browser

    def write(self, name: str, cells: Sequence[str]) -> str:
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(code) for code in cells]
        )
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    def open(self, name: str | None = None, **screen: Any) -> Notebook:
        """A notebook on a 1280-pixel laptop; with no name, what the printed address opens."""
        page = self.browser.new_context(
            **{"viewport": {"width": 1280, "height": 720}} | screen
        ).new_page()
        page.set_default_timeout(90_000)
        notebook = Notebook(page, [], [])
        page.on("request", lambda request: notebook.requested.append(request.url))
        page.on("websocket", lambda socket: notebook.requested.append(socket.url))
        page.on("pageerror", lambda error: notebook.errors.append(str(error)))
        page.goto(
            re.sub(r"/lab/.*\?", f"/lab/tree/{name}?reset&", self.address) if name else self.address
        )
        notebook.wait_for_kernel()
        return notebook


@contextmanager
def running_lab(
    home: Path,
    command: Sequence[str] = (sys.executable, "-m", "rocteach", "lab"),
    path: Path | None = ROOT,
) -> Iterator[Lab]:
    """Start the command with its settings under `home`, and find the address that it prints."""
    folder, log = home / "lessons", home / "lab.log"
    settings = {
        f"JUPYTER_{kind}_DIR": str(home / kind.lower()) for kind in ("CONFIG", "DATA", "RUNTIME")
    }
    settings["PYTHONPATH"] = str(path or "")
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, str(folder), "--", "--no-browser", "--port=0", "--expose-app-in-browser"],
            stdout=output, stderr=output, env=os.environ | settings, cwd=home,
        )  # fmt: skip
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=CHROMIUM)
            yield Lab(folder, _printed_address(server, log), browser)
    finally:
        server.terminate()
        server.wait(30)


def _printed_address(server: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"http://127\.0\.0\.1:[1-9]\d*/\S*\?token=\w+\s", log.read_text()):
            return found[0].strip()
        time.sleep(0.1)
    raise RuntimeError(f"The server printed no address:\n{log.read_text()}")
