"""The reader's two kinds of refusal: a choice that it leaves to the user, and a file too large."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from rocteach.language import tr

Option = Literal[
    "label", "score", "pos_label", "drop_missing", "sheet", "decimal", "order", "cluster",
    "id_column",
]  # fmt: skip

LIMITS = {
    "rows": 20_000_000,
    "columns": 16_384,
    "cells": 100_000_000,
    "bytes": 1_000_000_000,
    "unpacked bytes": 400_000_000,
    "sheet cells": 30_000_000,
}


class ChoiceNeededError(ValueError):
    """The file leaves a doubt that one of the reader's options can settle.

    Attributes
    ----------
    option : str
        The name of that option, such as "score".
    cause : str
        The message without its last sentence, which says how to set the option.
    choices : tuple of str
        For "sheet", the sheets to choose from; for "order", the words.

    Examples
    --------
    >>> import io
    >>> import rocteach as rt
    >>> try:
    ...     rt.read_scores(io.BytesIO(b"label,old,new\\n0,0.1,0.3\\n1,0.8,0.6\\n"))
    ... except ValueError as error:
    ...     print(error.option)
    score
    """

    def __init__(self, option: Option, cause: str, choices: Iterable[str] = ()) -> None:
        super().__init__(option, cause)
        self.option, self.cause, self.choices = option, cause, tuple(choices)
        self._message = f"{cause} {_how_to_set(option)}"

    def __str__(self) -> str:
        return self._message


def _how_to_set(option: Option) -> str:
    return {
        "label": tr("Name the column of true labels with label= (--label)."),
        "score": tr("Name the column of scores with score= (--score)."),
        "pos_label": tr(
            "Name the positive class, which high scores point to, with pos_label= (--positive)."
        ),
        "drop_missing": tr(
            "Fill them in, or leave such rows out with drop_missing=True (--drop-missing)."
        ),
        "sheet": tr("Name the sheet with sheet= (--sheet)."),
        "decimal": tr('Name the decimal mark with decimal="." or decimal="," (--decimal).'),
        "order": tr(
            "List every word once, from the lowest to the highest, with order= (--order), or "
            "write numbers instead."
        ),
        "cluster": tr("Name the column whose rows belong together with cluster= (--cluster)."),
        "id_column": tr("Name the column of ids with --id-column."),
    }[option]


@contextmanager
def needing(package: str) -> Iterator[None]:
    """Around the import of a library that only one format needs."""
    try:
        yield
    except ImportError as error:
        raise ValueError(
            tr(
                "Reading this kind of file needs {package}. Run pip install -U {package}, or "
                "save the table as CSV.",
                package=package,
            )
        ) from error


def refuse_past_limit(measure: str, amount: int) -> None:
    limit = LIMITS[measure]
    if amount <= limit:
        return
    size = {
        "rows": tr("{amount:,} rows", amount=amount),
        "columns": tr("{amount:,} columns", amount=amount),
        "cells": tr("{amount:,} cells", amount=amount),
        "bytes": tr("{amount:,} bytes", amount=amount),
        "unpacked bytes": tr("{amount:,} unpacked bytes", amount=amount),
        "sheet cells": tr("{amount:,} cells from the first filled one to the last", amount=amount),
    }[measure]
    raise ValueError(
        tr(
            "The file is too large: {size}, and the limit is {limit:,}. Save only the columns "
            "you need as CSV, or take a random sample of the rows.",
            size=size,
            limit=limit,
        )
    )
