"""The nodes that wait to be expanded, stored as a tree of moves.

A node costs one word: the move that made it, and a link to its parent. There is only one board;
popping a node rewinds it to the nearest common ancestor and replays the moves from there. An
inference's moves are links in the same tree that never wait themselves.

    word = parent << 27 | move << 1 | 1 if it is a node of the search
"""

from searchlab.core.errors import OutOfRoom
from searchlab.core.heap import HEAP_ITEM_WORDS, Heap
from searchlab.core.layout import (
    WORD_BYTES,
    IntBuffer,
    Struct,
    can_prefetch,
    prefetch,
    reserve,
    zeroed,
)
from searchlab.csp.board import MOVE_BITS, Board

_PARENT_SHIFT = MOVE_BITS + 1
_MOVE_MASK = (1 << MOVE_BITS) - 1
# A queue reads every level of the tree from left to right: more streams than a processor follows.
# Dead branches make it skip, so the next few cache lines are asked for, and one further on.
_AHEAD = (8, 16, 24, 64)


class Frontier(Struct):
    """Subclasses decide which node comes next."""

    waiting: int
    _free_words: int
    _tree: IntBuffer
    _tree_size: int
    _popped_mark: int
    # The links from the root to the node popped last. A link's number exceeds its parent's.
    _path: IntBuffer
    _to_replay: IntBuffer

    def __init__(self, board: Board, memory_bytes: int) -> None:
        self._tree = reserve(memory_bytes).cast("q")
        self._tree[0] = 0  # The root. Writing it now keeps the first page fault off the clock.
        self._free_words = min(len(self._tree) - 1, memory_bytes // WORD_BYTES)
        self._tree_size, self.waiting, self._popped_mark = 1, 0, 0
        longest_path = board.cell_count * (board.size + 1) + 1
        self._path, self._to_replay = zeroed(longest_path), zeroed(longest_path)

    def _spend(self, words: int) -> None:
        self._free_words -= words
        if self._free_words < 0:
            raise OutOfRoom

    def _store(self, board: Board) -> int:
        self._spend(board.mark() - self._popped_mark)
        node = self._path[self._popped_mark]
        for position in range(self._popped_mark, board.mark()):
            self._tree[self._tree_size] = node << _PARENT_SHIFT | board._trail[position] << 1
            node = self._tree_size
            self._tree_size += 1
        self._tree[node] |= 1
        self.waiting += 1
        board.note_frontier(self.waiting)
        return node

    def _restore(self, board: Board, node: int) -> None:
        shared, pending = self._popped_mark, 0
        while node != self._path[shared]:
            if node > self._path[shared]:
                self._to_replay[pending] = node
                pending += 1
                self._look_ahead(node)
                node = self._tree[node] >> _PARENT_SHIFT
            else:
                shared -= 1
        board.rewind(shared)
        for index in range(pending - 1, -1, -1):
            link = self._to_replay[index]
            board._apply(self._tree[link] >> 1 & _MOVE_MASK)
            self._path[board.mark()] = link
        self._popped_mark = board.mark()
        self.waiting -= 1
        board.note_frontier(self.waiting)

    def _look_ahead(self, node: int) -> None:
        if can_prefetch():
            for words in _AHEAD:
                prefetch(self._tree, node + words)


class Queue(Frontier):
    """First in, first out. Nodes are stored in order of age, so the queue is just a cursor."""

    _head: int = 0

    def push(self, board: Board) -> None:
        """Add the board's present state, a child of the node popped last."""
        self._store(board)

    def pop(self, board: Board) -> None:
        """Put the board in the state of the next node."""
        while self._tree[self._head] & 1 == 0:
            self._head += 1
        self._restore(board, self._head)
        self._head += 1


class PriorityQueue(Frontier):
    """Lowest priority first, then lowest tie-break, then oldest."""

    _heap: Heap

    def __init__(self, board: Board, memory_bytes: int) -> None:
        super().__init__(board, memory_bytes)
        self._heap = Heap(memory_bytes)
        self._free_words = min(self._free_words, HEAP_ITEM_WORDS * self._heap.capacity + 2)

    def push(self, board: Board, priority: float, tie_break: float) -> None:
        self._spend(HEAP_ITEM_WORDS)
        self._heap.push((priority, tie_break, float(self._store(board))))

    def pop(self, board: Board) -> None:
        self._restore(board, int(self._heap.pop()))
        self._spend(-HEAP_ITEM_WORDS)
