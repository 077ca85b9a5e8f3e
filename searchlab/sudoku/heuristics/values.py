"""Value orders rank a cell's candidates, lowest first; filters say which are worth trying."""

from searchlab.core.bits import bit
from searchlab.sudoku.board import Board


def ascending(board: Board, cell: int, value: int) -> float:
    """1, 2, 3, ..."""
    return value


def descending(board: Board, cell: int, value: int) -> float:
    """The largest value first."""
    return -value


def random(board: Board, cell: int, value: int) -> float:
    """A random order, fixed by the seed."""
    return board.random()


def lcv(board: Board, cell: int, value: int) -> float:
    """Least constraining value: the one that the fewest blank peers have as a candidate."""
    constrained = 0
    for peer in board.peers(cell):
        constrained += board.is_candidate(peer, value)
    return constrained


def lookahead(board: Board, cell: int, value: int) -> bool:
    """Skip a value that is some blank peer's only candidate."""
    for peer in board.peers(cell):
        if board.candidate_mask(peer) == bit(value):
            return False
    return True
