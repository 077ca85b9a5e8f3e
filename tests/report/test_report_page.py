from collections import Counter

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import searchlab

pytestmark = pytest.mark.charts


def fits(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    return page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_report_fits_desktop_and_phone(page, stored_report):
    page.goto(stored_report)
    expect(page.locator("figure")).to_have_count(6)
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")
    assert fits(page, 1280)
    for part in (".answer", ".scoreboard", "figure img"):  # They begin on the first screen.
        assert page.locator(part).first.bounding_box()["y"] < 600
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
    has_pictures = [bool(leaf.images) for leaf in PdfReader("report.pdf").pages]
    assert ["Figure" in text for text in pages] == has_pictures
    assert "".join(pages).count("Figure") == 8


def test_on_a_desktop_no_table_hides_a_column(page, wide_report):
    page.goto(wide_report)
    assert fits(page, 1280)
    hidden = page.locator(".wide").evaluate_all(
        "all => all.map(t => t.scrollWidth - t.clientWidth)"
    )
    assert max(hidden) <= 1


def test_on_a_phone_a_number_is_seen_with_its_strategy(page, wide_report):
    page.goto(wide_report)
    assert fits(page, 390)
    for table in page.locator(".wide").all():
        table.evaluate("(box) => box.scrollTo(9999, 0)")
        name, number = (
            table.locator("tbody tr").first.locator("td").nth(at).bounding_box() for at in (0, -1)
        )
        assert name["x"] >= 0 and name["x"] + name["width"] <= number["x"] + 1 < 390
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(23, 23, 23)"
