"""A* and greedy search: breadth-first search's loop, with a priority queue as the frontier."""

from math import inf

from searchlab.core.board import Board
from searchlab.core.geometry import Geometry
from searchlab.core.layout import Reals, reserve
from searchlab.engine.choice import Engine
from searchlab.strategies.bfs import bind_frontier
from searchlab.strategies.frontier import Frontier
from searchlab.strategies.order import Order
from searchlab.strategies.parts import Parts
from searchlab.strategies.strategy import Binding

# (priority, tie-break, node). Nodes are numbered by age, which settles the remaining ties.
Entry = tuple[float, float, float]
_ENTRY_WORDS = 3


class PriorityQueue(Frontier):
    """Lowest f = g + h first. A binary heap in a buffer, as heapq's lists cannot be budgeted."""

    _weight_of_g: int
    _heap: Reals

    def __init__(self, geometry: Geometry, memory_bytes: int, weight_of_g: int) -> None:
        super().__init__(geometry, memory_bytes)
        self._weight_of_g = weight_of_g
        self._heap = reserve(memory_bytes).cast("d")
        self._heap[0] = 0.0
        self._free_words = min(self._free_words, len(self._heap))

    def push(self, board: Board, parts: Parts) -> None:
        g, h = board.cell_count - board.blank_count, parts.estimate(board)
        if h == inf:
            board.dead_end()
            return
        self._spend(_ENTRY_WORDS)
        entry = (self._weight_of_g * g + h, parts.tie_break(board), float(self._store(board)))
        slot = self.waiting - 1
        while slot > 0 and entry < self._get((slot - 1) // 2):
            self._put(slot, self._get((slot - 1) // 2))
            slot = (slot - 1) // 2
        self._put(slot, entry)

    def pop(self, board: Board) -> None:
        self._restore(board, int(self._get(0)[2]))
        self._spend(-_ENTRY_WORDS)
        last, slot = self._get(self.waiting), 0
        while 2 * slot + 1 < self.waiting:
            child = 2 * slot + 1
            if child + 1 < self.waiting and self._get(child + 1) < self._get(child):
                child += 1
            if last < self._get(child):
                break
            self._put(slot, self._get(child))
            slot = child
        self._put(slot, last)

    def _get(self, slot: int) -> Entry:
        start = _ENTRY_WORDS * slot
        return self._heap[start], self._heap[start + 1], self._heap[start + 2]

    def _put(self, slot: int, entry: Entry) -> None:
        start = _ENTRY_WORDS * slot
        self._heap[start], self._heap[start + 1], self._heap[start + 2] = entry


class AStar(Order):
    """A*: lowest f = g + h first, where g is the cells filled and h is the estimate."""

    name = "astar"
    defaults = ("mrv", "ascending", "blanks", "deepest")

    def _bind(self, engine: Engine, geometry: Geometry) -> Binding:
        return bind_frontier(self, engine, geometry, PriorityQueue, weight_of_g=1)


class Greedy(Order):
    """Greedy best-first search: lowest estimate first."""

    name = "greedy"
    defaults = ("mrv", "ascending", "candidates", "deepest")

    def _bind(self, engine: Engine, geometry: Geometry) -> Binding:
        return bind_frontier(self, engine, geometry, PriorityQueue, weight_of_g=0)
