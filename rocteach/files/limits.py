"""How large a file may be."""

from rocteach.language import say

ROWS = 20_000_000
COLUMNS = 16_384
CELLS = 100_000_000
BYTES = 1_000_000_000
UNPACKED_BYTES = 400_000_000
SHEET_CELLS = 30_000_000


def refuse_past(limit: int, amount: int, unit: str) -> None:
    if amount > limit:
        thai = {
            "rows": "แถว",
            "columns": "คอลัมน์",
            "cells": "เซลล์",
            "bytes": "ไบต์",
            "unpacked bytes": "ไบต์เมื่อคลายไฟล์",
        }
        raise ValueError(
            say(
                f"The file is too large: {amount:,} {unit}, and the limit is {limit:,}. "
                "Save only the columns you need as CSV, or take a random sample of the rows.",
                th=f"ไฟล์ใหญ่เกินไป: มี {amount:,} {thai[unit]} แต่รับได้ไม่เกิน {limit:,} "
                "ให้บันทึกเฉพาะคอลัมน์ที่ต้องใช้เป็น CSV หรือสุ่มมาเพียงบางแถว",
            )
        )
