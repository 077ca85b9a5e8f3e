"""What MRV costs without kept candidates."""

from searchlab.core.bits import bit, count
from searchlab.sudoku.board import Board


def rescan(board: Board) -> int:
    """MRV that works all candidates out from the grid at each node: the same steps, slower."""
    best, fewest = -1, board.size + 1
    for cell in board.blank_cells():
        seen = bit(0)  # A blank peer has the value 0.
        for peer in board.peers(cell):
            seen |= bit(board.value(peer))
        remaining = board.size + 1 - count(seen)
        if remaining < fewest:
            best, fewest = cell, remaining
    return best
