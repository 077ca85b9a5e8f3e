"""The board of any constraint problem, for local search."""

from collections.abc import Sequence

from searchlab.core.bits import complement, members
from searchlab.core.layout import IntBuffer, fail, part_of, zeroed
from searchlab.csp.local_board import LocalBoard
from searchlab.csp.network.base_board import OnNetwork
from searchlab.csp.network.network import Network


class LocalNetworkBoard(OnNetwork, LocalBoard):
    """A conflict is two cells whose values clash, or a long unit that is filled and broken."""

    _clashes: IntBuffer
    """For each cell and value, how many peers it would clash with."""
    _numbers: IntBuffer

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self._clashes, self._numbers = (
            zeroed(self.cell_count * self.size + 1),
            zeroed(self.size + 1),
        )
        for value in range(self.size + 1):
            self._numbers[value] = value
        self.conflicts, self._moved = 0, -1

    def is_given(self, cell: int) -> bool:
        self._check_cell(cell)
        return False

    def candidates(self, cell: int) -> Sequence[int]:
        self._check_cell(cell)
        return part_of(self._numbers, 1, self._network.sizes[cell] + 1)

    def is_candidate(self, cell: int, value: int) -> bool:
        self._check_cell(cell)
        self._check_value(value)
        return value <= self._network.sizes[cell]

    def conflicts_of(self, cell: int, value: int) -> int:
        if not self.is_candidate(cell, value):
            fail(
                "cell %d has no value %d: its values end at %d",
                cell,
                value,
                self._network.sizes[cell],
            )
        network, total = self._network, self._clashes[cell * self.size + value]
        for place in network.long_units_of.places(cell):
            unit = network.long_units_of.items[place]
            if network.last_blank(unit, self._values, cell) == -1:
                total += not network.allows(unit, self._values, cell, value)
        return total

    def _write(self, cell: int, value: int) -> None:
        held = self._values[cell]
        if value:
            self.conflicts += self.conflicts_of(cell, value)
            self._tell_peers(cell, value, 1)
        if held:
            self.conflicts -= self.conflicts_of(cell, held)
            self._tell_peers(cell, held, -1)
        self.blank_count += int(value == 0) - int(held == 0)
        self._values[cell] = value

    def _tell_peers(self, cell: int, value: int, change: int) -> None:
        network = self._network
        for arc in network.arcs.places(cell):
            start, row = (
                network.arcs.items[arc] * self.size,
                network.tables[arc] + value * network.words,
            )
            for word in range(network.words):
                for place in members(complement(network.supports[row + word])):
                    self._clashes[start + 64 * word + place] += change
