"""What Sudoku's two boards share: the shape of the grid."""

from collections.abc import Sequence
from typing import Annotated

from searchlab.core.layout import Table
from searchlab.csp.base_board import BaseBoard
from searchlab.sudoku.geometry import MAX_CELLS, Geometry

PerCell = Annotated[list[int], MAX_CELLS + 1]


class Grid(BaseBoard):
    box_height: int
    box_width: int

    _peers: Table
    _units: Table
    _units_of: Table
    _row: PerCell
    _column: PerCell
    _box: PerCell
    _values: PerCell

    def __init__(self, geometry: Geometry) -> None:
        super().__init__()
        self.geometry = geometry
        self.size, self.cell_count = geometry.size, geometry.cell_count
        self.box_height, self.box_width = geometry.box_height, geometry.box_width
        self.unit_count = len(geometry.units)
        self._peers, self._units, self._units_of = geometry.peers, geometry.units, geometry.units_of
        self._row, self._column, self._box = map(list, zip(*geometry.units_of, strict=True))
        self._values = [0] * (self.cell_count + 1)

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

    def _grid(self) -> bytes:
        return bytes(self._values[: self.cell_count])
