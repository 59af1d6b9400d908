"""Make 0.1.0.zip: handouts, downloads and a marked course. Run it with rocteach 0.1.0 only.

The students are made up. `quiz` stands for a teacher's own master, in one language.
"""

import json
import subprocess
import sys
import tempfile
import zipfile
from contextlib import chdir
from pathlib import Path

from nbgrader.api import Gradebook

from rocteach.classroom.master import read_editions

ZIP = Path(__file__).resolve().with_name("0.1.0.zip")
QUIZ = """# Quiz: a small study

```{code-cell} ipython3
import numpy as np
import rocteach as rt
from rocteach import auc_interval

rng = np.random.RandomState(seed)
y = np.arange(40) < 15
score = rng.normal(1.5 * y)
whole = auc_interval(y, score)
```

## 1. The interval

```{code-cell} ipython3
:tags: [answer]
:question: interval
ends = ...
width = ...
```

```{code-cell} ipython3
:tags: [solution]
found = rt.auc_interval(y, score)
ends, width = (found.low, found.high), found.high - found.low
```

```{code-cell} ipython3
:tags: [test]
with part(1, "Give both ends."):
    assert same(ends, (rt.auc_interval(y, score).low, rt.auc_interval(y, score).high))
with part(2, "The width is high minus low."):
    assert same(width, whole.high - whole.low)
```
"""


def rocteach(*words):
    subprocess.run([sys.executable, "-m", "rocteach", *words, "--course", "course"], check=True)


def hand_in(folder, assignment, id, language="en", **answers):
    master = read_editions(Path(f"course/assignments/{assignment}.md"))[language]
    notebook = json.loads(Path(f"course/handouts/{assignment}/{id}.ipynb").read_bytes())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    for name, question in master.questions.items():
        model = question.solution if question.test else f"The advice of {id}."
        if (answer := answers.get(name, model)) is not None:
            cells[question.answer_id]["source"] = answer
    if answers.get("advice", "") is None:
        notebook["cells"][-3]["source"] += "\n\nAdvice typed under the question."
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, f"{id}.ipynb").write_text(json.dumps(notebook))


def mark(assignment, id, cell, score, comment=None):
    with Gradebook("sqlite:///course/gradebook.db") as book:
        grade = book.find_grade(cell, assignment, assignment, id)
        grade.manual_score, grade.needs_manual_grade = score, False
        if comment:
            book.find_comment(cell, assignment, assignment, id).manual_comment = comment
        book.db.commit()


with tempfile.TemporaryDirectory() as folder, chdir(folder):
    Path("en.csv").write_text(
        "id,name\n" + "".join(f"640000{n},Student {n}\n" for n in (1, 2, 4, 5))
    )
    Path("th.csv").write_text("id,name\n6400003,นักศึกษา 3\n", "utf-8")
    Path("course/assignments").mkdir(parents=True)
    Path("course/assignments/quiz.md").write_text(QUIZ)
    for assignment in ("hw1", "hw4"):
        rocteach("assign", assignment, "--roster", "en.csv", "--lang", "en")
        rocteach("assign", assignment, "--roster", "th.csv", "--lang", "th")
    rocteach("assign", "quiz", "--roster", "en.csv", "--lang", "en")

    hand_in("downloads/hw1", "hw1", "6400001", accuracy="accuracy = lazy_accuracy = 0.5")
    hand_in("downloads/hw1", "hw1", "6400002", rates="f1 = 0", advice=None)
    hand_in("downloads/hw1", "hw1", "6400003", "th")
    Path("downloads/hw1/6400004.ipynb").write_bytes(
        Path("course/handouts/hw1/6400004.ipynb").read_bytes()
    )
    rocteach("grade", "hw1", "downloads/hw1")
    hand_in("downloads/hw1-late", "hw1", "6400001")
    rocteach("grade", "hw1", "downloads/hw1-late")
    mark("hw1", "6400001", "advice-answer", 3.5, "Clear, but say **who** pays.")
    mark("hw1", "6400002", "advice-answer", 2)
    mark("hw1", "6400002", "rates-check", 1)
    rocteach("grade", "hw1")

    hand_in("downloads/hw4", "hw4", "6400001")
    hand_in("downloads/hw4", "hw4", "6400003", "th", leak="leaked = clean_auc = 1")
    rocteach("grade", "hw4", "downloads/hw4")
    mark("hw4", "6400003", "advice-answer", 4, "ดีมาก")
    rocteach("grade", "hw4")

    hand_in("downloads/quiz", "quiz", "6400001")
    rocteach("grade", "quiz", "downloads/quiz")

    with zipfile.ZipFile(ZIP, "w", zipfile.ZIP_LZMA) as archive:
        for path in sorted(path for path in Path().rglob("*") if path.is_file()):
            archive.write(path)
