"""Run each lesson once a language, and keep all that the site shows of it."""

import base64
import io
import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image

from rocteach.language import tr
from rocteach.lessons import lesson_page, tidy_outputs, title
from rocteach.stills import STILL_TEXT
from rocteach.writing import write

_MOST_KERNELS = 8


@dataclass(frozen=True)
class Picture:
    """A figure or an explorer. Its paths start at the folder of its language."""

    cell: str  # the id of the cell that shows it
    code: str  # and that cell's code
    image: str
    alt: str
    width: int
    height: int
    cuts: tuple[float, ...]  # where its panels part, as shares of the width
    explorer: str | None  # the live page, if it is an explorer


@dataclass(frozen=True)
class Lesson:
    """One language's edition of a lesson, after it has run."""

    source: Path
    language: str
    title: str
    notebook: NotebookNode
    pictures: list[Picture]  # in the order shown

    @property
    def name(self) -> str:
        return self.source.stem


def run_lessons(
    sources: Sequence[Path], folders: Mapping[str, Path], progress: Callable[[Lesson], None]
) -> list[Lesson]:
    """Run each source in each language, and write its pictures and explorers in that one's folder.

    Each core has one kernel for all its lessons, as imports take about as long as a lesson does.
    """
    editions = [(source, language) for language in folders for source in sources]
    waiting, finished = deque(editions), {}

    def work() -> None:
        with TemporaryDirectory() as scratch, _kernel(scratch) as client:
            while edition := _next(waiting):
                finished[edition] = _run(client, *edition, folders[edition[1]])
                progress(finished[edition])

    cores = min(os.cpu_count() or 1, _MOST_KERNELS, len(editions))
    with ThreadPoolExecutor(cores) as pool:
        try:
            for worker in as_completed(
                [pool.submit(copy_context().run, work) for _ in range(cores)]
            ):
                worker.result()
        finally:
            waiting.clear()
    return [finished[edition] for edition in editions]


def _next(waiting: deque[tuple[Path, str]]) -> tuple[Path, str] | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


@contextmanager
def _kernel(scratch: str) -> Iterator[NotebookClient]:
    # With no folders to search, the kernel is this Python, whatever the user's "python3" names.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    if os.name == "posix":  # Open no port where none is needed.
        manager.transport, manager.ip = "ipc", f"{scratch}/kernel"
    # A kernel that is asked to stop can crash noisily as it closes its sockets, so it is killed.
    client = NotebookClient(
        new_notebook(), manager, timeout=900, record_timing=False, store_widget_state=False,
        coalesce_streams=True, resources={"metadata": {"path": scratch}}, shutdown_kernel="immediate",
    )  # fmt: skip
    settings = {"TMPDIR": scratch, "OMP_NUM_THREADS": "1"}
    with client.setup_kernel(cleanup_kc=True, env=os.environ | settings):
        yield client


def _call(client: NotebookClient, function: str, *arguments: object) -> None:
    """Call a function of the `kernel` module, inside the kernel, and leave no name behind."""
    module = "__import__('importlib').import_module('rocteach.site.kernel')"
    notebook, cell = client.nb, new_code_cell(f"{module}.{function}(get_ipython(), *{arguments!r})")
    client.nb = new_notebook(cells=[cell])
    client.execute_cell(cell, 0, store_history=False)
    client.nb = notebook


def _run(client: NotebookClient, source: Path, language: str, folder: Path) -> Lesson:
    client.nb = notebook = lesson_page(source, language)
    shown: list[tuple[NotebookNode, NotebookNode, str, str | None]] = []
    try:
        _call(client, "start_afresh")
        for place, cell in enumerate(notebook.cells):
            client.execute_cell(cell, place)
            for output in filter(_is_picture, cell.get("outputs", [])):
                name, explorer = f"{source.stem}-{len(shown) + 1}", None
                if output.data["text/plain"] == STILL_TEXT:
                    explorer = f"explorers/{name}.html"
                    _call(client, "save_explorer", cell.execution_count, str(folder / explorer))
                shown.append((cell, output, f"pictures/{name}.png", explorer))
    except CellExecutionError as error:
        name, cause = source.name, f"{error.ename}: {error.evalue}"
        raise ValueError(
            tr("The lesson {name} stopped with an error. {cause}", name=name, cause=cause)
        ) from error
    tidy_outputs(notebook)
    pictures = [_keep(*each, folder) for each in shown]
    return Lesson(source, language, title(source, language), notebook, pictures)


def _is_picture(output: NotebookNode) -> bool:
    return "image/png" in output.get("data", {})


def _keep(
    cell: NotebookNode, output: NotebookNode, image: str, explorer: str | None, folder: Path
) -> Picture:
    content, facts = base64.b64decode(output.data["image/png"]), output.metadata["image/png"]
    write(folder / image, content)
    across, down = Image.open(io.BytesIO(content)).size
    width = facts.get("width", across)
    return Picture(
        cell.id, cell.source, image, facts["alt"], width, round(down * width / across),
        tuple(output.data.pop("application/json", ())), explorer,
    )  # fmt: skip
