import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from support import DATA

import searchlab
from searchlab.paths.family import Paths
from searchlab.report import style
from searchlab.report.charts import charts_of
from searchlab.report.depths import by_depth
from searchlab.report.pictures import write_charts
from searchlab.report.study import Study
from searchlab.sudoku.family import Sudoku

pytestmark = pytest.mark.charts


def texts(figure):
    return [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]


def test_chart_text_is_legible_on_a_phone_and_the_main_chart_is_short(page, stored_report):
    page.goto(stored_report)
    runs = searchlab.load_runs(DATA / "format1/results")
    figures = [searchlab.chart(runs, kind) for kind in charts_of(Sudoku.schema)]
    smallest = min(text.get_size() * f.dpi / 72 for f in figures for text in texts(f))
    for width in (390, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        shown = page.locator("figure img").evaluate_all(
            "(all) => all.map((e) => [e.width / e.naturalWidth, e.getBoundingClientRect().right])"
        )
        assert len(shown) >= 12
        assert all(smallest * scale >= 10 and right <= width for scale, right in shown)
    assert page.locator("figure div").first.bounding_box()["height"] <= 330


@pytest.mark.parametrize("kind", ["distributions", "comparison", "cactus", "scatter", "blanks"])
def test_a_wrong_or_crashed_run_is_named_and_not_drawn(kind):
    runs = searchlab.load_runs(DATA / "format1/results").query("number == 1 and shuffle == 0")
    runs["status"] = "solved"
    for name, reason in (("mrv", "mrv returned a wrong grid"), ("dfs", "ZeroDivisionError")):
        runs.loc[runs["strategy"] == name, ["status", "reason"]] = "error", reason
    figure = searchlab.chart(runs, kind)
    words = " | ".join(text.get_text() for text in texts(figure))
    assert "mrv (1 wrong)" in words and "dfs (1 crashed)" in words and "gave up" not in words
    drawn = {
        line.get_color()
        for axes in figure.axes
        for line in axes.lines
        if np.isfinite(line.get_xydata()).all(axis=1).any()
    }
    styles = style.ChartData.of(Study(runs, Sudoku.schema), "bfs").styles
    assert drawn and not drawn & {styles[name]["color"] for name in ("mrv", "dfs")}


def test_with_no_known_depth_the_depth_chart_is_left_out():
    runs = searchlab.compare("romania", "bfs", engine="python", max_steps=1)
    study, written = Study(runs, Paths.schema), {}
    assert by_depth(study).empty
    write_charts(written.__setitem__, style.ChartData.of(study, "bfs"), pd.DataFrame())
    assert "tradeoff.png" in written and "depths.png" not in written
    assert searchlab.chart(runs, "depths").axes[0].get_title() == "Steps"
