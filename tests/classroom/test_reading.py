"""Files, owners, cells and values, without running anyone's code."""

import io
import json
import zipfile
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rocteach import bundle
from rocteach.classroom.intake import collect
from rocteach.classroom.intake.owners import match_owners
from rocteach.classroom.intake.restore import restore
from rocteach.classroom.intake.submission import Submission, read_submission
from rocteach.classroom.master import notebooks
from rocteach.classroom.master.cells import Student
from rocteach.classroom.master.reader import read_editions
from rocteach.classroom.sandbox.values import decode, encode
from tests.classroom.classes import add_cell, as_bytes, cell, stripped, without

MASTER = read_editions(bundle.ASSIGNMENTS / "hw1.md")["en"]
STUDENTS = [
    Student("6401001", "Student One", seed=11),
    Student("6401002", "Student One More", seed=22),
    Student("1", "นักศึกษา ตัวอย่าง", seed=33),
    Student("twin-a", "Same Name", seed=44),
    Student("twin-b", "Same Name", seed=55),
    Student("s.two@example.edu", "Student Two", seed=66),
    Student("two@example.edu", "Student Second", seed=77),
]


def handout():
    return json.loads(notebooks.as_text(notebooks.handout(MASTER, STUDENTS[0])))


def restored(notebook):
    return restore(MASTER, STUDENTS[0], read_submission("a.ipynb", as_bytes(notebook)).cells)


@pytest.mark.parametrize(
    ("path", "seed", "statuses"),
    [
        ("hw1 (1).ipynb", 11, {"6401001": ""}),
        ("u6401001hw1.ipynb", None, {"6401001": ""}),
        ("STUDENT_one_more.ipynb", None, {"6401002": ""}),
        ("One, Student/a.ipynb", None, {"6401001": ""}),
        ("course-hw1-1.zip/Student One_6401002_assignsubmission_file/a.ipynb", 11, {"6401001": ""}),
        ("hw1-นักศึกษา ตัวอย่าง.ipynb", None, {"1": ""}),
        ("Same Name.ipynb", 55, {"twin-b": ""}),
        ("Same Name.ipynb", None, {}),
        ("64010011.ipynb", None, {}),
        ("Homework 1.zip/a.ipynb", 11, {"6401001": ""}),
        ("hw1-20270105T101010Z-1-001.zip/a.ipynb", 11, {"6401001": ""}),
        ("hw1-1.ipynb", 11, {"6401001": ""}),
        ("hw1-1.ipynb", None, {}),
        ("1 (2).ipynb", None, {"1": ""}),
        ("1/a.ipynb", 11, {"1": "mismatch", "6401001": "mismatch"}),
        ("s.two@example.edu.ipynb", None, {"s.two@example.edu": ""}),
        ("two@example.edu_hw1.ipynb", None, {"two@example.edu": ""}),
        ("Student One/6401002.ipynb", 22, {"6401001": "mismatch", "6401002": "mismatch"}),
        ("นักศึกษา ตัวอย่าง.ipynb", 11, {"1": "mismatch", "6401001": "mismatch"}),
    ],
)
def test_whose_file_it_is(path, seed, statuses):
    file = Submission(path, "digest", facts={("seed", seed)}, has_handout_cells=True)
    claims, unmatched = match_owners([file], STUDENTS, "hw1", {})
    found = {id: claim for id, claim in claims.items() if claim.files or claim.disputes}
    assert {id: "mismatch" if claim.disputes else "" for id, claim in found.items()} == statuses
    assert unmatched == ([] if statuses else [file])


def test_the_name_of_a_whole_classs_folder_is_nobodys():
    files = [Submission(f"1/{n}x.ipynb", str(n), facts={("seed", n)}) for n in (11, 22, 44)]
    claims, _ = match_owners(files, STUDENTS, "hw1")
    assert [id for id, claim in claims.items() if claim.files] == ["6401001", "6401002", "twin-a"]
    assert not any(claim.disputes for claim in claims.values())


@pytest.mark.parametrize("encoding", ["utf-8", "cp874"])
def test_thai_names_in_a_zip_that_names_no_encoding(tmp_path, encoding):
    name = "นักศึกษา ตัวอย่าง/hw1.ipynb"
    holder = "x" * len(name.encode(encoding))
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(holder, "{}")
    path = tmp_path / "a.zip"
    path.write_bytes(content.getvalue().replace(holder.encode(), name.encode(encoding)))
    assert [file.name for file in collect.collect(path, tmp_path)] == [f"a.zip/{name}"]


