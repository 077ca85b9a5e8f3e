"""Jump point search (Harabor and Grastien, 2011), as a space whose moves are jumps.

Of the cheapest paths, one always goes diagonally first, and turns only where a wall's corner
*forces* it to. So a straight jump ends at such a corner, and a diagonal one where a straight jump
would find one. Those cells are the *jump points*.

For each of the eight moves, the map is laid out so that the move goes from one bit to the next:

    word 2i       1 where a jump stops: at a jump point, or where it can go no further
    word 2i + 1   1 where that is a jump point
"""

from array import array
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, cast

import numpy as np

from searchlab.core.bits import bit, lowest
from searchlab.core.errors import UsageError
from searchlab.core.layout import IntBuffer
from searchlab.paths.grid.map import WALL, GridMap
from searchlab.paths.grid.problem import Grid
from searchlab.paths.grid.space import GridSpace
from searchlab.paths.moves import DIAGONAL_COST, OFFSETS, STRAIGHT
from searchlab.paths.preparing import prepared
from searchlab.paths.space import Estimate

_NUMBERS = {offset: number for number, offset in enumerate(OFFSETS.values())}
_STRAIGHT_MOVES, _ALL_WAYS = len(STRAIGHT), 255
# A move's row in `_moves`: its offset, how a cell's bit is found, and the moves that may follow it.
_ACROSS, _DOWN, _PER_X, _PER_Y, _FIRST_BIT, _ONWARD, _LEFT, _RIGHT = range(8)


class Lines(NamedTuple):
    words: IntBuffer
    moves: IntBuffer


class JumpSpace(GridSpace):
    _words: IntBuffer
    _moves: IntBuffer
    _estimate: Callable[["JumpSpace", int], float]  # type: ignore[assignment]

    def __init__(self, problem: Grid, estimate: Estimate) -> None:
        super().__init__(problem, problem.map, problem.moves, estimate)
        self._words = self._moves = self._offsets
        if not self.why_unsearchable():
            cells = self.map
            lines, preparation = prepared(cells, "jump points", lambda: _lines(cells))
            self._words, self._moves = lines
            self.preparations = (*self.preparations, preparation)

    def neighbours(self, state: int, parent: int) -> Iterator[tuple[int, float]]:
        if self._remembers:
            self.marks[state] = 1
        x, y = self.cell(state)
        moves = self._orders[self._ways[state] & self._worth_trying(state, parent)]
        while moves:
            move = (moves & 15) - 1
            moves >>= 4
            length = self._jump(x, y, move)
            if length:
                cost = length * (1.0 if move < _STRAIGHT_MOVES else DIAGONAL_COST)
                yield state + length * self._offsets[move + 1], cost * self.least_cost

    def _worth_trying(self, state: int, parent: int) -> int:
        """Going on; and turning to a side that was shut one cell before."""
        if parent == self.nowhere:
            return _ALL_WAYS
        (x, y), (from_x, from_y) = self.cell(state), self.cell(parent)
        across, down = (x > from_x) - (x < from_x), (y > from_y) - (y < from_y)
        row = 8 * self._move_by(across, down)
        opened = self._ways[state] & ~self._ways[state - down * self._stride - across]
        left, right = self._moves[row + _LEFT], self._moves[row + _RIGHT]
        turns = (left if opened & left & 15 else 0) | (right if opened & right & 15 else 0)
        return self._moves[row + _ONWARD] | turns

    def _move_by(self, across: int, down: int) -> int:
        """Its number, from the 3x3 table that follows the eight moves' rows."""
        return self._moves[64 + 3 * down + across + 4]

    def _scan(self, x: int, y: int, move: int) -> tuple[int, bool]:
        """How far it is to the next stop, a word at a time, and whether that is a jump point."""
        moves, row = self._moves, 8 * move
        here = moves[row + _FIRST_BIT] + moves[row + _PER_X] * x + moves[row + _PER_Y] * y
        word = here + 1 >> 6
        stops = self._words[2 * word] & -bit(here + 1 & 63)
        while stops == 0:
            word += 1
            stops = self._words[2 * word]
        return 64 * word + lowest(stops) - here, self._words[2 * word + 1] & stops & -stops != 0

    def _jump(self, x: int, y: int, move: int) -> int:
        """Its length in cells, or 0. The goal is a jump point too, but is in no table."""
        reach, is_jump_point = self._scan(x, y, move)
        goal_x, goal_y = self.cell(self.goal)
        across, down = self._moves[8 * move + _ACROSS], self._moves[8 * move + _DOWN]
        ahead_x, ahead_y = (goal_x - x) * across, (goal_y - y) * down
        ahead = ahead_x + ahead_y if move < _STRAIGHT_MOVES else min(ahead_x, ahead_y)
        if 0 < ahead <= reach and self._sees_goal(x + ahead * across, y + ahead * down, move):
            return ahead
        return reach if is_jump_point else 0

    def _sees_goal(self, x: int, y: int, move: int) -> bool:
        """From a cell in its row or its column, to which that move has led."""
        goal_x, goal_y = self.cell(self.goal)
        if move < _STRAIGHT_MOVES or (x == goal_x and y == goal_y):
            return x == goal_x and y == goal_y
        across, down = (goal_x > x) - (goal_x < x), (goal_y > y) - (goal_y < y)
        straight = self._move_by(across, down)
        is_open = self._ways[y * self._stride + x] & bit(straight) != 0
        return is_open and self._scan(x, y, straight)[0] >= abs(goal_x - x) + abs(goal_y - y)

    def why_unsearchable(self) -> str | None:
        return why_unsuited(cast(Grid, self.problem)) or super().why_unsearchable()

    def path_of(self, codes: list[int]) -> list[tuple[int, int]]:
        """Cell by cell."""
        points = np.array(np.divmod(codes, self._stride))
        jumps = points[:, 1:] - points[:, :-1]
        steps = np.sign(jumps).repeat(abs(jumps).max(axis=0), axis=1)
        rows, columns = np.concatenate([points[:, :1], steps], axis=1).cumsum(axis=1).tolist()
        return list(zip(columns, rows, strict=True))


