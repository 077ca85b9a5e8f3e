"""Estimates of the moves left. None counts the blank, and none overestimates."""

from array import array
from functools import lru_cache
from itertools import chain

from searchlab.core.bits import bit, count
from searchlab.paths.space import Estimate
from searchlab.paths.tiles.board import Board
from searchlab.paths.tiles.space import Code, Tables, TileSpace, change_table, pair_table


def misplaced(space: TileSpace, state: Code) -> float:
    """Each tile that is not at home must move."""
    return space.total(state, 0)


def manhattan(space: TileSpace, state: Code) -> float:
    """Each tile must cross the rows and columns between it and its home."""
    return space.total(state, 0)


def conflicts(space: TileSpace, state: Code) -> float:
    """Tiles in their home line cannot pass one another: those that step aside add two moves."""
    rows, columns, aside = space.rows, space.columns, 0
    for row in range(rows):
        aside += _must_step_aside(space, state, row * columns, 1, columns, row, 0)
    for column in range(columns):
        aside += _must_step_aside(space, state, column, columns, rows, column, 1)
    return manhattan(space, state) + 2 * aside


def _must_step_aside(
    space: TileSpace, state: Code, first: int, stride: int, length: int, line: int, axis: int
) -> int:
    """Of the tiles at home in a line, all but the longest run that is in order already."""
    at_home = piles = 0  # Patience sorting, with a bit for the top of each pile.
    for place in range(length):
        tile = space.tile(state, first + place * stride)
        home = (space.constants[2 * tile + axis] == line) << space.constants[2 * tile + 1 - axis]
        higher = piles & -home
        piles ^= higher & -higher | home
        at_home |= home
    return count(at_home) - count(piles)


def patterns(space: TileSpace, state: Code) -> float:
    """The moves that each group of tiles needs alone, added up; or the same in a mirror."""
    return max(_looked_up(space, state, 0), _looked_up(space, state, 1))


def _looked_up(space: TileSpace, state: Code, side: int) -> int:
    moves, at = 0, 1
    for word in range(space.constants[0]):
        indices = space.total(state, 2 * word + side)
        while space.constants[at]:
            bits, start = space.constants[at], space.constants[at + 1]
            moves += space.distances[start + (indices & bit(bits) - 1)]
            indices >>= bits
            at += 2
        at += 1
    return moves


@lru_cache(maxsize=8)
def tables_for(estimate: Estimate | None, goal: Board, columns: int) -> Tables:
    homes = [divmod(goal.index(tile), columns) for tile in range(len(goal))]

    def distance(tile: int, cell: int) -> int:
        return abs(homes[tile][0] - cell // columns) + abs(homes[tile][1] - cell % columns)

    if estimate in (misplaced, manhattan):
        worth = distance if estimate is manhattan else lambda tile, cell: goal[cell] != tile
        return Tables(pair_table(len(goal), worth), changes=change_table(len(goal), worth))
    if estimate is conflicts:
        # The blank's home is in no line.
        constants = array("q", [31, 31, *chain.from_iterable(homes[1:])])
        return Tables(pair_table(len(goal), distance), memoryview(constants))
    if estimate is patterns:
        from searchlab.paths.tiles.patterns import database

        return database(goal, columns)
    return Tables()
