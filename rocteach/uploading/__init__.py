"""A learner's own file: upload it, pick its columns, and drag a threshold across its scores."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rocteach.files.table import Source
    from rocteach.uploading.form import Upload


def upload(
    path: "Source | None" = None,
    label: Hashable | None = None,
    score: Hashable | None = None,
    pos_label: object = None,
    drop_missing: bool = False,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
) -> "Upload":
    """Upload a CSV or xlsx file and explore it. State: `scores`, `threshold`, `confusion`.

    It starts from `path` if there is one, which the other arguments read as in `read_scores`.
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
