import json
import resource
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from hypothesis import given, strategies as st
from support import (
    CLASHING,
    COMMAND,
    DATA,
    EASY,
    NAMED,
    all_solutions,
    grids,
    line_count,
    rows_of,
    wait_until,
)

import searchlab
from searchlab.experiment.folder import locked
from searchlab.sudoku.catalogue import CATALOGUE

PLUGIN = """
import time, searchlab

@searchlab.setup
def dawdle(board):
    time.sleep(0.02)
"""
HASTY = PLUGIN.replace("time.sleep(0.02)", "pass")  # Only a study to be killed must be slow.
STUDY = "compare size6 --strategies mrv+random,dawdle --plugin plugin.py --shuffles 3 --seed 5"
STUDY = [*STUDY.split(), "--max-steps", "40", "--engine", "python"]
WITHOUT_A_REPORT = """
from searchlab.cli import compare, main
compare.write_and_show = lambda *arguments: None
main.main()
"""
KEY = ("number", "shuffle", "repeat", "strategy")
COUNTS = ("puzzle", "status", "steps", "guesses", "backtracks", "peak_frontier", "solution")


def counts_in(folder):
    return sorted([row[name] for name in KEY + COUNTS] for row in rows_of(f"{folder}/runs.csv"))


@pytest.fixture(autouse=True)
def _no_report(monkeypatch):
    """Drawing takes longer than these runs, and is tested elsewhere."""
    monkeypatch.setattr("searchlab.cli.compare.write_and_show", lambda *arguments: None)


@pytest.fixture
def undisturbed(cli):
    Path("plugin.py").write_text(HASTY)
    assert cli(*STUDY, "--out", "calm").status == 0
    counts = counts_in("calm")
    assert len(counts) == 20 * 4 * 2
    assert {"solved", "step_limit"} == {row[5] for row in counts}
    return counts


@given(grids(sizes=(4, 6, 9), blanks=(0.2, 0.5)), st.integers(0, 99), st.integers(1, 99))
def test_a_shuffle_is_an_equivalent_puzzle(grid, seed, number):
    other = list(searchlab.puzzle(grid).shuffled(seed, number).cells)
    assert other.count(0) == grid.count(0)
    assert searchlab.solve(other, max_steps=1).status != "invalid"
    assert len(list(all_solutions(other))) == len(list(all_solutions(grid)))


def test_shuffles_are_shared_and_strategies_take_turns(cli):
    study = "hard --strategies dfs,mrv --shuffles 2 --repeats 2 --max-steps 99 --engine python"
    cli("compare", *study.split(), "--out", "o")
    rows = rows_of("o/runs.csv")
    turns = [tuple(row["strategy"] for row in rows[at : at + 2]) for at in range(0, 12, 2)]
    assert set(turns) == {("dfs", "mrv"), ("mrv", "dfs")}
    assert (
        len({row["puzzle"] for row in rows})
        == len({(r["shuffle"], r["puzzle"]) for r in rows})
        == 3
    )
    assert rows[0]["puzzle"] == NAMED["hard"]["puzzle"]


def test_ablation_leaves_out_each_part():
    assert CATALOGUE.ablations("mrv+lcv+lookahead") == ["lcv+lookahead", "mrv+lookahead", "mrv+lcv"]
    assert CATALOGUE.ablations("mrv") == ["dfs"]
    assert CATALOGUE.ablations("astar+mrv+lcv") == ["astar+first+lcv", "astar+mrv"]


def test_exit_status_is_1_only_for_invalid_or_error(cli):
    arguments = ["compare", "-", "--strategies", "dfs", "--max-steps", 5, "--engine", "python"]
    assert cli(*arguments, stdin=EASY).status == 0
    done = cli(*arguments, stdin=f"{EASY}\n{CLASHING}")
    assert done.status == 1
    assert "<stdin>:2: r1c1 and r1c9" in done.errors[0]
    assert len(list(Path("results").iterdir())) == 2


