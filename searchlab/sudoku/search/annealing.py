"""Simulated annealing: try a random move; keep a worse one with a chance that falls as it cools.

Every box holds each value once, and a move swaps two of its cells, so only lines have conflicts.
"""

from math import exp

from searchlab.sudoku.local_board import LocalBoard

HOT, COLD = 0.45, 0.25
COOLING = 0.99999


def anneal(board: LocalBoard) -> bool:
    fill_boxes(board)
    if not can_swap(board):
        return board.conflicts == 0
    temperature = HOT
    while board.conflicts > 0:
        before = board.conflicts
        swap_in_a_box(board)
        worsening = board.conflicts - before
        if worsening > 0 and board.random() >= exp(-worsening / temperature):
            board.undo()
        temperature = temperature * COOLING if temperature > COLD else HOT  # Reheat when frozen.
    return True


def fill_boxes(board: LocalBoard) -> None:
    """Put each box's missing values into its blanks, at random."""
    for box in range(2 * board.size, 3 * board.size):
        for value in range(1, board.size + 1):
            is_missing = True
            for cell in board.unit(box):
                is_missing &= board.value(cell) != value
            while is_missing:
                cell = board.unit(box)[board.random_below(board.size)]
                if board.is_blank(cell):
                    board.move(cell, value)
                    is_missing = False


def can_swap(board: LocalBoard) -> bool:
    for box in range(2 * board.size, 3 * board.size):
        free = 0
        for cell in board.unit(box):
            free += not board.is_given(cell)
        if free > 1:
            return True
    return False


def swap_in_a_box(board: LocalBoard) -> None:
    while True:
        cell = board.random_below(board.cell_count)
        other = board.unit(board.units_of(cell)[2])[board.random_below(board.size)]
        if cell != other and not (board.is_given(cell) or board.is_given(other)):
            board.swap(cell, other)
            return
