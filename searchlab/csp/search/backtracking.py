"""Depth-first search: go deeper while you can; at a dead end, undo and try the next value."""

from searchlab.csp.board import Board
from searchlab.csp.operations import Parts


def depth_first(board: Board, parts: Parts) -> bool:
    if parts.start(board, may_restart=True):
        for _ in parts.descents(board):  # Just one, unless a part restarts the search.
            if backtrack(board, parts, 1):
                return True
    return False


def backtrack(board: Board, parts: Parts, depth: int) -> bool:
    if board.blank_count == 0:
        return parts.has_enough_solutions()
    board.note_frontier(depth)
    cell = parts.choose_cell(board)
    options, mark = parts.options(board, cell), board.mark()
    for value in parts.in_order(cell, options):
        board.place(cell, value, parts.count(options))
        if parts.infer(board) and backtrack(board, parts, depth + 1):
            return True
        board.undo(cell, value, mark)
    return False
