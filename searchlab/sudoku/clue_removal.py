"""Turns a full grid into a puzzle by taking out each clue that the others force."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from searchlab.core.layout import WORD_BYTES, ByteBuffer, IntBuffer, Struct, reserve
from searchlab.csp.operations import Parts, parts_for
from searchlab.csp.part import Part
from searchlab.sudoku.board import Board
from searchlab.sudoku.geometry import Geometry
from searchlab.sudoku.links import Links
from searchlab.sudoku.search.algorithm_x import algorithm_x

# No 9x9 proof comes near this. Larger ones can take hours, and then the clue simply stays.
_STEPS_PER_PROOF = 4000


_Parts: Any = parts_for(Parts, Board)


def remove_clues(board: Board, remover: "ClueRemover", fewest_clues: int) -> int:
    """Try the cells in `remover.order`, blanking them in `remover.grid`. Returns the clues left."""
    grid, clues = remover.grid, board.cell_count
    for turn in range(board.cell_count):
        if clues <= fewest_clues:
            break
        cell = remover.order[turn]
        value, grid[cell] = grid[cell], 0
        board.rewind(0)
        for other in range(board.cell_count):
            if grid[other]:
                board.place(other, grid[other])
        if board.candidate_count(cell) == 1 or remover.is_forced(board, cell, value):
            clues -= 1
        else:
            grid[cell] = value
    return clues


class ClueRemover(Struct):
    grid: ByteBuffer
    order: IntBuffer

    def __init__(self, geometry: Geometry) -> None:
        self.grid = reserve(geometry.cell_count)
        self.order = reserve(WORD_BYTES * geometry.cell_count).cast("q")

    @abstractmethod
    def is_forced(self, board: Board, cell: int, value: int) -> bool:
        """Whether the clues on the board show that the cell holds that value."""


class SearchingClueRemover(ClueRemover):
    """Forced means that no solution has another value there."""

    _links: Links

    def __init__(self, geometry: Geometry) -> None:
        super().__init__(geometry)
        self._links = Links(geometry, wanted=1)

    def is_forced(self, board: Board, cell: int, value: int) -> bool:
        board.eliminate(cell, value)
        self._links.last_step = board.steps + _STEPS_PER_PROOF
        return not algorithm_x(board, self._links)


class ReasoningClueRemover(ClueRemover):
    """Forced means that the given inferences alone solve the puzzle."""

    _parts: _Parts

    def __init__(self, geometry: Geometry, parts: Sequence[Part]) -> None:
        super().__init__(geometry)
        self._parts = _Parts(parts, Board(geometry))

    def is_forced(self, board: Board, cell: int, value: int) -> bool:
        return bool(self._parts.start(board) and board.blank_count == 0)
