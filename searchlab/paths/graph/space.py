"""A graph as the searches see it. A state is a node's number."""

from array import array
from collections.abc import Callable, Iterator
from typing import Self

from searchlab.core.layout import FloatBuffer, LaneBuffer
from searchlab.paths.graph.bounds import great_circle_scale, straight_line_scale
from searchlab.paths.graph.network import Network
from searchlab.paths.landmarks import MapSpace
from searchlab.paths.moves import order_of
from searchlab.paths.problem import Problem, State
from searchlab.paths.space import Estimate

_IN_FILE_ORDER = memoryview(array("i", [0]))


class GraphSpace(MapSpace):
    given: FloatBuffer
    x: FloatBuffer
    y: FloatBuffer
    vectors: FloatBuffer
    """Three numbers for each node: its place on a globe of radius 1."""
    scale: float
    """Of a straight line, so that it never overestimates."""
    _node_count: int
    _first: LaneBuffer
    _heads: LaneBuffer
    _costs: FloatBuffer
    _is_shuffled: bool
    _orders: LaneBuffer
    """For each number of arcs, where its order begins in this table; then those orders."""
    _estimate: Callable[["GraphSpace", int], float]

    def __init__(
        self, problem: Problem, network: Network, seed: float | None, estimate: Estimate, needs: str
    ) -> None:
        """`seed` shuffles the arcs. `needs` are the measures that the estimate reads."""
        self.network, self.needs = network, needs
        super().__init__(problem, self.encode(problem.initial), self.encode(problem.goal), estimate)
        views = network.views()
        self.scale = straight_line_scale(network).factor if needs == "xy" else 1.0
        self.vectors = views["costs"]  # Any table will do where none is read.
        if needs == "globe" and network.globe is not None:
            self.vectors = network.vectors().ravel().data
            self.scale = great_circle_scale(network).factor
        self.state_count = self._node_count = len(network.names)
        self.given, self.x, self.y = views["h"], views["x"], views["y"]
        self._first, self._heads, self._costs = views["first"], views["heads"], views["costs"]
        self._seed, self._is_shuffled = seed, seed is not None
        self._orders = _IN_FILE_ORDER if seed is None else _orders(network.degrees(), seed)
        self.take_landmarks(
            network, lambda: (network.first, network.heads[:-1], network.costs[:-1])
        )

    def neighbours(self, state: int, parent: int) -> Iterator[tuple[int, float]]:
        first = self._first[state]
        degree = self._first[state + 1] - first
        for turn in range(degree):
            arc = first + (self._orders[self._orders[degree] + turn] if self._is_shuffled else turn)
            # Adding 0 widens it, so that a recursive search is compiled for one type of state.
            yield self._heads[arc] + 0, self._costs[arc]

    def reversed(self) -> Self:
        back = super().reversed()
        back._first, back._heads, back._costs, degrees = self.network.reversed_arcs()
        if self._seed is not None:
            back._orders = _orders(degrees, self._seed)
        return back

    def is_state(self, code: int) -> bool:
        return 0 <= code < self._node_count

    def encode(self, state: State) -> int:
        return self.network.numbering()(state)

    def decode(self, code: int) -> State:
        return self.network.names[code]

    def path_of(self, codes: list[int]) -> list[State]:
        names = self.network.names
        return [names[code] for code in codes]

    def roots(self) -> range:
        return range(self.state_count)

    def why_unsearchable(self) -> str | None:
        return (
            self.network.why_lacking(self._estimate.__name__, self.needs)
            if self.needs
            else super().why_unsearchable()
        )


def _orders(degrees: list[int], seed: float) -> LaneBuffer:
    table = array("i", [0]) * (max(degrees) + 1)
    for degree in degrees:
        table[degree] = len(table)
        table.extend(order_of(degree, seed))
    return memoryview(table)
