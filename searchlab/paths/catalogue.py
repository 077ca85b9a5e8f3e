"""The path strategies, the parts that join them, and the table of their names."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, overload

from searchlab.core.errors import UsageError
from searchlab.core.layout import AnyFunction
from searchlab.paths.frontier import Frontier, PriorityQueue, Queue, Stack
from searchlab.paths.graph import heuristics as graph
from searchlab.paths.grid import heuristics as grid
from searchlab.paths.problem import Searchable
from searchlab.paths.search.best_first import Ranking, best_first
from searchlab.paths.search.breadth_first import breadth_first
from searchlab.paths.search.depth_first import depth_first
from searchlab.paths.search.ida_star import ida_star
from searchlab.paths.search.iterative_deepening import iterative_deepening
from searchlab.paths.space import Estimate, zero
from searchlab.paths.tiles import heuristics as tiles
from searchlab.running.catalogue import BasePart, BaseStrategy, Catalogue, Recipe, plain_function

_MOST_WEIGHT = 1e6


@dataclass(frozen=True)
class Part(BasePart):
    """`function` is a user's heuristic, or None."""

    text: str = ""
    built_in: Mapping[str, Estimate] = field(default_factory=dict, compare=False)
    """A heuristic's function for each kind of problem; under "all", for any."""

    @property
    def summary(self) -> str:
        kinds = f" For {' and '.join(self.built_in)}." if self.built_in.keys() - {"all"} else ""
        return self.text + kinds or super().summary

    def estimate_for(self, kind: str) -> Estimate:
        if estimate := self.built_in.get(kind) or self.built_in.get("all"):
            return estimate
        fitting = [
            p.name
            for p in CATALOGUE.built_in.values()
            if isinstance(p, Part) and p.built_in.keys() & {kind, "all"}
        ]
        raise UsageError(
            f"{self.name} is for {' and '.join(self.built_in)} problems: "
            f"choose from {', '.join(fitting)}, or write one with @paths.heuristic"
        )


class Strategy(BaseStrategy):
    """Takes parts as names or as decorated functions: `AStar(my_heuristic, "weight=2")`."""

    _takes_parts = True
    _kinds: ClassVar[tuple[str, ...]] = ()
    _search: ClassVar[Any]
    _frontier: ClassVar[type[Frontier] | None] = None

    def __init__(self, *parts: str | Callable[..., Any]) -> None:
        given: dict[str, Part] = {}
        for part in dict.fromkeys(CATALOGUE.parts(parts, "paths.heuristic")):
            if part.kind not in self._kinds:
                orders = [
                    order.name for order in (Greedy, AStar, IDAStar) if part.kind in order._kinds
                ]
                raise UsageError(
                    f"{self.name} cannot use {part.name}: it is for {', '.join(orders)}"
                )
            if rival := given.get(part.kind):
                raise UsageError(
                    f"{rival.name} and {part.name} are parts of one kind ({part.kind}): choose one"
                )
            given[part.kind] = part
        self.heuristic = given.get("heuristic")
        self.weight = _weight(given["weight"].name) if "weight" in given else 1.0
        self._newest_first = "ties" in self._kinds and "ties" not in given
        self.name = "+".join([self.name, *(part.name for part in given.values())])

    def _settings(self) -> tuple[Any, ...]:
        """What its search takes after the space and its memory."""
        return ()

    def _estimate_for(self, problem: Searchable, compiles: bool) -> Estimate:
        if self.heuristic is None:
            return problem._default_heuristic() if self._kinds else zero
        if function := self.heuristic.function:
            return problem._compilable(function) if compiles else problem._adapted(function)
        return self.heuristic.estimate_for(problem._kind)


class BFS(Strategy):
    """Breadth-first search: the fewest moves."""

    name, _search, _frontier = "bfs", staticmethod(breadth_first), Queue


class DFS(Strategy):
    """Depth-first search: any path."""

    name, _search, _frontier = "dfs", staticmethod(depth_first), Stack


class UCS(Strategy):
    """Uniform-cost search: lowest g first, so the cheapest path."""

    name, _search, _frontier = "ucs", staticmethod(best_first), PriorityQueue

    def _settings(self) -> tuple[Ranking]:
        return (Ranking(1.0, 0.0, prefers_deep=False),)


