"""Conflict-directed backjumping: from a dead end, go back to its latest cause."""

from searchlab.csp.board import Board
from searchlab.csp.conflict_sets import ConflictSets
from searchlab.csp.operations import Parts


def backjumping(board: Board, parts: Parts, conflicts: ConflictSets) -> bool:
    return parts.start(board) and backjump(board, parts, conflicts, 1)


def backjump(board: Board, parts: Parts, conflicts: ConflictSets, depth: int) -> bool:
    """If it fails, the conflict set of its depth has the assignments that are to blame."""
    if board.blank_count == 0:
        return True
    board.note_frontier(depth)
    cell = parts.choose_cell(board)
    conflicts.begin(board, cell, depth)
    options, mark = parts.options(board, cell), board.mark()
    for value in parts.in_order(cell, options):
        board.place(cell, value, parts.count(options))
        if not parts.infer(board):
            conflicts.begin(board, board._dead_cell, depth + 1)
        elif backjump(board, parts, conflicts, depth + 1):
            return True
        board.undo(cell, value, mark)
        if not conflicts.pass_up(depth):
            break  # No other value of this cell would help.
    return False