def test_oversized_broken_and_linked_files(tmp_path, monkeypatch):
    monkeypatch.setattr(collect, "MAX_BYTES", 1000)
    (inbox := tmp_path / "inbox").mkdir()
    (inbox / "big.ipynb").write_bytes(b" " * 1001)
    (inbox / "broken.zip").write_bytes(b"PK")
    (inbox / "film.mp4").write_bytes(b" " * 1001)
    for name, size in (("class.zip", 3000), ("bomb.zip", 10**6)):
        with zipfile.ZipFile(inbox / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.ipynb", b" " * size)
    (tmp_path / "solutions.ipynb").write_bytes(b'{"cells": []}')
    (inbox / "link.ipynb").symlink_to(tmp_path / "solutions.ipynb")
    assert {file.name: file.fault for file in collect.collect(inbox, tmp_path)} == {
        "big.ipynb": "too_large",
        "broken.zip": "corrupt",
        "film.mp4": "not_a_notebook",
        "class.zip/a.ipynb": "too_large",
        "bomb.zip": "too_large",
    }


JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["code", "counts-answer", "\ud800", "seed = ²"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["nbgrader", "grade_id", "id", "image/png"]), inner)
    ),
    max_leaves=4,
)
CELL = st.fixed_dictionaries(
    dict.fromkeys(["cell_type", "source"], JSON),
    optional=dict.fromkeys(["id", "metadata", "attachments"], JSON),
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(CELL | JSON, max_size=2) | JSON, JSON)
def test_any_json_is_corrupt_or_restorable(cells, metadata):
    file = read_submission("a.ipynb", as_bytes({"cells": cells, "metadata": metadata}))
    assert file.fault in ("", "corrupt")
    ids = [cell.id for cell in restore(MASTER, STUDENTS[0], file.cells) if cell.id]
    assert ids == [cell["id"] for cell in handout()["cells"]]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.data())
def test_no_work_is_lost_however_cells_are_edited_moved_or_deleted(data):
    notebook = handout()
    positions = st.integers(0, len(notebook["cells"]) - 1)
    kept = [dict(notebook["cells"][n]) for n in data.draw(st.lists(positions, max_size=30))]
    edited = [cell for cell in kept if data.draw(st.booleans())]
    for number, changed in enumerate(edited):
        changed["source"] = f"work_{number}_"
    notebook["cells"] = kept
    cells = restored(stripped(notebook) if data.draw(st.booleans()) else notebook)
    text = " ".join(cell.source for cell in cells)
    assert all(cell["source"] in text for cell in edited)
    code = " ".join(cell.source for cell in cells if cell.is_code)
    assert all(code.count(cell["source"]) == 1 for cell in edited if cell["cell_type"] == "code")
    assert [cell.id for cell in cells if cell.id] == [cell["id"] for cell in handout()["cells"]]


@pytest.mark.parametrize("strip", [False, True])
@pytest.mark.parametrize(
    "place",
    [
        "own cell",
        "new cell",
        "question",
        "code cell",
        "deleted",
        "end",
        "code at end",
        "top",
        "last prose",
    ],
)
def test_a_written_answer_is_found_wherever_it_was_typed(place, strip):
    notebook = handout()
    answer = cell(notebook, "advice-answer")
    question = notebook["cells"][notebook["cells"].index(answer) - 1]
    match place:
        case "own cell":
            answer["source"] = "My advice."
        case "new cell":
            add_cell(notebook, "My advice.", after="advice-answer", kind="markdown")
        case "question":
            question["source"] += "\nMy advice."
        case "code cell":
            answer.update(source="My advice.", cell_type="code")
        case "end" | "code at end":
            kind = "markdown" if place == "end" else "code"
            add_cell(notebook, "My advice.", after=notebook["cells"][-1]["id"], kind=kind)
        case "top":
            add_cell(notebook, "My advice.", after="identity", kind="markdown")
        case "last prose":
            notebook["cells"][-1]["source"] += "\n\nMy advice."
        case "deleted":
            add_cell(notebook, "My advice.", after="advice-answer", kind="raw")
            without(notebook, lambda cell: cell is answer)
    cells = restored(stripped(notebook) if strip else notebook)
    assert next(c.source for c in cells if c.id == "advice-answer") == "My advice."


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (np.float32(0.5), 0.5),
        (np.longdouble(0.5), 0.5),
        (Fraction(1, 4), 0.25),
        (np.array(3), 3),
        ((np.int64(1), [np.True_, None, "ก"]), (1, [True, None, "ก"])),
        ({np.str_("a"): {1, 2}, (1, 2): np.inf}, {"a": {1, 2}, (1, 2): np.inf}),
        (pd.Series([1.5, np.nan]), np.array([1.5, np.nan])),
        (np.eye(2, dtype=bool), np.eye(2, dtype=bool)),
        (np.array(["a", "b"]), np.array(["a", "b"], dtype=object)),
        (len, "kept"),
    ],
)
def test_values_cross_as_plain_data(value, expected):
    crossed = decode(json.loads(json.dumps(encode(value, lambda _: 0))), lambda _: "kept")
    assert repr(crossed) == repr(expected)
