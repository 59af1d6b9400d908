"""The language of labels, widgets, feedback and messages."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LOCALE = Path(__file__).with_name("locale")
DOMAIN = "rocteach"
LANGUAGES = ("en", *sorted(path.parents[1].name for path in LOCALE.glob("*/LC_MESSAGES/*.po")))

_default = "en"
# Jupyter runs widget callbacks on another thread, so a passing choice must not be global.
_passing: ContextVar[str | None] = ContextVar("language", default=None)


def set_language(language: str) -> None:
    """Choose the language of every label, table and message made from now on.

    Parameters
    ----------
    language : str
        "en" for English, or "th" for Thai.

    Returns
    -------
    None

    Examples
    --------
    >>> import rocteach as rt
    >>> rt.set_language("th")
    >>> rt.set_language("en")
    """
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


def tr(message: str, /, **values: object) -> str:
    """A message of the package, from the catalogue: `tr("{count:,} cases", count=n)`."""
    text = _catalogue(current_language()).gettext(message)
    return text.format(**values) if values else text


def say(english: str, **translations: str) -> str:
    """Course content, which keeps its languages side by side: `say("sick", th="ป่วย")`."""
    return translations.get(current_language(), english)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALE, [language], fallback=True)


def _known(language: str) -> str:
    if language not in LANGUAGES:
        raise ValueError(f"Unknown language {language!r}. Choose one of: {', '.join(LANGUAGES)}.")
    return language
