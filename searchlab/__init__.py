"""Compare search algorithms on Sudoku and on path problems."""

from importlib import import_module
from typing import TYPE_CHECKING

from searchlab.core.version import VERSION as __version__

if TYPE_CHECKING:
    from searchlab import paths
    from searchlab.api.auditing import audit
    from searchlab.api.comparing import chart, compare, load_runs, summary, verdicts, write_report
    from searchlab.api.puzzles import generate, puzzle, read
    from searchlab.api.solving import count, solve, solve_array
    from searchlab.api.watching import replay, trace
    from searchlab.core.errors import GaveUpError, InputError, SearchlabError, UsageError
    from searchlab.core.result import Status
    from searchlab.running.plugins import load_plugin
    from searchlab.sudoku.board import Board
    from searchlab.sudoku.catalogue import (
        BFS,
        DFS,
        DLX,
        MRVLCV,
        AStar,
        Greedy,
        LocalSearch,
        Strategy,
    )
    from searchlab.sudoku.decorators import (
        cell_order,
        estimate,
        inference,
        listener,
        setup,
        tie_break,
        value_filter,
        value_order,
    )
    from searchlab.sudoku.local_board import LocalBoard
    from searchlab.sudoku.program import Program
    from searchlab.sudoku.puzzle import Puzzle
    from searchlab.sudoku.result import Progress, Result
    from searchlab.sudoku.view.local_tracing import LocalEvent
    from searchlab.sudoku.view.replay import Replay
    from searchlab.sudoku.view.tracing import Event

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
    "LocalBoard",
    "LocalEvent",
    "LocalSearch",
    "Program",
    "Progress",
    "Puzzle",
    "Replay",
    "Result",
    "SearchlabError",
    "Status",
    "Strategy",
    "UsageError",
    "__version__",
    "audit",
    "cell_order",
    "chart",
    "compare",
    "count",
    "estimate",
    "generate",
    "inference",
    "listener",
    "load_plugin",
    "load_runs",
    "paths",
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
    "api.auditing": "audit",
    "api.comparing": "chart compare load_runs summary verdicts write_report",
    "api.puzzles": "generate puzzle read",
    "api.solving": "count solve solve_array",
    "api.watching": "replay trace",
    "core.errors": "GaveUpError InputError SearchlabError UsageError",
    "core.result": "Status",
    "running.plugins": "load_plugin",
    "sudoku.board": "Board",
    "sudoku.catalogue": "AStar BFS DFS DLX Greedy LocalSearch MRVLCV Strategy",
    "sudoku.decorators": (
        "cell_order estimate inference listener setup tie_break value_filter value_order"
    ),
    "sudoku.local_board": "LocalBoard",
    "sudoku.program": "Program",
    "sudoku.puzzle": "Puzzle",
    "sudoku.result": "Progress Result",
    "sudoku.view.local_tracing": "LocalEvent",
    "sudoku.view.replay": "Replay",
    "sudoku.view.tracing": "Event",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name == "paths":
            return import_module("searchlab.paths")
        for module, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"searchlab.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'searchlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
