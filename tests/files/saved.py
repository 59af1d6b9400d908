"""Small made-up files, as people and programs save them."""

import io

import openpyxl

LABELS = [0, 0, 1, 1]
SCORES = [0.1, 0.6, 0.4, 0.9]
CLEAN = "label,score\n0,0.1\n0,0.6\n1,0.4\n1,0.9\n"


def file(content, encoding="utf-8"):
    return io.BytesIO(content.encode(encoding) if isinstance(content, str) else content)


def csv(labels=LABELS, scores=SCORES, header="label,score", sep=","):
    rows = [f"{label}{sep}{score}" for label, score in zip(labels, scores, strict=True)]
    return "\n".join([header.replace(",", sep), *rows]) + "\n"


def workbook(*, hidden=(), hidden_rows=(), cells=None, **sheets):
    """`hidden` names sheets; `hidden_rows` and `cells` are for the last sheet."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    for row in hidden_rows:
        sheet.row_dimensions[row].hidden = True
    for place, value in (cells or {}).items():
        sheet[place] = value
    saved = io.BytesIO()
    book.save(saved)
    return saved
