"""The words around the upload button, as HTML and as a still picture."""

import base64
import html
import io
import textwrap
import warnings

from matplotlib.figure import Figure

from rocteach.language import say
from rocteach.plot.style import course_style


def size_note() -> str:
    # A server drops a message that is too long before any Python sees it.
    note = say(
        "Up to 200 MB under rocteach lab, but 10 MB on most other Jupyter servers. If the file is larger, "
        'or nothing happens, drag it into the file list and run rt.explore.upload("name.csv").',
        th="รับได้ถึง 200 MB เมื่อเปิดด้วย rocteach lab แต่เซิร์ฟเวอร์ Jupyter อื่นมักรับได้เพียง 10 MB "
        'ถ้าไฟล์ใหญ่กว่านั้น หรือเลือกไฟล์แล้วไม่มีอะไรเกิดขึ้น ให้ลากไฟล์ไปวางในรายการไฟล์ แล้วรัน rt.explore.upload("name.csv")',
    )
    return line(note, "font-size:0.9em;opacity:0.75;max-width:48em;margin-left:8px")


def line(words: str, style: str = "", role: str = "status") -> str:
    return f'<div role="{role}" style="line-height:1.5;{style}">{html.escape(words)}</div>'


def alert(words: str) -> str:
    return line(words, "background:#FFF4E5;color:#663C00;padding:4px 10px", role="alert")


def card(message: str) -> str:
    """The message as a PNG in base64, for a notebook that is only read."""
    lines, picture = textwrap.wrap(message, 100), io.BytesIO()
    with course_style(), warnings.catch_warnings(action="ignore", category=UserWarning):
        figure = Figure(figsize=(9, 0.3 + 0.25 * len(lines)))
        figure.text(0.01, 0.5, "\n".join(lines), va="center", parse_math=False)
        figure.savefig(picture, format="png", dpi=100)
    return base64.b64encode(picture.getvalue()).decode()
