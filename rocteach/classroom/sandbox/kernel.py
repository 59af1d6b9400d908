"""A student's running notebook, which outlives a cell that hangs or crashes."""

import builtins
from typing import Any

from rocteach.classroom.sandbox.process import Limits, Process, Stopped
from rocteach.classroom.sandbox.values import MAX_CHARACTERS, MAX_FIGURES, decode, is_base64

TIME_LIMITS_PER_SUBMISSION = 10
_MAX_OUTPUT_CHARACTERS = 5 * 2**20
_ERRORS = {name for name in dir(builtins) if name.endswith(("Error", "Exit", "Exception"))}


class Failed(Exception):
    """Student code gave no value. The argument is a status, a built-in error's name, or "blank"."""


class Kernel:
    """After a stop, a new process runs the earlier cells again, without the one at fault.

    `lacked` is what the code asked for and grading lacks. `undefined` is the name in the
    NameError of the last request, if it had one.
    """

    def __init__(self, limits: Limits) -> None:
        self.stops: list[str] = []
        self.lacked: set[str] = set()
        self.undefined = ""
        self._limits = limits
        self._process: Process | None = None
        self._history: list[str] = []
        self._seconds_left = TIME_LIMITS_PER_SUBMISSION * limits.seconds
        self._output_left = _MAX_OUTPUT_CHARACTERS

    def run(self, source: str) -> tuple[list[dict[str, Any]], str]:
        """The cell's outputs, and the cause if it did not finish."""
        try:
            reply = self._ask("run", source)
        except Failed as failure:
            return [printed(f"[{failure}]")], str(failure)
        self._history.append(source)
        outputs = _outputs(reply)
        self._output_left -= len(str(outputs))
        return outputs if self._output_left > 0 else [], _error(reply)

    def fetch(self, name: str) -> Any:
        return self.value_of("fetch", name)

    def value_of(self, *request: Any) -> Any:
        reply = self._ask(*request)
        if "value" not in reply:
            raise Failed(_error(reply))
        value = decode(reply["value"], lambda number: RemoteObject(self, number))
        if value is ...:
            raise Failed("blank")
        return value

    def close(self) -> None:
        if self._process is not None:
            self._process.close()
            self._seconds_left -= self._process.seconds
            self._process = None

    def _ask(self, *request: Any) -> dict[str, Any]:
        replay = [] if self._process else [("run", source) for source in self._history]
        self.undefined = ""
        try:
            for message in [*replay, request]:
                if self._seconds_left <= (self._process.seconds if self._process else 0):
                    raise Stopped("timeout")
                self._process = self._process or Process(self._limits)
                reply = self._process.ask(message, self._limits.seconds)
        except Stopped as stop:
            self.close()
            self.stops.append(str(stop))
            raise Failed(str(stop)) from None
        self.lacked.update(str(reply.get("lacked", ""))[:200].split())
        self.undefined = str(reply.get("undefined", ""))[:40]
        return reply


class RemoteObject:
    """A student's function or object. Calls and attributes are worked out in their process."""

    def __init__(self, kernel: Kernel, number: int) -> None:
        self._kernel, self._number = kernel, number

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._kernel.value_of("call", self._number, arguments, keywords)

    def __getattr__(self, name: str) -> Any:
        # NumPy would trust an __array_interface__, which holds a memory address.
        if name.startswith("_"):
            raise AttributeError(name)
        return self._kernel.value_of("attribute", self._number, name)


def _error(reply: dict[str, Any]) -> str:
    """Only a built-in name: it is shown in feedback, and free text could carry a test's inputs."""
    name = str(reply.get("error", ""))
    return name if name in _ERRORS or not name else "Exception"


def _outputs(reply: dict[str, Any]) -> list[dict[str, Any]]:
    """Plain text and pictures only, since the teacher's browser will show them."""
    text = str(reply.get("text", ""))[:MAX_CHARACTERS].encode(errors="replace").decode()
    outputs = [printed(text)] if text else []
    figures = reply.get("figures")
    for figure in figures[:MAX_FIGURES] if isinstance(figures, list) else []:
        if is_base64(figure):
            picture = {"image/png": figure}
            outputs.append({"output_type": "display_data", "data": picture, "metadata": {}})
    return outputs


def printed(text: str) -> dict[str, Any]:
    return {"output_type": "stream", "name": "stdout", "text": text}
