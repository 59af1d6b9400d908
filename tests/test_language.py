import ast
import re
import shutil
import subprocess
import sys
from string import Formatter

import nbformat
import pytest

import rocteach as rt
from rocteach.language import LANGUAGES, say, speaking, tr
from tools.catalogue import (
    ROOT,
    catalogue_path,
    compiled,
    messages_in_code,
    read_catalogue,
    untranslated,
)

every_catalogue = pytest.mark.parametrize("language", LANGUAGES[1:])


def placeholders(text):
    parts = [(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None]
    return {name for name, _ in parts}.union(*(placeholders(spec) for _, spec in parts))


def calls_of(function, folder="rocteach"):
    return [
        (f"{path.name}:{node.lineno}", node)
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == function
    ]


def test_the_thai_catalogue_is_complete_and_holds_todays_messages():
    thai, wanted = read_catalogue("th"), messages_in_code()
    assert len(wanted) > 300
    assert {m.id for m in thai} == {m.id for m in wanted}, "run: python -m tools.catalogue"
    assert untranslated(thai) == []


@every_catalogue
def test_the_compiled_catalogue_is_fresh(language):
    shipped = catalogue_path(language).with_suffix(".mo").read_bytes()
    assert shipped == compiled(read_catalogue(language)), "run: python -m tools.catalogue"


@every_catalogue
def test_a_translation_uses_only_the_values_that_it_is_given(language):
    messages = [message for message in read_catalogue(language) if message.id]
    assert [m.id for m in messages if not placeholders(m.string) <= placeholders(m.id)] == []


def test_every_message_can_be_extracted_and_gets_its_values():
    for place, call in calls_of("tr"):
        assert isinstance(call.args[0], ast.Constant), place
        assert placeholders(call.args[0].value) == {value.arg for value in call.keywords}, place


def test_the_package_holds_no_translation_and_the_content_lacks_none():
    assert [place for place, _ in calls_of("say")] == []
    content = calls_of("say", "notebooks/source")
    assert len(content) > 300
    assert [place for place, call in content if "th" not in {k.arg for k in call.keywords}] == []


def test_choosing_a_language():
    rt.set_language("th")
    with speaking("en"):
        assert (tr("Score"), say("sick", th="ป่วย")) == ("Score", "sick")
    assert (tr("Score"), say("sick", th="ป่วย")) == ("คะแนน", "ป่วย")
    with pytest.raises(ValueError, match="en, .*th"):
        rt.set_language("Thai")


def test_a_users_braces_stay_text():
    assert tr("Column {name}", name="{0} {name.__class__}") == "Column {0} {name.__class__}"


def test_a_third_language_needs_only_a_catalogue_and_tagged_prose(tmp_path):
    for folder in ("rocteach", "tools", "data", "assignments", "notebooks/source"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "notebooks/00_start_here.ipynb", tmp_path / "notebooks")

    def run(*arguments):
        command = [sys.executable, "-X", "utf8", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    def replace(name, old, new):
        path = tmp_path / name
        path.write_text(re.sub(old, new, path.read_text("utf-8"), flags=re.DOTALL), "utf-8")

    run("-m", "tools.catalogue", "de")
    for english, german in {"Hint": "Hinweis", "Recall": "Trefferquote"}.items():
        entry = f'msgid "{english}"\nmsgstr '
        replace("rocteach/locale/de/LC_MESSAGES/rocteach.po", f'{entry}""', f'{entry}"{german}"')
    run("-m", "tools.catalogue", "de")
    # Each English cell gets a partner that is its copy, with one word to know it by.
    lesson = "notebooks/source/00_start_here.md"
    english = r'(\+\+\+ \{"tags": \["en"([^\]]*\])[^\n]*\n(.*?))(?=\+\+\+ )'
    replace(lesson, english, r'\1+++ {"tags": ["de"\2}\n\3Deutsch\n\n')
    replace(lesson, r"# en: ([^\n]*\n)", r"# en: \1# de: \1")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(tmp_path))  # The lesson's kernel runs in another folder.
        run("-m", "tools.build_notebooks", "00", "--lang", "de")

    cells = nbformat.read(tmp_path / "notebooks/de/00_start_here.ipynb", 4).cells
    text = "\n".join(cell.source for cell in cells)
    assert "Deutsch" in text and "<b>Hinweis</b>" in text and "<b>Solution</b>" in text
    assert "(../01_confusion_matrix.ipynb)" in text

    table = "rt.set_language('de'); print(rt.confusion([0, 1], [0, 1])._repr_html_())"
    shown = run("-c", f"import rocteach as rt; {table}")
    assert "Trefferquote" in shown and "Specificity" in shown
    run("-m", "rocteach", "lab", "lessons", "--copy-only", "--lang", "de")
    assert (tmp_path / "lessons/de/00_start_here.ipynb").exists()
    # A master that lacks the language hands out its English text.
    (tmp_path / "roster.csv").write_text("id,name\n1,Student One\n")
    run(
        "-m",
        "rocteach",
        "assign",
        "example",
        "--roster",
        "roster.csv",
        "--course",
        "c",
        "--lang",
        "de",
    )
    assert list((tmp_path / "c/handouts/example").glob("*.ipynb"))