class Greedy(Strategy):
    """Greedy best-first search: lowest h first."""

    name, _search, _frontier = "greedy", staticmethod(best_first), PriorityQueue
    _kinds = ("heuristic",)

    def _settings(self) -> tuple[Ranking]:
        return (Ranking(0.0, 1.0, prefers_deep=False),)


class AStar(Strategy):
    """A*: lowest g + h first. The cheapest path, if h never overestimates."""

    name, _search, _frontier = "astar", staticmethod(best_first), PriorityQueue
    _kinds = ("heuristic", "weight", "ties")

    def _settings(self) -> tuple[Ranking]:
        return (Ranking(1.0, self.weight, prefers_deep=self._newest_first),)


class IDS(Strategy):
    """Iterative deepening: the fewest moves, in almost no memory."""

    name, _search = "ids", staticmethod(iterative_deepening)


class IDAStar(Strategy):
    """IDA*: the paths of A*, in almost no memory."""

    name, _search = "idastar", staticmethod(ida_star)
    _kinds = ("heuristic", "weight")

    def _settings(self) -> tuple[float]:
        return (self.weight,)


def _weight(spelling: str) -> float:
    with suppress(ValueError):
        if 0 <= (weight := float(spelling.partition("=")[2])) <= _MOST_WEIGHT:
            return weight
    raise UsageError(f"{spelling!r} needs a number from 0 to {_MOST_WEIGHT:,.0f}, as in weight=1.5")


class PathCatalogue(Catalogue):
    base, default_order, example = Strategy, "astar", "astar+manhattan+weight=2"
    hint = "for path search: see `searchlab list --problem tiles`, or grid or graph"
    reserved = ("bfs", "astar", "greedy", "dfs", "oldest")

    def find(self, typed: str, what: str, among: type = object) -> str:
        name = typed.replace(" ", "").lower()
        if name.partition("=")[0] == "weight" and name not in self.plugins:
            _weight(name)
            return name
        return super().find({"ida*": "idastar", "iddfs": "ids"}.get(name, typed), what, among)

    def part(self, name: str) -> Any:
        return Part(name, "weight", None) if "=" in name else super().part(name)

    def instead_of(self, part: str, order: str) -> list[str]:
        is_heuristic = self.part(part).kind == "heuristic" and part != "zero"
        return [order, "zero"] if is_heuristic else [order]


def _heuristic(name: str, text: str, **built_in: Estimate) -> Part:
    return Part(name, "heuristic", None, text, built_in)


CATALOGUE = PathCatalogue(
    BFS,
    DFS,
    UCS,
    Greedy,
    AStar,
    IDS,
    IDAStar,
    Recipe("dijkstra", "ucs", "Dijkstra's algorithm"),
    _heuristic("zero", "h = 0.", all=zero),
    _heuristic("misplaced", "The tiles that are out of place.", tiles=tiles.misplaced),
    _heuristic(
        "manhattan", "Distance along rows and columns.", tiles=tiles.manhattan, grid=grid.manhattan
    ),
    _heuristic("conflicts", "Manhattan distance and linear conflicts.", tiles=tiles.conflicts),
    _heuristic("patterns", "An additive pattern database.", tiles=tiles.patterns),
    _heuristic("octile", "Distance along rows, columns and diagonals.", grid=grid.octile),
    _heuristic(
        "euclidean", "Distance in a straight line.", grid=grid.euclidean, graph=graph.euclidean
    ),
    _heuristic("given", "The h of each node, from --nodes.", graph=graph.given),
    Part("weight=W", "weight", None, "f = g + W x h, for astar and idastar."),
    Part("oldest", "ties", None, "For astar: ties go by age alone."),
)


@overload
def heuristic(function: AnyFunction, /) -> AnyFunction: ...


@overload
def heuristic(*, name: str = "") -> Callable[[AnyFunction], AnyFunction]: ...


def heuristic(function: Any = None, /, *, name: str = "") -> Any:
    """Registers a function of `(problem, state)` that estimates the cost to the goal."""
    if function is None or isinstance(function, str):
        return partial(heuristic, name=function or name)
    name, plain = plain_function(function, name, ("problem", "state"))
    CATALOGUE.add(Part(name, "heuristic", plain))
    return function
