"""A local search's working state: values that may clash, and the count of its moves."""

from abc import abstractmethod
from collections.abc import Sequence

from searchlab.core.layout import fail
from searchlab.csp.base_board import BaseBoard


class LocalBoard(BaseBoard):
    """A *conflict* is a broken constraint. Each move is a step, even if it is undone."""

    conflicts: int
    # The last move: two cells, which are the same unless it was a swap, and what they held.
    _moved: int
    _swapped: int
    _moved_held: int
    _swapped_held: int

    @abstractmethod
    def is_given(self, cell: int) -> bool: ...

    def is_solved(self) -> bool:
        return self.conflicts == 0 and self.blank_count == 0

    @abstractmethod
    def candidates(self, cell: int) -> Sequence[int]:
        """The values that no given rules out, ascending. A given has none."""

    @abstractmethod
    def is_candidate(self, cell: int, value: int) -> bool: ...

    def candidates_left(self) -> int:
        total = 0
        for cell in range(self.cell_count):
            total += len(self.candidates(cell))
        return total

    @abstractmethod
    def conflicts_of(self, cell: int, value: int) -> int:
        """The conflicts that a cell has, or would have, with this value."""

    def random_below(self, limit: int) -> int:
        """One of 0 to `limit` - 1, from the run's seeded sequence."""
        if limit < 1:
            fail("there is no number from 0 and below %d", limit)
        return int(self.random() * limit)

    def move(self, cell: int, value: int) -> None:
        """Write any value into a cell that is not a given: one step."""
        self._check_value(value)
        self._begin_move(cell, cell)
        self._write(cell, value)

    def swap(self, cell: int, other: int) -> None:
        """Exchange the values of two cells that are not givens: one step."""
        self._begin_move(cell, other)
        self._write(cell, self._swapped_held)
        self._write(other, self._moved_held)

    def undo(self) -> None:
        """Take back the last move or swap. It is not a step."""
        if self._moved < 0:
            fail("there is no move to undo: only the last can be")
        self._write(self._moved, self._moved_held)
        self._write(self._swapped, self._swapped_held)
        self._moved = -1

    def _begin_move(self, cell: int, other: int) -> None:
        if self.is_given(cell) or self.is_given(other):
            fail("cannot change cell %d: it is a given", cell if self.is_given(cell) else other)
        self.count_step()
        self._moved, self._moved_held = cell, self._values[cell]
        self._swapped, self._swapped_held = other, self._values[other]

    @abstractmethod
    def _write(self, cell: int, value: int) -> None:
        """Keeps `conflicts` and `blank_count`. The value 0 empties the cell."""
