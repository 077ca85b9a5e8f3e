"""The table of the names of path strategies and parts."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, overload

from searchlab.core.layout import AnyFunction
from searchlab.paths.functions import Function
from searchlab.paths.orders import (
    BFS,
    DFS,
    DLS,
    IDS,
    JPS,
    RBFS,
    UCS,
    AStar,
    Beam,
    Bidirectional,
    Greedy,
    IDAStar,
)
from searchlab.paths.parts import NUMBERS, PARTS, Part, number_in
from searchlab.paths.strategy import Strategy
from searchlab.running.catalogue import Catalogue, Named, Recipe, plain_function
from searchlab.running.part import BasePart
from searchlab.running.strategy import BaseStrategy


class PathCatalogue(Catalogue[Strategy, Part]):
    base, default, default_order, example = Strategy, "astar", "astar", "astar+manhattan+weight=2"
    hint = "for path search: see `searchlab list --problem tiles`, or grid or graph"
    aliases: ClassVar = {"a*": "astar", "a-star": "astar", "ida*": "idastar", "iddfs": "ids"}

    def find(self, typed: str, what: str, among: type = object) -> Named:
        name = typed.replace(" ", "").lower()
        if (role := name.partition("=")[0]) in NUMBERS and name not in self.plugins:
            number_in(name)
            return Part(name, role, None)
        return super().find(typed, what, among)

    def adopt(self, function: Callable[..., object]) -> Function:
        return Function(function)

    def explain(self, name: str) -> str:
        return super().explain("limit=N" if name.startswith("limit=") else name)

    def ablations(self, spelling: str) -> list[str]:
        """A limit or a width cannot be left out."""
        pairs = zip(self._parse(spelling)[1], super().ablations(spelling), strict=True)
        return [less for part, less in pairs if part.role not in ("limit", "width")]

    def instead_of(self, part: BasePart, order: type[BaseStrategy]) -> list[Named]:
        nothing = self.built_in["zero"]
        return [order, nothing] if part.role == "heuristic" and part != nothing else [order]


CATALOGUE = PathCatalogue(
    BFS,
    DFS,
    UCS,
    Greedy,
    AStar,
    IDS,
    IDAStar,
    DLS,
    RBFS,
    Beam,
    Bidirectional,
    JPS,
    Recipe("dijkstra", "ucs", "Dijkstra's algorithm"),
    *PARTS,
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
