"""What best-first search sorts its frontier by: an estimate, then a tie-break. Lower is better."""

from math import inf

from searchlab.csp.board import Board


def is_stuck(board: Board) -> bool:
    for cell in board.blank_cells():
        if board.candidate_count(cell) == 0:
            return True
    return False


def blanks(board: Board) -> float:
    """The blanks left, or infinity once one has no candidate. Admissible."""
    return inf if is_stuck(board) else board.blank_count


def candidates(board: Board) -> float:
    """The candidates left on the board, or infinity once a blank has none. Not admissible."""
    return inf if is_stuck(board) else board.candidates_left()


def deepest(board: Board) -> float:
    """Deeper first, then fewest candidates left, then oldest."""
    most_candidates = board.cell_count * board.size
    return board.blank_count * (most_candidates + 1) + board.candidates_left()


def oldest(board: Board) -> float:
    """By age alone."""
    return 0
