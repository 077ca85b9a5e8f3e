"""Sudoku's board, whose candidates are three ANDs."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from searchlab.core.bits import bit, count, lowest, members
from searchlab.core.counters import NEVER
from searchlab.core.layout import IntBuffer
from searchlab.csp import board
from searchlab.sudoku.base_board import Grid, PerCell
from searchlab.sudoku.geometry import MAX_CELLS, MAX_SIZE, STANDARD, Geometry

# A filled cell's allowed values are shifted out of reach, which leaves it no candidates.
_PARKED = 32


class Board(Grid, board.Board):
    """A cell's candidates are the values unused in its three units, less those eliminated."""

    _unused: Annotated[list[int], 3 * MAX_SIZE]
    _allowed: PerCell
    _next: PerCell
    _previous: PerCell
    _trail: Annotated[list[int], MAX_CELLS * (MAX_SIZE + 1)]
    _queue: Annotated[list[int], 2 * MAX_CELLS + 1]

    def __init__(self, geometry: Geometry = STANDARD) -> None:
        super().__init__(geometry)
        self._unused, self._state_starts = [0] * self.unit_count, [0] * (board.MAX_PARTS + 1)
        self._allowed, self._next, self._previous = ([0] * (self.cell_count + 1) for _ in range(3))
        self._trail = [0] * (self.cell_count * (self.size + 1))
        self._queue = [0] * (2 * self.cell_count + 1)
        self._load(bytes(self.cell_count), 0)

    def candidate_mask(self, cell: int) -> int:
        self._check_cell(cell)
        unused = self._unused
        in_units = unused[self._row[cell]] & unused[self._column[cell]] & unused[self._box[cell]]
        return in_units & self._allowed[cell]

    def candidates(self, cell: int) -> Sequence[int]:
        return members(self.candidate_mask(cell))

    def candidate_count(self, cell: int) -> int:
        return count(self.candidate_mask(cell))

    def is_candidate(self, cell: int, value: int) -> bool:
        self._check_value(value)
        return self.candidate_mask(cell) & bit(value) != 0

    def ruled_out(self, cell: int, value: int) -> int:
        total = 0
        for peer in self.peers(cell):
            total += self.is_candidate(peer, value)
        return total

    def missing_mask(self, unit: int) -> int:
        """The values that a unit still lacks, with bit v set for the value v."""
        self._check_unit(unit)
        return self._unused[unit]

    def _load(self, givens: bytes, seed: int) -> None:
        """Start afresh from givens that do not clash."""
        every_value = bit(self.size + 1) - 2
        for unit in range(self.unit_count):
            self._unused[unit] = every_value
        self._make_all_blank()
        for cell in range(self.cell_count):
            self._allowed[cell] = every_value
            if givens[cell]:
                self._fill(cell, givens[cell])
        self._start_search(seed)

    def _toggle(self, cell: int, value: int) -> None:
        self._allowed[cell] ^= bit(value)

    def _narrow(self, cell: int, value: int) -> None:
        self._toggle_in_units(cell, value)
        self._values[cell] = value  # Not first, which costs plain search 6%.
        self._allowed[cell] <<= _PARKED

    def _widen(self, cell: int, value: int) -> None:
        self._toggle_in_units(cell, value)
        self._values[cell] = 0
        self._allowed[cell] >>= _PARKED

    def _toggle_in_units(self, cell: int, value: int) -> None:
        row, column, box = self._row[cell], self._column[cell], self._box[cell]
        self._unused[row] ^= bit(value)
        self._unused[column] ^= bit(value)
        self._unused[box] ^= bit(value)

    def _starves(self, cell: int, value: int) -> bool:
        for peer in self.peers(cell):
            if self.candidate_mask(peer) == bit(value):
                return True
        return False

    def _is_narrow(self, cell: int) -> bool:
        return self.candidate_count(cell) <= 1

    def _revise(self, cell: int) -> Iterator[int]:
        value = lowest(self.candidate_mask(cell))
        for peer in self.peers(cell):
            if self.eliminate(peer, value):
                yield peer

    def _culprits(self, cell: int, value: int, depths: IntBuffer) -> Sequence[int]:
        peers, first, earliest = self._peers[cell], 0, NEVER
        for place, peer in enumerate(peers):
            if self._values[peer] == value and depths[peer] < earliest:
                first, earliest = place, depths[peer]
        return peers[first : first + (earliest != NEVER)]
