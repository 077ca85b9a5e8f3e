"""The rules of moving on a grid."""

import re
import struct
from collections.abc import Hashable, Iterator, Sequence
from copy import copy
from itertools import chain
from random import Random
from typing import Any, ClassVar, Self

import numpy as np

from searchlab.core.chance import permuted
from searchlab.core.errors import InputError
from searchlab.paths.grid.heuristics import euclidean, manhattan, octile
from searchlab.paths.grid.legend import legend_of
from searchlab.paths.grid.map import WALL, GridMap
from searchlab.paths.grid.maze import Cell, maze_from
from searchlab.paths.grid.space import GridSpace
from searchlab.paths.instance import PathInstance
from searchlab.paths.landmarks import landmarks
from searchlab.paths.moves import DIAGONAL, DIAGONAL_COST, OFFSETS, STRAIGHT, MovesLike, parse_moves
from searchlab.paths.problem import Move
from searchlab.paths.space import Estimate, zero

_MOVE_BY_OFFSET = {offset: move for move, offset in OFFSETS.items()}
_NEARBY = [_MOVE_BY_OFFSET.get((across, down), "") for down in (-1, 0, 1) for across in (-1, 0, 1)]
_NAMES = np.array(_NEARBY, object)
_LENGTHS = np.array([DIAGONAL_COST if len(move) == 2 else 1 for move in _NEARBY])
_FEW_STATES = 40  # NumPy's fixed cost is that of replaying so many.
_WHOLE = r"\s*([-+]?[0-9]{1,12})(?:\.0*)?\s*"
_CELL = re.compile(rf"\s*[(\[]?{_WHOLE}[,;\s]{_WHOLE}[)\]]?\s*")


