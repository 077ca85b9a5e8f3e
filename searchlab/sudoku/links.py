"""Dancing links: the exact-cover matrix that Algorithm X searches."""

from typing import Annotated

from searchlab.core.bits import members
from searchlab.core.counters import NEVER
from searchlab.core.layout import Struct
from searchlab.sudoku.board import Board
from searchlab.sudoku.geometry import MAX_CELLS, MAX_SIZE, Geometry

PerColumn = Annotated[list[int], 4 * MAX_CELLS + 1]
PerRow = Annotated[list[int], MAX_CELLS * (MAX_SIZE + 1) + 1]
PerNode = Annotated[list[int], 4 * (MAX_CELLS * (MAX_SIZE + 1) + 1)]


class Links(Struct):
    """The sparse matrix. Node 0 heads the ring of columns, whose own heads follow it.

    A row is four nodes side by side, so `node ^ 1`, `^ 2` and `^ 3` are a node's neighbours.
    """

    wanted: int
    found: int
    last_step: int
    """Past it, the search stops as if it had succeeded. The generator plays safe that way."""
    left: PerColumn
    right: PerColumn
    height: PerColumn
    cell: PerRow
    value: PerRow
    up: PerNode
    down: PerNode
    column: PerNode

    def __init__(self, geometry: Geometry, wanted: int) -> None:
        self.wanted, self.found, self.last_step = wanted, 0, NEVER
        columns, rows = 4 * geometry.cell_count + 1, geometry.cell_count * (geometry.size + 1) + 1
        self.left, self.right, self.height = ([0] * columns for _ in range(3))
        self.cell, self.value = [0] * rows, [0] * rows
        self.up, self.down, self.column = ([0] * 4 * rows for _ in range(3))

    def build(self, board: Board) -> None:
        """Link up what the board leaves open: its blanks, missing values and candidates."""
        self.found = self.left[0] = self.right[0] = 0
        for cell in board.blank_cells():
            self._add_column(1 + cell)
        for unit in range(board.unit_count):
            for value in members(board.missing_mask(unit)):
                self._add_column(board.cell_count + unit * board.size + value)
        row = board.cell_count + 1
        for cell in board.blank_cells():
            for value in board.candidates(cell):
                self.cell[row], self.value[row] = cell, value
                self._add_node(4 * row, 1 + cell)
                for offset, unit in enumerate(board.units_of(cell), 1):
                    self._add_node(4 * row + offset, board.cell_count + unit * board.size + value)
                row += 1

    def shortest_column(self) -> int:
        best = column = self.right[0]
        fewest = self.height[best]
        while column != 0 and fewest > 0:
            if self.height[column] < fewest:
                best, fewest = column, self.height[column]
            column = self.right[column]
        return best

    def cover(self, column: int) -> None:
        """Unlink a column, and the rows that meet it from their other columns."""
        left, right = self.left[column], self.right[column]
        self.right[left], self.left[right] = right, left
        row = self.down[column]
        while row != column:
            for node in (row ^ 1, row ^ 2, row ^ 3):
                up, down = self.up[node], self.down[node]
                self.down[up], self.up[down] = down, up
                self.height[self.column[node]] -= 1
            row = self.down[row]

    def uncover(self, column: int) -> None:
        """Undo `cover`: an unlinked node still points to its place."""
        row = self.up[column]
        while row != column:
            for node in (row ^ 3, row ^ 2, row ^ 1):
                self.down[self.up[node]] = self.up[self.down[node]] = node
                self.height[self.column[node]] += 1
            row = self.up[row]
        self.right[self.left[column]] = self.left[self.right[column]] = column

    def _add_column(self, column: int) -> None:
        last = self.left[0]
        self.left[column], self.right[column] = last, 0
        self.right[last] = self.left[0] = column
        self.up[column] = self.down[column] = column
        self.height[column] = 0

    def _add_node(self, node: int, column: int) -> None:
        last = self.up[column]
        self.up[node], self.down[node], self.column[node] = last, column, column
        self.down[last] = self.up[column] = node
        self.height[column] += 1
