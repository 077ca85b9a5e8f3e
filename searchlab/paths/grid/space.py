"""A grid as the searches see it. A cell's code is y * stride + x."""

from array import array
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from searchlab.core.layout import ByteBuffer, FloatBuffer, IntBuffer
from searchlab.paths.moves import DIAGONAL_COST, OFFSETS, STRAIGHT
from searchlab.paths.space import Estimate, Space

_LAST_STRAIGHT = len(STRAIGHT)
_PLACES = 40  # Enough for multiplying by a reciprocal to divide exactly, on the largest map.
_NO_MARKS = memoryview(bytearray(1))


class GridSpace(Space):
    width: int
    height: int
    _stride: int
    _reciprocal: int
    least_cost: float
    """Of entering any cell."""
    marks: ByteBuffer
    """1 for each cell that was expanded, if they are remembered."""
    _remembers: bool
    _has_costs: bool
    _costs: FloatBuffer
    _ways: ByteBuffer
    _orders: IntBuffer
    """For each set of ways: the numbers of the moves to try, from 1, at four bits each."""
    _offsets: IntBuffer
    _estimate: Callable[["GridSpace", int], float]

    def __init__(self, problem: Any, estimate: Estimate) -> None:
        start, goal = map(problem._encoded, (problem.initial, problem.goal))
        super().__init__(problem, start, goal, estimate)
        cells = problem._map
        self.width, self.height, self._stride = cells.width, cells.height, cells.stride
        self._reciprocal = (1 << _PLACES) // cells.stride + 1
        self.state_count, self.least_cost = cells.height * cells.stride, cells.least_cost
        self._has_costs, self._costs = cells.costs is not None, cells.costs_by_code()
        self._ways, self._orders = cells.ways(), _orders(problem.moves)
        self._offsets = _offsets(cells.stride)
        self._remembers, self.marks = False, _NO_MARKS

    def remember_expanded(self) -> None:
        self._remembers, self.marks = True, memoryview(bytearray(self.state_count))

    def cell(self, state: int) -> tuple[int, int]:
        y = state * self._reciprocal >> _PLACES
        return state - y * self._stride, y

    def gaps(self, state: int) -> tuple[int, int]:
        """The columns and the rows between a cell and the goal."""
        (x, y), (goal_x, goal_y) = self.cell(state), self.cell(self.goal)
        return abs(x - goal_x), abs(y - goal_y)

    def _neighbours(self, state: int, parent: int) -> Iterator[tuple[int, float]]:
        if self._remembers:
            self.marks[state] = 1
        moves = self._orders[self._ways[state]]
        while moves:
            child = state + self._offsets[moves & 15]
            length = DIAGONAL_COST if moves & 15 > _LAST_STRAIGHT else 1.0
            moves >>= 4
            yield child, length * self._costs[child] if self._has_costs else length


@lru_cache(maxsize=256)
def _orders(moves: tuple[str, ...]) -> IntBuffer:
    bits = [list(OFFSETS).index(move) for move in moves]
    tried = ([bit + 1 for bit in bits if ways >> bit & 1] for ways in range(256))
    words = [sum(move << 4 * turn for turn, move in enumerate(order)) for order in tried]
    return memoryview(array("q", words))


@lru_cache
def _offsets(stride: int) -> IntBuffer:
    return memoryview(
        array("q", [0, *(down * stride + across for across, down in OFFSETS.values())])
    )
