"""Turn a lesson's source into the notebook that a learner gets, or into the cells of its web page.

Prose inside `<notebook>…</notebook>` or `<site>…</site>` appears only there.
"""

import base64
import io
import re
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from PIL import Image

from rocteach.bundle import NOTEBOOKS, lesson_folder
from rocteach.editions import edition, languages_of, read_source
from rocteach.lab.starter import self_starting
from rocteach.language import speaking, tr
from rocteach.stills import drop_live_views

SOURCES = sorted((NOTEBOOKS / "source").glob("*.md"))
EDITIONS = [(path, language) for path in SOURCES for language in languages_of(read_source(path))]


def built_path(source: Path, language: str) -> Path:
    return lesson_folder(language) / f"{source.stem}.ipynb"


def lesson_page(source: Path, language: str) -> NotebookNode:
    """The learner's notebook, before it is run."""
    notebook = _edition_without("site", source, language)
    notebook.cells.append(new_markdown_cell(_links(source, language), id="links"))
    with speaking(language):
        return self_starting(notebook, None)


def site_cells(source: Path, language: str) -> list[NotebookNode]:
    """The cells of the web page. A cell of code has the same id as in the notebook."""
    return _edition_without("notebook", source, language).cells


def tidy_outputs(notebook: NotebookNode) -> None:
    """Make a notebook that was just run light, and the same on every machine."""
    drop_live_views(notebook)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                _lighten(output)
            if output.get("name") == "stderr":
                output.text = re.sub(r"\S*ipykernel_\d+\S*\.py", "<cell>", output.text)


def _lighten(output: NotebookNode) -> None:
    """A palette makes a figure a third of the size, which git and the wheel both feel."""
    picture = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"]))).convert("RGB")
    file = io.BytesIO()
    picture.quantize(256, Image.Quantize.MEDIANCUT, kmeans=1000).save(file, "png")
    output.data["image/png"] = base64.b64encode(file.getvalue()).decode()
    output.metadata.setdefault("image/png", {}).setdefault("alt", output.data["text/plain"])


def _edition_without(tag: str, source: Path, language: str) -> NotebookNode:
    notebook = edition(read_source(source), language)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            kept = re.sub(f"<{tag}>.*?</{tag}>", "", cell.source, flags=re.DOTALL)
            cell.source = re.sub("</?(notebook|site)>", "", kept).strip()
    with speaking(language):
        notebook.cells = _folded([cell for cell in notebook.cells if cell.source])
    for cell in notebook.cells:
        # The source's list of given numbers is for its tests.
        cell.metadata.pop("given", None)
        if cell.cell_type == "code" and language != "en":
            cell.source = cell.source.replace(
                "import rocteach as rt\n",
                f'import rocteach as rt\n\nrt.set_language("{language}")\n',
            )
    return notebook


def _folded(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Fold away hints, answers to predictions, and solutions with the prose that explains them."""
    summaries = {
        "hint": tr("Hint"),
        "answer": tr("Answer"),
        "solution": tr("Solution"),
    }
    pages: list[tuple[str | None, list[NotebookNode]]] = []
    for cell in cells:
        fold = next((tag for tag in cell.metadata.get("tags", []) if tag in summaries), None)
        if fold and pages[-1][0] == fold:
            pages[-1][1].append(cell)
        else:
            pages.append((fold, [cell]))
    return [_details(summaries[fold], group) if fold else group[0] for fold, group in pages]


def _details(summary: str, cells: list[NotebookNode]) -> NotebookNode:
    body = "\n\n".join(
        f"```python\n{cell.source}\n```" if cell.cell_type == "code" else cell.source
        for cell in cells
    )
    text = f"<details>\n<summary><b>{summary}</b></summary>\n\n{body}\n\n</details>"
    return new_markdown_cell(text, id=cells[0].id)


def _links(source: Path, language: str) -> str:
    def link(label: str, target: Path, target_language: str) -> str:
        up = "" if language in ("en", target_language) else "../"
        down = "" if target_language in ("en", language) else f"{target_language}/"
        return f"[{label}]({up}{down}{target.stem}.ipynb)"

    def neighbour(label: str, target: Path) -> str:
        shown = language if (target, language) in EDITIONS else "en"
        return link(label.format(title(target, shown)), target, shown)

    place = SOURCES.index(source)
    before = [neighbour("← {}", target) for target in SOURCES[:place][-1:]]
    after = [neighbour("{} →", target) for target in SOURCES[place + 1 :][:1]]
    others = [
        link(own_name(other), source, other)
        for path, other in EDITIONS
        if path == source and other != language
    ]
    return "---\n\n" + " · ".join([*before, *others, *after])


def own_name(language: str) -> str:
    with speaking(language):
        # Translators: the name of your language, in that language.
        return tr("English")


def title(source: Path, language: str) -> str:
    """A lesson opens with its heading."""
    opening = edition(read_source(source), language).cells[0].source
    return opening.splitlines()[0].removeprefix("# ")
