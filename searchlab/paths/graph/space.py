"""A graph as the searches see it. A state is a node's number."""

from array import array
from collections.abc import Callable, Iterator
from typing import Any

from searchlab.core.layout import FloatBuffer, LaneBuffer
from searchlab.paths.moves import order_of
from searchlab.paths.space import Estimate, Space

_IN_FILE_ORDER = memoryview(array("i", [0]))


class GraphSpace(Space):
    given: FloatBuffer
    x: FloatBuffer
    y: FloatBuffer
    _first: LaneBuffer
    _heads: LaneBuffer
    _costs: FloatBuffer
    _is_shuffled: bool
    _orders: LaneBuffer
    """For each number of arcs, where its order begins in this table; then those orders."""
    _estimate: Callable[["GraphSpace", int], float]

    def __init__(self, problem: Any, estimate: Estimate) -> None:
        start, goal = map(problem._encoded, (problem.initial, problem.goal))
        super().__init__(problem, start, goal, estimate)
        network, seed = problem._network, problem._order_seed
        views = network.views()
        self.state_count = len(network.names)
        self.given, self.x, self.y = views["h"], views["x"], views["y"]
        self._first, self._heads, self._costs = views["first"], views["heads"], views["costs"]
        self._is_shuffled = seed is not None
        self._orders = _IN_FILE_ORDER if seed is None else _orders(network.degrees(), seed)

    def _neighbours(self, state: int, parent: int) -> Iterator[tuple[int, float]]:
        first = self._first[state]
        degree = self._first[state + 1] - first
        for turn in range(degree):
            arc = first + (self._orders[self._orders[degree] + turn] if self._is_shuffled else turn)
            # Adding 0 widens it, so that a recursive search is compiled for one type of state.
            yield self._heads[arc] + 0, self._costs[arc]


def _orders(degrees: list[int], seed: float) -> LaneBuffer:
    table = array("i", [0]) * (max(degrees) + 1)
    for degree in degrees:
        table[degree] = len(table)
        table.extend(order_of(degree, seed))
    return memoryview(table)
