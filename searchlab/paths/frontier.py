"""The nodes that wait to be expanded. Each node is pushed once, and in order of age."""

from array import array
from math import nan

from searchlab.core.errors import OutOfRoom
from searchlab.core.heap import Heap
from searchlab.core.layout import WORD_BYTES, FloatBuffer, IntBuffer, LaneBuffer, Struct, reserve
from searchlab.paths.tree import FRONTIER_BYTES

_END, _TAKEN = -1, -2
_RECENT = 256
_NODE_BYTES = 4
_NO_KEYS = memoryview(array("d", [nan]) * (2 * _RECENT))


class Frontier(Struct):
    size: int
    capacity: int
    newest_first: bool
    """How a priority queue settles the last ties."""

    def __init__(self, capacity: int) -> None:
        """`capacity` is the most nodes that it will be given."""
        self.size, self.capacity, self.newest_first = 0, capacity, False

    def clear(self) -> None:
        self.size = 0

    def _per_node(self) -> LaneBuffer:
        memory = reserve(_NODE_BYTES * self.capacity + WORD_BYTES, is_scattered=True).cast("i")
        memory[0] = 0  # Keeps the first page fault off the clock.
        return memory


class Queue(Frontier):
    """First in, first out. The waiting nodes are the newest ones, so two numbers describe them."""

    _newest: int = 0

    def push(self, node: int) -> None:
        self._newest = node
        self.size += 1

    def pop(self) -> int:
        self.size -= 1
        return self._newest - self.size


class Stack(Frontier):
    """Last in, first out."""

    _nodes: LaneBuffer

    def __init__(self, capacity: int) -> None:
        super().__init__(capacity)
        self._nodes = self._per_node()

    def push(self, node: int) -> None:
        self._nodes[self.size] = node
        self.size += 1

    def pop(self) -> int:
        self.size -= 1
        return self._nodes[self.size]

    def reverse_from(self, low: int) -> None:
        high = self.size - 1
        while low < high:
            self._nodes[low], self._nodes[high] = self._nodes[high], self._nodes[low]
            low, high = low + 1, high - 1


class PriorityQueue(Frontier):
    """Lowest priority first, then lowest tie-break, then the oldest or the newest.

    Where moves have few costs, most nodes share a key with one pushed shortly before. They are
    chained to that one and never enter the heap, which then holds little more than the keys.
    """

    _heap: Heap
    _next: LaneBuffer
    # For each hash of a key: the key met last, and the node after which its chain grows.
    _keys: FloatBuffer
    _ends: IntBuffer

    def __init__(self, capacity: int) -> None:
        super().__init__(capacity)
        self._next = self._per_node()
        self._heap = Heap((FRONTIER_BYTES - _NODE_BYTES) * self.capacity, is_scattered=True)
        self._keys = memoryview(array("d", [0.0] * 2 * _RECENT))
        self._ends = memoryview(array("q", [0] * _RECENT))

    def clear(self) -> None:
        self.size = self._heap.size = 0
        self._keys[:] = _NO_KEYS

    def push(self, node: int, key: tuple[float, float]) -> None:
        priority, tie_break = key
        recent = int(min(abs(37 * priority - tie_break), 1e15)) & _RECENT - 1
        end = self._ends[recent]
        is_known = self._keys[2 * recent] == priority and self._keys[2 * recent + 1] == tie_break
        if is_known and self._next[end] != _TAKEN:
            self._next[node], self._next[end] = self._next[end], node
            self._ends[recent] = end if self.newest_first else node
        elif self._heap.size < self._heap.capacity:
            self._heap.push((priority, tie_break, float(self._rank(node))))
            self._keys[2 * recent], self._keys[2 * recent + 1] = priority, tie_break
            self._next[node], self._ends[recent] = _END, node
        else:
            raise OutOfRoom
        self.size += 1

    def pop(self) -> int:
        node = first = self._rank(int(self._heap.least_node()))
        second = self._next[first]
        if second == _END:
            self._heap.pop()
        elif self.newest_first:  # The first stays to the last, and the newest follows it.
            node, self._next[first] = second, self._next[second]
        else:
            self._heap.replace_least_node(float(second))
        self._next[node] = _TAKEN
        self.size -= 1
        return node

    def peek(self) -> int:
        """The node that `pop` would give, where ties go to the oldest."""
        return int(self._heap.least_node())

    def _rank(self, node: int) -> int:
        """From a node to its place among ties, or back."""
        return self.newest_first * 0x7FFFFFFF ^ node


class Levels(Frontier):
    """The level that is being expanded, and the candidates for the next."""

    level: Stack
    _candidates: PriorityQueue

    def __init__(self, capacity: int) -> None:
        super().__init__(capacity)
        self.level, self._candidates = Stack(capacity), PriorityQueue(capacity)

    def clear(self) -> None:
        self.size = self.level.size = 0
        self._candidates.clear()

    def push(self, node: int, key: tuple[float, float]) -> None:
        self._candidates.push(node, key)
        self.size += 1

    def begin_level(self, width: int) -> None:
        for _ in range(min(width, self._candidates.size)):
            self.level.push(self._candidates.pop())
        self.level.reverse_from(0)

    def pop(self) -> int:
        self.size -= 1
        return self.level.pop()

    def pop_surplus(self) -> int:
        """A candidate for which the level had no room."""
        self.size -= 1
        return self._candidates.pop()
