"""Masters, rosters and what `assign` makes of them."""

import json
import os
import re
import subprocess
import sys

import nbformat
import pytest

from rocteach import bundle
from rocteach.commands import teaching
from tests.classroom.classes import Class, cell

NAMES = {"007": 'Student "A" \\', "008": "นักศึกษา ข"}
EXAMPLE = (bundle.ASSIGNMENTS / "example.md").read_text(encoding="utf-8")
RUN_WITHOUT_THE_EXTRA = """
import json, sys
sys.modules.update(dict.fromkeys(["nbgrader", "jupytext", "sqlalchemy"]))
for cell in json.load(sys.stdin)["cells"]:
    if cell["cell_type"] == "code" and "plot" not in cell["source"]:
        exec(cell["source"])
"""


@pytest.fixture(scope="module")
def thai(tmp_path_factory):
    return Class(tmp_path_factory.mktemp("thai"), NAMES, "hw1", "th")


@pytest.fixture
def room(tmp_path):
    return Class(tmp_path, NAMES)


def seed_of(notebook):
    return int(re.search(r"seed = (\d+)", cell(notebook, "identity")["source"])[1])


def test_a_handout_is_valid_and_holds_no_secret(thai):
    notebook = thai.handout("007")
    nbformat.validate(nbformat.from_dict(notebook))
    text = json.dumps(notebook, ensure_ascii=False)
    assert "the-secret-of-this-course" not in text
    assert str(seed_of(thai.handout("008"))) not in text
    shown = {line for cell in notebook["cells"] for line in cell["source"].splitlines()}
    for question in thai.master.questions.values():
        lines = set(f"{question.solution}\n{question.test}".splitlines())
        assert lines & shown <= {"", "def rates(truth, scores, threshold):"}


def test_checks_speak_thai_and_need_only_the_base_install(thai):
    notebook = thai.solved("007", accuracy="accuracy = lazy_accuracy = 90")
    cell(notebook, "counts-answer").update(cell(thai.handout("007"), "counts-answer"))
    command = [sys.executable, "-X", "utf8", "-c", RUN_WITHOUT_THE_EXTRA]
    said = subprocess.check_output(command, input=json.dumps(notebook), encoding="utf-8")
    assert re.findall("ยังไม่ได้ตอบ|✗|✓", said) == ["ยังไม่ได้ตอบ", "✗", "✓", "✓", "✓"]
    assert "ไม่ใช่ร้อยละ" in said


def test_feedback_and_summary_follow_the_assignments_language(thai):
    thai.hand_in("a.ipynb", thai.solved("007", rates="f1 = 0"))
    assert thai.grade()["007"]["score"] == "12"
    assert "บทที่ควรทบทวน" in thai.feedback("007")
    assert "คำถามของเจ้าหน้าที่" in thai.feedback("007")
    assert "ค่าเฉลี่ยฮาร์โมนิก" in thai.summary()
    for options in (["--lang", "en"], []):
        thai.grade(*options)
        assert "harmonic mean" in thai.summary()
    graded = (thai.course / "autograded/007/hw1/hw1.ipynb").read_text("utf-8")
    assert "Marking guide" in graded and "เกณฑ์การให้คะแนน" in graded


def test_a_new_student_gets_the_language_of_the_class_if_it_has_one(room):
    assert room.assign(NAMES, "--lang", "th") == room.assign({"1": "C"}) == 0
    assert 'set_language("th")' in cell(room.handout("1"), "identity")["source"]
    assert room.assign({"2": "D"}, "--lang", "en") == 0
    assert room.assign({"3": "E"}) == 1
    assert "Add --lang" in room.said


def test_the_students_language_is_not_the_teachers(room):
    assert room.assign({"1": "C"}, "--lang", "th") == 0
    assert "Handouts in" in room.said
    room.refresh()
    assert "Class summary" in room.summary()
    assert "ผลการตรวจงาน" in room.feedback("1")


def test_an_email_is_an_id_from_roster_to_feedback(room):
    id, roster = "s.one+a@example.edu", room.folder / "emails.csv"
    roster.write_text(f"Seat,Contact,name\n1,{id},Student 1\n")
    assert room.run("assign", "example", "--roster", roster, "--id-column", "Contact") == 0
    assert f"  {id}  Student 1" in room.said
    room.hand_in(f"{id}/work.ipynb", room.solved(id))
    row = room.grade()[id]
    assert (row["status"], row["score"], row["note"]) == ("graded", "3", "")
    assert id in room.feedback(id)


@pytest.mark.skipif(sys.platform == "win32", reason="file modes")
@pytest.mark.parametrize("task", [("--copy-only",), ("--roster", "roster.csv")])
def test_a_course_folder_is_private(room, monkeypatch, task):
    monkeypatch.chdir(room.folder)
    room.course = room.folder / "made by hand"
    room.course.mkdir(mode=0o755)
    assert room.run("assign", "example", *task) == 0
    assert room.course.stat().st_mode & 0o777 == 0o700


def test_seeds_depend_on_student_assignment_and_course_and_never_change(
    thai, room, tmp_path, monkeypatch
):
    seeds = [seed_of(course.handout(id)) for course in (thai, room) for id in NAMES]
    assert seeds == [3057805137, 3172663355, 2435725973, 3212316816]
    room.course = tmp_path / "another"
    monkeypatch.setenv("PATH", "")  # A new course needs no activated environment.
    assert room.assign(NAMES) == 0
    assert "Made a new course" in room.said
    assert seed_of(room.handout("007")) not in seeds
    assert os.environ["PATH"] == ""


