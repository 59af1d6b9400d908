"""Score work under the default methods that the intervals had in 0.1.0.

A master that names no method may have been written, handed out or answered under either default.
"""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from rocteach.metrics import auc_interval, compare_auc, roc_band

_KEYWORD_DEFAULTS = (compare_auc.__kwdefaults__ or {}, roc_band.__kwdefaults__ or {})
_METHODS = {"0.1.0": ("delong", "delong", "bootstrap"), "current": ("score", "score", "score")}
_NAMES = ("auc_interval", "compare_auc", "roc_band")


def defaults_for(code: str, handed_out_by_0_1_0: bool) -> tuple[str, ...]:
    """Whose defaults to score under, given a master's data and tests. Its own come first."""
    if handed_out_by_0_1_0:
        return ("0.1.0", "current") if any(name in code for name in _NAMES) else ("0.1.0",)
    is_unclear = any(map(_names_no_method, ast.walk(ast.parse(code))))
    return ("current", "0.1.0") if is_unclear else ("current",)


def set_defaults(release: str) -> None:
    """On the functions themselves, so that they hold however these were imported."""
    first, *others = _METHODS[release]
    auc_interval.__defaults__ = (first, *(auc_interval.__defaults__ or ())[1:])
    for defaults, method in zip(_KEYWORD_DEFAULTS, others, strict=True):
        defaults["method"] = method


def setting_code(release: str) -> str:
    """The cell that does the same in a student's process, and leaves no name behind."""
    return f"__import__('importlib').import_module({__name__!r}).set_defaults({release!r})"


@contextmanager
def defaults_of(release: str) -> Iterator[None]:
    set_defaults(release)
    try:
        yield
    finally:
        set_defaults("current")


def _names_no_method(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in _NAMES:
            by_position = name == "auc_interval" and len(node.args) > 2
            return not by_position and all(named.arg != "method" for named in node.keywords)
    return False
