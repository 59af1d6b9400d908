import ast
from pathlib import Path

import pytest

import rocteach as rt
from rocteach.language import LANGUAGES, say, speaking


def test_every_text_of_the_package_exists_in_every_language():
    calls = [
        (path.name, node)
        for path in Path(rt.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "say"
    ]
    assert len(calls) > 100
    lacking = [
        f"{name}:{call.lineno}"
        for name, call in calls
        if {"en", *(keyword.arg for keyword in call.keywords)} != set(LANGUAGES)
    ]
    assert lacking == []


def test_choosing_a_language():
    rt.set_language("th")
    with speaking("en"):
        assert say("score", th="คะแนน") == "score"
    assert say("score", th="คะแนน") == "คะแนน"
    with pytest.raises(ValueError, match="en, th"):
        rt.set_language("Thai")
