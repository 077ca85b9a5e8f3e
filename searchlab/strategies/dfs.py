"""Depth-first search: go deeper while you can; at a dead end, return to the latest open branch."""

from typing import Annotated

from searchlab.core.bits import bit, count
from searchlab.core.board import Board
from searchlab.core.geometry import MAX_CELLS, Geometry
from searchlab.core.layout import Struct
from searchlab.engine.choice import Engine
from searchlab.strategies.order import Order, PartLike
from searchlab.strategies.parts import Parts
from searchlab.strategies.strategy import Binding


def depth_first(board: Board, parts: Parts, stack: "Stack") -> bool:
    stack.clear()
    cell = depth = 0
    alive = parts.start(board)
    while not alive or board.blank_count > 0:
        untried = 0
        if alive:
            depth += 1
            board.note_frontier(depth)
            cell = parts.choose_cell(board)
            untried = parts.options(board, cell)
        options = count(untried)
        if options == 0:
            if stack.is_empty():
                return False
            cell, untried, depth = stack.pop(board)
            options = count(untried) + 1  # At least one has been tried.
        value = parts.next_value(cell, untried)
        stack.push(board, cell, untried ^ bit(value), depth)
        board.place(cell, value, options)
        alive = parts.infer(board)
    return True


class Stack(Struct):
    """The branches that still have untried values. A third faster than recursion."""

    _top: int
    _branches: Annotated[list[int], 4 * (MAX_CELLS + 1)]

    def __init__(self, geometry: Geometry) -> None:
        self._top, self._branches = 0, [0] * 4 * (geometry.cell_count + 1)

    def clear(self) -> None:
        self._top = 0

    def is_empty(self) -> bool:
        return self._top == 0

    def push(self, board: Board, cell: int, untried: int, depth: int) -> None:
        """Keep a branch, unless it has nothing left to try."""
        branches, top = self._branches, self._top
        branches[top], branches[top + 1], branches[top + 2] = cell, untried, depth
        branches[top + 3] = board.mark()
        self._top = top + 4 * (untried != 0)  # No `if`: the processor could not predict it.

    def pop(self, board: Board) -> tuple[int, int, int]:
        """Take the board back to the latest branch, and return what was pushed with it."""
        branches, top = self._branches, self._top - 4
        self._top = top
        board.rewind(branches[top + 3])
        return branches[top], branches[top + 1], branches[top + 2]


class DFS(Order):
    """Depth-first search: backtracking."""

    name = "dfs"

    def _bind(self, engine: Engine, geometry: Geometry) -> Binding:
        parts, stack = engine.struct(Parts(self.parts, geometry)), engine.struct(Stack(geometry))
        return Binding(engine.function(depth_first), lambda budget: (parts, stack), parts)


class MRVLCV(DFS):
    """Depth-first search with mrv, lcv and lookahead."""

    defaults = ("mrv", "lcv", "lookahead")

    def __init__(self, *parts: PartLike) -> None:
        super().__init__(*parts)
        if type(self) is MRVLCV:
            self.name = "+".join(part.name for part in self.parts)
