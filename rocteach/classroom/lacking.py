"""What a student's own computer has and grading lacks: other packages, and a keyboard."""

import ast
import builtins
import sys
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell


class Absent:
    """Stands for a missing package, so that `sns.set_theme()` does not stop an answer."""

    def __getattr__(self, name: str) -> "Absent":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **keywords: Any) -> "Absent":
        return self


class Lacking(ast.NodeTransformer):
    """Lets a cell run on past the import of a missing package. `names` is all that was missed."""

    def __init__(self, shell: InteractiveShell) -> None:
        self.names: list[str] = []
        self._variables = shell.user_ns
        shell.ast_transformers.append(self)
        vars(builtins).update(input=self._input, _import_failed=self._import_failed)

    def visit_Try(self, node: ast.Try) -> ast.Try:
        """A student who catches the error has a plan of their own."""
        return node

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        return [_guarded(ast.Import([alias])) for alias in node.names]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        return node if node.module == "__future__" else _guarded(node)

    def _import_failed(self, *bound: str) -> None:
        self.names.append(str(getattr(sys.exception(), "name", "")))
        for name in bound:
            self._variables.setdefault(name, Absent())

    def _input(self, prompt: object = "") -> NoReturn:
        self.names.append("input()")
        raise EOFError


def _guarded(node: ast.Import | ast.ImportFrom) -> ast.stmt:
    bound = [alias.asname or alias.name.partition(".")[0] for alias in node.names]
    guard = f"try: {ast.unparse(node)}\nexcept ModuleNotFoundError: _import_failed(*{bound})"
    return ast.parse(guard).body[0]
