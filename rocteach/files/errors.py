"""The reader's two kinds of refusal: a choice that it leaves to the user, and a file too large."""

from collections.abc import Iterable
from typing import Literal

from rocteach.language import say

Option = Literal["label", "score", "pos_label", "drop_missing", "sheet", "decimal", "id_column"]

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
        For "sheet", the sheets to choose from.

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
        "label": say(
            "Name the column of true labels with label= (--label).",
            th="ให้ระบุคอลัมน์ผลเฉลยด้วย label= (--label)",
        ),
        "score": say(
            "Name the column of scores with score= (--score).",
            th="ให้ระบุคอลัมน์คะแนนด้วย score= (--score)",
        ),
        "pos_label": say(
            "Name the positive class, which high scores point to, with pos_label= (--positive).",
            th="ให้ระบุคลาสบวก (คลาสที่ควรได้คะแนนสูง) ด้วย pos_label= (--positive)",
        ),
        "drop_missing": say(
            "Fill them in, or leave such rows out with drop_missing=True (--drop-missing).",
            th="ให้กรอกให้ครบ หรือตัดแถวเหล่านี้ออกด้วย drop_missing=True (--drop-missing)",
        ),
        "sheet": say("Name the sheet with sheet= (--sheet).", th="ให้ระบุชีตด้วย sheet= (--sheet)"),
        "decimal": say(
            'Name the decimal mark with decimal="." or decimal="," (--decimal).',
            th='ให้ระบุเครื่องหมายทศนิยมด้วย decimal="." หรือ decimal="," (--decimal)',
        ),
        "id_column": say(
            "Name the column of ids with --id-column.",
            th="ให้ระบุคอลัมน์รหัสนักศึกษาด้วย --id-column",
        ),
    }[option]


def refuse_past_limit(measure: str, amount: int) -> None:
    limit = LIMITS[measure]
    if amount <= limit:
        return
    size = {
        "rows": say(f"{amount:,} rows", th=f"{amount:,} แถว"),
        "columns": say(f"{amount:,} columns", th=f"{amount:,} คอลัมน์"),
        "cells": say(f"{amount:,} cells", th=f"{amount:,} เซลล์"),
        "bytes": say(f"{amount:,} bytes", th=f"{amount:,} ไบต์"),
        "unpacked bytes": say(f"{amount:,} unpacked bytes", th=f"{amount:,} ไบต์เมื่อคลายไฟล์"),
        "sheet cells": say(
            f"{amount:,} cells from the first filled one to the last",
            th=f"{amount:,} เซลล์ นับจากเซลล์แรกถึงเซลล์สุดท้ายที่มีข้อมูล",
        ),
    }[measure]
    raise ValueError(
        say(
            f"The file is too large: {size}, and the limit is {limit:,}. "
            "Save only the columns you need as CSV, or take a random sample of the rows.",
            th=f"ไฟล์ใหญ่เกินไป: มี {size} แต่รับได้ไม่เกิน {limit:,} "
            "ให้บันทึกเฉพาะคอลัมน์ที่ต้องใช้เป็น CSV หรือสุ่มมาเพียงบางแถว",
        )
    )
