"""Run a lesson once, and keep all that the site shows of it."""

import base64
import io
import os
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from PIL import Image

from rocteach.language import say
from rocteach.lessons import lesson_page, tidy_outputs, title
from rocteach.stills import STILL_TEXT
from rocteach.writing import write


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


def run_lesson(source: Path, language: str, folder: Path) -> Lesson:
    """Run it in a kernel of its own, and write its pictures and explorers under `folder`."""
    notebook = lesson_page(source, language)
    with TemporaryDirectory() as scratch:
        try:
            _execute(notebook, scratch)
        except CellExecutionError as error:
            name, cause = source.name, f"{error.ename}: {error.evalue}"
            raise ValueError(
                say(
                    f"The lesson {name} stopped with an error. {cause}",
                    th=f"บทเรียน {name} หยุดกลางคันเพราะมีข้อผิดพลาด {cause}",
                )
            ) from error
        tidy_outputs(notebook)
        shown = [
            (cell, output)
            for cell in notebook.cells
            for output in cell.get("outputs", [])
            if "image/png" in output.get("data", {})
        ]
        pictures = [
            _keep(cell, output, f"{source.stem}-{number}", Path(scratch), folder)
            for number, (cell, output) in enumerate(shown, 1)
        ]
    return Lesson(source, language, title(source, language), notebook, pictures)


def _execute(notebook: NotebookNode, scratch: str) -> None:
    # With no folders to search, the kernel is this Python, whatever the user's "python3" names.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    if os.name == "posix":  # Open no port where none is needed.
        manager.transport, manager.ip = "ipc", f"{scratch}/kernel"
    client = NotebookClient(
        notebook, manager, timeout=900, record_timing=False, store_widget_state=False,
        coalesce_streams=True, resources={"metadata": {"path": scratch}},
    )  # fmt: skip
    watch = f"from rocteach.site.kernel import watch; watch(get_ipython(), {scratch!r}); del watch"
    with client.setup_kernel(cleanup_kc=True):
        notebook.cells.insert(0, new_code_cell(watch))
        client.execute_cell(notebook.cells[0], 0, store_history=False)
        del notebook.cells[0]
        for place, cell in enumerate(notebook.cells):
            client.execute_cell(cell, place)


def _keep(
    cell: NotebookNode, output: NotebookNode, name: str, scratch: Path, folder: Path
) -> Picture:
    content, facts = base64.b64decode(output.data["image/png"]), output.metadata["image/png"]
    image, explorer = f"pictures/{name}.png", None
    write(folder / image, content)
    saved = scratch / f"{cell.execution_count}.html"
    if output.data["text/plain"] == STILL_TEXT and saved.exists():
        explorer = f"explorers/{name}.html"
        write(folder / explorer, saved.read_bytes())
    across, down = Image.open(io.BytesIO(content)).size
    width = facts.get("width", across)
    return Picture(
        cell.id, cell.source, image, facts["alt"], width, round(down * width / across),
        tuple(output.data.pop("application/json", ())), explorer,
    )  # fmt: skip
