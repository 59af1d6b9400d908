"""A stock Firefox, driven by WebDriver BiDi. Playwright needs a build of its own."""

import json
import re
import shutil
import subprocess
from contextlib import closing, contextmanager

import websocket

from tests.browser.hands import eventually

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
END_KEY = "\ue010"


class Tab:
    def __init__(self, line):
        self._line = line
        self._ask("session.new", capabilities={})
        self._id = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def _ask(self, method, **params):
        self._line.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._line.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._id, url=url, wait="complete")

    def evaluate(self, expression):
        """The value of some JavaScript, or an AssertionError if it throws."""
        reply = self._ask(
            "script.evaluate",
            expression=f"(async () => JSON.stringify((await ({expression})) ?? null))()",
            target={"context": self._id},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def drag(self, start, end):
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, end)]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [moves[0], down, moves[1], up])

    def press(self, key):
        self._act("key", [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._ask("input.performActions", context=self._id, actions=[source])


@contextmanager
def firefox_tab(profile):
    profile.mkdir()
    log = profile / "firefox.log"
    with log.open("w") as output:
        options = ["--headless", "--profile", profile, "--remote-debugging-port", "0"]
        browser = subprocess.Popen([FIREFOX, *options, "about:blank"], stdout=output, stderr=output)

    def printed_address():
        printed = log.read_text(encoding="utf-8", errors="replace")
        assert (found := re.search(r"(ws://\S+)\s", printed)), printed
        return f"{found[1]}/session"

    try:
        address = eventually(printed_address, 90)
        with closing(websocket.create_connection(address, 90, suppress_origin=True)) as line:
            yield Tab(line)
    finally:
        browser.terminate()
        browser.wait(30)