def test_a_private_master_comes_before_the_shipped_one(room):
    room.master_file.write_text(EXAMPLE.replace("smoke alarm", "flood alarm"))
    assert room.assign(NAMES) == 0
    assert "flood alarm" in room.handout("007")["cells"][1]["source"]


def test_given_code_changes_freely_only_before_it_is_handed_out(room):
    before = room.handout("007")
    room.master_file.write_text(EXAMPLE.replace("2000", "3000"))
    assert room.assign({"009": "Student C"}) == 1
    assert "--replace" in room.said
    assert room.handout("007") == before
    assert room.assign({"009": "Student C"}, "--replace") == 0
    assert "3000" in cell(room.handout("007"), "given-0")["source"]

    room.assignment = "hw1"
    assert room.run("assign", "hw1", "--copy-only") == 0
    copy = room.course / "assignments/hw1.md"
    copy.write_text(copy.read_text("utf-8").replace("4000)", "4321)"), "utf-8")
    assert room.assign(NAMES) == 0
    assert "4321" in cell(room.handout("007"), "given-0")["source"]


def test_a_code_answer_can_be_left_to_the_teacher(room):
    room.master_file.write_text(
        EXAMPLE
        + "\n```{code-cell} ipython3\n:tags: [answer]\n:question: draw\n:points: 1\n...\n```"
        "\n```{code-cell} ipython3\n:tags: [solution]\npass\n```\n"
    )
    assert room.assign(NAMES) == 0
    notebook = room.handout("007")
    cell(notebook, "draw-answer")["source"] = "import matplotlib.pyplot as p\np.plot([1])\np.show()"
    room.hand_in("007.ipynb", notebook)
    assert room.grade()["007"]["to_mark"] == "1"
    graded = json.loads((room.course / "autograded/007/example/example.ipynb").read_bytes())
    assert cell(graded, "draw-answer")["outputs"][-1]["data"]["image/png"].startswith("iVBOR")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[solution]", "[solutoin]", "Use one tag of"),
        (":tags: [solution]\n", "", "A question is a run of cells"),
        (":tags: [test]\n", "", "wrong kind of cell"),
        ('+++ {"tags": ["solution"]}', "+++", "A question is a run of cells"),
        ("missed = ...", "### BEGIN SOLUTION", "A question is a run of cells"),
        (":question: missed\n", "", "`question` name"),
        ('"question": "worse"', '"question": "missed"', "`question` name"),
        (":lessons: [1]", ":lessons: one", "Write `lessons`"),
        (":lessons: [1]", ":lessons: [1", "example.md"),
        ("import numpy as np", "%time 1", "SyntaxError"),
        ("import numpy as np", "", "NameError"),
        ("alarm[fire].mean()", "alarm[fier].mean()", "NameError: fier ← assert same(recall, al"),
        ("with part(2", "alarm.sum(axis=2)\nwith part(2", "← alarm.sum(axis=2)"),
        ("with part(2", "if not missed:\n    print(alram)\nwith part(2", "NameError: alram"),
        ("1 - missed", "1 - mised", "name 'mised' is not defined"),
        ("RandomState(seed)", "RandomState()", "other data each time"),
        ("+++\n\n## Hand it in", "## Hand it in", "should read: ## Hand it in"),
        (EXAMPLE[EXAMPLE.index("+++\n") :], "Why?\n```{code-cell}\n1\n```", "should read: Why?"),
        ("```{code-cell} ipython3\n:tags: [test]", "```python\n:tags: [test]", "':tags: [test]'"),
        ('+++ {"tags": ["solution"]}', '++ {"tags": ["solution"]}', "wrong kind of cell"),
        ("recall = 1 - missed", "recall = missed", "the solution earns 1 of 3"),
        ("same(missed, (fire & ~alarm).sum())", "True", "a blank earns 1"),
        ('part(1, "A missed', 'part(1, f"{missed}', "a plain string"),
        (EXAMPLE, "Only prose.", "needs questions"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_master_is_refused_before_anything_is_written(room, old, new, message):
    room.master_file.write_text(EXAMPLE.replace(old, new))
    assert room.assign({"009": "Student C"}, "--replace") == 1
    assert message in room.said
    assert not list(room.course.rglob("009*"))


def test_an_id_that_lost_its_zeros_since_the_last_roster_is_refused(room):
    assert room.assign({"7": "Student A"}) == 1
    assert "leading zeros" in room.said


def test_unknown_names_and_a_missing_extra_are_explained(room, monkeypatch):
    assert room.run("assign", "../hw1", "--roster", "roster.csv") == 1
    assert "hw1" in room.said.partition("Choose one of")[2]
    assert room.run("grade", "hw1", room.inbox, "--no-sandbox") == 1
    assert "rocteach assign" in room.said
    assert room.run("grade", "example", room.inbox / "typo", "--no-sandbox") == 1
    assert "does not exist" in room.said
    monkeypatch.setattr(teaching, "find_spec", lambda name: None)
    assert room.run("grade", "example", room.inbox) == 1
    assert "[teach]" in room.said
