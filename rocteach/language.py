"""The language of labels, widgets, feedback and messages."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

LANGUAGES = ("en", "th")

_default = "en"
# Jupyter runs widget callbacks on another thread, so a passing choice must not be global.
_passing: ContextVar[str | None] = ContextVar("language", default=None)


def set_language(language: str) -> None:
    """Choose "en" or "th" for everything made from now on."""
    global _default
    _default = _known(language)


def current_language() -> str:
    return _passing.get() or _default


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use another language inside a `with` block."""
    token = _passing.set(_known(language))
    try:
        yield
    finally:
        _passing.reset(token)


def say(english: str, **translations: str) -> str:
    """The text in the current language: `say("Score", th="คะแนน")`."""
    return translations.get(current_language(), english)


def _known(language: str) -> str:
    if language not in LANGUAGES:
        raise ValueError(f"Unknown language {language!r}. Choose one of: {', '.join(LANGUAGES)}.")
    return language
