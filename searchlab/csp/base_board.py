"""What the boards of systematic and of local search share: the shape, the values and chance."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from searchlab.core.counters import Counters
from searchlab.core.errors import GivingUp
from searchlab.core.layout import fail

_WORD = 0xFFFFFFFF


class BaseBoard(Counters):
    """A *cell* is a variable, and a *unit* is the cells of one constraint. *Peers* share a unit.

    Cells are numbered from 0 and values from 1. Public methods check their arguments. A field that
    is `Any` here is a sequence, which each board lays out in its own way.
    """

    size: int
    """The most values that a cell has."""
    cell_count: int
    unit_count: int
    blank_count: int

    _random_state: int
    _values: Any

    def value(self, cell: int) -> int:
        """The value in a cell, or 0 if it is blank."""
        self._check_cell(cell)
        value: int = self._values[cell]
        return value

    def is_blank(self, cell: int) -> bool:
        return self.value(cell) == 0

    @abstractmethod
    def peers(self, cell: int) -> Sequence[int]: ...

    @abstractmethod
    def unit(self, unit: int) -> Sequence[int]: ...

    @abstractmethod
    def units_of(self, cell: int) -> Sequence[int]: ...

    def random(self) -> float:
        """The next number in [0, 1) of the run's seeded sequence, the same on both engines."""
        self._random_state = (self._random_state + 0x9E3779B9) & _WORD
        mixed = self._random_state
        for _ in range(3):
            mixed = ((mixed >> 16 ^ mixed) * 0x45D9F3B) & _WORD
        return mixed / (_WORD + 1)

    def give_up(self) -> None:
        """End the run without an answer. It proves nothing about the puzzle."""
        raise GivingUp

    def _start_run(self, seed: int) -> None:
        self.steps = self.peak_frontier = self.frontier_size = 0
        self._random_state = seed & _WORD

    def _check_value(self, value: int) -> None:
        if not 1 <= value <= self.size:
            fail("there is no value %d: values run from 1 to %d", value, self.size)

    def _check_cell(self, cell: int) -> None:
        if not 0 <= cell < self.cell_count:
            fail("there is no cell %d: cells run from 0 to %d", cell, self.cell_count - 1)

    def _check_unit(self, unit: int) -> None:
        if not 0 <= unit < self.unit_count:
            fail("there is no unit %d: units run from 0 to %d", unit, self.unit_count - 1)
