"""The nodes that a search has made, and the table of the states that they reach.

Nodes are numbered by age. Each is three words:

    state  |  (parent + 1) << 1 | 1 if it is stale: dropped, or replaced by a later node  |  g
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import Any

from searchlab.core.bits import product
from searchlab.core.errors import OutOfRoom
from searchlab.core.layout import (
    WORD_BYTES,
    FloatBuffer,
    Hook,
    IntBuffer,
    LaneBuffer,
    Rows,
    Struct,
    can_prefetch,
    prefetch,
    reserve,
)
from searchlab.paths.space import Space

NONE = -1

FRONTIER_BYTES = 18
"""At most, for each node."""

_MOST_NODES = 1 << 30
_LOW_HALF, _ALL_BUT_SIGN = 0xFFFFFFFF, (1 << 63) - 1
_SCATTER = 0x2545F4914F6CDD1D
_FIRST_SLOTS = 1024
_SLOTS_IN_CACHE = 1 << 18
_SLOTS_BETWEEN_CHECKS = 0xFFFF


class Tree(Struct):
    """Subclasses find the node of a state."""

    size: int
    capacity: int
    state_total: int
    """How many different states have been reached."""
    has_table: bool
    """Without one, no state is ever found again: that is tree search."""
    _words: IntBuffer
    _costs: FloatBuffer

    node_bytes = 46
    """At most: its three words, and under 22 in a hash table."""

    def __init__(self, space: Space, capacity: int, check_clock: Callable[[], None]) -> None:
        memory = reserve(3 * WORD_BYTES * capacity, is_scattered=True)
        self._words, self._costs = memory.cast("Q"), memory.cast("d")
        self._words[0] = 0  # Keeps the first page fault off the clock.
        self.capacity, self.has_table = min(capacity, _MOST_NODES), True

    def add(self, state: int, parent: int, g: float) -> int:
        """A new node, which takes the place of any that reached the state before."""
        node = self.size
        if node == self.capacity:
            raise OutOfRoom
        self._keep(node, state)
        self._words[3 * node + 1], self._costs[3 * node + 2] = parent + 1 << 1, g
        self.size = node + 1
        earlier = self._enter(state, node) if self.has_table else NONE
        if earlier == NONE:
            self.state_total += 1
        else:
            self._words[3 * earlier + 1] |= 1
        return node

    def state(self, node: int) -> int:
        return self._words[3 * node]

    def g(self, node: int) -> float:
        return self._costs[3 * node + 2]

    def parent(self, node: int) -> int:
        return (self._words[3 * node + 1] >> 1) - 1

    def successors(self, space: Space, node: int) -> Iterator[tuple[int, float]]:
        """Each child of a node, with its g."""
        state, g = self.state(node), self.g(node)
        parent = space.nowhere if node == 0 else self.state(self.parent(node))
        self._expect_children(space, state, parent)
        for child, cost in space.successors(state, parent):
            yield child, g + cost

    def predecessors(self, space: Space, back: Space, node: int) -> Iterator[tuple[int, float]]:
        """As `successors`, in a tree that grows from the goal."""
        state, g = self.state(node), self.g(node)
        parent = back.nowhere if node == 0 else self.state(self.parent(node))
        self._expect_children(back, state, parent)
        for child, cost in space.predecessors(back, state, parent):
            yield child, g + cost

    def drop(self, node: int) -> None:
        self._words[3 * node + 1] |= 1

    def is_stale(self, node: int) -> bool:
        return self._words[3 * node + 1] & 1 == 1

    def path_to(self, node: int) -> list[int]:
        states = []
        while node != NONE:
            states.append(self.state(node))
            node = self.parent(node)
        return states[::-1]

    def clear(self) -> None:
        self.size = self.state_total = 0

    def _keep(self, node: int, state: int) -> None:
        self._words[3 * node] = state

    def _expect_children(self, space: Space, state: int, parent: int) -> None:
        pass

    @abstractmethod
    def find(self, state: int) -> int:
        """The cheapest node of a state, or NONE."""

    @abstractmethod
    def _enter(self, state: int, node: int) -> int:
        """Make it the state's node, and return the one that was."""


