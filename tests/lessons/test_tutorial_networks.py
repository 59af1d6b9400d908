"""The two networks of lessons 06 and 07 are as good as those of the tutorial they follow."""

import ast
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from sklearn.metrics import accuracy_score, roc_auc_score

import rocteach as rt
from rocteach.bundle import lesson_folder
from rocteach.editions import edition, read_source
from rocteach.language import LANGUAGES
from rocteach.lessons import SOURCES

every_language = pytest.mark.parametrize("language", LANGUAGES)


def reports(lesson, language):
    """Each classification report that a built lesson prints, as {row name: its figures}."""
    cells = nbformat.read(lesson_folder(language) / f"{lesson}.ipynb", 4).cells
    printed = [
        "".join(output.get("text", "") for output in cell.outputs)
        for cell in cells
        if cell.cell_type == "code" and "classification_report(" in cell.source
    ]
    row = re.compile(r"^ *(\S.*?)((?: +\d\.\d{4})+) +\d+$", re.MULTILINE)
    return [
        {name: [float(figure) for figure in figures.split()] for name, figures in row.findall(text)}
        for text in printed
    ]


@every_language
def test_circles_network_is_accurate_and_its_recall_rises_at_the_lower_threshold(language):
    at_half, lowered = reports("06_circles", language)
    positive = list(at_half)[1]
    assert at_half["accuracy"][0] >= 0.83
    assert lowered[positive][1] > at_half[positive][1]


def test_image_network_is_accurate_and_weakest_on_shirts():
    fashion = rt.datasets.fashion()
    aucs = roc_auc_score(fashion.labels, fashion.scores, multi_class="ovr", average=None)
    assert accuracy_score(fashion.labels, fashion.scores.argmax(axis=1)) >= 0.91
    assert fashion.names[np.argmin(aucs)] == "Shirt"


def calls_of(name, code):
    calls = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))
    return [ast.unparse(call) for call in calls if ast.unparse(call.func) == name]


@every_language
def test_lesson_shows_the_code_of_the_network_that_made_the_scores(language):
    (source,) = (path for path in SOURCES if path.stem == "07_multiclass_fashion")
    text = "\n".join(cell.source for cell in edition(read_source(source), language).cells)
    (shown,) = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    script = (Path(__file__).parents[2] / "tools" / "train_fashion.py").read_text(encoding="utf-8")
    for name in ("nn.Sequential", "torch.optim.Adam"):
        assert calls_of(name, shown) == calls_of(name, script) != []
    epochs, batch_size = re.search(r"EPOCHS, BATCH_SIZE, SEED = (\d+), (\d+)", script).groups()
    assert f"range({epochs})" in shown
    assert f".split({batch_size})" in shown


@every_language
def test_lesson_shows_that_of_the_image_network(language):
    rt.set_language(language)
    names = rt.datasets.fashion().names
    (report,) = reports("07_multiclass_fashion", language)
    assert report["accuracy"][0] >= 0.91
    text = (lesson_folder(language) / "07_multiclass_fashion.ipynb").read_text(encoding="utf-8")
    aucs = {name: float(re.search(rf'"(\d\.\d{{4}})  {name}\\n', text)[1]) for name in names}
    assert min(aucs, key=aucs.get) == names[6]
