"""An inference that needs each unit to hold every value."""

from searchlab.core.bits import lowest
from searchlab.sudoku.board import Board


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
