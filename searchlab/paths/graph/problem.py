"""The rules of moving along the arcs of a graph."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from copy import copy
from random import Random
from typing import Any, ClassVar, Self

from searchlab.core.errors import InputError, UsageError
from searchlab.paths.graph.bounds import great_circle_scale, overestimate, straight_line_scale
from searchlab.paths.graph.heuristics import euclidean, given, haversine
from searchlab.paths.graph.network import Network
from searchlab.paths.graph.points import has_points, node_near, point_in
from searchlab.paths.graph.space import GraphSpace
from searchlab.paths.graph.values import Weight, network_from
from searchlab.paths.instance import PathInstance
from searchlab.paths.landmarks import landmarks
from searchlab.paths.moves import order_of
from searchlab.paths.problem import Move, State
from searchlab.paths.space import Adapted, Estimate, zero

_NEEDS: dict[Estimate, str] = {given: "h", euclidean: "xy", haversine: "globe"}


class Graph(PathInstance):
    """A state is a node's name, and so is the action that moves to it.

    `edges` is a list of `(from, to)` or `(from, to, cost)`, which go both ways; a dict of dicts,
    whose arcs go one way; or a networkx graph. `directed` overrides that. `h` and `coordinates`
    are dicts by node, and `weight` names the cost among an edge's attributes. A start or a goal
    may be a point: `(latitude, longitude)` if the nodes have those, or else `(x, y)`.
    """

    kind, may_restart = "graph", True
    heuristics: ClassVar = {h.__name__: h for h in (zero, euclidean, haversine, given, landmarks)}
    _order_seed: float | None = None

    def __init__(
        self,
        edges: Any,
        start: State,
        goal: State,
        *,
        directed: bool | None = None,
        h: Mapping[State, float] | None = None,
        coordinates: Mapping[State, Sequence[float]] | None = None,
        weight: Weight = "weight",
    ) -> None:
        is_built = isinstance(edges, Network)
        self.network: Network = (
            edges if is_built else network_from(edges, directed, h, coordinates, weight)
        )
        self.initial, self.goal = self._node(start, "start"), self._node(goal, "goal")

    def query(self, start: State, goal: State) -> Self:
        """Another problem on the same graph, which is not copied."""
        other = copy(self)
        other.initial, other.goal = self._node(start, "start"), self._node(goal, "goal")
        other.optimal = None
        return other

    def position(self, node: State) -> tuple[float, float]:
        """A node's x and y."""
        if fault := self.network.why_lacking("position", "xy"):
            raise UsageError(fault)
        number, views = self._number(self._node(node, "node")), self.network.views()
        return views["x"][number], views["y"][number]

    def __repr__(self) -> str:
        return f"<Graph {self.text()}>"

    def successors(self, state: State) -> Iterator[Move]:
        views, names, node = self.network.views(), self.network.names, self._number(state)
        arcs: Sequence[int] = range(views["first"][node], views["first"][node + 1])
        if self._order_seed is not None:
            arcs = [arcs[place] for place in order_of(len(arcs), self._order_seed)]
        for arc in arcs:
            child = names[views["heads"][arc]]
            yield child, child, views["costs"][arc]

    def h(self, state: State) -> float:
        """The default estimate, which never overestimates."""
        return self.space(self.default_heuristic()).h(self._number(state))

    def move_between(self, state: State, child: State) -> tuple[State, float] | None:
        views, number = self.network.views(), self.network.numbering()
        node, target, first, heads = number(state), number(child), views["first"], views["heads"]
        for arc in range(first[node], first[node + 1]):
            if heads[arc] == target:
                return child, views["costs"][arc]
        return None

    def moves_along(self, states: list[State]) -> tuple[list[object], float] | None:
        views, nodes = self.network.views(), map(self.network.numbering(), states)
        first, heads, costs = views["first"], views["heads"], views["costs"]
        node, total = next(nodes), 0.0
        for target in nodes:
            arc, end = first[node], first[node + 1]
            while arc < end and heads[arc] != target:
                arc += 1
            if arc == end:
                return None
            node, total = target, total + costs[arc]
        return states[1:], total

    def _node(self, name: object, role: str) -> State:
        number = self.network.find(name)
        if number is None and (point := point_in(name)) and has_points(self.network):
            number = node_near(self.network, point, role)
        if number is None and point_in(name):
            cure = "a point needs the nodes' coordinates, from --nodes"
            raise InputError(f"the {role} {name!r:.60} is not a node: {cure}")
        if number is None:
            raise InputError(f"the {role} {name!r:.60} is not a node{self.network.nearest(name)}")
        return self.network.names[number]

    def space(self, estimate: Estimate = zero) -> GraphSpace:
        needs = _NEEDS.get(estimate, "")
        return GraphSpace(self, self.network, self._order_seed, estimate, needs)

    def compiled_space(self, estimate: Estimate) -> GraphSpace:
        if not isinstance(estimate, Adapted):
            return self.space(estimate)
        from searchlab.paths.graph.compiled import CompiledGraphSpace

        space = CompiledGraphSpace(self, self.network, self._order_seed, zero, "")
        space.take_heuristic(self.space(estimate), estimate)
        return space

    def default_heuristic(self, may_overestimate: bool = False) -> Estimate:
        h, goal = self.network.values.get("h"), self._number(self.goal)
        is_for_goal = h is not None and h[goal] == 0
        if is_for_goal and (may_overestimate or not overestimate(self.network, goal)):
            return given
        if self.network.globe is not None:
            return haversine
        is_projected = self.network.is_map and not self.network.why_lacking("euclidean", "xy")
        return euclidean if is_projected else zero

    def has_equal_costs(self) -> bool:
        costs = self.network.costs[:-1]  # The last is padding.
        return bool((costs == costs[:1]).all())

    def doubt_of(self, estimate: Estimate) -> str | None:
        if estimate is given and (fault := overestimate(self.network, self._number(self.goal))):
            return f"given overestimates ({fault})"
        return None

    def remark_on(self, estimate: Estimate) -> str | None:
        if estimate is euclidean and (scale := straight_line_scale(self.network)).arc:
            return (
                f"euclidean is scaled by {scale.factor:.4g}, so as not to overestimate: {scale.arc}"
            )
        is_usable = estimate is haversine and self.network.globe is not None
        if is_usable and (arc := great_circle_scale(self.network).arc):
            return f"haversine is weak here, since it must not overestimate: {arc}"
        return None

    def is_news(self, topic: str) -> bool:
        return self.network.is_news(topic)

    def _number(self, state: State) -> int:
        return self.network.numbering()(state)

    def reordered(self, random: Random) -> Self:
        other = copy(self)
        other._order_seed = random.random()
        return other

    def text(self) -> str:
        return f"{self.initial!s:.200} to {self.goal!s:.200}"

    def identity(self) -> str:
        return f"{self._number(self.initial)} {self.destination()} {self.optimal}"

    def destination(self) -> Hashable:
        return self.network.digest, self._number(self.goal)

    def label(self, state: State) -> str:
        return f"{state!s:.200}"
