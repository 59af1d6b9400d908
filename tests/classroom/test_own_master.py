"""A teacher's own master: its files, what it varies, and what the summary makes of copying."""

import base64
import io
import json
import re

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from tests.classroom.classes import Posted, cell, stripped

MASTER = """# Wards

![The wards](plans/wards.png)

```{code-cell}
:tags: [vary]
cut = [3, 4, 5, 6, 7, 8]
side = [{"words": "at least", "code": ">="}, {"words": "under", "code": "<"}]
```

```{code-cell}
import numpy as np

stays = np.loadtxt("data/วันนอน.csv") + seed % 1000 / 1000
```

## 1. Stays

How many stays are {{side.words}} {{cut}} days? <img src="plans/wards.png">
And how long are they in all? ![Again](plans/wards.png "A title")

```{code-cell}
:tags: [answer]
:question: count
count = ...
```

```{code-cell}
:tags: [solution]
count = (stays {{side.code}} {{cut}}).sum()
```

```{code-cell}
:tags: [test]
with part(1, "Count them."):
    assert same(count, (stays {{side.code}} {{cut}}).sum())
```

```{code-cell}
:tags: [answer]
:question: days
days = ...
```

```{code-cell}
:tags: [solution]
days = stays[stays {{side.code}} {{cut}}].sum()
```

```{code-cell}
:tags: [test]
with part(1, "Add them up."):
    assert same(days, stays[stays {{side.code}} {{cut}}].sum())
```

+++ {"tags": ["answer"], "question": "why", "points": 1}

*Say why.*

+++ {"tags": ["solution"]}

Any reason to cut at {{cut}}.
"""
ESSAYS = {
    "en": "Long stays fill {} beds that the ward needs for new patients, so the manager should "
    "look at them first and ask which of them could be cared for at home.",
    "th": "ผู้ป่วยที่นอนนาน {} รายใช้เตียงที่หอผู้ป่วยต้องเตรียมไว้รับคนใหม่ ผู้บริหารจึงควรดูกลุ่มนี้ก่อน "
    "แล้วถามว่ารายใดกลับไปดูแลต่อที่บ้านได้",
    "other": "The manager should not judge the ward by its long stays alone, since {} of the "
    "patients who stay longest are also the sickest, and need the beds most.",
}


