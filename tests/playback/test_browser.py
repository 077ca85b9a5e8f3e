import os
import shutil
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader
from support import DATA, NAMED

import searchlab

QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]

pytestmark = pytest.mark.charts


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        missing = pytest.fail if os.environ.get("SEARCHLAB_REQUIRE_BROWSER") else pytest.skip
        missing("no chromium on the path, so the pages were not tested in a browser")
    with sync_playwright() as playwright:
        # Chromium's sandbox cannot run as root.
        options = {"executable_path": program, "chromium_sandbox": os.geteuid() != 0}
        yield playwright.chromium.launch(args=QUIET, **options)


@pytest.fixture
def page(browser):
    page, problems = browser.new_page(), []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on(
        "request", lambda sent: sent.url.startswith(("file:", "data:")) or problems.append(sent)
    )
    yield page
    page.close()
    assert problems == []


def fits(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    return page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_replay_plays_seeks_and_ends_on_the_solution(cli, page):
    known = NAMED["difficult2"]
    Path("p.txt").write_text(f"{known['puzzle']} </script><b>x")
    assert cli("replay", "p.txt", "--strategies", "bfs,dfs,mrv,logic").status == 0
    page.goto(Path("replay.html").resolve().as_uri())
    expect(page.locator("h1")).to_have_text("Searching </script><b>x")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".happened").nth(1)).to_have_text("r1c2: 4 candidates, trying 5")
    page.keyboard.press("c")
    expect(page.locator(".board .marks").first).not_to_be_empty()
    page.click("#play")
    page.wait_for_function("() => document.getElementById('slider').value > 3")
    page.keyboard.press("End")
    expect(page.locator("#play")).to_have_text("Play")
    expect(page.locator(".board")).to_have_text([known["solution"]] * 4)
    for index, name in enumerate(["bfs", "dfs", "mrv", "logic"]):
        result = searchlab.solve(known["puzzle"], name)
        for counter in ("steps", "guesses", "backtracks"):
            expect(page.locator(f".{counter}").nth(index)).to_have_text(
                f"{getattr(result, counter):,}"
            )
    page.locator("#slider").fill("0")
    expect(page.locator(".happened").first).to_have_text("the puzzle as given")
    assert fits(page, 1280)
    assert fits(page, 360)


def test_a_notebook_shows_a_cut_search_with_its_totals(page):
    Path("notebook.html").write_text(
        searchlab.replay("sparse1", "dfs", max_events=99)._repr_html_()
    )
    page.goto(Path("notebook.html").resolve().as_uri())
    note = page.frame_locator("iframe").locator(".cut")
    expect(note).to_contain_text("Cut after 99 events")
    expect(note).to_contain_text("1,001,188 steps")


def test_the_report_fits_desktop_and_phone(page):
    shutil.copytree(DATA / "format1/results", "o")
    page.goto(searchlab.write_report("o").resolve().as_uri())
    expect(page.locator("h2").first).to_have_text("Verdicts against bfs")
    assert page.evaluate("[...document.images].filter((image) => image.naturalWidth).length") == 6
    assert fits(page, 1280)
    assert fits(page, 360)


@pytest.fixture(scope="module")
def wide_report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wide")
    sources = [folder / f"{'a_long_name_for_a_file_' * 3}{number}.txt" for number in range(2)]
    for source, grid in zip(sources, searchlab.paths.read("mazes"), strict=False):
        source.write_text(str(grid))
    strategies = "bfs,dfs,ucs,greedy,astar,astar+euclidean+weight=1.5+oldest"
    searchlab.compare(sources, strategies, problem="grid", engine="python", out=folder / "o")
    return (folder / "o/report.html").as_uri()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_on_paper_no_column_is_lost(page, wide_report, paper):
    page.goto(wide_report)
    headings = page.locator("th").all_text_contents()
    page.pdf(path="report.pdf", format=paper)
    pages = ["".join(leaf.extract_text().split()) for leaf in PdfReader("report.pdf").pages]
    for heading, count in Counter(headings).items():
        assert "".join(pages).count("".join(heading.split())) >= count, heading
    pictures = [len(leaf.images) for leaf in PdfReader("report.pdf").pages]
    assert [text.count("Figure") for text in pages] == pictures and sum(pictures) == 8


def test_on_a_phone_a_number_is_seen_with_its_strategy(page, wide_report):
    page.goto(wide_report)
    assert fits(page, 390)
    for table in page.locator(".wide:has(th:first-child:text-is('strategy'))").all():
        table.evaluate("(box) => box.scrollTo(9999, 0)")
        name, number = (
            table.locator("tbody tr").first.locator("td").nth(at).bounding_box() for at in (0, -1)
        )
        assert name["x"] >= 0 and name["x"] + name["width"] <= number["x"] + 1 < 390
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(23, 23, 23)"
