import shutil
from pathlib import Path

import pytest
from support import rows_of

import searchlab

SEARCH = """
import util

def solve(problem):
    import helper  # Late, as some do.
    assert util.OWNER == helper.OWNER == {name!r}
    {first}
    waiting, seen = [(problem.getStartState(), [])], set()
    while waiting:
        state, actions = waiting.pop(util.END)
        if problem.isGoalState(state):
            return actions
        if state not in seen:
            seen.add(state)
            for child, move, _ in problem.getSuccessors(state)[::-1]:
                waiting.append((child, [*actions, move]))
"""
FAULTS = {
    "illegal": ("return ['U']", "wrong"),
    "short": ("return ['R']", "wrong"),
    "nothing": ("return None", "no_answer"),
    "raises": ("1 / 0", "crashed"),
    "exits": ("import os; os._exit(3)", "crashed"),
    "recurses": ("return solve(problem)", "crashed"),
    "asks": ("input()", "crashed"),
    "syntax": ("if", "crashed"),
    "spins": ("while True: pass", "timeout"),
    "shouts": ("while True: print('help')", "timeout"),
    "sleeps": ("import time; time.sleep(99)", "timeout"),
    "hoards": ("kept = [b'x' * 10**6 for _ in range(10**4)]", "memory_limit"),
}


def submit(name, first="pass", end=0, on_import=""):
    (folder := Path("in", name)).mkdir(parents=True, exist_ok=True)
    (folder / "search.py").write_text(on_import + SEARCH.format(name=name, first=first))
    for module in ("util", "helper"):
        (folder / f"{module}.py").write_text(f"OWNER, END = {name!r}, {end}\n")


def test_a_class_of_thirty_is_graded_and_a_resubmission_runs_alone(cli, monkeypatch):
    monkeypatch.setattr("searchlab.experiment.workers.worker._LOADING_SECONDS", 1)
    Path("m.txt").write_text("S...\n....\n...G\n")
    expected = {name: ending for name, (_, ending) in FAULTS.items()}
    for name, (first, _) in FAULTS.items():
        submit(name, first)
    for number in range(15):
        submit(f"s{number}", end=-(number % 2))
        expected[f"s{number}"] = "costlier" if number % 2 else "optimal"
    submit("hangs", on_import="while True: pass\n")
    submit("lowers", on_import="import sys; sys.setrecursionlimit(200)\n")
    submit("two words")
    expected |= {"hangs": "timeout", "lowers": "optimal", "two_words": "optimal"}
    command = "compare", "m.txt", "--problem", "grid", "--function", "in/*/search.py:solve"
    command += "--timeout", 1, "--max-memory", 20, "--engine", "python", "--out", "o"

    def grades():
        rows = {row["program"]: row for row in rows_of("o/programs.csv")}
        return rows, {
            n: next(e for e in set(expected.values()) if r[e] == "1") for n, r in rows.items()
        }

    done = cli(*command)
    rows, found = grades()
    assert len(expected) == 30 and found == expected
    assert "Of 30 searches, 10 found the cheapest" in done.out and "help" not in done.err
    assert "move 1, 'U', is illegal at 0,0" in rows["illegal"]["first_fault"]
    assert "search.py cannot be imported: SyntaxError" in rows["syntax"]["first_fault"]
    runs = searchlab.load_runs("o").set_index("strategy")
    assert float(rows["s1"]["costlier_by"]) == pytest.approx(runs["cost"]["s1"] / 5 - 1)
    assert [rows["s0"][c] for c in ("expanded", "astar_expanded")] == ["11", "5"]

    submit("s1", end=0)  # Only its util.py differs.
    assert "running again what has changed: s1" in cli(*command).err
    assert grades()[1] == expected | {"s1": "optimal"}
    again = searchlab.load_runs("o").set_index("strategy")
    assert again.drop("s1")["seconds"].equals(runs.drop("s1")["seconds"])


def test_packages_second_functions_and_joined_folders_keep_their_grades(cli, monkeypatch):
    monkeypatch.setattr("searchlab.experiment.workers.worker._GRACE_SECONDS", 0.4)
    Path("roads.txt").write_text("A B 0\nB E 0\nE C 0\nA C 500\nX Y 1\n")
    Path("queries.txt").write_text("A C\nA X\n")
    for name in ("astar", "other"):
        Path("in", name, "lib").mkdir(parents=True)
        Path("in", name, "lib/way.py").write_text("def way():\n    while True: pass\n")
        Path("in", name, "s.py").write_text(
            "from lib import way\ndef f(p): return way.way() if p.goal == 'C' else None\ng = f\n"
        )

    def grade(*functions, out="o"):
        problem = "roads.txt", "--problem", "graph", "--queries", "queries.txt", "--timeout", 0.2
        entered = (f"--function=in/*/s.py:{function}" for function in functions)
        done = cli("compare", *problem, *entered, "--engine", "python", "--out", out)
        return done, {row["program"]: row for row in rows_of(f"{out}/programs.csv")}

    assert [row["timeout"] for row in grade("f")[1].values()] == ["1", "1"]
    shutil.copytree("o", "before")
    Path("in/other/lib/way.py").write_text("def way():\n    return ['C']\n")
    done, rows = grade("f", "g")
    assert list(rows) == ["astar.f", "other", "astar.g", "other.g"]
    counts = [rows["other"][c] for c in ("optimal", "costlier", "costlier_by", "unsolvable")]
    assert counts == ["0", "1", "", "1"] and "There is no solution to 1 puzzle." in done.out
    cli("report", "before", "o", "--out", "both")
    assert "other (o)" in [row["program"] for row in rows_of("both/programs.csv")]
