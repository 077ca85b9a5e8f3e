import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from support import DATA, EASY, NAMED, rows_of
from test_statistics import GAVE_UP, runs_of

import searchlab
from searchlab.report.study import Study
from searchlab.report.verdicts import compared
from searchlab.sudoku.family import Sudoku

QUICK = ("--engine", "python")


def test_seeds_are_averaged_and_are_no_more_puzzles():
    def with_seeds(*factors):
        plain = runs_of(base=[100] * 8, other=[20, 40, 90, 300] * 2)
        other = plain[plain["strategy"] == "other"]
        copies = [other.assign(seed=at, steps=other["steps"] * f) for at, f in enumerate(factors)]
        return pd.concat([plain[plain["strategy"] == "base"], *copies])

    once, twice = (
        compared(Study(with_seeds(*f), Sudoku.schema), [("base", "other")])[0]
        for f in ([1], [0.5, 2])
    )
    assert (twice.used, twice.ratio, twice.low) == pytest.approx((8, once.ratio, once.low))
    summary = searchlab.summary(with_seeds(0.5, 2))
    assert summary[["puzzles", "mean_steps"]].to_numpy().tolist() == [[8, 100], [8, 112.5 * 1.25]]


def test_means_leave_out_what_did_not_finish_and_a_penalty_is_marked(cli):
    row = searchlab.summary(runs_of(one=[10, 20, 30, GAVE_UP])).iloc[0]
    assert (row["mean_steps"], row["sd_steps"]) == (20, 10)
    study = "easy1", "hard", "--strategies", "dfs,dlx", "--max-steps", 200
    done = cli("compare", *study, *QUICK, "--verbose")
    assert [line.count("†") for line in done.lines if "%" in line][:2] == [2, 0]
    assert "dfs gave up on 1 puzzle." in done.lines


def test_a_baseline_that_was_filtered_out_gives_way():
    runs = searchlab.load_runs(DATA / "format1/results").query("strategy != 'bfs'")
    assert set(searchlab.verdicts(runs)["baseline"]) == {"dfs"}
    with pytest.raises(searchlab.UsageError, match="was not run"):
        searchlab.verdicts(runs, "bfs")


def test_a_long_ablation_says_without_and_warns_once(cli):
    done = cli(
        "compare", "size4", "--ablate", "mrv+naked+hidden+locked+subsets+fish", *QUICK, "--out", "o"
    )
    page = Path("o/report.html").read_text()
    assert ">without naked</td>" in page and ">mrv+hidden+locked+subsets+fish</td>" not in page
    (warning,) = done.errors
    assert "without naked, without hidden" in warning


@pytest.mark.parametrize(
    "study",
    [
        "size6 --strategies dfs,mrv+random --seeds 2 --shuffles 1 --max-steps 60",
        "mazes --strategies bfs,astar --moves 8",
        "romania --strategies ucs --queries q.txt",
    ],
)
def test_the_commands_for_the_hardest_puzzles_repeat_their_runs(cli, study):
    Path("q.txt").write_text("Arad Iasi\nLugoj Eforie\n")
    assert cli("compare", *study.split(), *QUICK, "--out", "o").status == 0
    blocks = re.findall(
        r'class="hardest">(.*?)<pre>(.*?)</pre>', Path("o/report.html").read_text(), re.S
    )
    table, commands = blocks[-1]
    steps = re.search(r'class="right">([\d,]+)</td>', table)[1]
    words = shlex.split(commands.splitlines()[0])[1:]
    assert cli(*words).status in (0, 1)
    at = words.index("--strategies")
    place = "-" if "--box" in words else words[1]  # Only `replay` takes a puzzle as an argument.
    done = cli(words[at + 1], place, *words[2:at], *words[at + 2 :], "--stats", stdin=words[1])
    assert f"steps {steps}," in done.errors[-1]


def test_a_place_names_one_instance(cli):
    Path("p.txt").write_text(f"# two\n{EASY}\n{NAMED['hard']['puzzle']}\n")
    assert (
        cli("dlx", "p.txt:3").lines == cli("fast", "p.txt:3").lines == [NAMED["hard"]["solution"]]
    )
    assert searchlab.puzzle("p.txt:2").line == searchlab.puzzle("classic:4").line == EASY
    runs = searchlab.compare(["p.txt:3", "hard100:7"], "dlx", engine="python")
    assert runs["line"].tolist() == [3, 7]
    assert cli("astar", "8puzzle:3").lines[0].startswith("6\t")
    assert "the one before is at line 3" in cli("dlx", "p.txt:9").errors[0]


