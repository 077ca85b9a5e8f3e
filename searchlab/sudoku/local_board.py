"""Sudoku's board for local search."""

from collections.abc import Sequence
from typing import Annotated

from searchlab.core.bits import bit, members
from searchlab.csp import local_board
from searchlab.sudoku.base_board import Grid, PerCell
from searchlab.sudoku.geometry import MAX_SIZE, Geometry

_STRIDE = 32  # More than any value.


class LocalBoard(Grid, local_board.LocalBoard):
    """A conflict is a pair of equal values in one unit."""

    _candidates: PerCell
    _givens: PerCell
    _holders: Annotated[list[int], 3 * MAX_SIZE * _STRIDE]
    """For each unit and value, how many cells hold it."""

    def __init__(self, geometry: Geometry) -> None:
        super().__init__(geometry)
        self._candidates, self._givens = [0] * self.cell_count, [0] * self.cell_count
        self._holders = [0] * (self.unit_count * _STRIDE)
        self._load(bytes(self.cell_count), 0)

    def is_given(self, cell: int) -> bool:
        self._check_cell(cell)
        return self._givens[cell] != 0

    def candidates(self, cell: int) -> Sequence[int]:
        self._check_cell(cell)
        return members(self._candidates[cell])

    def is_candidate(self, cell: int, value: int) -> bool:
        self._check_cell(cell)
        self._check_value(value)
        return self._candidates[cell] & bit(value) != 0

    def conflicts_of(self, cell: int, value: int) -> int:
        self._check_cell(cell)
        self._check_value(value)
        return self._holding(cell, value) - 3 * (self._values[cell] == value)

    def _load(self, givens: bytes, seed: int) -> None:
        for index in range(self.unit_count * _STRIDE):
            self._holders[index] = 0
        self.blank_count, self.conflicts, self._moved = self.cell_count, 0, -1
        for cell in range(self.cell_count):
            self._values[cell], self._givens[cell] = 0, givens[cell]
            self._write(cell, givens[cell])
        for cell in range(self.cell_count):
            self._candidates[cell] = 0
            for value in range(1, self.size + 1):
                if not givens[cell] and not self._holding(cell, value):
                    self._candidates[cell] |= bit(value)
        self._start_run(seed)

    def _write(self, cell: int, value: int) -> None:
        held = self._values[cell]
        if held:
            self._hold(cell, held, -1)
            self.conflicts -= self._holding(cell, held)
        if value:
            self.conflicts += self._holding(cell, value)
            self._hold(cell, value, 1)
        self.blank_count += int(value == 0) - int(held == 0)
        self._values[cell] = value

    def _holding(self, cell: int, value: int) -> int:
        holders = self._holders
        row, column, box = self._row[cell], self._column[cell], self._box[cell]
        in_lines = holders[row * _STRIDE + value] + holders[column * _STRIDE + value]
        return in_lines + holders[box * _STRIDE + value]

    def _hold(self, cell: int, value: int, change: int) -> None:
        self._holders[self._row[cell] * _STRIDE + value] += change
        self._holders[self._column[cell] * _STRIDE + value] += change
        self._holders[self._box[cell] * _STRIDE + value] += change
