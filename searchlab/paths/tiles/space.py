"""Tiles as the searches see them, however a board is packed into its code."""

from abc import abstractmethod
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from operator import sub
from typing import Any, NamedTuple, Self

from searchlab.core.bits import bit, unpacked
from searchlab.core.layout import ByteBuffer, FloatBuffer, IntBuffer
from searchlab.core.preparation import Preparation
from searchlab.paths.moves import OFFSETS, opposites
from searchlab.paths.problem import Problem
from searchlab.paths.space import Estimate, Space, UsersHeuristic, as_users, checked_estimate
from searchlab.paths.tiles.board import Board, Shape, drawn

Code = Any
"""An integer, or above 16 cells a pair of them."""
Worth = Callable[[int, int], int]
"""A number for a tile in a cell."""


class TilesRecord(NamedTuple):
    """What a compiled heuristic sees of the problem."""

    initial: Board
    goal: Board
    rows: int
    columns: int


class Tables(NamedTuple):
    """What a heuristic looks up."""

    pairs: Any = memoryview(array("q", [0]))
    """A number for each pair of cells and each two tiles that may be in them: see `total`."""
    constants: Any = pairs
    distances: Any = memoryview(bytearray(1))
    changes: Any = memoryview(array("d", [0]))
    """If h is a sum over the tiles: what each slide adds to it."""
    preparations: tuple[Preparation, ...] = ()


class TileSpace(Space):
    rows: int
    columns: int
    pairs: IntBuffer
    constants: IntBuffer
    distances: ByteBuffer
    _changes: FloatBuffer
    _has_changes: bool
    _slide: int
    """The last that was made: the cell entered << 10 | the cell left << 5 | the tile."""
    _moves: IntBuffer
    """By the blank's cell and the one it came from: where it can go, plus 1, a byte each."""

    def __init__(
        self,
        problem: Problem,
        shape: Shape,
        moves: tuple[str, ...],
        estimate: Estimate,
        tables: Tables,
    ) -> None:
        super().__init__(problem, self.encode(problem.initial), self.encode(problem.goal), estimate)
        self.nowhere, (self.rows, self.columns) = self.start, shape
        self.pairs, self.constants, self.distances, self._changes, self.preparations = tables
        self._has_changes, self._slide = len(self._changes) > 1, 0
        self._move_names, self._moves = moves, _moves_of_blank(*shape, moves)

    def neighbours(self, state: Code, parent: Code) -> Iterator[tuple[Code, float]]:
        blank = self._blank(state)
        # Leaving out the parent here spares the processor a branch that it cannot predict.
        targets = self._moves[blank << 5 | self._blank(parent)]
        while targets:
            cell = (targets & 255) - 1
            tile = self.tile(state, cell)
            targets >>= 8
            self._slide = blank << 10 | cell << 5 | tile
            yield self._slid(state, tile, cell, blank), 1.0

    def successors(self, state: Code, parent: Code) -> Iterator[tuple[Code, float]]:
        """The parent is left out already, and a loop with no test for it compiles far better."""
        self.expanded += 1
        for child, cost in self.neighbours(state, parent):
            self.count_step()
            yield child, cost

    def has_cheap_moves(self) -> bool:
        return True

    def h_after(self, h: float, child: Code) -> float:
        return h + self._changes[self._slide] if self._has_changes else self.h(child)

    @abstractmethod
    def tile(self, state: Code, cell: int) -> int: ...

    @abstractmethod
    def total(self, state: Code, table: int) -> int:
        """A sum over all the tiles, from one of the tables in `pairs`, two cells at a time."""

    @abstractmethod
    def runs(self, state: Code) -> tuple[int, ...]:
        """The tiles in order, in words that each hold as many as fit."""

    @abstractmethod
    def _blank(self, state: Code) -> int: ...

    @abstractmethod
    def _slid(self, state: Code, tile: int, cell: int, blank: int) -> Code: ...

    def reversed(self) -> Self:
        back = super().reversed()
        back.nowhere = back.start
        back._moves = _moves_of_blank(self.rows, self.columns, opposites(self._move_names))
        return back

    def compilable(self, function: UsersHeuristic) -> Estimate:
        goal, rows, columns = self.problem.goal, self.rows, self.columns
        cells, bits = len(goal), cell_bits(len(goal))

        def estimate(space: TileSpace, state: Code) -> float:
            initial = unpacked(space.runs(space.start), bits, cells)
            problem = TilesRecord(initial, goal, rows, columns)
            return checked_estimate(function(problem, unpacked(space.runs(state), bits, cells)))

        return as_users(estimate, function)

    def picture(self, path: Sequence[Board]) -> str:
        return "\n\n".join(drawn(state, self.columns) for state in path)


def cell_bits(cell_count: int) -> int:
    return 4 if cell_count <= 16 else 5


def pair_table(cell_count: int, *worths: Worth) -> IntBuffer:
    """For `total`: a table for each worth."""
    numbers = array("q")
    for worth in worths:
        own = _by_cell(cell_count, worth, bit(cell_bits(cell_count)))
        for first, second in zip(own[::2], own[1::2], strict=True):
            numbers.extend([low + high for high in second for low in first])
    return memoryview(numbers)


def change_table(cell_count: int, worth: Worth) -> FloatBuffer:
    own, changes = _by_cell(cell_count, worth, 32), array("d", [0]) * (cell_count << 10)
    for entered, left in product(range(cell_count), repeat=2):
        start = entered << 10 | left << 5
        changes[start : start + 32] = array("d", map(sub, own[entered], own[left]))
    return memoryview(changes)


def _by_cell(cell_count: int, worth: Worth, tile_count: int) -> list[list[int]]:
    """The blank is worth 0, and so are the tiles and cells that the board lacks."""
    tiles, cells = range(tile_count), range(16 if cell_count <= 16 else 26)
    return [[worth(t, c) if t and max(t, c) < cell_count else 0 for t in tiles] for c in cells]


@lru_cache(maxsize=256)
def _moves_of_blank(rows: int, columns: int, moves: tuple[str, ...]) -> IntBuffer:
    def targets(blank: int, before: int) -> int:
        row, column = divmod(blank, columns)
        places = [(row + OFFSETS[move][1], column + OFFSETS[move][0]) for move in moves]
        cells = [r * columns + c + 1 for r, c in places if 0 <= r < rows and 0 <= c < columns]
        return int.from_bytes([cell for cell in cells if cell != before + 1], "little")

    return memoryview(
        array("q", [targets(*divmod(pair, 32)) for pair in range(32 * rows * columns)])
    )
