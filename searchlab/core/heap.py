"""A binary heap in reserved memory, since heapq's lists cannot be held to a budget."""

from searchlab.core.layout import FloatBuffer, Struct, precedes, reserve, sortable

HeapItem = tuple[float, float, float]
"""A priority, a tie-break and a node's number (0 or more), compared in that order."""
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
        self.size += 1
        _rise(self._items, self.size - 1, (sortable(item[0]), sortable(item[1]), item[2]))

    def pop(self) -> float:
        """The least item's node. The gap sinks to a leaf, and the last item rises from there."""
        items, size = self._items, self.size - 1
        least, slot, child = self.least_node(), 0, 1
        while child < size:
            child += precedes(_get(items, child + 1), _get(items, child))
            _put(items, slot, _get(items, child))
            slot, child = child, 2 * child + 1
        self.size = size
        _rise(items, slot, _get(items, size))
        return least

    def least_node(self) -> float:
        return self._items[2]

    def replace_least_node(self, node: float) -> None:
        """With one that leaves the item the least."""
        self._items[2] = node


def _rise(items: FloatBuffer, slot: int, item: HeapItem) -> None:
    while slot > 0 and precedes(item, _get(items, slot - 1 >> 1)):
        _put(items, slot, _get(items, slot - 1 >> 1))
        slot = slot - 1 >> 1
    _put(items, slot, item)


def _get(items: FloatBuffer, slot: int) -> HeapItem:
    start = HEAP_ITEM_WORDS * slot
    return items[start], items[start + 1], items[start + 2]


def _put(items: FloatBuffer, slot: int, item: HeapItem) -> None:
    start = HEAP_ITEM_WORDS * slot
    items[start], items[start + 1], items[start + 2] = item
