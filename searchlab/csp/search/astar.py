"""A*: expand the node of lowest f = g + h. With no weight on g, it is greedy search."""

from math import inf

from searchlab.csp.board import Board
from searchlab.csp.frontier import PriorityQueue
from searchlab.csp.operations import Parts


def astar(board: Board, parts: Parts, frontier: PriorityQueue, weight_of_g: int) -> bool:
    if parts.start(board):
        add(board, parts, frontier, weight_of_g)
    while frontier.waiting > 0:
        frontier.pop(board)
        if board.blank_count == 0:
            return True
        for child in parts.children(board):
            add(child, parts, frontier, weight_of_g)
    return False


def add(node: Board, parts: Parts, frontier: PriorityQueue, weight_of_g: int) -> None:
    g, h = node.cell_count - node.blank_count, parts.estimate(node)
    if h == inf:
        parts.dead_end(node, -1)
    else:
        frontier.push(node, weight_of_g * g + h, parts.tie_break(node))
