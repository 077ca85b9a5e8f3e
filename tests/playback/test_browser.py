import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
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