def test_resumes_after_a_kill_and_a_half_written_row(cli, undisturbed):
    Path("plugin.py").write_text(PLUGIN)
    with subprocess.Popen([*COMMAND, *STUDY, "--out", "o"]) as process:
        wait_until(lambda: line_count("o/runs.csv") > 10)
        workers = psutil.Process(process.pid).children()
        process.kill()
    wait_until(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
    kept = Path("o/runs.csv").read_bytes()[:-30]
    Path("o/runs.csv").write_bytes(kept)
    assert cli(*STUDY, "--out", "o", "--jobs", 2).status == 0
    assert counts_in("o") == undisturbed
    assert Path("o/runs.csv").read_bytes().startswith(kept[: kept.rindex(b"\n")])


def test_resumes_after_a_full_disk(cli, undisturbed):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    command = [sys.executable, "-B", *COMMAND[1:], *STUDY, "--out", "o"]
    done = subprocess.run(command, preexec_fn=little_room, capture_output=True, text=True)
    assert done.returncode == 2
    assert "cannot write o/runs.csv" in done.stderr
    assert cli(*STUDY, "--out", "o").status == 0
    assert counts_in("o") == undisturbed


def test_a_cluster_gives_the_same_counts_though_a_worker_is_killed(undisturbed):
    Path("plugin.py").write_text(PLUGIN)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.kill)
            return process

        Path("elsewhere").mkdir()
        dask, options = [sys.executable, "-m", "dask"], {"cwd": "elsewhere"}
        start(*dask, "scheduler", "--port", str(port), *quiet, **options)
        worker = [*dask, "worker", address, "--nthreads", "1", "--no-nanny", *quiet]
        doomed = start(*worker, **options)
        wait_until(lambda: socket.socket().connect_ex(("127.0.0.1", port)) == 0)
        command = sys.executable, "-c", WITHOUT_A_REPORT
        study = start(*command, *STUDY, "--out", "o", "--scheduler", address)
        wait_until(lambda: line_count("o/runs.csv") > 10)
        doomed.kill()
        assert line_count("o/runs.csv") <= len(undisturbed)
        start(*worker, **options)
        assert study.wait(120) == 0
    assert counts_in("o") == undisturbed


@pytest.mark.parametrize(
    ("options", "edit", "message"),
    [
        (["--timeout", 3], None, "timeout was 10 and is now 3"),
        (["--seed", 1], None, "seed was 0 and is now 1"),
        (["--strategies", "mrv"], None, "strategies was dawdle and is now mrv"),
        ([], ("p.txt", NAMED["easy2"]["puzzle"]), "the puzzles in p.txt changed"),
        ([], ("plugin.py", PLUGIN.replace("0.02", "0.03")), "the plug-in dawdle changed"),
    ],
)
def test_changes_are_never_mixed_with_old_rows(cli, options, edit, message):
    Path("p.txt").write_text(EASY)
    Path("plugin.py").write_text(PLUGIN)
    arguments = [
        "compare",
        "p.txt",
        "--strategies",
        "dawdle",
        "--plugin",
        "plugin.py",
        "--engine",
        "python",
        "--out",
        "o",
    ]
    assert cli(*arguments).status == 0
    before = Path("o/runs.csv").read_bytes()
    if edit:
        Path(edit[0]).write_text(edit[1])
    done = cli(*arguments, *options)
    assert done.status == 2
    assert message in done.errors[-1]
    assert "new --out" in done.errors[-1]
    assert Path("o/runs.csv").read_bytes() == before


def test_a_busy_or_foreign_folder_is_refused(cli):
    with locked(Path("o")):
        assert "another searchlab is using o" in cli("compare", "--out", "o").errors[0]
    Path("o/runs.csv").write_text("mine")
    assert cli("compare", "--out", "o").status == 2
    assert Path("o/runs.csv").read_text() == "mine"


def test_a_damaged_or_newer_folder_is_explained(cli):
    Path("o").mkdir()
    manifest = json.loads((DATA / "format1/results/manifest.json").read_text())
    runs = (DATA / "format1/results/runs.csv").read_text().splitlines(keepends=True)
    for changed, rows, message in [
        ({"format_version": 4}, runs, "newer searchlab"),
        ({"options": {}}, runs, "bad or missing 'strategies'"),
        (
            {"inputs": {"classic": {"puzzles": "14", "digest": ""}}},
            runs,
            "bad or missing 'puzzles'",
        ),
        ({"order": [["classic", 13]]}, runs, "bad or missing 'order'"),
        ({"plugins": []}, runs, "manifest.json: not a searchlab manifest"),
        ({}, [*runs[:2], "junk\n"], "runs.csv:3: this row is damaged"),
        ({}, [*runs[:2], runs[1]], "runs.csv:3: this run is stored twice"),
    ]:
        Path("o/manifest.json").write_text(json.dumps(manifest | changed))
        Path("o/runs.csv").write_text("".join(rows))
        assert message in cli("report", "o").errors[0]


def test_no_strategy_always_follows_the_same_one(cli):
    cli("compare", "size4", "--strategies", "bfs,dfs,mrv", "--engine", "python", "--out", "o")
    names = [row["strategy"] for row in rows_of("o/runs.csv")]
    assert len({tuple(names[at : at + 3]) for at in range(0, 60, 3)}) == 6
