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
else:

    def __getattr__(name):
        """These two are imported on first use, so that tiles do not wait for NumPy."""
        if name not in ("Graph", "Grid"):
            raise AttributeError(f"module 'searchlab.paths' has no attribute {name!r}")
        return getattr(import_module(f"searchlab.paths.{name.lower()}.problem"), name)


__all__ = [
    "BFS",
    "DFS",
    "IDS",
    "UCS",
    "AStar",
    "Audit",
    "Graph",
    "Greedy",
    "Grid",
    "IDAStar",
    "Problem",
    "Result",
    "Tiles",
    "heuristic",
    "read",
]
