"""What any board can say of its moves, in the user's words."""

from collections.abc import Sequence
from typing import NamedTuple

from searchlab.csp.board import Board

Removal = tuple[int, int]
"""A cell and a value."""


class Names(NamedTuple):
    cells: Sequence[str]
    values: Sequence[Sequence[str]]
    """Each cell's, from its value 1."""


class Cause(NamedTuple):
    text: str
    units: tuple[int, ...] = ()
    """Where to look."""
    cells: tuple[int, ...] = ()
    values: tuple[int, ...] = ()
    """With `cells`, the candidates that make the pattern."""


class Explainer:
    """Reads a board as it stands before a move."""

    def __init__(self, board: Board, names: Names) -> None:
        self.board, self.names = board, names

    def cause(self, technique: str, removals: Sequence[Removal]) -> Cause | None:
        """None for a technique that is not built in."""
        return None

    def only_place(self, cell: int, value: int) -> Cause | None:
        """If a unit needs the value, and has no other place for it."""
        return None

    def obstacle(self, cell: int = -1, unit: int = -1) -> Cause:
        """Why a node is dead: the cell or unit that was blamed, or else the first at fault."""
        board, names = self.board, self.names.cells
        if cell >= 0 and board.candidate_count(cell):
            return Cause(f"no value of {names[cell]} is worth trying", cells=(cell,))
        for blank in [cell] if cell >= 0 else board.blank_cells() if unit < 0 else ():
            if board.candidate_count(blank) == 0:
                return Cause(f"{names[blank]} has no candidate", cells=(blank,))
        return self._unit_at_fault(unit) or Cause("no value is worth trying")

    def _unit_at_fault(self, unit: int) -> Cause | None:
        return None
