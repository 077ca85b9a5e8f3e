"""Turns a full grid into a puzzle by taking out each clue that the others force."""

from abc import abstractmethod
from collections.abc import Sequence

from searchlab.core.board import Board
from searchlab.core.geometry import Geometry
from searchlab.core.layout import WORD_BYTES, Octets, Struct, Words, reserve
from searchlab.heuristics.part import Part
from searchlab.strategies.dlx import Links, algorithm_x
from searchlab.strategies.parts import Parts

# No 9x9 proof comes near this. Larger ones can take hours, and then the clue simply stays.
_STEPS_PER_PROOF = 4000


def dig(board: Board, digger: "Digger", fewest_clues: int) -> int:
    """Try the cells in `digger.order`, blanking them in `digger.grid`. Returns the clues left."""
    grid, clues = digger.grid, board.cell_count
    for turn in range(board.cell_count):
        if clues <= fewest_clues:
            break
        cell = digger.order[turn]
        value, grid[cell] = grid[cell], 0
        board.rewind(0)
        for other in range(board.cell_count):
            if grid[other]:
                board.place(other, grid[other])
        if board.candidate_count(cell) == 1 or digger.is_forced(board, cell, value):
            clues -= 1
        else:
            grid[cell] = value
    return clues


class Digger(Struct):
    grid: Octets
    order: Words

    def __init__(self, geometry: Geometry) -> None:
        self.grid = reserve(geometry.cell_count)
        self.order = reserve(WORD_BYTES * geometry.cell_count).cast("q")

    @abstractmethod
    def is_forced(self, board: Board, cell: int, value: int) -> bool:
        """Whether the clues on the board show that the cell holds that value."""


class SearchingDigger(Digger):
    """Forced means that no solution has another value there."""

    _links: Links

    def __init__(self, geometry: Geometry) -> None:
        super().__init__(geometry)
        self._links = Links(geometry, wanted=1)

    def is_forced(self, board: Board, cell: int, value: int) -> bool:
        board.eliminate(cell, value)
        self._links.last_step = board.steps + _STEPS_PER_PROOF
        return not algorithm_x(board, self._links)


class ReasoningDigger(Digger):
    """Forced means that the given inferences alone solve the puzzle."""

    _parts: Parts

    def __init__(self, geometry: Geometry, parts: Sequence[Part]) -> None:
        super().__init__(geometry)
        self._parts = Parts(parts, geometry)

    def is_forced(self, board: Board, cell: int, value: int) -> bool:
        return self._parts.start(board) and board.blank_count == 0
