"""Sudoku, as the harness sees it."""

from typing import Any

from searchlab.core.budget import Budget
from searchlab.core.metrics import SECONDS, STEPS, Schema, Size
from searchlab.core.result import Status
from searchlab.csp.result import COUNTERS
from searchlab.running.family import Family
from searchlab.running.solver import Setup
from searchlab.sudoku.catalogue import CATALOGUE
from searchlab.sudoku.puzzle import Puzzle
from searchlab.sudoku.result import Result
from searchlab.sudoku.strategies import DLX

_SECOND_OPINION = Budget(timeout=5)


def _rerun(run: Any, place: str) -> list[str]:
    """`fast` and `sat` have no board to replay, and the page has no room for a large one."""
    puzzle = [place] if place else [run.puzzle, "--box", run.box]
    if len(run.puzzle) <= 256 and run.strategy not in ("fast", "sat"):
        return ["replay", *puzzle, "--strategies", run.strategy]
    return [run.strategy, place, "--stats"]


class Sudoku(Family):
    catalogue, result = CATALOGUE, Result
    schema = Schema(
        family="sudoku",
        title="Sudoku",
        counters=dict.fromkeys(COUNTERS, int),
        details={"box": str},
        instance_columns=("puzzle", "box"),
        has_solution=lambda row: len(row["solution"]) == len(row["puzzle"]) > 0,
        metrics=(STEPS._replace(stand_in="guesses"), SECONDS),
        defaults=("bfs", "dfs", "astar", "mrv", "mrv+lcv+lookahead"),
        size=Size(
            "blanks",
            "Blanks in the puzzle",
            "How the median effort grows with the number of blanks.",
            lambda runs: runs["puzzle"].str.count(r"\."),
        ),
        method=(
            "A step is a value written into a cell, by search or by inference; "
            "in local search, a move tried."
        ),
        explain=CATALOGUE.explain,
        rerun=_rerun,
    )

    def second_opinion(self, instance: Puzzle) -> Status:
        return Setup(self, [DLX()], _SECOND_OPINION).solver().search(instance).status
