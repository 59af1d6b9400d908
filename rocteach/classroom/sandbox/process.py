"""Start the runner, exchange messages with it, and end it when it passes a limit."""

import contextlib
import json
import math
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from typing import Any

import psutil

from rocteach.classroom.sandbox import bubblewrap
from rocteach.classroom.sandbox.values import MAX_PROCESSES

MAX_REPLY_BYTES = 8 * 2**20
_START_SECONDS = 120
_WATCH_SECONDS = 0.25
_LEAST_SHARE_OF_A_CORE = 1 / 20
_WAITING_FOR_THE_MACHINE = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
_SETTINGS = {
    "LANG": "C.UTF-8",
    "MPLBACKEND": "agg",
    # Each core already has a submission of its own.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "PIP_NO_INDEX": "1",
    "PYTHONHASHSEED": "0",
}


@dataclass(frozen=True)
class Limits:
    """`sandbox` holds the words of `sandbox_command`, or none for trusted work."""

    sandbox: tuple[str, ...]
    seconds: float = 30
    megabytes: int = 2048


class Stopped(Exception):
    """The process is gone. The argument is the status that says why."""


class Process:
    """`seconds` counts its time on a core and its time asleep, and not its wait for a core.

    So a busy machine costs a student nothing, and code that only sleeps is still stopped.
    """

    def __init__(self, limits: Limits) -> None:
        self.seconds = _WATCH_SECONDS  # Even a process that dies unseen uses up the total.
        self._memory = limits.megabytes * 2**20
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        if limits.sandbox:
            settings = {"HOME": bubblewrap.HOME, "PATH": "/usr/bin:/bin"}
        else:
            settings = {**os.environ, "IPYTHONDIR": self._scratch.name}
        folders = [*bubblewrap.library_folders(), str(bubblewrap.PACKAGE.parent)]
        program = (
            f"import gc, sys; gc.disable(); sys.path += {folders!r}; "
            "from rocteach.classroom.sandbox.runner import serve; "
            f"serve({self._memory}, {bool(limits.sandbox)})"
        )
        self._process = psutil.Popen(
            [*limits.sandbox, sys.executable, "-c", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self._scratch.name,
            env=settings | _SETTINGS,
        )
        self._cause = "kernel_died"
        self._allow(_START_SECONDS)
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()
        if not self._process.stdout.readline():
            complaint = self._process.stderr.read().decode(errors="replace")
            self.close()
            raise OSError(f"Python did not start for grading ({self._cause}): {complaint[-500:]}")
        self._asked_at = self._deadline = math.inf

    def ask(self, request: tuple, seconds: float) -> dict[str, Any]:
        message = pickle.dumps(request)
        self._allow(seconds)
        try:
            self._process.stdin.write(message)
            self._process.stdin.flush()
            line = self._process.stdout.readline(MAX_REPLY_BYTES)
            if len(line) == MAX_REPLY_BYTES:
                raise Stopped("too_much_output")
            reply = dict(json.loads(line))
        except (OSError, ValueError, TypeError, RecursionError):
            raise Stopped(self._cause) from None
        finally:
            self._asked_at = self._deadline = math.inf
        if reply.get("error") == "MemoryError":
            raise Stopped("out_of_memory")
        return reply

    def close(self) -> None:
        self._closed.set()
        self._watcher.join()
        self._kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout, self._process.stderr):
            with contextlib.suppress(OSError):
                pipe.close()
        self._scratch.cleanup()

    def _allow(self, seconds: float) -> None:
        self._asked_at, self._deadline = time.monotonic(), self.seconds + seconds

    def _watch(self) -> None:
        """The system limits each process's memory; this limits their sum, and the time."""
        computed = 0.0
        while not self._closed.wait(_WATCH_SECONDS):
            family = self._family()
            memory, on_a_core, awake = _usage(family)
            passed = min(_WATCH_SECONDS, max(0, time.monotonic() - self._asked_at))
            least = passed * (_LEAST_SHARE_OF_A_CORE if awake else 1)
            self.seconds += max(on_a_core - computed, least)
            computed = on_a_core
            if memory > self._memory or len(family) > MAX_PROCESSES:
                self._cause = "out_of_memory"
            elif self.seconds > self._deadline:
                self._cause = "timeout"
            else:
                continue
            self._kill()
            return

    def _family(self) -> list[psutil.Process]:
        try:
            return [self._process, *self._process.children(recursive=True)]
        except psutil.Error:
            return []

    def _kill(self) -> None:
        for member in self._family():
            with contextlib.suppress(psutil.Error):
                member.kill()


def _usage(family: list[psutil.Process]) -> tuple[int, float, bool]:
    """Their bytes of memory, their seconds on a core, and whether any of them is awake."""
    memory, seconds, awake = 0, 0.0, False
    for member in family:
        with contextlib.suppress(psutil.Error), member.oneshot():
            memory += member.memory_info().rss
            seconds += sum(member.cpu_times()[:4])  # Its own, and that of children that ended.
            awake |= member.status() in _WAITING_FOR_THE_MACHINE
    return memory, seconds, awake
