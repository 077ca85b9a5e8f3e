"""A grid as the searches see it. A cell's code is y * stride + x."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from searchlab.core.layout import ByteBuffer, FloatBuffer, IntBuffer
from searchlab.paths.grid.map import GridMap
from searchlab.paths.landmarks import MapSpace
from searchlab.paths.moves import DIAGONAL_COST, OFFSETS, STRAIGHT, opposites
from searchlab.paths.problem import Problem
from searchlab.paths.space import Estimate, UsersHeuristic, as_users, checked_estimate

_LAST_STRAIGHT = len(STRAIGHT)
_PLACES = 40  # Enough for multiplying by a reciprocal to divide exactly, on the largest map.
_NO_MARKS = memoryview(bytearray(1))


class GridRecord(NamedTuple):
    """What a compiled heuristic sees of the problem."""

    initial: tuple[int, int]
    goal: tuple[int, int]
    width: int
    height: int


class GridSpace(MapSpace):
    width: int
    height: int
    _stride: int
    _reciprocal: int
    least_cost: float
    """Of entering any cell."""
    marks: ByteBuffer
    """1 for each cell that was expanded, if they are remembered."""
    _remembers: bool
    _is_reversed: bool
    _has_costs: bool
    _diagonal: float
    _cell_count: int
    _costs: FloatBuffer
    _ways: ByteBuffer
    _orders: IntBuffer
    """For each set of ways: the numbers of the moves to try, from 1, at four bits each."""
    _offsets: IntBuffer
    _estimate: Callable[["GridSpace", int], float]

    def __init__(
        self, problem: Problem, cells: GridMap, moves: tuple[str, ...], estimate: Estimate
    ) -> None:
        self.map, self.width, self.height = cells, cells.width, cells.height
        self._stride = cells.stride
        super().__init__(problem, self.encode(problem.initial), self.encode(problem.goal), estimate)
        self._reciprocal = (1 << _PLACES) // cells.stride + 1
        self.state_count, self.least_cost = cells.height * cells.stride, cells.least_cost
        self._has_costs, self._costs = cells.costs is not None, cells.costs_by_code()
        self._ways, self._orders = cells.ways(), _orders(moves)
        self._offsets, self._cell_count = _offsets(cells.stride), self.state_count
        self._move_names, self._is_reversed = moves, False
        self._diagonal = 2.0 if set(moves) <= set(STRAIGHT) else DIAGONAL_COST
        self._remembers, self.marks = False, _NO_MARKS
        self.take_landmarks(cells, lambda: cells.arcs(moves), frozenset(moves))

    def cell(self, state: int) -> tuple[int, int]:
        y = state * self._reciprocal >> _PLACES
        return state - y * self._stride, y

    def gaps(self, state: int) -> tuple[int, int]:
        """The columns and the rows between a cell and the goal."""
        (x, y), (goal_x, goal_y) = self.cell(state), self.cell(self.goal)
        return abs(x - goal_x), abs(y - goal_y)

    def distance(self, state: int, diagonal: float) -> float:
        """To the goal, with no walls: diagonally while both gaps last, and then straight."""
        across, down = self.gaps(state)
        return self.least_cost * (diagonal * min(across, down) + abs(across - down))

    def open_distance(self, state: int) -> float:
        return self.distance(state, self._diagonal)

    def neighbours(self, state: int, parent: int) -> Iterator[tuple[int, float]]:
        if self._remembers:
            self.marks[state] = 1
        moves = self._orders[self._ways[state]]
        while moves:
            child = state + self._offsets[moves & 15]
            length = DIAGONAL_COST if moves & 15 > _LAST_STRAIGHT else 1.0
            moves >>= 4
            if self._has_costs:
                length *= self._costs[state if self._is_reversed else child]
            yield child, length

    def reversed(self) -> Self:
        back = super().reversed()
        back._orders, back._is_reversed = _orders(opposites(self._move_names)), True
        return back

    def is_state(self, code: int) -> bool:
        return 0 <= code < self._cell_count

    def encode(self, state: tuple[int, int]) -> int:
        return state[1] * self._stride + state[0]

    def decode(self, code: int) -> tuple[int, int]:
        return divmod(code, self._stride)[::-1]

    def path_of(self, codes: list[int]) -> list[tuple[int, int]]:
        stride = self._stride
        return [(code % stride, code // stride) for code in codes]

    def compilable(self, function: UsersHeuristic) -> Estimate:
        def estimate(space: GridSpace, state: int) -> float:
            start, goal = space.cell(space.start), space.cell(space.goal)
            problem = GridRecord(start, goal, space.width, space.height)
            return checked_estimate(function(problem, space.cell(state)))

        return as_users(estimate, function)

    def remember_expanded(self) -> None:
        self._remembers, self.marks = True, memoryview(bytearray(self.state_count))

    def picture(self, path: Sequence[tuple[int, int]]) -> str:
        expanded = np.asarray(self.marks).reshape(self.height, -1)[:, : self.width]
        return f"{self.map.drawn(path, expanded)}\nS start   G goal   * path   . expanded"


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
