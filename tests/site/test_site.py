"""One lesson's site: its files, and its pages in a real browser, from disk and over HTTP."""

import json
import os
import shutil
from urllib.parse import urlsplit

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

from rocteach.cli import main
from rocteach.commands import site as command
from rocteach.lessons import SOURCES, lesson_page
from rocteach.site import building
from tests.site.test_words import JUPYTER_WORDS
from tools.benchmark_site import PHONE, serving

LESSON = "01_confusion_matrix.html"
PAGES = [place + name for place in ("", "th/") for name in ("index.html", "search.html", LESSON)]

expect.set_options(timeout=60_000)


def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(params=["disk", "http"])
def address(request, site):
    if request.param == "disk":
        yield site.as_uri()
    else:
        with serving(site) as served:
            yield served


@pytest.fixture
def page(chromium):
    """A phone, on which no script fails and no file is missing."""
    with chromium.new_context(**PHONE) as context:
        context.set_default_timeout(60_000)
        page, problems = context.new_page(), []
        page.on("pageerror", problems.append)
        page.on("response", lambda answer: answer.status >= 400 and problems.append(answer.url))
        yield page
        assert not problems


def test_it_holds_the_lessons_and_nothing_of_the_assignments(site):
    for folder in (site, site / "th"):
        assert {path.name for path in folder.glob("*.html")} == {
            "index.html",
            "search.html",
            LESSON,
        }
    assert {path.stem for path in site.rglob("*.ipynb")} == {SOURCES[1].stem}
    assert not [*site.rglob("*.md"), *site.rglob("*.py"), *site.rglob("hw*")]


@pytest.mark.skipif(os.name == "nt", reason="there, the kernel warns that it uses TCP")
def test_the_build_prints_no_warning_and_no_log(site):
    assert (site.parent / "site.log").read_bytes() == b""


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_to_a_file(site, name):
    links = [tag.get("href") or tag["src"] for tag in parsed(site / name).select("[href], [src]")]
    paths = [link.path for link in map(urlsplit, links) if not link.scheme and link.path]
    assert paths
    assert [path for path in paths if not ((site / name).parent / path).is_file()] == []


@pytest.mark.parametrize(("place", "language"), [("", "en"), ("th/", "th")])
def test_a_lesson_has_its_outputs_formulas_and_folds(site, place, language):
    page = parsed(site / place / LESSON)
    article = page.article
    assert page.html["lang"] == language
    assert "TP 40   FN 10   FP 57   TN 893" in [output.text for output in article("pre", "output")]
    assert article.select(".formula mfrac") and "$" not in article.text
    assert article.select("details:not([open]) .highlight")
    assert not JUPYTER_WORDS.search(article.text) and "%config" not in article.text
    assert all(picture.img["alt"] for picture in article.select(".picture, .explorer"))


@pytest.mark.parametrize(("place", "language"), [("", "en"), ("th/", "th")])
def test_a_lesson_links_to_its_notebook_and_to_colab(site, place, language):
    download, colab = parsed(site / place / LESSON).select(".lesson-links a")[:2]
    notebook = nbformat.read(site / place / download["href"], 4)
    starter, *cells = (cell.source for cell in notebook.cells)
    assert "git+https://github.com/owner/course.git@main" in starter
    assert cells == [cell.source for cell in lesson_page(SOURCES[1], language).cells[1:]]
    assert colab["href"] == (
        "https://colab.research.google.com/github/owner/course/blob/gh-pages/"
        f"{place}notebooks/01_confusion_matrix.ipynb"
    )


@pytest.mark.parametrize(
    ("spec", "repository"),
    [
        ("git+https://github.com/a-b/c.d.git@v1", "a-b/c.d"),
        ("https://github.com/a/c/archive/main.zip", "a/c"),
        ("git+https://github.com/a/c", "a/c"),
        ("git+https://example.org/a/c", None),
        ("dist/rocteach.whl", None),
        (None, None),
    ],
)
def test_colab_needs_an_address_on_github(spec, repository):
    wanted = repository and f"https://colab.research.google.com/github/{repository}/blob/gh-pages/"
    assert building.colab_address(spec) == wanted


def test_a_folder_that_is_in_use_is_refused(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    assert main(["site", str(tmp_path)]) == 1
    assert "new or empty folder" in capsys.readouterr().err
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["mine"]


def test_a_bare_name_is_refused_before_any_lesson_runs(tmp_path, capsys):
    assert main(["site", str(tmp_path), "--install-from", "rocteach"]) == 1
    printed = capsys.readouterr()
    assert "not a URL or a path" in printed.err and not printed.out


def test_a_missing_extra_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: name != "furo")
    assert main(["site", str(tmp_path)]) == 1
    assert 'pip install ".[site]"' in capsys.readouterr().err


def test_a_new_build_removes_only_what_the_last_one_wrote(site, tmp_path):
    out, draft = shutil.copytree(site, tmp_path / "out"), tmp_path / "draft"
    for path in (out / "CNAME", tmp_path / "outside", draft / "index.html"):
        path.parent.mkdir(exist_ok=True)
        path.write_text("kept", encoding="utf-8")
    building._put_in_place(draft, out, building._last_build(out) | {"../outside"})
    left = {path.name for path in out.rglob("*") if path.is_file()}
    assert left == {"CNAME", "index.html", building.RECORD}
    assert json.loads((out / building.RECORD).read_bytes())["files"] == ["index.html"]
    assert (tmp_path / "outside").exists()


