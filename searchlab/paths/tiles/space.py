"""Tiles as the searches see them.

A state is one integer with four bits for each cell, the first cell lowest. The blank is 0:

    bit   63..60  ...   7..4    3..0
        | cell 15 | ... | cell 1 | cell 0 |

The 15-puzzle uses all 64 bits, so in compiled code a state may be negative: mask after shifting.
"""

from array import array
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from searchlab.core.bits import bit, lowest
from searchlab.core.layout import ByteBuffer, IntBuffer
from searchlab.paths.moves import OFFSETS
from searchlab.paths.space import Estimate, Space
from searchlab.paths.tiles.board import MAX_TILES


class Tables(NamedTuple):
    """What a heuristic looks up."""

    pairs: Any = memoryview(array("q", [0]))
    """A number for each pair of cells and each two tiles that may be in them: see `total`."""
    layout: Any = pairs
    distances: Any = memoryview(bytearray(1))


class TileSpace(Space):
    rows: int
    columns: int
    pairs: IntBuffer
    layout: IntBuffer
    distances: ByteBuffer
    _moves: IntBuffer
    """By the blank's cell and the one it came from: where it can go, plus 1, a byte each."""
    _estimate: Callable[["TileSpace", int], float]

    def __init__(self, problem: Any, estimate: Estimate, tables: Tables) -> None:
        start, goal = map(problem._encoded, (problem.initial, problem.goal))
        super().__init__(problem, start, goal, estimate)
        self.nowhere, self.rows, self.columns = start, problem.rows, problem.columns
        self.pairs, self.layout, self.distances = tables
        self._moves = _moves_of_blank(problem.rows, problem.columns, problem.moves)

    def cell_bits(self) -> int:
        return 4

    def pair_count(self) -> int:
        return 8

    def tile(self, state: int, cell: int) -> int:
        return state >> self.cell_bits() * cell & bit(self.cell_bits()) - 1

    def total(self, state: int, table: int) -> int:
        """A sum over all the tiles, from one of the tables in `pairs`, two cells at a time."""
        bits, total = 2 * self.cell_bits(), 0
        for pair in range(self.pair_count()):
            start = table * self.pair_count() + pair << bits
            total += self.pairs[start + (state >> bits * pair & bit(bits) - 1)]
        return total

    def _neighbours(self, state: int, parent: int) -> Iterator[tuple[int, float]]:
        blank = self._blank(state)
        # Leaving out the parent here spares the processor a branch that it cannot predict.
        targets = self._moves[blank << 5 | self._blank(parent)]
        while targets:
            cell = (targets & 255) - 1
            tile = self.tile(state, cell)
            targets >>= 8
            yield state ^ tile << self.cell_bits() * cell ^ tile << self.cell_bits() * blank, 1.0

    def _blank(self, state: int) -> int:
        # Taking 1 from every cell borrows first at the one that holds 0.
        return lowest((state - 0x1111111111111111 & ~state) >> 3 & 0x1111111111111111) >> 2


class WideTileSpace(TileSpace):
    """Above 16 cells, a tile takes five bits, and a state more than a machine word."""

    holds_objects = True

    def cell_bits(self) -> int:
        return 5

    def pair_count(self) -> int:
        return 13

    def _blank(self, state: int) -> int:
        return lowest((state - _WIDE_ONES & ~state) >> 4 & _WIDE_ONES) // 5


_WIDE_ONES = sum(1 << 5 * cell for cell in range(MAX_TILES))


def cell_bits(cell_count: int) -> int:
    return 4 if cell_count <= 16 else 5


def pair_table(cell_count: int, *worths: Callable[[int, int], int]) -> Any:
    """For `total`: a table for each function of a tile and its cell. The blank is worth 0."""
    tiles, cells = range(bit(cell_bits(cell_count))), range(16 if cell_count <= 16 else 26)
    numbers = []
    for worth in worths:
        own = [[worth(t, c) if t and max(t, c) < cell_count else 0 for t in tiles] for c in cells]
        for first, second in zip(own[::2], own[1::2], strict=True):
            numbers += [low + high for high in second for low in first]
    return memoryview(array("q", numbers)) if cell_count <= 16 else numbers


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
