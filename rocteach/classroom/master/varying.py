"""What a master asks differently of each student: its `vary` cells, and the blanks that they fill."""

import ast
import json
from collections.abc import Iterable, Iterator
from itertools import islice, product

from rocteach.classroom.handout import BLANK, Choices, fill
from rocteach.language import speaking, tr

_MOST_VERSIONS = 64


def read_choices(sources: Iterable[str]) -> dict[str, list[str]]:
    """`floor = [80, 90]` fills `{{floor}}`, and `rate = [{"code": …}, …]` fills `{{rate.code}}`."""
    choices: dict[str, list[str]] = {}
    for statement in (each for source in sources for each in ast.parse(source).body):
        try:
            name, options = _named_list(statement)
            if any(name == blank.partition(".")[0] for blank in choices):
                raise ValueError(name)
            if isinstance(options[0], dict):
                keys = dict.fromkeys(key for option in options for key in option)
                choices |= {f"{name}.{key}": [str(each[key]) for each in options] for key in keys}
            else:
                choices[name] = [str(option) for option in options]
        except (ValueError, TypeError, LookupError) as error:
            line = ast.unparse(statement)[:60]
            raise ValueError(
                tr(
                    "In a `vary` cell, give each name one list: of plain numbers or strings, or "
                    "of dicts with the same keys: {line!r}",
                    line=line,
                )
            ) from error
    return choices


def _named_list(statement: ast.stmt) -> tuple[str, list]:
    match statement:
        case ast.Assign([ast.Name(name)], ast.List() as options):
            return name, ast.literal_eval(options)
    raise ValueError(statement)


def used_in(text: str, choices: Choices) -> dict[str, list[str]]:
    return {blank: list(choices[blank]) for blank in BLANK.findall(text) if blank in choices}


def fillings(text: str, choices: Choices) -> Iterator[str]:
    used = used_in(text, choices)
    sizes = {blank.partition(".")[0]: len(options) for blank, options in used.items()}
    for numbers in islice(product(*map(range, sizes.values())), _MOST_VERSIONS):
        drawn = dict(zip(sizes, numbers, strict=True))
        only = {blank: [each[drawn[blank.partition(".")[0]]]] for blank, each in used.items()}
        yield fill(text, only, seed=0)


def check_blanks(choices: Choices, prose: str, hidden: str, shared: str) -> None:
    """`shared` is what all students get alike, and `hidden` the solutions and the tests."""
    stated = {blank.partition(".")[0] for blank in used_in(prose, choices)}
    unknown = [blank for blank in BLANK.findall(prose + hidden) if blank not in choices]
    unstated = [blank for blank in used_in(hidden, choices) if blank.split(".")[0] not in stated]
    for blank in [*unknown, *unstated, *used_in(shared, choices)] if choices else []:
        raise ValueError(
            tr(
                "The blank {blank!r} needs a list in a `vary` cell, and must be stated in a "
                "question's prose. It may also stand in solutions and tests, but not in a "
                "heading or in code that students see.",
                blank=blank,
            )
        )


def split_prose(text: str, choices: Choices) -> tuple[str, str]:
    """The paragraphs before the first that varies, and the rest."""
    starts = [blank.start() for blank in BLANK.finditer(text) if blank[1] in choices]
    if not starts:
        return text, ""
    alike = text[: starts[0]].rpartition("\n\n")[0]
    return alike, text[len(alike) :].strip()


def asking_code(text: str, choices: Choices, language: str) -> str:
    """The cell that shows a question in the class's notebook. `@title` is how Colab folds it."""
    with speaking(language):
        title = tr("Run this cell to read your question")
    question = json.dumps(text, ensure_ascii=False)
    options = json.dumps(used_in(text, choices), ensure_ascii=False)
    return f"# @title {title}\nask(seed, {question}, {options})"
