"""Min-conflicts: fill the board; then give a random conflicted cell its least conflicting value."""

from math import inf

from searchlab.csp.local_board import LocalBoard

NOISE = 0.15
"""The chance of a random value instead. Without it, the search stays in its first local minimum."""
NOISY_SIZE = 25
"""Among more values, a random one takes ever longer to repair, so the chance falls."""


def min_conflicts(board: LocalBoard) -> bool:
    for cell in range(board.cell_count):
        if not board.is_given(cell):
            if len(board.candidates(cell)) == 0:
                return False
            board.move(cell, least_conflicting_value(board, cell))
    noise = NOISE * min(NOISY_SIZE / board.size, 1.0) ** 2
    while board.conflicts > 0:
        cell = board.random_below(board.cell_count)
        if not board.is_given(cell) and board.conflicts_of(cell, board.value(cell)) > 0:
            if board.random() < noise:
                values = board.candidates(cell)
                board.move(cell, values[board.random_below(len(values))])
            else:
                board.move(cell, least_conflicting_value(board, cell))
    return True


def least_conflicting_value(board: LocalBoard, cell: int) -> int:
    best, fewest = 0, inf
    for value in board.candidates(cell):
        conflicts = board.conflicts_of(cell, value) + board.random()  # The fraction breaks ties.
        if conflicts < fewest:
            best, fewest = value, conflicts
    return best