def test_reports_go_elsewhere_and_experiments_join(cli):
    Path("copy.txt").write_text("".join(f"{p.line}\n" for p in [*searchlab.read("size6")][::-1]))
    assert cli("compare", "size6", "--strategies", "dfs,mrv", *QUICK, "--out", "a").status == 0
    assert cli("compare", "copy.txt", "--strategies", "dfs,dlx", *QUICK, "--out", "b").status == 0
    before = {path: path.read_bytes() for path in Path("a").iterdir()}
    for _ in range(2):
        assert cli("report", "a", "--baseline", "mrv", "--out", "other").status == 0
    assert "--baseline mrv</pre>" in Path("other/report.html").read_text()
    assert cli("report", "a", "b", "--out", "c").status == 0
    assert {path: path.read_bytes() for path in Path("a").iterdir()} == before
    named = re.search(r"replay (\S+) --strategies dlx", Path("c/report.html").read_text())[1]
    hardest = searchlab.load_runs("b").query("strategy == 'dlx'")["steps"].max()
    assert searchlab.solve(named, "dlx", engine="python").steps == hardest
    runs = searchlab.compare("size6", "dfs,mrv,dlx", engine="python")
    assert searchlab.write_report(runs, out="d") == Path("d/report.html")
    one, other = ([(r["ratio"], r["wins"]) for r in rows_of(f"{f}/pairs.csv")[::2]] for f in "cd")
    assert one == other and len(one) == 3
    assert "of its own" in cli("report", "a", "--out", "b").errors[0]
    assert "--out" in cli("report", "a", "b").errors[0]


def test_strategies_that_never_met_are_not_ranked(cli):
    cli("compare", "size4", "--strategies", "dfs,mrv", *QUICK, "--out", "a")
    cli("compare", "size6", "--strategies", "dlx", *QUICK, "--out", "b")
    assert "no puzzle in common" in cli("report", "a", "b", "--out", "c").errors[0]


def test_frames_pair_their_puzzles_in_any_order_of_inputs():
    sets = ["size4", "size6"]
    parts = [
        searchlab.compare(sets[::way], n, engine="python") for way, n in ((1, "dfs"), (-1, "mrv"))
    ]
    whole = searchlab.compare(sets, "dfs,mrv", engine="python")
    assert searchlab.verdicts(pd.concat(parts))[:1].equals(searchlab.verdicts(whole)[:1])


def test_a_join_keeps_runs_under_other_limits_apart(cli):
    study = "compare", "size4", "--strategies", "dfs", *QUICK
    cli(*study, "--max-steps", 13, "--out", "a")
    cli(*study, "--out", "b")
    assert any("different limits" in e for e in cli("report", "a", "b", "--out", "c").errors)
    assert [row["strategy"] for row in rows_of("c/summary.csv")] == ["dfs", "dfs (b)"]
    commands = re.findall(r"searchlab replay [^<\n]+", Path("c/report.html").read_text())
    endings = [command.partition("--strategies ")[2] for command in commands]
    assert endings == ["dfs --max-steps 13"] * 3 + ["dfs"] * 3


def test_a_report_leaves_no_table_of_an_earlier_study():
    runs = searchlab.compare("size4", "mrv,mrv+random", seeds=2, engine="python")
    searchlab.write_report(runs, out="o")
    assert Path("o/seeds.csv").exists()
    searchlab.write_report(runs[runs["strategy"] == "mrv"], out="o")
    assert not list(Path("o").glob("seeds.*"))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex on the path")
def test_latex_tables_compile_and_fit(cli):
    name = "a_very_long_name_with_%_&_and_é_and_漢_in_it.txt"
    Path(name).write_text(f"{EASY}\n")
    strategies = "dfs,mrv+lcv+lookahead+naked+hidden+locked"
    cli(
        "compare", name, "hard", "--strategies", strategies, "--max-steps", 99, *QUICK, "--out", "a"
    )
    cli("compare", "mazes", *QUICK, "--out", "b")
    inputs = "".join(f"\\input{{{path}}}\n\n" for path in Path().glob("[ab]/*.tex"))
    Path("all.tex").write_text(
        f"\\documentclass{{article}}\\begin{{document}}\n{inputs}\\end{{document}}"
    )
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "all.tex"], capture_output=True, stdin=subprocess.DEVNULL
    )
    assert done.returncode == 0 and b"Overfull" not in done.stdout, done.stdout.decode(
        errors="replace"
    )
