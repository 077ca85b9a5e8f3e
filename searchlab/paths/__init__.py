"""Path search: sliding tiles, grids, graphs, and problems of your own."""

from importlib import import_module
from typing import TYPE_CHECKING

from searchlab.paths.auditing.findings import Audit
from searchlab.paths.catalogue import BFS, DFS, IDS, UCS, AStar, Greedy, IDAStar, heuristic
from searchlab.paths.problem import Problem
from searchlab.paths.reading import read
from searchlab.paths.result import Result
from searchlab.paths.tiles.problem import Tiles

if TYPE_CHECKING:
    from searchlab.paths.graph.problem import Graph
    from searchlab.paths.grid.problem import Grid
    from searchlab.paths.view.replay import Replay
    from searchlab.paths.view.tracing import Event
else:

    def __getattr__(name):
        """These are imported on first use, so that tiles do not wait for NumPy."""
        homes = {
            "Graph": "graph.problem",
            "Grid": "grid.problem",
            "Event": "view.tracing",
            "Replay": "view.replay",
        }
        if name not in homes:
            raise AttributeError(f"module 'searchlab.paths' has no attribute {name!r}")
        return getattr(import_module(f"searchlab.paths.{homes[name]}"), name)


__all__ = [
    "BFS",
    "DFS",
    "IDS",
    "UCS",
    "AStar",
    "Audit",
    "Event",
    "Graph",
    "Greedy",
    "Grid",
    "IDAStar",
    "Problem",
    "Replay",
    "Result",
    "Tiles",
    "heuristic",
    "read",
]
