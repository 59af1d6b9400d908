import ast
import subprocess
import sys
from pathlib import Path

import pytest

import rocteach

MAY_IMPORT = {
    "metrics": set(),
    "files": {"metrics"},
    "plot": {"metrics"},
    "explore": {"metrics", "plot", "uploading"},
    "reporting": {"metrics", "plot", "explore", "files"},
}
PACKAGE = Path(rocteach.__file__).parent


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (start + alias.name for alias in node.names)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_point_one_way(folder):
    names = [name for path in (PACKAGE / folder).rglob("*.py") for name in imported_names(path)]
    parts = {name.split(".")[1] for name in names if name.startswith("rocteach.")}
    assert {part for part in parts if (PACKAGE / part).is_dir()} <= MAY_IMPORT[folder] | {folder}


def test_an_explorer_loads_neither_pandas_nor_the_file_reader():
    code = "import sys, rocteach.explore as e; e.threshold([0, 1], [2, 3]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "rocteach.files"} & set(loaded)
