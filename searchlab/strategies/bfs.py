"""Breadth-first search: expand the nodes in the order in which they were made."""

from searchlab.core.bits import bit, count
from searchlab.core.board import Board
from searchlab.core.budget import Budget
from searchlab.core.geometry import Geometry
from searchlab.engine.choice import Engine
from searchlab.strategies.frontier import Frontier
from searchlab.strategies.order import Order
from searchlab.strategies.parts import Parts
from searchlab.strategies.strategy import Binding


def explore(board: Board, parts: Parts, frontier: Frontier) -> bool:
    """With a first-in first-out frontier, this is breadth-first search."""
    if parts.start(board):
        frontier.push(board, parts)
    while frontier.waiting > 0:
        frontier.pop(board)
        if board.blank_count == 0:
            return True
        cell = parts.choose_cell(board)
        options = untried = parts.options(board, cell)
        parent = board.mark()
        while untried:
            value = parts.next_value(cell, untried)
            untried ^= bit(value)
            board.place(cell, value, count(options))
            if parts.infer(board):
                frontier.push(board, parts)
            board.rewind(parent)
    return False


class Queue(Frontier):
    """First in, first out. Nodes are stored in order of age, so the queue is just a cursor."""

    _head: int = 0

    def push(self, board: Board, parts: Parts) -> None:
        self._store(board)

    def pop(self, board: Board) -> None:
        while not self._is_node(self._head):
            self._head += 1
        self._restore(board, self._head)
        self._head += 1


class BFS(Order):
    """Breadth-first search: level by level."""

    name = "bfs"

    def _bind(self, engine: Engine, geometry: Geometry) -> Binding:
        return bind_frontier(self, engine, geometry, Queue)


def bind_frontier(
    order: Order, engine: Engine, geometry: Geometry, kind: type[Frontier], **options: int
) -> Binding:
    parts = engine.struct(Parts(order.parts, geometry))

    def arguments(budget: Budget) -> tuple[Parts, Frontier]:
        # A new frontier for each run, so that its memory goes back to the system afterwards.
        return parts, engine.struct(kind(geometry, budget.memory_bytes, **options))

    return Binding(engine.function(explore, frontier=kind), arguments, parts)