def why_unsuited(grid: Grid) -> str | None:
    cells = grid.map
    if len(grid.moves) < len(OFFSETS):
        return "jps needs all eight moves: give --moves 8, or use astar"
    if cells.cuts_corners:
        return "jps needs diagonals that cut no corner: drop --corners, or use astar"
    if cells.costs is not None and not cells.remembered("is even", lambda: _is_even(cells)):
        return "jps needs every cell to cost the same: use astar"
    return None


def jump_space(problem: object, estimate: Estimate) -> JumpSpace:
    if type(problem) is not Grid:
        raise UsageError("jps is for grids, with their own rules: use astar")
    return JumpSpace(problem, estimate)


def _is_even(cells: GridMap) -> bool:
    costs: Any = cells.costs
    return bool((costs[cells.terrain() != WALL] == cells.least_cost).all())


def _lines(cells: GridMap) -> tuple[Lines, int]:
    """With their size in bytes."""
    height, width = cells.height, cells.width
    ways = np.asarray(cells.ways()).reshape(height, -1)[:, :width]
    padded, finds = np.pad(ways, 1), dict[tuple[int, int], Any]()
    tables, moves, first = [], array("q"), 0
    for (across, down), move in _NUMBERS.items():
        if move < _STRAIGHT_MOVES:
            sides = [(down, across), (-down, -across)]
            opened = ways & ~padded[1 - down :, 1 - across :][:height, :width]
            is_point = opened & _mask(*sides) != 0
            turns = [_mask((x, y), (x + across, y + down)) for x, y in sides]
            onward = [_mask((across, down)), *turns]
        else:
            is_point = finds[across, 0] | finds[0, down]
            onward = [_mask((across, down), (across, 0), (0, down)), 0, 0]
        per_x = across * (1 + width * abs(down)) or height
        per_y = (-down * width or width) if across else down
        corners = [x * per_x + y * per_y for x in (0, width - 1) for y in (0, height - 1)]
        stops, points, found = np.zeros((3, (max(corners) - min(corners) | 63) + 65), bool)

        def as_map(line: Any, start: int = -min(corners), steps: Any = (per_y, per_x)) -> Any:
            return np.ndarray((height, width), bool, line, start, steps)

        can_move = ways & bit(move) != 0
        as_map(stops)[:], as_map(points)[:] = is_point | ~can_move, is_point
        if move < _STRAIGHT_MOVES:
            places = np.flatnonzero(stops)
            found[: places[-1]] = points[places].repeat(np.diff(places, prepend=0))
            finds[across, down] = as_map(found) & can_move
        packed = [np.packbits(line, bitorder="little").view("<u8") for line in (stops, points)]
        tables.append(np.column_stack(packed).astype(np.uint64))
        moves.extend([across, down, per_x, per_y, first - min(corners), *onward])
        first += len(stops)
    # Then each move's number, by its offset.
    moves.extend(_NUMBERS.get((across, down), 0) for down in (-1, 0, 1) for across in (-1, 0, 1))
    words = np.concatenate(tables).ravel()
    return Lines(words.data.cast("B").cast("Q"), memoryview(moves)), words.nbytes


def _mask(*offsets: tuple[int, int]) -> int:
    return sum(bit(_NUMBERS[offset]) for offset in offsets)
