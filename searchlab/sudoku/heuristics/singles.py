"""Inferences that fill the cells whose value is forced."""

from searchlab.core.bits import count, lowest
from searchlab.sudoku.board import Board


def naked(board: Board) -> None:
    """Naked singles: fill each cell that has one candidate."""
    for cell in board.blank_cells():
        candidates = board.candidate_mask(cell)
        if candidates == 0:
            board.dead_end(cell)
            return
        if count(candidates) == 1:
            board.place(cell, lowest(candidates))


def hidden(board: Board) -> None:
    """Hidden singles: place a value that has one place in a unit. With none, it is a dead end."""
    for unit in range(board.unit_count):
        once = twice = 0
        for cell in board.unit(unit):
            twice |= once & board.candidate_mask(cell)
            once |= board.candidate_mask(cell)
        if once != board.missing_mask(unit):
            board.dead_end(unit=unit)
            return
        if once != twice:
            value = lowest(once ^ twice)
            for cell in board.unit(unit):
                if board.is_candidate(cell, value):
                    board.place(cell, value)
            return


def presolve(board: Board) -> None:
    """Fill naked singles until none is left, once, before the search."""
    blanks, backtracks = -1, board.backtracks
    while board.blank_count != blanks and board.backtracks == backtracks:
        blanks = board.blank_count
        naked(board)