class Grid(PathInstance):
    """A state is `(x, y)`: the column and the row, from 0 at the top left.

    `cells` is the text of a maze, or a matrix with 1 for a wall and 0 for an open cell. `costs` is
    a matrix of what it costs to enter each cell. `moves` is 4, 8, or their names in order.
    `walls` are the characters, or digits, of the walls; any other is then open. With `corners`, a
    diagonal move needs only one of the cells beside it, and the moves are eight by default.
    """

    kind, safe_heuristic = "grid", "octile"
    heuristics: ClassVar = {h.__name__: h for h in (zero, manhattan, octile, euclidean, landmarks)}
    initial: Cell
    goal: Cell

    def __init__(
        self,
        cells: Any,
        start: object = None,
        goal: object = None,
        *,
        moves: MovesLike = None,
        costs: Any = None,
        walls: str | None = None,
        corners: bool = False,
    ) -> None:
        if not isinstance(cells, GridMap):
            maze = maze_from(cells, legend_of(walls))
            cells, (start, goal) = (
                GridMap(maze.terrain, costs, bool(corners)),
                maze.ends(start, goal),
            )
        self.map: GridMap = cells
        self.width, self.height = cells.width, cells.height
        usual = STRAIGHT + DIAGONAL if cells.cuts_corners else STRAIGHT
        self.moves = parse_moves(moves, STRAIGHT + DIAGONAL, usual)
        self.initial, self.goal = self._cell(start, "start"), self._cell(goal, "goal")

    def query(self, start: object, goal: object) -> Self:
        """Another problem on the same map, which is not copied."""
        other = copy(self)
        other.initial, other.goal = self._cell(start, "start"), self._cell(goal, "goal")
        other.optimal = None
        return other

    def __str__(self) -> str:
        return self.map.drawn([self.initial, self.goal])

    def __repr__(self) -> str:
        return f"<Grid {self.text()}>"

    def successors(self, state: Cell) -> Iterator[Move]:
        for across, down in map(OFFSETS.__getitem__, self.moves):
            child = state[0] + across, state[1] + down
            if move := self.move_between(state, child):
                yield move[0], child, move[1]

    def h(self, state: Cell) -> float:
        """Manhattan distance or, with diagonal moves, octile distance."""
        space = self.space(self.default_heuristic())
        return space.h(space.encode(state))

    def move_between(self, state: Cell, child: Cell) -> tuple[str, float] | None:
        (x, y), (to_x, to_y), width, cells = state, child, self.width, self.map.cells
        move = _MOVE_BY_OFFSET.get((to_x - x, to_y - y), "")
        if move not in self.moves or not (0 <= to_x < width and 0 <= to_y < self.height):
            return None
        here, there = cells[y * width + x], cells[to_y * width + to_x]
        beside = (cells[y * width + to_x] == here) + (cells[to_y * width + x] == here)
        if not (WALL != here == there and beside + self.map.cuts_corners >= 2):
            return None
        length, costs = DIAGONAL_COST if len(move) == 2 else 1, self.map.costs
        return move, length if costs is None else length * float(costs[to_y, to_x])

    def moves_along(self, states: list[Cell]) -> tuple[list[object], float] | None:
        if len(states) < _FEW_STATES:
            return None
        numbers = struct.pack(f"{2 * len(states)}q", *chain.from_iterable(states))
        x, y = both = np.frombuffer(numbers, np.int64).reshape(-1, 2).T.copy()
        across, down = steps = both[:, 1:] - both[:, :-1]
        if both.min() < 0 or x.max() >= self.width or y.max() >= self.height:
            return None
        if abs(steps).max() > 1:
            return None
        cells, places = self.map.terrain().ravel(), y * self.width + x
        here, ways = cells[places[0]], 3 * down + across + 4
        sides = cells[places[:-1] + across] == here, cells[places[1:] - across] == here
        is_legal = sides[0] | sides[1] if self.map.cuts_corners else sides[0] & sides[1]
        is_legal &= np.array([move in self.moves for move in _NEARBY])[ways]
        if here == WALL or not (is_legal & (cells[places[1:]] == here)).all():
            return None
        costs = _LENGTHS[ways] * (1 if self.map.costs is None else self.map.costs[y[1:], x[1:]])
        return _NAMES[ways].tolist(), float(costs.cumsum()[-1])  # `sum` adds in another order.

    def _cell(self, given: Any, role: str) -> Cell:
        is_pair = isinstance(given, Sequence | np.ndarray) and not isinstance(given, str)
        text = ",".join(map(str, given)) if is_pair else str(given)
        if not (found := _CELL.fullmatch(text)):
            raise InputError(
                f"the {role} {text[:40]!r} is not a cell: give X,Y, the column and row"
            )
        x, y = int(found[1]), int(found[2])
        if not (0 <= x < self.width and 0 <= y < self.height):
            ranges = f"X is 0 to {self.width - 1}, and Y is 0 to {self.height - 1}"
            raise InputError(f"the {role} {x},{y} is off the map: {ranges}")
        if self.map.cells[y * self.width + x] == WALL:
            raise InputError(f"the {role} {x},{y} is in a wall (X is the column, and Y the row)")
        return x, y

    def space(self, estimate: Estimate = zero) -> GridSpace:
        return GridSpace(self, self.map, self.moves, estimate)

    def default_heuristic(self, may_overestimate: bool = False) -> Estimate:
        return manhattan if set(self.moves).isdisjoint(DIAGONAL) else octile

    def has_equal_costs(self) -> bool:
        return self.map.costs is None and set(self.moves).isdisjoint(DIAGONAL)

    def doubt_of(self, estimate: Estimate) -> str | None:
        if estimate is manhattan and self.default_heuristic() is octile:
            return "manhattan overestimates where moves are diagonal (octile does not)"
        return None

    def is_news(self, topic: str) -> bool:
        return self.map.is_news(topic)

    def reordered(self, random: Random) -> Self:
        other = copy(self)
        other.moves = tuple(permuted(random, self.moves))
        return other

    def text(self) -> str:
        return " to ".join(map(self.label, (self.initial, self.goal)))

    def identity(self) -> str:
        return f"{self.initial} {self.destination()} {self.optimal}"

    def destination(self) -> Hashable:
        return self.map.digest, self.goal, self.moves

    def label(self, state: Cell) -> str:
        return f"{state[0]},{state[1]}"
