"""Breadth-first search: expand the nodes in the order in which they were made."""

from searchlab.csp.board import Board
from searchlab.csp.frontier import Queue
from searchlab.csp.operations import Parts


def breadth_first(board: Board, parts: Parts, frontier: Queue) -> bool:
    if parts.start(board):
        frontier.push(board)
    while frontier.waiting > 0:
        frontier.pop(board)
        if board.blank_count == 0:
            return True
        for child in parts.children(board):
            frontier.push(child)
    return False
