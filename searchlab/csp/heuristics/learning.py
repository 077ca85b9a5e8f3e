"""Parts that learn from dead ends. They use nothing that a plug-in could not."""

from math import inf

from searchlab.csp.board import Board

_DEAD_ENDS_PER_TERM = 100


def wdeg(board: Board) -> int:
    """dom/wdeg: the fewest candidates for the dead ends met in the blank's units."""
    failures, best, least = board.state(), -1, inf
    for cell in board.blank_cells():
        weight = 1.0
        for unit in board.units_of(cell):
            weight += failures[unit]
        if board.candidate_count(cell) / weight < least:
            best, least = cell, board.candidate_count(cell) / weight
    return best


def weight_count(board: Board) -> int:
    return max(board.unit_count, 1)


def blame_units(board: Board, cell: int, unit: int) -> None:
    failures = board.state()
    if unit >= 0:
        failures[unit] += 1
    elif cell >= 0:
        for own in board.units_of(cell):
            failures[own] += 1


def restarts(board: Board, cell: int, unit: int) -> None:
    """Begin again after 100, 100, 200, 100, 100, 200, 400, ... dead ends: Luby's sequence."""
    state = board.state()  # The restarts so far, and the dead ends since the last.
    state[1] += 1
    if state[1] >= _DEAD_ENDS_PER_TERM * luby(int(state[0]) + 1):
        state[0], state[1] = state[0] + 1, 0
        board.restart()


def luby(term: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, ... It has no bound, so some descent has room to finish the search."""
    while True:
        half = 1
        while 2 * half <= term:
            half *= 2
        if term == 2 * half - 1:
            return half
        term -= half - 1
