"""The rules of moving along the arcs of a graph."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from random import Random
from typing import Any, Self

from searchlab.core.arguments import check_types
from searchlab.core.errors import InputError, UsageError
from searchlab.paths.graph.heuristics import euclidean, given
from searchlab.paths.graph.network import Network
from searchlab.paths.graph.space import GraphSpace
from searchlab.paths.graph.values import network_from
from searchlab.paths.moves import order_of
from searchlab.paths.problem import Move, Searchable
from searchlab.paths.space import Estimate, zero

_NEEDS: dict[Estimate, str] = {given: "h", euclidean: "xy"}


class Graph(Searchable):
    """A state is a node's name, and so is the action that moves to it.

    `edges` is a list of `(from, to)` or `(from, to, cost)`, which go both ways; a dict of dicts,
    whose arcs go one way; or a networkx graph. `directed` overrides that. `h` and `coordinates`
    are dicts by node, and `weight` names the cost among an edge's attributes.
    """

    _kind = "graph"
    _order_seed: float | None = None

    def __init__(
        self,
        edges: Any,
        start: Any,
        goal: Any,
        *,
        directed: bool | None = None,
        h: Mapping[Any, float] | None = None,
        coordinates: Mapping[Any, Sequence[float]] | None = None,
        weight: str | None = "weight",
    ) -> None:
        check_types(directed=directed)
        is_built = isinstance(edges, Network)
        self._network: Network = (
            edges if is_built else network_from(edges, directed, h, coordinates, weight)
        )
        self.initial, self.goal = self._node(start, "start"), self._node(goal, "goal")

    def query(self, start: Any, goal: Any) -> Self:
        """Another problem on the same graph, which is not copied."""
        other = copy(self)
        other.initial, other.goal = self._node(start, "start"), self._node(goal, "goal")
        other._optimal = None
        return other

    def position(self, node: Any) -> tuple[float, float]:
        """A node's x and y."""
        if fault := self._fault(euclidean):
            raise UsageError(fault.replace("euclidean", "position"))
        number, views = self._encoded(self._node(node, "node")), self._network.views()
        return views["x"][number], views["y"][number]

    def __repr__(self) -> str:
        return f"<Graph {self._text()}>"

    def successors(self, state: Any) -> Iterator[Move]:
        views, names, node = self._network.views(), self._network.names, self._encoded(state)
        arcs: Sequence[int] = range(views["first"][node], views["first"][node + 1])
        if self._order_seed is not None:
            arcs = [arcs[place] for place in order_of(len(arcs), self._order_seed)]
        for arc in arcs:
            child = names[views["heads"][arc]]
            yield child, child, views["costs"][arc]

    def h(self, state: Any) -> float:
        """The given estimate, if it is 0 at this goal; else 0."""
        is_given = self._default_heuristic() is given
        return self._network.views()["h"][self._encoded(state)] if is_given else 0

    def _move(self, state: Any, child: Any) -> tuple[Any, float] | None:
        views, number = self._network.views(), self._network.numbering()
        node, target, first, heads = number(state), number(child), views["first"], views["heads"]
        for arc in range(first[node], first[node + 1]):
            if heads[arc] == target:
                return child, views["costs"][arc]
        return None

    def _node(self, name: Any, role: str) -> Any:
        if (number := self._network.find(name)) is None:
            raise InputError(f"the {role} {name!r:.60} is not a node{self._network.nearest(name)}")
        return self._network.names[number]

    def _space(self, estimate: Estimate) -> GraphSpace:
        return GraphSpace(self, estimate)

    def _default_heuristic(self) -> Estimate:
        h = self._network.values.get("h")
        return given if h is not None and h[self._encoded(self.goal)] == 0 else zero

    def _fault(self, estimate: Estimate) -> str | None:
        for measure in _NEEDS.get(estimate, ""):
            if lack := self._network.lack(measure):
                return f"{estimate.__name__} needs each node's {measure}, but {lack}: see --nodes"
        return None

    def _encoded(self, state: Any) -> Any:
        return self._network.numbering()(state)

    def _decoded(self, code: int) -> Any:
        return self._network.names[code]

    def _shuffled(self, random: Random) -> Self:
        other = copy(self)
        other._order_seed = random.random()
        return other

    def _text(self) -> str:
        return f"{self.initial!s:.200} to {self.goal!s:.200}"

    def _identity(self) -> str:
        return f"{self._encoded(self.initial)} {self._destination()} {self._optimal}"

    def _layout(self) -> Hashable:
        return self._default_heuristic()

    def _destination(self) -> Hashable:
        return self._network.digest, self._encoded(self.goal)

    def _roots(self) -> Iterable[Any]:
        return self._network.names

    def _label(self, state: Any) -> str:
        return f"{state!s:.200}"

    def _plain(self, state: Any) -> str | int:
        return state if type(state) is int else str(state)
