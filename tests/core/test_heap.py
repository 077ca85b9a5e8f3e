from hypothesis import given
from hypothesis import strategies as st

from searchlab.core.heap import Heap


@given(st.lists(st.none() | st.tuples(*[st.integers(-2, 2)] * 3)))
def test_the_least_item_comes_first(operations):
    heap, waiting = Heap(1 << 16), []
    for item in operations:
        if item is not None:
            heap.push(item)
            waiting.append(item)
        elif waiting:
            assert heap.pop() == waiting.pop(waiting.index(min(waiting)))
    assert [heap.pop() for _ in range(heap.size)] == sorted(waiting)
