"""Start the runner, exchange messages with it, and end it when it passes a limit."""

import contextlib
import json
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

from rocteach.classroom import sandbox
from rocteach.classroom.values import MAX_PROCESSES

MAX_REPLY_BYTES = 8 * 2**20
_START_SECONDS = 120
_WATCH_SECONDS = 0.25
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
    def __init__(self, limits: Limits) -> None:
        self._memory = limits.megabytes * 2**20
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        if limits.sandbox:
            settings = {"HOME": sandbox.HOME, "PATH": "/usr/bin:/bin"}
        else:
            settings = {**os.environ, "IPYTHONDIR": self._scratch.name}
        folders = [*sandbox.library_folders(), str(sandbox.PACKAGE.parent)]
        program = (
            f"import sys; sys.path += {folders!r}; from rocteach.classroom.runner import serve; "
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
        self._deadline = time.monotonic() + _START_SECONDS
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()
        if not self._process.stdout.readline():
            complaint = self._process.stderr.read().decode(errors="replace")
            self.close()
            raise OSError(f"Python did not start for grading: {complaint[-500:]}")
        self._deadline = float("inf")

    def ask(self, request: tuple, seconds: float) -> dict[str, Any]:
        message = pickle.dumps(request)
        self._deadline = time.monotonic() + seconds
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
            self._deadline = float("inf")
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

    def _watch(self) -> None:
        """The system limits each process's memory; this limits their sum, and the time."""
        while not self._closed.wait(_WATCH_SECONDS):
            family, memory = self._family(), 0
            for member in family:
                with contextlib.suppress(psutil.Error):
                    memory += member.memory_info().rss
            if memory > self._memory or len(family) > MAX_PROCESSES:
                self._cause = "out_of_memory"
            elif time.monotonic() > self._deadline:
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