class HashedTree(Tree):
    """For states of 64 bits. Linear probing, at most three quarters full.

    A slot is 0 if empty, else  31 bits of the state's hash << 32 | node + 1.
    """

    _mask: int
    _slots: IntBuffer
    _check_clock: Hook

    def __init__(self, space: Space, capacity: int, check_clock: Callable[[], None]) -> None:
        super().__init__(space, capacity, check_clock)
        wanted = max(1 << (self.capacity * 4 // 3).bit_length(), _FIRST_SLOTS)
        self._slots = reserve(WORD_BYTES * wanted, is_scattered=True).cast("q")
        self.capacity = min(self.capacity, wanted * 3 // 4 - 1)
        self._check_clock = check_clock

    def clear(self) -> None:
        super().clear()
        self._mask = _FIRST_SLOTS - 1
        self._slots[:_FIRST_SLOTS] = memoryview(bytes(WORD_BYTES * _FIRST_SLOTS)).cast("q")

    def find(self, state: int) -> int:
        return (self._slots[self._slot_of(state)] & _LOW_HALF) - 1

    def _enter(self, state: int, node: int) -> int:
        slot = self._slot_of(state)
        earlier = (self._slots[slot] & _LOW_HALF) - 1
        self._slots[slot] = self._hash(state) << 32 | node + 1
        if 4 * self.size > 3 * (self._mask + 1):
            self._grow()
        return earlier

    def _expect_children(self, space: Space, state: int, parent: int) -> None:
        """Waiting for memory is most of a large search, so the children's slots come together.

        A child is often the next to be expanded, so its own children's may set out too.
        """
        if not can_prefetch():
            return
        looks_further = space.has_cheap_moves() and self._mask >= _SLOTS_IN_CACHE
        for child, _ in space.neighbours(state, parent):
            prefetch(self._slots, self._hash(child) & self._mask)
            if looks_further:
                for grandchild, _ in space.neighbours(child, state):
                    prefetch(self._slots, self._hash(grandchild) & self._mask)

    def _slot_of(self, state: int) -> int:
        """The slot that has the state, or the empty one where it belongs."""
        mark = self._hash(state)
        slot = mark & self._mask
        while self._slots[slot] != 0:
            entry = self._slots[slot]
            if entry >> 32 == mark and self.state((entry & _LOW_HALF) - 1) == state:
                break
            slot = slot + 1 & self._mask
        return slot

    def _grow(self) -> None:
        """In place, so that two tables are never held. An entry stays near, or moves up by half."""
        half, slots = self._mask + 1, self._slots
        self._mask = 2 * half - 1
        for slot in range(half, 2 * half):
            slots[slot] = 0
        for slot in range(2 * half):
            entry, slots[slot] = slots[slot], 0
            if entry == 0 and slot >= half:  # Past those that had wrapped round.
                break
            target = entry >> 32 & self._mask if entry else slot
            while slots[target] != 0:
                target = target + 1 & self._mask
            slots[target] = entry
            if slot & _SLOTS_BETWEEN_CHECKS == _SLOTS_BETWEEN_CHECKS:
                self._check_clock()

    def _hash(self, state: int) -> int:
        return _scattered(state)


class WideTree(HashedTree):
    """For states of several words, which lie beside the nodes. See `widened`."""

    _states: Rows

    def __init__(self, space: Space, capacity: int, check_clock: Callable[[], None]) -> None:
        super().__init__(space, capacity, check_clock)
        self._states = Rows(capacity, space.words, is_scattered=True)

    def state(self, node: int) -> Any:
        return self._states[node]

    def _keep(self, node: int, state: Any) -> None:
        self._states[node] = state

    def _hash(self, state: Any) -> int:
        mixed = 0
        for word in state:
            mixed = product(mixed ^ word ^ word >> 32 & _LOW_HALF, _SCATTER) & _ALL_BUT_SIGN
        return _scattered(mixed)


def _scattered(word: int) -> int:
    """Uses only bits on which Python's integers agree with a machine's."""
    return product(word ^ word >> 32 & _LOW_HALF, _SCATTER) >> 33 & 0x7FFFFFFF


class IndexedTree(Tree):
    """For states that are numbered from 0. Each has a slot, which holds `_base` + its node.

    Every run raises the base above all that the slots hold, so a short one clears nothing.
    """

    state_count: int
    _base: int
    _slots: LaneBuffer

    def __init__(self, space: Space, capacity: int, check_clock: Callable[[], None]) -> None:
        super().__init__(space, capacity, check_clock)
        self._slots = reserve(WORD_BYTES + 4 * space.state_count, is_scattered=True).cast("i")
        self.size, self._base, self.state_count = 0, _MOST_NODES, space.state_count

    def clear(self) -> None:
        self._base += self.size
        if self._base >= _MOST_NODES:  # Also when new, which keeps page faults off the clock.
            self._slots[:] = memoryview(bytes(self._slots.nbytes)).cast("i")
            self._base = 1
        super().clear()

    def path_to(self, node: int) -> list[int]:
        """With no calls, which would take longer than a good search does."""
        states, words = [], self._words
        while node != NONE:
            states.append(words[3 * node])
            node = (words[3 * node + 1] >> 1) - 1
        return states[::-1]

    def find(self, state: int) -> int:
        return max(self._slots[state] - self._base, NONE)

    def _enter(self, state: int, node: int) -> int:
        earlier = self.find(state)
        self._slots[state] = self._base + node
        return earlier
