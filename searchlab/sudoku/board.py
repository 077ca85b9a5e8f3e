"""A search's working state: the grid, its candidates, and the counters."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from searchlab.core.bits import bit, count, members
from searchlab.core.counters import Counters
from searchlab.core.layout import Table, fail
from searchlab.sudoku.geometry import MAX_CELLS, MAX_SIZE, Geometry

# A move is one integer on the trail: cell << 6 | value << 1 | 1 if it eliminates.
MOVE_BITS = 16
MAX_MOVES = MAX_CELLS * (MAX_SIZE + 1)

# A filled cell's allowed values are shifted out of reach, which leaves it no candidates.
_PARKED = 32
_WORD = 0xFFFFFFFF

PerCell = Annotated[list[int], MAX_CELLS + 1]


class Board(Counters):
    """Every change goes through the board, so the counters mean the same for every strategy.

    A cell's candidates are the values unused in its three units, less those eliminated from it.
    Cells are numbered from 0 and values from 1. Public methods check their arguments.
    """

    size: int
    box_height: int
    box_width: int
    cell_count: int
    unit_count: int
    blank_count: int

    guesses: int
    backtracks: int

    _inferring: bool
    _floor: int
    """While a part runs, the mark that it may not rewind past."""
    _random_state: int
    _peers: Table
    _units: Table
    _units_of: Table
    _trail_length: int
    _unused: Annotated[list[int], 3 * MAX_SIZE]
    _row: PerCell
    _column: PerCell
    _box: PerCell
    _values: PerCell
    _allowed: PerCell
    # The blanks form a ring in reading order, through one extra cell numbered `cell_count`.
    _next: PerCell
    _previous: PerCell
    _trail: Annotated[list[int], MAX_MOVES]

    def __init__(self, geometry: Geometry) -> None:
        self.size, self.cell_count = geometry.size, geometry.cell_count
        self.box_height, self.box_width = geometry.box_height, geometry.box_width
        self.unit_count = len(geometry.units)
        self._peers, self._units, self._units_of = geometry.peers, geometry.units, geometry.units_of
        self._row, self._column, self._box = map(list, zip(*geometry.units_of, strict=True))
        self._unused = [0] * self.unit_count
        self._values, self._allowed, self._next, self._previous = (
            [0] * (self.cell_count + 1) for _ in range(4)
        )
        self._trail = [0] * (self.cell_count * (self.size + 1))
        super().__init__()
        self._load(bytes(self.cell_count), 0)

    # Reading

    def value(self, cell: int) -> int:
        """The value in a cell, or 0 if it is blank."""
        self._check_cell(cell)
        return self._values[cell]

    def is_blank(self, cell: int) -> bool:
        return self.value(cell) == 0

    def first_blank(self) -> int:
        """The first blank in reading order, or `cell_count` if there is none."""
        return self._next[self.cell_count]

    def blank_cells(self) -> Iterator[int]:
        """The blanks in reading order. Cells filled along the way are skipped."""
        cell = self.first_blank()
        while cell != self.cell_count:
            if not self._values[cell]:
                yield cell
            cell = self._next[cell]

    def candidate_mask(self, cell: int) -> int:
        """The candidates, with bit v set for the value v. A filled cell has none."""
        self._check_cell(cell)
        unused = self._unused
        in_units = unused[self._row[cell]] & unused[self._column[cell]] & unused[self._box[cell]]
        return in_units & self._allowed[cell]

    def candidates(self, cell: int) -> Sequence[int]:
        """The candidates, ascending."""
        return members(self.candidate_mask(cell))

    def candidate_count(self, cell: int) -> int:
        return count(self.candidate_mask(cell))

    def is_candidate(self, cell: int, value: int) -> bool:
        if not 1 <= value <= self.size:
            fail("there is no value %d: values run from 1 to %d", value, self.size)
        return self.candidate_mask(cell) & bit(value) != 0

    def candidates_left(self) -> int:
        """The number of candidates on the whole board."""
        total = 0
        for cell in self.blank_cells():
            total += self.candidate_count(cell)
        return total

    def missing_mask(self, unit: int) -> int:
        """The values that a unit still lacks, with bit v set for the value v."""
        self._check_unit(unit)
        return self._unused[unit]

    def peers(self, cell: int) -> Sequence[int]:
        self._check_cell(cell)
        return self._peers[cell]

    def unit(self, unit: int) -> Sequence[int]:
        """A unit's cells. Rows are numbered first, then columns, then boxes."""
        self._check_unit(unit)
        return self._units[unit]

    def units_of(self, cell: int) -> Sequence[int]:
        """A cell's row, column and box, as unit numbers."""
        self._check_cell(cell)
        return self._units_of[cell]

    def random(self) -> float:
        """The next number in [0, 1) of the run's seeded sequence, the same on both engines."""
        self._random_state = (self._random_state + 0x9E3779B9) & _WORD
        mixed = self._random_state
        for _ in range(3):
            mixed = ((mixed >> 16 ^ mixed) * 0x45D9F3B) & _WORD
        return mixed / (_WORD + 1)

    # Changing and counting

    def place(self, cell: int, value: int, options: int = 0) -> None:
        """Write a candidate into a cell: one step, and a guess if the branch had several options.

        `options` defaults to the cell's candidates. What an inference places is never a guess.
        """
        if not self.is_candidate(cell, value):
            fail("cannot place %d in cell %d: it is not a candidate there", value, cell)
        self._count_step()
        if options == 0 and not self._inferring:
            options = self.candidate_count(cell)
        self.guesses += options > 1
        self._fill(cell, value)

    def eliminate(self, cell: int, value: int) -> bool:
        """Remove a candidate, and say whether it was one."""
        if not self.is_candidate(cell, value):
            return False
        self._exclude(cell, value)
        return True

    def mark(self) -> int:
        """The present state, for `rewind`."""
        return self._trail_length

    def rewind(self, mark: int) -> None:
        """Undo every placement and elimination made since `mark`."""
        if not self._floor <= mark <= self._trail_length:
            fail("cannot rewind to mark %d: only to %d..%d", mark, self._floor, self._trail_length)
        length, self._trail_length = self._trail_length, mark
        while length > mark:
            length -= 1
            self._revert(self._trail[length])

    def dead_end(self) -> None:
        """Report that the present node has no child: one backtrack."""
        self.backtracks += 1

    # For the built-in searches and their runner: nothing below is counted or checked.

    def undo(self, cell: int, value: int, mark: int) -> None:
        """Take back the placement made at `mark`, and all since. A trace merges a run of these."""
        while self._trail_length > mark + 1:  # Only after inferences, so it is easy to predict.
            self._trail_length -= 1
            self._revert(self._trail[self._trail_length])
        self._trail_length = mark
        self._empty(cell, value)

    def _load(self, givens: bytes, seed: int) -> None:
        """Start afresh from givens that do not clash."""
        every_value = bit(self.size + 1) - 2
        for unit in range(self.unit_count):
            self._unused[unit] = every_value
        ring = self.cell_count + 1
        for cell in range(ring):
            self._values[cell], self._allowed[cell] = 0, every_value
            self._next[cell], self._previous[cell] = cell + 1, cell - 1
        self._next[ring - 1], self._previous[0] = 0, ring - 1
        self.blank_count, self._trail_length = self.cell_count, 0
        for cell in range(self.cell_count):
            if givens[cell]:
                self._fill(cell, givens[cell])
        self.steps = self.guesses = self.backtracks = self.peak_frontier = 0
        self._trail_length = self._frontier = self._floor = 0
        self._inferring, self._random_state = False, seed & _WORD

    def _grid(self) -> bytes:
        return bytes(self._values[: self.cell_count])

    def _apply(self, move: int) -> None:
        if move & 1:
            self._exclude(move >> 6, move >> 1 & 31)
        else:
            self._fill(move >> 6, move >> 1 & 31)

    def _record(self, move: int) -> None:
        length = self._trail_length
        self._trail[length], self._trail_length = move, length + 1

    def _exclude(self, cell: int, value: int) -> None:
        self._record(cell << 6 | value << 1 | 1)
        self._allowed[cell] ^= bit(value)

    def _fill(self, cell: int, value: int) -> None:
        self._record(cell << 6 | value << 1)
        self._toggle_in_units(cell, value)
        self._values[cell] = value
        self._allowed[cell] <<= _PARKED
        before, after = self._previous[cell], self._next[cell]
        self._next[before], self._previous[after] = after, before
        self.blank_count -= 1

    def _revert(self, move: int) -> None:
        cell, value = move >> 6, move >> 1 & 31
        if move & 1:
            self._allowed[cell] ^= bit(value)
        else:
            self._empty(cell, value)

    def _empty(self, cell: int, value: int) -> None:
        self._toggle_in_units(cell, value)
        self._values[cell] = 0
        self._allowed[cell] >>= _PARKED
        before, after = self._previous[cell], self._next[cell]
        self._next[before] = self._previous[after] = cell
        self.blank_count += 1

    def _toggle_in_units(self, cell: int, value: int) -> None:
        row, column, box = self._row[cell], self._column[cell], self._box[cell]
        self._unused[row] ^= bit(value)
        self._unused[column] ^= bit(value)
        self._unused[box] ^= bit(value)

    def _check_cell(self, cell: int) -> None:
        if not 0 <= cell < self.cell_count:
            fail("there is no cell %d: cells run from 0 to %d", cell, self.cell_count - 1)

    def _check_unit(self, unit: int) -> None:
        if not 0 <= unit < self.unit_count:
            fail("there is no unit %d: units run from 0 to %d", unit, self.unit_count - 1)
