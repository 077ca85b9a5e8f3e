"""A puzzle as a Boolean formula. The variable for a value in a cell is true if it goes there."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from searchlab.core.bits import members
from searchlab.sudoku.board import Board


class Formula:
    """Each blank has exactly one value, and each missing value exactly one place in its unit.

    Only candidates get variables: the givens have settled the rest.
    """

    def __init__(self, board: Board) -> None:
        self._board = board
        choices = (
            (cell, value) for cell in board.blank_cells() for value in board.candidates(cell)
        )
        self._variables = {choice: number for number, choice in enumerate(choices, 1)}
        self.clauses = [clause for group in self._groups() for clause in _exactly_one(group)]

    def grid(self, model: Sequence[int]) -> bytes:
        cells, true = bytearray(self._board._grid()), set(model)
        for (cell, value), variable in self._variables.items():
            if variable in true:
                cells[cell] = value
        return bytes(cells)

    def _groups(self) -> Iterator[list[int]]:
        board, variables = self._board, self._variables
        for cell in board.blank_cells():
            yield [variables[cell, value] for value in board.candidates(cell)]
        for unit in range(board.unit_count):
            for value in members(board.missing_mask(unit)):
                yield [variables[c, value] for c in board.unit(unit) if (c, value) in variables]


def _exactly_one(variables: list[int]) -> Iterator[Sequence[int]]:
    yield variables
    yield from combinations([-variable for variable in variables], 2)
