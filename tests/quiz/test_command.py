"""`rocteach quiz`, and the files that it writes."""

import base64
import io
import re
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from rocteach.cli import main
from rocteach.quiz import choice, quiz
from rocteach.quiz.bank import questions_of
from rocteach.quiz.moodle import moodle_xml


def run(out, *options):
    return main(["quiz", str(out), *map(str, options)])


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def marked(question, typed):
    """The mark and the feedback. Moodle takes the first answer that fits."""
    for answer in question.iter("answer"):
        value = answer.findtext("text")
        if value == "*" or abs(typed - float(value)) <= float(answer.findtext("tolerance")):
            return answer.get("fraction"), answer.findtext("feedback/text")
    raise AssertionError("no answer fits")


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    out = tmp_path_factory.mktemp("moodle")
    assert run(out, "--lessons", "1-2,9", "--variants", 2, "--lang", "th", "--seed", 5) == 0
    return list(ElementTree.parse(out / "moodle-th.xml").getroot())


def test_each_question_has_a_category_of_variants(bank):
    paths = [node.findtext("category/text") for node in bank[::3]]
    assert len(set(paths)) == len(paths) == 13
    assert all(re.fullmatch(r"\$course\$/top/rocteach th/0[129] [^/]+", path) for path in paths)
    assert {node.get("type") for node in bank[1::3] + bank[2::3]} == {"numerical", "multichoice"}


def test_every_answer_has_feedback_and_a_fraction_that_moodle_allows(bank):
    for node in bank[1::3] + bank[2::3]:
        fractions = [answer.get("fraction") for answer in node.iter("answer")]
        assert sorted(fractions) == ["0"] * (len(fractions) - 1) + ["100"]
        assert all(answer.findtext("feedback/text") for answer in node.iter("answer"))
        assert node.findtext("generalfeedback/text")


def test_a_picture_is_embedded_and_described(bank):
    pictured = [node for node in bank if node.find("questiontext/file") is not None]
    assert len(pictured) == 6
    for node in pictured:
        file = node.find("questiontext/file")
        image = BeautifulSoup(node.findtext("questiontext/text"), "html.parser").img
        assert image["src"] == f"@@PLUGINFILE@@{file.get('path')}{file.get('name')}"
        assert len(re.findall(r"\(\d", image["alt"])) >= 6
        picture = Image.open(io.BytesIO(base64.b64decode(file.text)))
        assert picture.width == 2 * int(image["width"])
        assert picture.convert("L").getextrema() == (0, 255)


def test_typed_numbers_are_marked_as_the_question_says():
    question = questions_of(1)[2]
    (node,) = ElementTree.fromstring(moodle_xml([question], 5, 1)).findall("*[@type='numerical']")
    text = BeautifulSoup(node.findtext("questiontext/text"), "html.parser").text
    assert "not a percentage or a fraction" in text
    found, cleared, town, sick = map(int, re.findall(r"\d+", text.replace(",", ""))[:4])
    right = sick * found / (sick * found + (town - sick) * (100 - cleared))
    assert marked(node, round(right, 3))[0] == marked(node, round(right, 2))[0] == "100"
    assert marked(node, right + 0.006)[0] == "0"
    assert "sensitivity" in marked(node, found / 100)[1]
    assert "looks like a percentage" in marked(node, round(100 * right))[1]
    assert "three decimals" in marked(node, -1)[1]


def test_a_questions_text_stays_text():
    odd = "a < b & <i>c</i> ]]>"
    question = quiz("Odd")(lambda rng: choice(odd, odd, 1, {1: (odd, ""), 2: ("b", odd)}, odd))
    root = ElementTree.fromstring(moodle_xml([question], 0, 1))
    shown = [BeautifulSoup(node.text, "html.parser").text for node in root.iter("text")]
    assert "".join(shown).count(odd) == 5


def test_the_key_fits_its_paper_and_the_paper_tells_nothing(tmp_path):
    assert run(tmp_path, "--lessons", 1, "--format", "paper", "--seed", 987654321) == 0
    assert len(list(tmp_path.glob("papers/*"))) == len(list(tmp_path.glob("keys/*"))) == 4
    stories = set()
    for version in range(1, 5):
        paper = page(tmp_path / f"papers/paper-en-0{version}.html").body
        key = page(tmp_path / f"keys/key-en-0{version}.html").body
        assert "987654321" in key.text and "987654321" not in str(paper)
        assert f"version {version}" in paper.h1.text and f"version {version}" in key.h1.text
        summary = [answer.text for answer in key.select(".answers b")]
        assert summary == [answer.text.split()[0] for answer in key.select("ol b")]
        for asked, answered in zip(paper.select("ol > li"), key.select("ol > li"), strict=True):
            options = [option.text for option in asked.select("li")]
            assert answered.b.text in options if options else answered.b.text not in asked.text
            assert answered.select("p")[1].text not in asked.text
            stories.add(str(asked))
    assert len(stories) == 20


def test_with_no_seed_each_run_differs_and_tells_how_to_repeat_it(tmp_path, capsys):
    def written(folder, *options):
        assert run(tmp_path / folder, "--lessons", 1, "--variants", 2, *options) == 0
        seed = re.search(r"--seed (\d+)", capsys.readouterr().out)[1]
        return seed, re.sub(b"<!--.*-->", b"", (tmp_path / folder / "moodle-en.xml").read_bytes())

    seed, first = written("first")
    assert written("second")[1] != first
    assert written("again", "--seed", seed) == (seed, first)


def test_a_practice_quiz_does_not_show_the_papers_of_the_same_seed(tmp_path):
    for form in ("moodle", "paper"):
        run(tmp_path, "--lessons", 1, "--variants", 1, "--seed", 3, "--format", form)
    story = page(tmp_path / "papers/paper-en-01.html").select("ol > li")[2].p.text
    assert "X-rays" in story and story not in (tmp_path / "moodle-en.xml").read_text("utf-8")


def test_a_shorter_paper_asks_every_version_the_same_questions(tmp_path):
    run(tmp_path, "--lessons", "1,7,15", "--format", "paper", "--per-lesson", 2)
    (titles,) = {
        tuple(title.text for title in page(path).select("p > small"))
        for path in tmp_path.glob("keys/*")
    }
    assert [title[1:3] for title in titles] == ["01", "01", "07", "07", "15", "15"]


def test_an_earlier_key_is_never_overwritten(tmp_path, capsys):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*.html")}

    options = ["--lessons", 1, "--format", "paper"]
    run(tmp_path, *options, "--seed", 1, "--variants", 1)
    before = files()
    assert run(tmp_path, *options) == 1
    assert "Name a new folder" in capsys.readouterr().err and files() == before
    assert run(tmp_path, *options, "--seed", 1, "--variants", 2) == 0
    assert len(files()) == 4 and before.items() <= files().items()


def test_a_file_is_no_folder(tmp_path, capsys):
    (tmp_path / "out").touch()
    assert run(tmp_path / "out") == 1
    assert "Name a folder" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("option", "value", "advice"),
    [
        *(("--lessons", text, "from 1 to 15") for text in ("0", "16", "5-1", "one", "", "1,")),
        ("--variants", 0, "from 1 to 50"),
        ("--variants", 51, "from 1 to 50"),
        ("--per-lesson", 5, "from 1 to 4"),
    ],
)
def test_a_bad_option_is_named_with_its_fix(tmp_path, capsys, option, value, advice):
    assert run(tmp_path / "out", option, value) == 1
    message = capsys.readouterr().err
    assert option in message and advice in message
    assert not (tmp_path / "out").exists()
