"""The strategies that are Sudoku's alone."""

from importlib.util import find_spec
from typing import Any

from searchlab.core.arguments import whole_number
from searchlab.core.counters import NEVER
from searchlab.core.errors import UsageError
from searchlab.csp.binding import BoundSearch
from searchlab.csp.strategy import Algorithm, LocalAlgorithm, Strategy
from searchlab.engine.choice import COMPILED, Engine, lack_of_numba
from searchlab.running.runner import Runner
from searchlab.sudoku.board import Board
from searchlab.sudoku.fast.runner import FastRunner
from searchlab.sudoku.links import Links
from searchlab.sudoku.puzzle import Puzzle
from searchlab.sudoku.search.algorithm_x import algorithm_x
from searchlab.sudoku.search.annealing import anneal


def _bind_links(engine: Engine, board: Board, limit: int | None) -> BoundSearch:
    """With a limit, it counts solutions."""
    links = engine.struct(Links(board.geometry, 1 if limit is None else limit))
    found = None if limit is None else lambda: links.found
    return BoundSearch(engine.function(algorithm_x), lambda size: (links,), None, found)


class DLX(Algorithm):
    """Knuth's Algorithm X with dancing links."""

    name = "dlx"

    def _bind(self, engine: Engine, board: Any) -> BoundSearch:
        return _bind_links(engine, board, None)


class SolutionCounter(Algorithm):
    """Dancing links, going on past the first solution until it has `limit` of them."""

    def __init__(self, limit: int) -> None:
        self.name, self._limit = "count", min(whole_number("limit", limit), NEVER)

    def _bind(self, engine: Engine, board: Any) -> BoundSearch:
        return _bind_links(engine, board, self._limit)


class Fast(Strategy):
    """Bit-parallel search with vector instructions: 9x9 only, compiled only, no step counts."""

    name = "fast"

    def search(self, board: Board) -> bool:
        raise UsageError("fast has no board, so it cannot be traced or built on: use propagate")

    def make_runner(self, instance: Puzzle, engine: Engine) -> Runner:
        return FastRunner()

    def usable_engines(self, asked: str) -> tuple[Engine, ...]:
        if asked == "python":
            raise UsageError("fast needs the compiled engine: drop --engine python, or use dlx")
        if lack := lack_of_numba():
            raise UsageError(f"fast needs the compiled engine, but {lack}: use dlx")
        return (COMPILED,)


class Sat(Strategy):
    """Clause learning, by MiniSat: needs PySAT; no step counts."""

    name = "sat"

    def search(self, board: Board) -> bool:
        raise UsageError("sat has no board, so it cannot be traced or built on: use dlx")

    def make_runner(self, instance: Puzzle, engine: Engine) -> Runner:
        from searchlab.sudoku.sat import SatRunner  # Most runs need not load it.

        return SatRunner(instance.geometry)

    def usable_engines(self, asked: str) -> tuple[Engine, ...]:
        if find_spec("pysat") is None:
            cure = "run `pip install python-sat`, or install the extra `sat`"
            raise UsageError(f"sat needs PySAT: {cure}")
        if asked == "python":
            raise UsageError("sat is compiled code: drop --engine python, or use dlx")
        return (COMPILED,)


class Anneal(LocalAlgorithm):
    """Local search: simulated annealing, by swaps within a box."""

    name, function = "anneal", anneal
