"""A tree and frontiers for any hashable states, which only the interpreter can hold.

There a call or a line costs more than a cache miss, so these lean on lists, dicts and `heapq`.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from typing import Any

from searchlab.core.errors import OutOfRoom
from searchlab.paths.frontier import Frontier, Levels, PriorityQueue, Stack
from searchlab.paths.space import Space
from searchlab.paths.tree import NONE, Tree

Key = tuple[float, float]


class ObjectTree(Tree):
    def __init__(self, space: Space, capacity: int, check_clock: Callable[[], None]) -> None:
        self.capacity, self.has_table = capacity, True
        self._adds_g = getattr(space, "adds_g", False)
        self.clear()

    def clear(self) -> None:
        self.size = self.state_total = 0
        self._states: list[Any] = []
        self._parents: list[int] = []
        self._gs: list[float] = []
        self._stale: set[int] = set()
        self._nodes: dict[Any, int] = {}

    def add(self, state: Any, parent: int, g: float) -> int:
        node = self.size
        if node == self.capacity:
            raise OutOfRoom
        self._states.append(state)
        self._parents.append(parent)
        self._gs.append(g)
        self.size = node + 1
        # A tuple is hashed anew each time, so a new state is looked up only once.
        if self.has_table and self._nodes.setdefault(state, node) is not node:
            self._stale.add(self._enter(state, node))
        else:
            self.state_total += 1
        return node

    def state(self, node: int) -> Any:
        return self._states[node]

    def g(self, node: int) -> float:
        return self._gs[node]

    def parent(self, node: int) -> int:
        return self._parents[node]

    def successors(self, space: Any, node: int) -> Iterator[tuple[Any, float]]:
        """Straight from the space's own loop, unless a watcher has wrapped its `successors`."""
        if self._adds_g and 0 < node < self.size and "successors" not in space.__dict__:
            states, parent = self._states, self._parents[node]
            if parent != NONE:
                return space.children(space, states[node], states[parent], self._gs[node])  # type: ignore[no-any-return]
        return super().successors(space, node)

    def drop(self, node: int) -> None:
        self._stale.add(node)

    def is_stale(self, node: int) -> bool:
        return node in self._stale

    def find(self, state: Any) -> int:
        return self._nodes.get(state, NONE)

    def _enter(self, state: Any, node: int) -> int:
        earlier, self._nodes[state] = self._nodes[state], node
        return earlier


class BucketQueue(PriorityQueue):
    """A heap of the keys, and the nodes of each. Those come in order of age, so are a heap too."""

    def __init__(self, capacity: int) -> None:
        Frontier.__init__(self, capacity)
        self.clear()

    def clear(self) -> None:
        self.size = 0
        self._order: list[tuple[float, float, Key, list[int]]] = []
        self._buckets: dict[Key, list[int]] = {}

    def push(self, node: int, key: Key) -> None:
        bucket = self._buckets.get(key)
        if bucket is None:
            bucket = self._buckets[key] = [node]
            heappush(self._order, (key[0], key[1], key, bucket))
        else:
            bucket.append(node)
        self.size += 1

    def pop(self) -> int:
        bucket = self._order[0][3]
        node = bucket.pop() if self.newest_first else heappop(bucket)
        if not bucket:
            del self._buckets[heappop(self._order)[2]]
        self.size -= 1
        return node

    def peek(self) -> int:
        return self._order[0][3][0]


class BucketLevels(Levels):
    def __init__(self, capacity: int) -> None:
        Frontier.__init__(self, capacity)
        self.level, self._candidates = Stack(capacity), BucketQueue(capacity)
