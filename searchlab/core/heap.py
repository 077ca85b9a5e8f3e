"""A binary heap in reserved memory, since heapq's lists cannot be held to a budget."""

from searchlab.core.layout import FloatBuffer, Struct, reserve

HeapItem = tuple[float, float, float]
"""A priority, a tie-break and a node's number, compared in that order."""
HEAP_ITEM_WORDS = 3


class Heap(Struct):
    """The caller keeps `size` within `capacity`."""

    size: int
    capacity: int
    _items: FloatBuffer

    def __init__(self, memory_bytes: int, is_scattered: bool = False) -> None:
        self._items = reserve(memory_bytes, is_scattered).cast("d")
        self._items[0] = 0.0  # Keeps the first page fault off the clock.
        self.size, self.capacity = 0, len(self._items) // HEAP_ITEM_WORDS

    def push(self, item: HeapItem) -> None:
        slot = self.size
        self.size += 1
        while slot > 0 and item < self._get((slot - 1) // 2):
            self._put(slot, self._get((slot - 1) // 2))
            slot = (slot - 1) // 2
        self._put(slot, item)

    def pop(self) -> HeapItem:
        self.size -= 1
        least, last, slot = self._get(0), self._get(self.size), 0
        while 2 * slot + 1 < self.size:
            child = 2 * slot + 1
            if child + 1 < self.size and self._get(child + 1) < self._get(child):
                child += 1
            if last < self._get(child):
                break
            self._put(slot, self._get(child))
            slot = child
        self._put(slot, last)
        return least

    def least_node(self) -> float:
        return self._items[2]

    def replace_least_node(self, node: float) -> None:
        """With one that leaves the item the least."""
        self._items[2] = node

    def _get(self, slot: int) -> HeapItem:
        start = HEAP_ITEM_WORDS * slot
        return self._items[start], self._items[start + 1], self._items[start + 2]

    def _put(self, slot: int, item: HeapItem) -> None:
        start = HEAP_ITEM_WORDS * slot
        self._items[start], self._items[start + 1], self._items[start + 2] = item
