"""A resumed experiment is one experiment, whatever the digests could not see."""

import sys
from pathlib import Path

import pytest
from support import EASY_SOLUTION, rows_of

ROAD = """
from dataclasses import dataclass
from searchlab import paths

@dataclass(frozen=True, slots=True)
class Toll:
    price: int

class Road(paths.Problem):
    initial, goal = 0, 1
    def __init__(self):
        import tolls
        self.toll = Toll(tolls.SLOT)
    def successors(self, state):
        import costs
        yield "go", 1, costs.COST + int(open("cost.txt").read()) + self.toll.price
"""
FILES = {"cost.txt": "1", "costs.py": "COST = 1", "tolls.py": "SLOT = 1"}
ROAD_OPTIONS = "--problem", "Road", "--plugin", "road.py", "--engine", "python"
COMPARE = ["compare", *ROAD_OPTIONS, "--out", "o", "--strategies"]


@pytest.fixture(autouse=True)
def _no_report(monkeypatch):
    monkeypatch.setattr("searchlab.cli.compare.write_and_show", lambda *arguments: None)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)


@pytest.mark.parametrize("edited", FILES)
def test_an_edit_to_what_a_problem_reads_stops_the_resuming(cli, edited):
    for name, text in (FILES | {"road.py": ROAD}).items():
        Path(name).write_text(text)
    assert cli(*COMPARE, "bfs").status == 0
    Path(edited).write_text(FILES[edited].replace("1", "80"))
    del sys.modules["tolls"]
    done = cli(*COMPARE, "bfs,ucs")
    del sys.modules["tolls"]
    assert done.status == 2 and len(rows_of("o/runs.csv")) == 1
    if edited == "tolls.py":
        assert "of Road changed" in done.errors[-1]
    else:
        assert "bfs on Road:1 had the cost 3, and now has 82" in done.errors[-1]
        assert cli(*COMPARE, "bfs,ucs", "--redo", "bfs").status == 0
        del sys.modules["tolls"]
        assert [row["cost"] for row in rows_of("o/runs.csv")] == ["82", "82"]


def test_a_program_whose_import_is_broken_is_not_still_right(cli):
    Path("answer.py").write_text(f"print('{EASY_SOLUTION}')")
    Path("solver.py").write_text("import answer")
    command = ["compare", "easy1", "--program", f"mine={sys.executable} solver.py", "--out", "o"]
    assert cli(*command).status == cli(*command).status == 0
    Path("answer.py").write_text("1 / 0")
    done = cli(*command)
    assert done.status == 2 and "had the status solved, and now has error" in done.errors[-1]


def test_counts_that_are_left_to_chance_do_not_stop_it(cli):
    Path("dice.py").write_text(
        "import os, searchlab\n"
        "class Dice(searchlab.Strategy):\n"
        "    def search(self, board):\n"
        "        board.note_frontier(1000 + int.from_bytes(os.urandom(5)))\n"
        "        return searchlab.DLX().search(board)\n"
    )
    command = ["compare", "easy1", "--plugin", "dice.py", "--strategies", "Dice", "--out", "o"]
    assert cli(*command).status == cli(*command, "--repeats", 2).status == 0
    assert len({row["peak_frontier"] for row in rows_of("o/runs.csv")}) == 2
