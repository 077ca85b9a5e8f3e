"""Inferences that fill the cells whose value is forced."""

from searchlab.csp.board import Board


def naked(board: Board) -> None:
    """Naked singles: fill each cell that has one candidate."""
    for cell in board.blank_cells():
        remaining = board.candidate_count(cell)
        if remaining == 0:
            board.dead_end(cell)
            return
        if remaining == 1:
            board.place(cell, board.candidates(cell)[0])


def presolve(board: Board) -> None:
    """Fill naked singles until none is left, once, before the search."""
    blanks, backtracks = -1, board.backtracks
    while board.blank_count != blanks and board.backtracks == backtracks:
        blanks = board.blank_count
        naked(board)
