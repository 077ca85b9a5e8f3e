import json
import shutil
from pathlib import Path

import pytest
from support import CLASHING, DATA, EASY, NAMED, rows_of

import searchlab
from searchlab.report.charts import charts_of
from searchlab.sudoku.family import Sudoku

NAMES = ["<b>x", "=1+1", "$a_b$"]
QUICK = ("--engine", "python")


@pytest.mark.charts
def test_names_stay_text_everywhere(cli):
    for name in NAMES:
        Path(name).write_text(f"{EASY} {name}\n{NAMED['hard']['puzzle']} $\\frac$")
    assert cli("compare", *NAMES, "--strategies", "dfs,mrv", *QUICK, "--out", "o").status == 0
    for kind in charts_of(Sudoku.schema):
        assert Path(f"o/{kind}.png").read_bytes().startswith(b"\x89PNG")
        assert "<svg" in Path(f"o/{kind}.svg").read_text()
    page = Path("o/report.html").read_text()
    assert "<b>" not in page
    assert "&lt;b&gt;x" in page
    for table in ("runs", "summary"):
        assert {"<b>x", "'=1+1", "$a_b$"} <= {row["source"] for row in rows_of(f"o/{table}.csv")}
    assert set(searchlab.load_runs("o")["source"]) == set(NAMES)
    assert all(text in Path("o/summary.tex").read_text() for text in (r"\$a\_b\$", r"\textless{}b"))
    assert r"\<b\>x" in Path("o/summary.md").read_text()
    assert "<!-- $a_b$ -->" in Path("o/comparison.svg").read_text()
    assert "DejaVuSans-Oblique" not in Path("o/comparison.svg").read_text()


@pytest.mark.charts
@pytest.mark.parametrize(
    ("puzzles", "options", "status"),
    [
        (CLASHING, ["--strategies", "dfs,mrv", *QUICK], 1),
        (EASY, ["--strategies", "dfs,mrv", "--max-steps", 1, *QUICK], 0),
        (NAMED["easy1"]["solution"], ["--strategies", "fast"], 0),
        (f"{EASY}\n" * 40 + "1..2" + "." * 11 + "1", ["--strategies", "fast,dlx"], 1),
    ],
    ids=["all invalid", "all gave up", "no steps", "fast on mixed sizes"],
)
def test_odd_experiments_still_get_a_report(cli, puzzles, options, status):
    assert cli("compare", "-", *options, "--out", "o", stdin=puzzles).status == status
    assert "To reproduce" in Path("o/report.html").read_text()
    assert Path("o/comparison.png").stat().st_size > 5000


def test_a_strategy_keeps_its_colour_when_others_are_left_out():
    runs = searchlab.load_runs(DATA / "format1/results")

    def colours(some_runs, kind):
        legend = searchlab.chart(some_runs, kind).legends[0]
        pairs = zip(legend.get_texts(), legend.legend_handles, strict=True)
        return {text.get_text().split()[0]: handle.get_color() for text, handle in pairs}

    everyone = colours(runs, "cactus")
    assert len(set(everyone.values())) == 3
    assert colours(runs[runs["strategy"] != "dfs"], "scatter")["mrv"] == everyone["mrv"]


def test_a_format_1_folder_opens_whole_and_resumes_to_the_same_runs(cli):
    shutil.copytree(DATA / "format1/results", "o")
    stored = rows_of("o/runs.csv")
    runs = searchlab.load_runs("o")
    assert len(runs) == len(stored) == 14 * 2 * 3
    assert runs["steps"].sum() == sum(int(row["steps"]) for row in stored)
    done = cli("report", "o", "--baseline", "mrv")
    assert done.status == 0
    assert [row["baseline"] for row in rows_of("o/verdicts.csv")] == ["mrv"] * 4
    assert "was not run" in cli("report", "o", "--baseline", "dlx").errors[0]

    Path("o/runs.csv").write_text("".join(Path("o/runs.csv").read_text().splitlines(True)[:20]))
    command = json.loads(Path("o/manifest.json").read_text())["command"].split()[1:]
    assert cli(*command, "--out", "o").status == 0
    assert searchlab.load_runs("o").drop(columns="seconds").equals(runs.drop(columns="seconds"))


def test_a_run_that_left_no_measure_is_still_drawn():
    runs = searchlab.load_runs(DATA / "format1/results").query("number == 1 and shuffle == 0")
    runs.loc[runs["strategy"] == "mrv", ["status", "seconds", "steps", "guesses"]] = (
        "timeout",
        *[None] * 3,
    )
    for axes in searchlab.chart(runs).axes:
        assert [line.get_xdata()[0] > 0 for line in axes.lines] == [True] * 3
