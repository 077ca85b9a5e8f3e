"""Compare search algorithms on Sudoku."""

from importlib import import_module
from typing import TYPE_CHECKING

from searchlab.core.version import VERSION as __version__

if TYPE_CHECKING:
    from searchlab.api.comparing import chart, compare, load_runs, summary, verdicts, write_report
    from searchlab.api.puzzles import generate, puzzle, read
    from searchlab.api.solving import count, solve, solve_array
    from searchlab.api.watching import replay, trace
    from searchlab.core.board import Board
    from searchlab.core.budget import Progress
    from searchlab.core.errors import GaveUpError, InputError, SearchlabError, UsageError
    from searchlab.core.puzzle import Puzzle
    from searchlab.core.result import Result, Status
    from searchlab.heuristics.part import (
        cell_order,
        estimate,
        inference,
        setup,
        tie_break,
        value_filter,
        value_order,
    )
    from searchlab.report.replay import Replay
    from searchlab.strategies.best_first import AStar, Greedy
    from searchlab.strategies.bfs import BFS
    from searchlab.strategies.dfs import DFS, MRVLCV
    from searchlab.strategies.dlx import DLX
    from searchlab.strategies.plugins import load_plugin
    from searchlab.strategies.strategy import Strategy
    from searchlab.strategies.tracing import Event

__all__ = [
    "BFS",
    "DFS",
    "DLX",
    "MRVLCV",
    "AStar",
    "Board",
    "Event",
    "GaveUpError",
    "Greedy",
    "InputError",
    "Progress",
    "Puzzle",
    "Replay",
    "Result",
    "SearchlabError",
    "Status",
    "Strategy",
    "UsageError",
    "__version__",
    "cell_order",
    "chart",
    "compare",
    "count",
    "estimate",
    "generate",
    "inference",
    "load_plugin",
    "load_runs",
    "puzzle",
    "read",
    "replay",
    "setup",
    "solve",
    "solve_array",
    "summary",
    "tie_break",
    "trace",
    "value_filter",
    "value_order",
    "verdicts",
    "write_report",
]

# Imported on first use, so that solving never loads pandas, and so that the command line can catch
# Ctrl-C from its first moments.
_HOMES = {
    "api.comparing": "chart compare load_runs summary verdicts write_report",
    "api.puzzles": "generate puzzle read",
    "api.solving": "count solve solve_array",
    "api.watching": "replay trace",
    "core.board": "Board",
    "core.budget": "Progress",
    "core.errors": "GaveUpError InputError SearchlabError UsageError",
    "core.puzzle": "Puzzle",
    "core.result": "Result Status",
    "heuristics.part": "cell_order estimate inference setup tie_break value_filter value_order",
    "report.replay": "Replay",
    "strategies.best_first": "AStar Greedy",
    "strategies.bfs": "BFS",
    "strategies.dfs": "DFS MRVLCV",
    "strategies.dlx": "DLX",
    "strategies.plugins": "load_plugin",
    "strategies.strategy": "Strategy",
    "strategies.tracing": "Event",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names.split():
                import_module("searchlab.strategies.registry")  # Registers the built-in names.
                globals()[name] = getattr(import_module(f"searchlab.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'searchlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
