from pathlib import Path

import pytest
from crashes import dying_at
from support import EASY, NAMED, rows_of

import searchlab

QUICK = ("--engine", "python", "--max-steps", 200)
PLUGIN = "import searchlab\n@searchlab.value_order\ndef mine(board, cell, value): return value\n"


def counts(folder):
    return searchlab.load_runs(folder).drop(columns="seconds")


def test_a_folder_grows_to_what_a_fresh_one_would_hold(cli):
    Path("p.txt").write_text(f"{EASY}\n")
    assert (
        cli("compare", "hard", "p.txt", "--strategies", "mrv+random", *QUICK, "--out", "o").status
        == 0
    )
    before = Path("o/runs.csv").read_bytes()
    Path("q.txt").write_text(NAMED["easy2"]["puzzle"])
    more = "--strategies", "dlx,mrv+random", "--shuffles", 1, "--repeats", 2, *QUICK
    done = cli("compare", "q.txt", "p.txt", "hard", *more, "--out", "o")
    assert "it has 2 of 24 runs" in done.errors[0] and "on 2 occasions" in done.errors[-1]
    assert Path("o/runs.csv").read_bytes().startswith(before)
    assert cli("compare", "hard", "p.txt", "q.txt", *more, "--out", "fresh").status == 0
    assert counts("o").equals(counts("fresh"))

    Path("p.txt").write_text(f"{EASY}\n{NAMED['difficult1']['puzzle']}\n")
    for made in (24, 32):
        done = cli("compare", "hard", "p.txt", "q.txt", *more, "--out", "o")
        assert done.status == 0 and f"it has {made} of 32 runs" in done.errors[0]
    assert "the inputs were" in cli("compare", "hard", *more, "--out", "o").errors[-1]
    assert "shuffles was 1" in cli("compare", "hard", *QUICK, "--out", "o").errors[-1]


@pytest.fixture
def edited(cli, monkeypatch):
    """The command of a study whose plug-in has since been edited. It gets no report."""
    monkeypatch.setattr("searchlab.cli.compare.write_and_show", lambda *arguments: None)
    Path("mine.py").write_text(PLUGIN)
    study = (
        "compare",
        "hard",
        "inkala",
        "--strategies",
        "mrv,mrv+mine",
        "--plugin",
        "mine.py",
        *QUICK,
    )
    assert cli(*study, "--out", "o").status == 0
    Path("mine.py").write_text(PLUGIN.replace("return value", "return -value"))
    assert cli(*study, "--out", "fresh").status == 0
    return *study, "--out", "o"


def test_after_an_edit_the_message_gives_the_command(cli, edited):
    kept = [row for row in rows_of("o/runs.csv") if row["strategy"] == "mrv"]
    assert not counts("o").equals(counts("fresh"))
    command = cli(*edited).errors[0].split("`")[1].split()
    assert command[-2:] == ["--redo", "mrv+mine"] and cli(*command[1:]).status == 0
    assert counts("o").equals(counts("fresh")) and rows_of("o/runs.csv")[:2] == kept
    assert cli(*edited).status == 0
    assert "did you mean 'mrv'" in cli(*edited, "--redo", "mvr").errors[0]


@pytest.mark.parametrize("moment", range(7))
def test_a_redo_that_dies_at_any_write_loses_no_run(cli, edited, monkeypatch, moment):
    old = counts("o")
    with dying_at(moment, monkeypatch):
        cli(*edited, "--redo", "mrv+mine")
    assert counts("o").equals(old) or counts("o").equals(counts("fresh"))
    assert cli(*edited, "--redo", "mrv+mine").status == 0
    assert counts("o").equals(counts("fresh")) and not list(Path("o").glob(".redo*"))


def test_only_random_strategies_get_more_seeds(cli):
    Path("mine.py").write_text(
        PLUGIN + PLUGIN.replace("mine", "dice").replace("return value", "return board.random()")
    )
    study = "compare", "hard", "--strategies", "mrv,mine,dice,random", "--plugin", "mine.py", *QUICK
    for seeds in (1, 3):
        assert cli(*study, "--seeds", seeds, "--out", "o").status == 0
    runs = searchlab.load_runs("o")
    assert runs.groupby("strategy", sort=False)["seed"].nunique().tolist() == [1, 1, 3, 3]
    assert len(runs) == 8 and [row["puzzles"] for row in rows_of("o/summary.csv")] == ["1"] * 4
    assert [row["strategy"] for row in rows_of("o/seeds.csv")] == ["dice", "random"]
