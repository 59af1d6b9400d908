"""IPython for grading, where a student's screen, keyboard, files and other packages are missing."""

import ast
import builtins
import sys
from types import CodeType
from typing import Any, NoReturn

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from traitlets.config import Config


class MissingPackage:
    """Stands for a missing package, so that `sns.set_theme()` does not stop an answer."""

    def __getattr__(self, name: str) -> "MissingPackage":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **keywords: Any) -> "MissingPackage":
        return self


class Shell(InteractiveShell):
    """`lacked` names what the code asked for and did not find."""

    lacked: list[str]

    @classmethod
    def for_grading(cls) -> "Shell":
        settings = {
            "HistoryManager": {"enabled": False},
            "InteractiveShell": {"colors": "nocolor", "xmode": "Minimal", "cache_size": 0},
        }
        shell = cls.instance(config=Config(settings))
        shell.lacked = []
        shell.ast_transformers += [_GuardImports(), _GuardBlanks()]
        vars(builtins).update(input=shell._input, _import_failed=shell._import_failed)
        return shell

    async def run_code(
        self, code_obj: CodeType, result: ExecutionResult | None = None, *, async_: bool = False
    ) -> bool:
        """Run one statement. The cell goes on if it failed for want of a package, file or command."""
        if not await super().run_code(code_obj, result, async_=async_):
            return False
        lacked = _lacked_by(code_obj, result and result.error_in_exec)
        self.lacked += lacked
        return not lacked

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        """Whichever backend `%matplotlib` names, figures are only saved."""
        return None, "agg"

    def enable_gui(self, gui: str | None = None) -> None:
        """There is no screen."""

    def ask_exit(self) -> None:
        """`exit()` in a cell leaves the later answers to be graded."""

    def init_virtualenv(self) -> None:
        """The interpreter is already the right one."""

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if self.find_cell_magic(magic_name):
            return super().run_cell_magic(magic_name, line, cell)
        self.lacked.append(f"%%{magic_name}")
        return self.run_cell(cell).raise_error()

    def _import_failed(self, *bound: str) -> None:
        self.lacked.append(str(getattr(sys.exception(), "name", "")))
        for name in bound:
            self.user_ns.setdefault(name, MissingPackage())

    def _input(self, prompt: object = "") -> NoReturn:
        self.lacked.append("input()")
        raise EOFError


def _lacked_by(statement: CodeType, error: object) -> list[str]:
    is_magic = statement.co_names[:2] == ("get_ipython", "run_line_magic")
    if is_magic and statement.co_consts[0] not in (
        "time",
        "timeit",
    ):  # These run the student's code.
        return [f"%{statement.co_consts[0]}"]
    if isinstance(error, ImportError | OSError):
        what = getattr(error, "name", None) or getattr(error, "filename", None)
        return [str(what or type(error).__name__)]
    return []


class _GuardImports(ast.NodeTransformer):
    """Binds a `MissingPackage` to the names of an import that fails."""

    def visit_Try(self, node: ast.Try) -> ast.Try:
        """A student who catches the error has a plan of their own."""
        return node

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        return [self._guarded(ast.Import([alias])) for alias in node.names]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        return node if node.module == "__future__" else self._guarded(node)

    def _guarded(self, node: ast.Import | ast.ImportFrom) -> ast.stmt:
        bound = [alias.asname or alias.name.partition(".")[0] for alias in node.names]
        guard = f"try: {ast.unparse(node)}\nexcept ModuleNotFoundError: _import_failed(*{bound})"
        return ast.parse(guard).body[0]


class _GuardBlanks(ast.NodeTransformer):
    """Keeps `recall = ...`, or a function that returns `...`, from wiping an answer given above."""

    def visit_Module(self, node: ast.Module) -> ast.Module:
        for position, statement in enumerate(node.body):
            if name := _left_blank(statement):
                guard = f"if {name!r} not in globals(): pass"
                test = ast.parse(guard).body[0].test  # type: ignore[attr-defined]
                node.body[position] = ast.If(test, [statement], [])
        return node


def _left_blank(statement: ast.stmt) -> str:
    match statement:
        case ast.Assign([ast.Name(name)], ast.Constant(builtins.Ellipsis)):
            return name
        case ast.FunctionDef(name, body=[*_, ast.Return(end) | ast.Expr(end)]):
            returns = [node.value for node in ast.walk(statement) if isinstance(node, ast.Return)]
            if all(getattr(value, "value", None) is ... for value in (end, *returns)):
                return name
    return ""