def test_a_lesson_that_fails_is_named_and_nothing_is_written(tmp_path, monkeypatch):
    broken = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 / 0")])
    monkeypatch.setattr("rocteach.site.running.lesson_page", lambda *_: broken)
    with pytest.raises(ValueError, match="00_start_here.md .*ZeroDivisionError"):
        building.build(tmp_path / "out", ["en"], sources=SOURCES[:1])
    assert not (tmp_path / "out").exists()


def test_a_lesson_fits_a_phone_and_asks_no_other_host(page, address):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{address}/th/{LESSON}")
    for picture in page.locator(".picture, .explorer").all():
        picture.scroll_into_view_if_needed()
    page.evaluate("document.querySelectorAll('details').forEach((fold) => { fold.open = true; })")
    scrolling = """[...document.querySelectorAll("html, article *")].filter((box) =>
        box.scrollWidth > box.clientWidth + 1 && box.matches("html, pre, div")).map((box) => box.outerHTML)"""
    assert page.evaluate(scrolling) == []
    assert [url for url in requested if not url.startswith((address, "data:", "blob:"))] == []


def test_an_explorer_is_a_still_until_it_loads_and_then_moves_in_its_frame(page, address):
    page.goto(f"{address}/{LESSON}")
    box = page.locator(".explorer")
    box.scroll_into_view_if_needed()
    expect(box.locator("img")).to_be_hidden()
    inside = box.locator("iframe").content_frame
    before = inside.locator("#words").text_content()
    inside.get_by_role("slider").first.press("End")
    expect(inside.locator("#words")).not_to_have_text(before)
    assert inside.locator("html").evaluate(
        "(html) => html.scrollHeight <= innerHeight && html.scrollWidth <= innerWidth"
    )


def test_the_site_works_in_a_frame_of_another_origin(page, site, tmp_path):
    with serving(site) as address, serving(tmp_path) as platform:
        frame = f'<iframe src="{address}/index.html" width="360" height="700"></iframe>'
        (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{frame}', "utf-8")
        page.goto(platform)
        course = page.frame_locator("iframe")
        inside = course.frame_locator(".explorer.live iframe")
        expect(inside.locator("#words")).to_contain_text("TP | 40")
        inside.get_by_role("slider").first.press("End")
        expect(inside.locator("#words")).not_to_contain_text("TP | 40\n")
        course.locator(".decks a").click()
        expect(course.locator(".reveal.ready h1")).to_be_visible()
        assert page.url == f"{platform}/"


def test_an_explorer_waits_until_it_comes_near(page, site):
    with serving(site) as address:
        page.goto(f"{address}/{LESSON}")
        assert [frame.url for frame in page.frames if "explorers" in frame.url] == []
        expect(page.locator(".explorer img")).to_be_visible()


def test_the_first_screen_is_live_and_follows_the_theme(page, site):
    page.emulate_media(color_scheme="null")  # Playwright would impose its own on every frame.
    page.goto((site / "index.html").as_uri())
    inside = page.locator(".explorer.live iframe").content_frame
    expect(inside.locator("canvas:visible").first).to_be_in_viewport(ratio=0.9)
    expect(inside.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.locator(".theme-toggle:visible").click()
    expect(page.locator("body")).to_have_attribute("data-theme", "dark")
    expect(inside.locator("body")).not_to_have_css("background-color", "rgb(255, 255, 255)")


def test_panels_stack_on_a_phone_and_part_where_nothing_is_drawn(page, site):
    page.goto((site / LESSON).as_uri())
    picture = page.locator(".picture:has(span + span)").first
    first, second = (panel.bounding_box() for panel in picture.locator("span").all())
    assert first["x"] == second["x"] and first["width"] > 340 and first["y"] < second["y"]

    page.set_viewport_size({"width": 1280, "height": 720})
    first, second = (panel.bounding_box() for panel in picture.locator("span").all())
    assert first["y"] == second["y"]
    image = Image.open(site / picture.get_attribute("href")).convert("L")
    cut = round(image.width * first["width"] / (first["width"] + second["width"]))
    assert image.crop((cut, 0, cut + 1, image.height)).getextrema()[0] > 250


def test_search_finds_a_thai_word_inside_a_sentence(page, address):
    page.goto(f"{address}/th/index.html")
    page.locator(".nav-overlay-icon").click()
    page.get_by_role("search").get_by_role("textbox").fill("ฮาร์โมนิก")
    page.keyboard.press("Enter")
    expect(page.locator("#found mark").first).to_have_text("ฮาร์โมนิก")
    page.locator("#found a").first.click()
    expect(page.locator("section:target > h2")).to_contain_text("F1")

    page.goto(f"{address}/search.html?q=HARMONIC+<zebra>")
    expect(page.locator("#nothing-found")).to_be_visible()
    page.locator("#query").fill("HARMONIC mean")
    expect(page.locator("#found a").first).to_contain_text("F1")


def test_the_switch_keeps_the_page(page, site):
    page.goto((site / LESSON).as_uri())
    page.get_by_role("link", name="ไทย").click()
    expect(page).to_have_url((site / "th" / LESSON).as_uri())
    expect(page.locator(".prev-page")).to_contain_text("ก่อนหน้า")
    page.get_by_role("link", name="English").click()
    expect(page).to_have_url((site / LESSON).as_uri())


@pytest.mark.parametrize(
    ("name", "scheme"), [(LESSON, "light"), (f"th/{LESSON}", "dark"), ("index.html", "dark")]
)
def test_axe_finds_nothing_serious(page, site, name, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto((site / name).as_uri())
    page.evaluate("document.querySelectorAll('details').forEach((fold) => { fold.open = true; })")
    found = Axe().run(page).response["violations"]
    assert [
        (fault["id"], [node["html"] for node in fault["nodes"]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ] == []
