"""A learner's own file: upload it, pick its columns, and drag a threshold across its scores."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rocteach.files.table import Source
    from rocteach.uploading.form import Upload


def upload(
    path: Source | None = None,
    label: Hashable | None = None,
    score: Hashable | None = None,
    pos_label: object = None,
    drop_missing: bool = False,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
) -> Upload:
    """Upload a CSV or xlsx file, pick its columns, and drag a threshold across its scores.

    Parameters
    ----------
    path : path or binary file, optional
        A file to start from.
    label, score, pos_label, drop_missing, sheet, decimal : optional
        How to read that file, as in `read_scores`. The menus ask for whatever is left open.

    Returns
    -------
    Upload
        A widget whose `scores`, `threshold` and `confusion` hold what is on the screen. They are
        None while its `message` asks for something.

    Examples
    --------
    >>> import io
    >>> import rocteach as rt
    >>> form = rt.explore.upload(io.BytesIO(b"label,score\\n0,0.1\\n0,0.6\\n1,0.4\\n1,0.9\\n"))
    >>> form.threshold = 0.4
    >>> form.confusion.recall
    1.0
    """
    # No other explorer should wait for pandas and the file reader.
    from rocteach.uploading.form import Upload

    widget = Upload()
    if path is not None:
        widget.load(
            path, label=label, score=score, pos_label=pos_label, drop_missing=drop_missing,
            sheet=sheet, decimal=decimal,
        )  # fmt: skip
    return widget
