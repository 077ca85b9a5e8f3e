"""One plug-in of each shape, some under names that later releases build in."""

import searchlab


def remaining(board, cell):
    return len(board.candidates(cell))


@searchlab.cell_order
def wdeg(board):
    best = board.first_blank()
    for cell in board.blank_cells():
        if remaining(board, cell) < remaining(board, best):
            best = cell
    return best


@searchlab.value_order(name="manhattan")
def drawn(board, cell, value):
    return board.random()


@searchlab.inference(cost=7, eliminates=False)
def fc(board):
    for cell in board.blank_cells():
        if board.candidate_count(cell) == 0:
            board.dead_end()
            return


class Tuned(searchlab.DFS):
    name = "tuned"
    defaults = ("mrv", "lcv", "lookahead", "naked", "locked", "presolve")


class Informed(searchlab.AStar):
    def __init__(self):
        super().__init__(wdeg, "hidden")


class Audit(searchlab.Strategy):
    name = "audit"

    def search(self, board):
        return searchlab.BFS("mrv").search(board)
