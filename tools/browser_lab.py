"""A real Jupyter in a real browser, for the browser tests, the benchmark and the animation."""

import ast
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from tools.slow_line import slow_line

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
# `.ci/colab` imitates Colab with its versions, among which is Notebook 6.
IS_COLAB = version("notebook").startswith("6.")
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

    def save(self) -> None:
        self.command("docmanager:save")

    def _reply_to(self, expression: str) -> Any:
        return self.page.evaluate(_EVALUATE, expression)

    def evaluate(self, expression: str) -> Any:
        """The value in the notebook's kernel of an expression that gives a Python literal."""
        reply = self._reply_to(f"repr({expression})")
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


class Notebook6(Notebook):
    """The front end among Colab's versions."""

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(
            """() => window.Jupyter?.notebook?.kernel?.widget_manager
                && Jupyter.notebook.kernel.info_reply.status === "ok" """
        )

    def run_all(self) -> None:
        self.page.evaluate("Jupyter.notebook.execute_all_cells()")
        self.evaluate("None")

    def save(self) -> None:
        self.page.evaluate("async () => { await Jupyter.notebook.save_notebook() }")

    def _reply_to(self, expression: str) -> Any:
        return self.page.evaluate(
            """(value) => new Promise((resolve) => Jupyter.notebook.kernel.execute(
                "", {shell: {reply: ({content}) => resolve(content.user_expressions.value)}},
                {silent: true, user_expressions: {value}},
            ))""",
            expression,
        )

    def close(self) -> None:
        self.page.evaluate("new Promise((done) => Jupyter.notebook.session.delete(done, done))")
        self.page.context.close()


@dataclass
class Lab:
    folder: Path
    address: str
    browser: Browser
    route: str = "/lab/tree/{}?reset&"
    front_end: type[Notebook] = Notebook

    @contextmanager
    def far_away(self, round_trip: float) -> Iterator["Lab"]:
        """The same server, with these seconds added to each round trip."""
        port = urlsplit(self.address).port
        with slow_line(port, round_trip) as near:
            yield replace(self, address=self.address.replace(f":{port}/", f":{near}/"))

    def write(self, name: str, cells: Sequence[str]) -> str:
        write_notebook(self.folder / name, cells)
        return name

    def open(self, name: str | None = None, **screen: Any) -> Notebook:
        """A notebook on a 1280-pixel laptop; with no name, what the printed address opens."""
        page = self.browser.new_context(
            **{"viewport": {"width": 1280, "height": 720}} | screen
        ).new_page()
        page.set_default_timeout(90_000)
        notebook = self.front_end(page, [], [])
        page.on("request", lambda request: notebook.requested.append(request.url))
        page.on("websocket", lambda socket: notebook.requested.append(socket.url))
        page.on("pageerror", lambda error: notebook.errors.append(str(error)))
        parts = urlsplit(self.address)
        named = f"http://{parts.netloc}{self.route.format(name)}{parts.query}"
        page.goto(named if name else self.address)
        notebook.wait_for_kernel()
        return notebook


def write_notebook(path: Path, cells: Sequence[str]) -> None:
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(cell) for cell in cells],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    nbformat.write(notebook, path)


@contextmanager
def running_lab(
    home: Path,
    command: Sequence[str] = (sys.executable, "-m", "rocteach", "lab"),
    path: Path | None = ROOT,
) -> Iterator[Lab]:
    """Start the command with its settings under `home`, and find the address that it prints."""
    options = [str(home / "lessons"), "--", "--expose-app-in-browser"]
    with _server([*command, *options], home, path) as address, _chromium() as browser:
        yield Lab(home / "lessons", address(), browser)


@contextmanager
def running_plain(home: Path, app: str) -> Iterator[Lab]:
    """A `plain_server`, with a Chromium."""
    with plain_server(home, app) as address, _chromium() as browser:
        lab = Lab(home / "lessons", address(), browser)
        if app == "notebook":
            lab.route, lab.front_end = "/notebooks/{}?", Notebook6 if IS_COLAB else Notebook
        yield lab


def plain_server(home: Path, app: str) -> AbstractContextManager[Callable[[], str]]:
    """Start "jupyterlab" or "notebook" with none of the settings of `rocteach lab`."""
    (home / "lessons").mkdir()
    options = [str(home / "lessons"), "--ip=127.0.0.1", "--allow-root"]
    options += [] if IS_COLAB and app == "notebook" else ["--expose-app-in-browser"]
    return _server([sys.executable, "-m", app, *options], home, ROOT)


@contextmanager
def _server(command: list[str], home: Path, path: Path | None) -> Iterator[Callable[[], str]]:
    """Gives a function that waits for the address, so that a browser can start meanwhile."""
    log = home / "lab.log"
    settings = {
        f"JUPYTER_{kind}_DIR": str(home / kind.lower()) for kind in ("CONFIG", "DATA", "RUNTIME")
    }
    settings["PYTHONPATH"] = str(path or "")
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, "--no-browser", f"--port={_free_port()}"],
            stdout=output, stderr=output, env=os.environ | settings, cwd=home,
        )  # fmt: skip
    try:
        yield lambda: _printed_address(server, log)
    finally:
        server.terminate()
        server.wait(30)


@contextmanager
def _chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def _free_port() -> int:
    """Notebook 6, if told to pick one, does not say which."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _printed_address(server: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"http://127\.0\.0\.1:[1-9]\d*/\S*\?token=\w+\s", log.read_text()):
            return found[0].strip()
        time.sleep(0.1)
    raise RuntimeError(f"The server printed no address:\n{log.read_text()}")
