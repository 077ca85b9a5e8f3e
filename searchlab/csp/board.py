"""A search's working state: the assignment, the candidates, and the counters."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any

from searchlab.core.layout import FloatBuffer, IntBuffer, as_array, fail
from searchlab.csp.base_board import BaseBoard

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

# A move is one integer on the trail: cell << 12 | value << 1 | 1 if it eliminates.
MOVE_BITS = 26
_CELL_SHIFT, _VALUE_MASK = 12, 0x7FF

MAX_PARTS = 64


def move_of(cell: int, value: int, eliminates: bool) -> int:
    return cell << _CELL_SHIFT | value << 1 | eliminates


class Board(BaseBoard):
    """Every change goes through the board, so the counters mean the same for every strategy.

    A cell's *candidates* are the values that break no constraint whose other cells are all filled,
    less those eliminated from it.
    """

    is_wide = False
    """Whether a cell's candidates may take more than one word."""

    guesses: int
    backtracks: int

    _inferring: bool
    _floor: int
    """While a part runs, the mark that it may not rewind past."""
    _running: int
    """The slot of the part that was called last."""
    _states: FloatBuffer
    _dead_cell: int
    _dead_unit: int
    _may_restart: bool
    _wants_restart: bool
    _trail_length: int
    _state_starts: Annotated[list[int], MAX_PARTS + 1]
    # The blanks form a ring in their order, through one extra cell numbered `cell_count`.
    _next: Any
    _previous: Any
    _trail: Any
    _queue: Any
    """For `mac`: a place for each blank, one for each time that it is narrowed, and a spare."""

    # Reading

    def first_blank(self) -> int:
        """The first blank, or `cell_count` if there is none."""
        cell: int = self._next[self.cell_count]
        return cell

    def blank_cells(self) -> Iterator[int]:
        """The blanks in order. Cells filled along the way are skipped."""
        cell = self.first_blank()
        while cell != self.cell_count:
            if not self._values[cell]:
                yield cell
            cell = self._next[cell]

    @abstractmethod
    def candidate_mask(self, cell: int) -> int:
        """The candidates, with bit v set for the value v. A filled cell has none."""

    @abstractmethod
    def candidates(self, cell: int) -> Sequence[int]:
        """Ascending."""

    @abstractmethod
    def candidate_count(self, cell: int) -> int: ...

    @abstractmethod
    def is_candidate(self, cell: int, value: int) -> bool: ...

    def candidates_left(self) -> int:
        """The number of candidates on the whole board."""
        total = 0
        for cell in self.blank_cells():
            total += self.candidate_count(cell)
        return total

    @abstractmethod
    def ruled_out(self, cell: int, value: int) -> int:
        """How many candidates the cell's peers would lose, if it had this value."""

    # Changing and counting

    def place(self, cell: int, value: int, options: int = 0) -> None:
        """Write a candidate into a cell: one step, and a guess if the branch had several options.

        `options` defaults to the cell's candidates. What an inference places is never a guess.
        """
        if not self.is_candidate(cell, value):
            fail("cannot place %d in cell %d: it is not a candidate there", value, cell)
        self.count_step()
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

    def dead_end(self, cell: int = -1, unit: int = -1) -> None:
        """Report that the present node has no child: one backtrack.

        Name the cell that has no value left, or the unit in which a value has no place, if known.
        """
        if cell != -1:
            self._check_cell(cell)
        if unit != -1:
            self._check_unit(unit)
        self._dead_cell, self._dead_unit = cell, unit
        self._count_dead_end(cell, unit)

    def restart(self) -> None:
        """Have depth-first search begin again at the root, from this dead end or the next."""
        if not self._may_restart:
            fail("only a part of depth-first search can restart")
        self._wants_restart = True

    def state(self) -> "NDArray[float64]":
        """The running part's own array of floats, which is all zeros when a run starts."""
        start, end = self._state_starts[self._running], self._state_starts[self._running + 1]
        if start == end:
            fail("it has no state: give the part's decorator state=, with how many numbers")
        return as_array(self._states, start, end)

    # For the built-in searches and their runner: nothing below is counted or checked.

    def undo(self, cell: int, value: int, mark: int) -> None:
        """Take back the placement made at `mark`, and all since. A trace merges a run of these."""
        while self._trail_length > mark + 1:  # Only after inferences, so it is easy to predict.
            self._trail_length -= 1
            self._revert(self._trail[self._trail_length])
        self._trail_length = mark
        self._empty(cell, value)

    def _count_dead_end(self, cell: int, unit: int) -> None:
        self.backtracks += 1

    def _start_search(self, seed: int) -> None:
        """What is on the board so far is given."""
        self._start_run(seed)
        self.guesses = self.backtracks = self._trail_length = self._floor = self._running = 0
        self._inferring = self._may_restart = self._wants_restart = False
        self._dead_cell = self._dead_unit = -1

    def _make_all_blank(self) -> None:
        ring = self.cell_count + 1
        for cell in range(ring):
            self._values[cell], self._next[cell], self._previous[cell] = 0, cell + 1, cell - 1
        self._next[ring - 1], self._previous[0] = 0, ring - 1
        self.blank_count, self._trail_length = self.cell_count, 0

    def _apply(self, move: int) -> None:
        if move & 1:
            self._exclude(move >> _CELL_SHIFT, move >> 1 & _VALUE_MASK)
        else:
            self._fill(move >> _CELL_SHIFT, move >> 1 & _VALUE_MASK)

    def _revert(self, move: int) -> None:
        if move & 1:
            self._toggle(move >> _CELL_SHIFT, move >> 1 & _VALUE_MASK)
        else:
            self._empty(move >> _CELL_SHIFT, move >> 1 & _VALUE_MASK)

    def _record(self, move: int) -> None:
        length = self._trail_length
        self._trail[length], self._trail_length = move, length + 1

    def _exclude(self, cell: int, value: int) -> None:
        self._record(move_of(cell, value, True))
        self._toggle(cell, value)

    def _fill(self, cell: int, value: int) -> None:
        self._record(move_of(cell, value, False))
        self._narrow(cell, value)
        before, after = self._previous[cell], self._next[cell]
        self._next[before], self._previous[after] = after, before
        self.blank_count -= 1

    def _empty(self, cell: int, value: int) -> None:
        self._widen(cell, value)
        before, after = self._previous[cell], self._next[cell]
        self._next[before] = self._previous[after] = cell
        self.blank_count += 1

    # What each board says of its constraints.

    @abstractmethod
    def _toggle(self, cell: int, value: int) -> None:
        """Eliminate a candidate, or give it back."""

    @abstractmethod
    def _narrow(self, cell: int, value: int) -> None:
        """Write the value; take away the cell's candidates, and those that it rules out."""

    @abstractmethod
    def _widen(self, cell: int, value: int) -> None:
        """Undo `_narrow`."""

    @abstractmethod
    def _starves(self, cell: int, value: int) -> bool:
        """Whether the value would take a peer's last candidates."""

    @abstractmethod
    def _is_narrow(self, cell: int) -> bool:
        """False if a blank has candidates enough to support any of a peer's."""

    @abstractmethod
    def _revise(self, cell: int) -> Iterator[int]:
        """Eliminate what a narrow blank's candidates cannot support, and yield each loser."""

    @abstractmethod
    def _culprits(self, cell: int, value: int, depths: IntBuffer) -> Sequence[int]:
        """The cells that ruled a value out first, by the depths at which they were filled."""
