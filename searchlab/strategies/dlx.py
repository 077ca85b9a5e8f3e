"""Knuth's Algorithm X with dancing links.

Sudoku as exact cover: a *row* puts a value in a cell, and a *column* is a need that exactly one
row must meet: a cell needs a value, or a unit needs a place for a value. Branching on the column
with the fewest rows therefore branches on units as well as on cells.
"""

from typing import Annotated

from searchlab.core.arguments import whole_number
from searchlab.core.bits import members
from searchlab.core.board import NEVER, Board
from searchlab.core.geometry import MAX_CELLS, MAX_SIZE, Geometry
from searchlab.core.layout import Struct
from searchlab.engine.choice import Engine
from searchlab.strategies.strategy import Algorithm, Binding


def algorithm_x(board: Board, links: "Links") -> bool:
    """Search until `links.wanted` solutions are found, and say whether they were."""
    links.build(board)
    return cover_all(board, links, 1)


def cover_all(board: Board, links: "Links", depth: int) -> bool:
    if board.blank_count == 0:
        links.found += 1
        return links.found == links.wanted
    if board.steps > links.last_step:
        return True
    board.note_frontier(depth)
    column = links.shortest_column()
    options, mark = links.height[column], board.mark()
    if options == 0:
        board.dead_end()
        return False
    links.cover(column)
    row = links.down[column]
    while row != column:
        board.place(links.cell[row >> 2], links.value[row >> 2], options)
        for turn in (1, 2, 3):
            links.cover(links.column[row ^ turn])
        if cover_all(board, links, depth + 1):
            return True
        for turn in (3, 2, 1):
            links.uncover(links.column[row ^ turn])
        board.rewind(mark)
        row = links.down[row]
    links.uncover(column)
    return False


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


class DLX(Algorithm):
    """Knuth's Algorithm X with dancing links."""

    name = "dlx"

    def _bind(self, engine: Engine, geometry: Geometry) -> Binding:
        links = engine.struct(Links(geometry, wanted=1))
        return Binding(engine.function(algorithm_x), lambda budget: (links,))


class SolutionCounter(Algorithm):
    """Dancing links, going on past the first solution until it has `limit` of them."""

    def __init__(self, limit: int) -> None:
        self.name, self._limit = "count", min(whole_number("limit", limit), NEVER)

    def _bind(self, engine: Engine, geometry: Geometry) -> Binding:
        links = engine.struct(Links(geometry, self._limit))
        search = engine.function(algorithm_x)
        return Binding(search, lambda budget: (links,), solutions_found=lambda: links.found)
