"""The rules of sliding tiles."""

from collections.abc import Callable, Hashable, Iterator
from copy import copy
from functools import lru_cache
from itertools import combinations
from operator import getitem
from random import Random
from typing import ClassVar, Self

from searchlab.core.chance import permuted
from searchlab.core.errors import InputError
from searchlab.paths.instance import PathInstance
from searchlab.paths.moves import OFFSETS, STRAIGHT, MovesLike, parse_moves
from searchlab.paths.problem import Move
from searchlab.paths.space import Estimate, Space, zero
from searchlab.paths.tiles.board import Board, Shape, ShapeLike, board_from, drawn, parse_shape
from searchlab.paths.tiles.heuristics import conflicts, manhattan, misplaced, patterns, tables_for
from searchlab.paths.tiles.narrow import NarrowTileSpace
from searchlab.paths.tiles.space import TileSpace
from searchlab.paths.tiles.wide import WideTileSpace


class Tiles(PathInstance):
    """A state is a tuple of the tiles in reading order, with 0 for the blank.

    `goal` is "first" or "last", for where the blank ends with the tiles in order, or a board.
    `moves` are the blank's.
    """

    kind, safe_heuristic = "tiles", "conflicts"
    heuristics: ClassVar = {
        h.__name__: h for h in (zero, misplaced, manhattan, conflicts, patterns)
    }
    initial: Board
    goal: Board

    def __init__(
        self,
        board: object,
        goal: object = "first",
        *,
        moves: MovesLike = None,
        shape: ShapeLike = None,
    ) -> None:
        self.initial, (self.rows, self.columns) = board_from(board, parse_shape(shape))
        self.goal = goal_of(goal, (self.rows, self.columns))
        self.moves = parse_moves(moves, STRAIGHT, STRAIGHT)

    @property
    def line(self) -> str:
        """The board on one line."""
        return " ".join(map(str, self.initial))

    def __str__(self) -> str:
        return drawn(self.initial, self.columns)

    def __repr__(self) -> str:
        return f"<Tiles {self.text()}>"

    def successors(self, state: Board) -> Iterator[Move]:
        blank = state.index(0)
        for cell, move in _slides(self.rows, self.columns, self.moves)[blank].items():
            yield move, _slid(state, blank, cell), 1

    def h(self, state: Board) -> float:
        """Manhattan distance."""
        return sum(
            self._gap(cell, self.goal.index(tile)) for cell, tile in enumerate(state) if tile
        )

    def _gap(self, cell: int, other: int) -> int:
        columns = self.columns
        return abs(cell // columns - other // columns) + abs(cell % columns - other % columns)

    def why_unsolvable(self) -> str | None:
        homes = [self.goal.index(tile) for tile in self.initial]
        if min(self.rows, self.columns) == 1:
            in_order = list(filter(None, self.initial)) == list(filter(None, self.goal))
            return None if in_order else "tiles in one line cannot pass one another"
        # Each move swaps two cells, and takes the blank one cell nearer to its home or further.
        swaps = sum(first > second for first, second in combinations(homes, 2))
        if (swaps + self._gap(self.initial.index(0), self.goal.index(0))) % 2 == 0:
            return None
        goal = " ".join(map(str, self.goal))
        return f"the board has the wrong parity to reach the goal {goal}; --goal sets another"

    def move_between(self, state: Board, child: Board) -> tuple[str, float] | None:
        blank, cell = state.index(0), child.index(0)
        move = _slides(self.rows, self.columns, self.moves)[blank].get(cell)
        return (move, 1) if move and _slid(state, blank, cell) == child else None

    def space(self, estimate: Estimate = zero) -> TileSpace:
        make = NarrowTileSpace if len(self.goal) <= 16 else WideTileSpace
        tables = tables_for(estimate, self.goal, self.columns)
        return make(self, (self.rows, self.columns), self.moves, estimate, tables)

    def default_heuristic(self, may_overestimate: bool = False) -> Estimate:
        return manhattan

    def has_equal_costs(self) -> bool:
        return True

    def plain_h(self, space: Space) -> Callable[[Board], float]:
        if not space.is_estimated_by(manhattan):
            return super().plain_h(space)
        # Quicker than packing the board first.
        homes = [self.goal.index(tile) for tile in range(1, len(self.goal))]
        gaps = [[0, *(self._gap(cell, home) for home in homes)] for cell in range(len(self.goal))]
        return lambda state: sum(map(getitem, gaps, state))

    def reordered(self, random: Random) -> Self:
        other = copy(self)
        other.moves = tuple(permuted(random, self.moves))
        return other

    def text(self) -> str:
        return self.line

    def identity(self) -> str:
        return f"{self.initial} {self.runner_key()} {self.moves} {self.optimal}"

    def runner_key(self) -> Hashable:
        return self.goal, self.columns

    def destination(self) -> Hashable:
        return self.runner_key(), self.moves

    def label(self, state: Board) -> str:
        return " / ".join(" ".join(row.split()) for row in drawn(state, self.columns).split("\n"))


@lru_cache(maxsize=256)
def _slides(rows: int, columns: int, moves: tuple[str, ...]) -> list[dict[int, str]]:
    """For each cell, the cells that the blank can go to from there, with the move."""
    return [
        {
            (row + down) * columns + column + across: move
            for move, (across, down) in zip(moves, map(OFFSETS.__getitem__, moves), strict=True)
            if 0 <= row + down < rows and 0 <= column + across < columns
        }
        for row in range(rows)
        for column in range(columns)
    ]


def _slid(board: Board, blank: int, cell: int) -> Board:
    tiles = list(board)
    tiles[blank], tiles[cell] = tiles[cell], 0
    return tuple(tiles)


def goal_of(given: object, shape: Shape) -> Board:
    word, tiles = (
        given.strip().lower() if isinstance(given, str) else "",
        range(1, shape[0] * shape[1]),
    )
    if word in ("first", "last"):
        return (0, *tiles) if word == "first" else (*tiles, 0)
    try:
        return board_from(given, shape)[0]
    except InputError as error:
        raise InputError(
            f"the goal is first, last, or a board of the same shape ({error})"
        ) from None