class Wards(Posted):
    def __init__(self, folder):
        super().__init__(folder, "wards")

    def hand_out(self, names):
        for name, content in {
            "wards.md": MASTER.encode(),
            "data/วันนอน.csv": b"1\n2\n3\n4\n5\n6\n7\n8\n9\n" * 20,
            "plans/wards.png": picture(),
            "key.csv": b"Named by no cell",
        }.items():
            (path := self.master_file.parent / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return super().hand_out(names)

    def answers_of(self, id):
        notebook = self.worked(id)
        return {name: cell(notebook, f"{name}-answer")["source"] for name in ("count", "days")}


def picture():
    Image.effect_noise((16, 16), 50).save(file := io.BytesIO(), "png")
    return file.getvalue()


@pytest.fixture
def room(tmp_path, monkeypatch):
    """The working folder is a student's, which holds nothing."""
    (home := tmp_path / "home").mkdir()
    monkeypatch.chdir(home)
    return Wards(tmp_path)


def test_one_notebook_brings_its_files_to_the_student_and_to_grading(room, monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda markdown: shown.append(markdown.data))
    notebook = room.worked("1")
    count = room.names_of(notebook)["count"]
    home = room.folder / "home"
    assert [path.name for path in home.rglob("*.*")] == ["วันนอน.csv"]
    assert re.search(r"are (at least|under) \d days", shown[0])
    prose = shown[0] + notebook["cells"][1]["source"]
    pictures = re.findall(r"data:image/png;base64,([\w+/=]+)", prose)
    original = (room.master_file.parent / "plans/wards.png").read_bytes()
    assert list(map(base64.b64decode, pictures)) == [original] * 3

    reading = f"count = {count} * (len(np.loadtxt('data/วันนอน.csv')) == len(stays))"
    room.hand_in("a.ipynb", stripped(room.worked("1", count=reading, why="*Say why.*")))
    row = room.grade()["1"]
    assert (row["score"], row["to_mark"], row["note"]) == ("2", "0", "")
    assert "unpack(" not in json.dumps(room.graded_copy("1"))


def test_a_key_holds_one_students_version(room):
    assert room.run("assign", "wards", "--solved", "1") == 0
    key = json.loads((room.course / "solved/wards/1.ipynb").read_bytes())
    assert room.names_of(key)["days"] == room.names_of(room.worked("1"))["days"]
    assert "{{" not in json.dumps(key) and "Any reason to cut at" in json.dumps(key)


def test_a_master_that_cannot_be_sent_as_it_is_gets_refused(room):
    for old, new, message in [
        ("![The wards](plans/wards.png)", "![](lost.png)", "The picture lost.png"),
        ("![The wards](plans/wards.png)", "![](../course.json)", "The picture ../course.json"),
        ("stays are {{side.words}}", "stays are", "The blank 'side.code'"),
        ("## 1. Stays", "## 1. Stays of {{cut}}", "The blank 'cut'"),
        ("count = ...", "count = {{cut}}", "The blank 'cut'"),
        ('"code": "<"', '"code": "=<"', "SyntaxError"),
        ("cut = [3, 4, 5, 6, 7, 8]", "cut = range(8)", "one list"),
        ("cut = [3, 4, 5, 6, 7, 8]", "cut = [3, 4]", "--replace"),
    ]:
        room.master_file.write_text(MASTER.replace(old, new), "utf-8")
        assert room.run("assign", "wards") == 1
        assert message in room.said


def test_a_version_on_which_the_solution_fails_costs_no_marks(room):
    room.hand_in("a.ipynb", room.worked("1"))
    room.hand_in("b.ipynb", notebook := room.worked("2"))
    seed = room.names_of(notebook, "identity")["seed"]
    faulty = MASTER.replace("assert same(days,", f"assert seed != {seed} and same(days,")
    room.master_file.write_text(faulty, "utf-8")
    assert room.run("grade", "wards", room.inbox, "--jobs", 1, "--no-sandbox") == 1
    assert "In question days, on the data of student 2" in room.said
    room.master_file.write_text(MASTER, "utf-8")
    assert [row["score"] for row in room.grade().values()] == ["2", "2"]


def test_the_summary_lists_pasted_answers_and_essays_but_not_code_that_is_alike(room):
    ids = list(map(str, range(1, 12)))
    source = ids.pop(0)
    theirs = room.answers_of(source)
    pastes, types, slips, errs = [id for id in ids if room.answers_of(id) != theirs][:4]
    values = room.names_of(room.worked(source))
    work = {
        source: {"why": ESSAYS["en"].format(12)},
        pastes: theirs | {"why": ESSAYS["th"].format(3)},
        types: {name: f"{name} = {values[name]:.3f}" for name in theirs},
        slips: {"count": theirs["count"], "why": "In short, " + ESSAYS["en"].format(345)},
        errs: {"count": "count = 0", "days": "days = 0", "why": ESSAYS["other"].format(12)},
    }
    work[types]["why"] = ESSAYS["th"].format(41)
    for id, answers in work.items():
        room.hand_in(f"{id}.ipynb", room.worked(id, **answers))
    grades = room.grade(*room.roster({id: f"Student {id}" for id in work}))
    assert not any(row["note"] for row in grades.values())

    heading = BeautifulSoup(room.summary(), "html.parser").find("h2", string=re.compile("Likeness"))
    assert "no verdict" in heading.find_next("p").text
    listed = [re.findall(r"\((\d+)\)", row.text)[:2] for row in heading.find_next("table")("tr")]
    assert listed == [[pastes, source], [types, source], [source, slips], [pastes, types]]
    assert f"({source})" not in room.feedback(pastes)
    for question in room.master.questions.values():
        assert f"“{question.title}”" in heading.find_next("table").text
