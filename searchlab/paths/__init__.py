"""Path search: sliding tiles, and problems of your own."""

from searchlab.paths.catalogue import BFS, DFS, IDS, UCS, AStar, Greedy, IDAStar, heuristic
from searchlab.paths.problem import Problem
from searchlab.paths.reading import read
from searchlab.paths.result import Result
from searchlab.paths.tiles.problem import Tiles

__all__ = [
    "BFS",
    "DFS",
    "IDS",
    "UCS",
    "AStar",
    "Greedy",
    "IDAStar",
    "Problem",
    "Result",
    "Tiles",
    "heuristic",
    "read",
]
