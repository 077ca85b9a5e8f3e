"""The parts that join a path strategy."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from searchlab.core.errors import UsageError
from searchlab.paths.route import MAX_DEPTH
from searchlab.paths.space import Estimate
from searchlab.running.part import BasePart

NUMBERS = {
    "weight": (float, 0, 10**6, 1.5),
    "limit": (int, 0, MAX_DEPTH, 20),
    "width": (int, 1, 10**9, 100),
}
"""For each part that has a number: its type, its least and its most, and an example."""


@dataclass(frozen=True)
class Part(BasePart):
    """`function` is a user's heuristic, or None. A kind of problem has the built-in ones'."""

    text: str = ""
    problems: str = ""
    """Those that a built-in heuristic is for, in words."""

    @property
    def summary(self) -> str:
        return (
            f"{self.text} For {self.problems}." if self.problems else self.text or super().summary
        )

    def among(self, heuristics: Mapping[str, Estimate]) -> Estimate:
        if self.name not in heuristics:
            cure = f"choose from {', '.join(heuristics)}, or write one with @paths.heuristic"
            raise UsageError(f"{self.name} is for {self.problems} problems: {cure}")
        return heuristics[self.name]


def number_in(spelling: str) -> float:
    role, _, text = spelling.partition("=")
    kind, least, most, example = NUMBERS[role]
    with suppress(ValueError):
        if least <= (number := kind(text)) <= most:
            return float(number)
    wanted = f"a {'whole ' * (kind is int)}number from {least} to {most:,}"
    raise UsageError(f"{spelling!r} needs {wanted}, as in {role}={example}")


def _heuristic(name: str, text: str, problems: str = "") -> Part:
    return Part(name, "heuristic", None, text, problems)


PARTS = (
    _heuristic("zero", "h = 0."),
    _heuristic("misplaced", "The tiles that are out of place.", "tiles"),
    _heuristic("manhattan", "Distance along rows and columns.", "tiles and grid"),
    _heuristic("conflicts", "Manhattan distance and linear conflicts.", "tiles"),
    _heuristic("patterns", "An additive pattern database.", "tiles"),
    _heuristic("octile", "Distance along rows, columns and diagonals.", "grid"),
    _heuristic("euclidean", "Distance in a straight line.", "grid and graph"),
    _heuristic("haversine", "Distance on the globe, by latitude and longitude.", "graph"),
    _heuristic("landmarks", "By the distances to and from 16 landmarks.", "grid and graph"),
    _heuristic("given", "The h of each node, from --nodes.", "graph"),
    Part("weight=W", "weight", None, "f = g + W x h, for astar, idastar and rbfs."),
    Part("oldest", "ties", None, "For astar: ties go by age alone."),
    Part("early", "test", None, "For bfs and dfs: test for the goal when a child is made."),
    Part("tree", "table", None, "For bfs, ucs, greedy and astar: no table of reached states."),
    Part("limit=N", "limit", None, "For dls: the most moves in a path."),
    Part("width=W", "width", None, "For beam: the most nodes kept in a level."),
)
