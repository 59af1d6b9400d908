"""Score work under the default method that `auc_interval` had in 0.1.0, which was DeLong's.

A master that names no method may have been written, handed out or answered under either default.
"""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from rocteach.metrics import auc_interval

_DEFAULTS = auc_interval.__defaults__ or ()


def methods_for(code: str, handed_out_under_delong: bool) -> tuple[str, ...]:
    """The defaults to score under, given a master's data and tests. "" is the package's own."""
    if handed_out_under_delong:
        return ("delong", "") if "auc_interval" in code else ("delong",)
    return ("", "delong") if any(map(_names_no_method, ast.walk(ast.parse(code)))) else ("",)


def set_default(method: str) -> None:
    """On the function itself, so that it holds however the function was imported."""
    auc_interval.__defaults__ = (method or _DEFAULTS[0], *_DEFAULTS[1:])


def setting_code(method: str) -> str:
    """The cell that does the same in a student's process, and leaves no name behind."""
    return f"__import__('importlib').import_module({__name__!r}).set_default({method!r})"


@contextmanager
def default_method(method: str) -> Iterator[None]:
    set_default(method)
    try:
        yield
    finally:
        set_default("")


def _names_no_method(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name("auc_interval") | ast.Attribute(attr="auc_interval")):
            return len(node.args) < 3 and all(named.arg != "method" for named in node.keywords)
    return False
