"""The rules of moving on a grid."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from random import Random
from typing import Any, NamedTuple, Self

import numpy as np

from searchlab.core.chance import permuted
from searchlab.core.errors import InputError
from searchlab.paths.grid.heuristics import manhattan, octile
from searchlab.paths.grid.map import WALL, GridMap
from searchlab.paths.grid.maze import Cell, maze_from
from searchlab.paths.grid.space import GridSpace
from searchlab.paths.moves import DIAGONAL, DIAGONAL_COST, OFFSETS, STRAIGHT, MovesLike, parse_moves
from searchlab.paths.problem import Move, Searchable
from searchlab.paths.space import Estimate, as_users, checked_estimate

_MOVE_BY_OFFSET = {offset: move for move, offset in OFFSETS.items()}
_WHOLE = r"\s*([-+]?[0-9]{1,12})(?:\.0*)?\s*"
_CELL = re.compile(rf"\s*[(\[]?{_WHOLE}[,;\s]{_WHOLE}[)\]]?\s*")


class GridRecord(NamedTuple):
    """What a compiled heuristic sees of the problem."""

    initial: Cell
    goal: Cell
    width: int
    height: int


class Grid(Searchable):
    """A state is `(x, y)`: the column and the row, from 0 at the top left.

    `cells` is the text of a maze, or a matrix with 1 for a wall and 0 for an open cell. `costs` is
    a matrix of what it costs to enter each cell. `moves` is 4, 8, or their names in order.
    """

    _kind, _safe_heuristic = "grid", "octile"
    initial: Cell
    goal: Cell

    def __init__(
        self,
        cells: Any,
        start: Any = None,
        goal: Any = None,
        *,
        moves: MovesLike = None,
        costs: Any = None,
    ) -> None:
        if not isinstance(cells, GridMap):
            maze = maze_from(cells)
            cells, (start, goal) = GridMap(maze.terrain, costs), maze.ends(start, goal)
        self._map: GridMap = cells
        self.width, self.height = cells.width, cells.height
        self.moves = parse_moves(moves, STRAIGHT + DIAGONAL, STRAIGHT)
        self.initial, self.goal = self._cell(start, "start"), self._cell(goal, "goal")

    def query(self, start: Any, goal: Any) -> Self:
        """Another problem on the same map, which is not copied."""
        other = copy(self)
        other.initial, other.goal = self._cell(start, "start"), self._cell(goal, "goal")
        other._optimal = None
        return other

    def __str__(self) -> str:
        return self._drawn([self.initial, self.goal], None)

    def __repr__(self) -> str:
        return f"<Grid {self._text()}>"

    def successors(self, state: Cell) -> Iterator[Move]:
        for across, down in map(OFFSETS.__getitem__, self.moves):
            child = state[0] + across, state[1] + down
            if move := self._move(state, child):
                yield move[0], child, move[1]

    def h(self, state: Cell) -> float:
        """Manhattan distance or, with diagonal moves, octile distance."""
        return self._space(self._default_heuristic()).h(self._encoded(state))

    def _move(self, state: Cell, child: Cell) -> tuple[str, float] | None:
        (x, y), (to_x, to_y), width, cells = state, child, self.width, self._map.cells
        move = _MOVE_BY_OFFSET.get((to_x - x, to_y - y), "")
        if move not in self.moves or not (0 <= to_x < width and 0 <= to_y < self.height):
            return None
        # A diagonal move needs both cells beside it.
        here, there = cells[y * width + x], cells[to_y * width + to_x]
        if not WALL != here == there == cells[y * width + to_x] == cells[to_y * width + x]:
            return None
        length, costs = DIAGONAL_COST if len(move) == 2 else 1, self._map.costs
        return move, length if costs is None else length * float(costs[to_y, to_x])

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
        if self._map.cells[y * self.width + x] == WALL:
            raise InputError(f"the {role} {x},{y} is in a wall (X is the column, and Y the row)")
        return x, y

    def _space(self, estimate: Estimate) -> GridSpace:
        return GridSpace(self, estimate)

    def _default_heuristic(self) -> Estimate:
        return manhattan if set(self.moves).isdisjoint(DIAGONAL) else octile

    def _compilable(self, function: Callable[[Any, Any], float]) -> Estimate:
        def estimate(space: GridSpace, state: int) -> float:
            start, goal = space.cell(space.start), space.cell(space.goal)
            problem = GridRecord(start, goal, space.width, space.height)
            return checked_estimate(function(problem, space.cell(state)))

        return as_users(estimate, function)

    def _encoded(self, state: Cell) -> int:
        return state[1] * self._map.stride + state[0]

    def _decoded(self, code: int) -> Cell:
        return divmod(code, self._map.stride)[::-1]

    def _shuffled(self, random: Random) -> Self:
        other = copy(self)
        other.moves = tuple(permuted(random, self.moves))
        return other

    def _text(self) -> str:
        return " to ".join(map(self._label, (self.initial, self.goal)))

    def _identity(self) -> str:
        return f"{self.initial} {self._destination()} {self._optimal}"

    def _layout(self) -> Hashable:
        return self._default_heuristic()

    def _destination(self) -> Hashable:
        return self._map.digest, self.goal, self.moves

    def _label(self, state: Cell) -> str:
        return f"{state[0]},{state[1]}"

    def _picture(self, states: Sequence[Cell], space: GridSpace) -> str:
        expanded = np.asarray(space.marks).reshape(self.height, -1)[:, : self.width]
        return f"{self._drawn(states, expanded)}\nS start   G goal   * path   . expanded"

    def _drawn(self, path: Sequence[Cell], expanded: Any) -> str:
        is_open = self._map.terrain() != WALL
        is_walled = not (is_open[[0, -1]].any() or is_open[:, [0, -1]].any())
        # Spaces at the edge would be lost on the way to a file.
        floor = ord(" " if is_walled or expanded is not None else ".")
        marks = np.where(is_open, floor, ord("#")).astype(np.uint8)
        if expanded is not None:
            marks[expanded != 0] = ord(".")
        columns, rows = zip(*path, strict=True)
        marks[rows, columns] = ord("*")
        marks[self.initial[::-1]], marks[self.goal[::-1]] = b"SG"
        return "\n".join(row.tobytes().decode() for row in marks)
