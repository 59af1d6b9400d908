"""The browser tests type each value of things_to_try.py into a saved page. Is that list whole?"""

import re
from pathlib import Path

from tests.explore.scenes import NAMES
from tests.explore.things_to_try import NOT_SETTINGS, SETTINGS

SOURCES = Path(__file__).parents[2] / "notebooks" / "source"
# The end of a cell that shows an explorer, and the English text after it.
AFTER_AN_EXPLORER = r"(?ms)^(?:\w+ = )?rt\.explore\.(\w+)\([^`]*```\s*\+\+\+[^\n]*(.*?)^\+\+\+"


def test_every_number_in_a_list_of_things_to_try_is_accounted_for():
    named = {}
    for lesson in SOURCES.glob("[0-9]*.md"):
        for name, text in re.findall(AFTER_AN_EXPLORER, lesson.read_text(encoding="utf-8")):
            steps = " ".join(re.findall(r"(?m)^\d\. (.*)", text))
            numbers = re.findall(r"(?<![\w.])\d+(?:\.\d+)?", steps)
            named.setdefault(name.replace("upload", "threshold"), set()).update(numbers)
    assert set(named) == set(SETTINGS) == set(NAMES)
    for name, numbers in named.items():
        known = " ".join([*SETTINGS[name].values(), NOT_SETTINGS.get(name, "")]).split()
        assert numbers <= set(known), name
