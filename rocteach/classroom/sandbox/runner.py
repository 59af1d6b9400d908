"""The process that runs one student's cells. It is never sent a hidden test.

Requests arrive pickled on standard input; each gets one line of JSON on standard output.
"""

import base64
import contextlib
import gc
import io
import json
import os
import pickle
import sys
from typing import Any

from rocteach.classroom.sandbox.shell import MissingPackage, Shell
from rocteach.classroom.sandbox.values import (
    MAX_CHARACTERS,
    MAX_FIGURES,
    MAX_PROCESSES,
    SCRATCH_BYTES,
    encode,
)


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_CHARACTERS - self.tell())])
        return len(text)


class Runner:
    def __init__(self) -> None:
        self.shell = Shell.for_grading()
        self.kept: list[Any] = []

    def run(self, source: str) -> dict[str, Any]:
        printed = _Printed()
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            result = self.shell.run_cell(source)
        error = result.error_before_exec or result.error_in_exec
        return {"text": printed.getvalue(), "figures": _figures(), **_described(error)}

    def fetch(self, name: str) -> dict[str, Any]:
        return self._value(self.shell.user_ns.get(name, ...))

    def attribute(self, number: int, name: str) -> dict[str, Any]:
        return self._value(getattr(self.kept[number], name))

    def call(self, number: int, arguments: tuple, keywords: dict[str, Any]) -> dict[str, Any]:
        return self._value(self.kept[number](*arguments, **keywords))

    def _value(self, value: Any) -> dict[str, Any]:
        return {"value": encode(value, self._keep)}

    def _keep(self, value: Any) -> int:
        if isinstance(value, MissingPackage):
            raise ModuleNotFoundError
        self.kept.append(value)
        return len(self.kept) - 1


def _described(error: BaseException | None) -> dict[str, str]:
    kinds = type(error).__mro__ if error is not None else ()
    names = (kind.__name__ for kind in kinds if kind.__module__ == "builtins")
    return {
        "error": next((name for name in names if not name.startswith("_")), ""),
        "undefined": str(error.name or "") if isinstance(error, NameError) else "",
    }


def _figures() -> list[str]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot is None:
        return []
    pictures = []
    for number in pyplot.get_fignums()[:MAX_FIGURES]:
        with contextlib.suppress(Exception):
            pyplot.figure(number).savefig(picture := io.BytesIO(), format="png", dpi=72)
            pictures.append(base64.b64encode(picture.getvalue()).decode())
    pyplot.close("all")
    return pictures


def serve(memory: int, sandboxed: bool) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (SCRATCH_BYTES, SCRATCH_BYTES))
        if sandboxed:  # Outside a sandbox, the teacher's own processes would count.
            resource.setrlimit(resource.RLIMIT_NPROC, (MAX_PROCESSES, MAX_PROCESSES))
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    runner = Runner()
    os.dup2(nowhere, 2)  # Last, so that a failure to start can say why.
    # The collector was off, since imports leave nothing for it but much to search.
    gc.freeze()
    gc.enable()
    reply: dict[str, Any] = {}
    while True:
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()
        action, *arguments = pickle.load(requests)
        try:
            reply = getattr(runner, action)(*arguments)
        except BaseException as error:
            reply = _described(error)
        reply["lacked"] = " ".join(dict.fromkeys(runner.shell.lacked))
