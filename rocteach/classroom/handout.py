"""What the cells of a handout call. Grading calls the same, so the two cannot disagree.

Notebooks that were handed out depend on every number that these functions give.
"""

import base64
import hashlib
import re
import unicodedata
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from rocteach.language import tr

BLANK = re.compile(r"\{\{(\w+(?:\.\w+)?)\}\}")
Choices = Mapping[str, Sequence[str]]


def sign_in(student_id: object, key: str) -> tuple[str, int]:
    """The id that a student typed, tidied, and the seed of their data and questions.

    Parameters
    ----------
    student_id : str or int
        Spaces, letter case and the script of its digits make no difference.
    key : str
        Tells this assignment from those of other courses.

    Returns
    -------
    student_id : str
    seed : int

    Examples
    --------
    >>> from rocteach.classroom.handout import sign_in
    >>> sign_in(" ๖๔๐๑ ", "key") == sign_in(6401, "key")
    True
    """
    if not (id := plain_id(str(student_id))):
        raise ValueError(
            tr("Type your student id between the quotes in this cell, then run it again.")
        )
    return id, seed_of(id, key)


def ask(seed: int, question: str, choices: Choices) -> None:
    """Show a student their own wording of a question. It sets no name that an answer could use.

    Parameters
    ----------
    seed : int
    question : str
        Markdown, with blanks such as `{{floor}}`.
    choices : dict
        The texts that each blank can have.

    Examples
    --------
    >>> from rocteach.classroom.handout import ask
    >>> ask(7, "Catch {{floor}}% of them.", {"floor": ["80", "90"]})
    <IPython.core.display.Markdown object>
    """
    from IPython.display import Markdown, display

    display(Markdown(fill(question, choices, seed)))


def unpack(name: str, packed: str) -> None:
    """Write a data file that came inside the notebook into the working folder.

    Parameters
    ----------
    name : str
    packed : str
        Its bytes, compressed by zlib, in base 64.

    Examples
    --------
    >>> import contextlib, pathlib, tempfile
    >>> from rocteach.classroom.handout import unpack
    >>> with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    ...     unpack("a.csv", "eNoz1DECAAEgAJA=")
    ...     pathlib.Path("a.csv").read_bytes()
    b'1,2'
    """
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(zlib.decompress(base64.b64decode(packed)))


def plain_id(typed: str) -> str:
    letters = unicodedata.normalize("NFKC", typed).casefold()
    visible = (letter for letter in letters if letter.isprintable() and not letter.isspace())
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in visible)


def seed_of(student_id: str, key: str) -> int:
    return _number(f"{key}\n{plain_id(student_id)}")


def fill(text: str, choices: Choices, seed: int) -> str:
    """`{{rate.words}}` and `{{rate.code}}` are drawn together, and apart from any other name."""

    def chosen(blank: re.Match[str]) -> str:
        options = choices.get(blank[1], [blank[0]])
        return options[_number(f"{seed}\n{blank[1].partition('.')[0]}") % len(options)]

    return BLANK.sub(chosen, text)


def _number(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:4])
