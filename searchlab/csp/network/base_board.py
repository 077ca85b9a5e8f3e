"""What the two boards of a constraint problem share: its network."""

from collections.abc import Sequence

from searchlab.core.layout import IntBuffer, zeroed
from searchlab.csp.base_board import BaseBoard
from searchlab.csp.network.network import Network


class OnNetwork(BaseBoard):
    """A cell's values are numbered from 1 in the order of its domain."""

    _network: Network
    _values: IntBuffer

    def __init__(self, network: Network) -> None:
        super().__init__()
        self._network, self._values = network, zeroed(network.cell_count + 1)
        self.size, self.unit_count = network.size, network.unit_count
        self.cell_count = self.blank_count = network.cell_count

    def peers(self, cell: int) -> Sequence[int]:
        self._check_cell(cell)
        return self._network.peers.of(cell)

    def unit(self, unit: int) -> Sequence[int]:
        self._check_unit(unit)
        return self._network.units.of(unit)

    def units_of(self, cell: int) -> Sequence[int]:
        self._check_cell(cell)
        return self._network.units_of.of(cell)
