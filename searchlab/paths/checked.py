"""Checks what a user's search function hands to its space and its memory, on both engines.

Compiled code would read stray memory, so each mixin here guards the methods of one class. The
built-in searches run without them.
"""

from collections.abc import Iterator
from functools import cache
from math import inf
from typing import Any, TypeVar

from searchlab.core.layout import fail
from searchlab.paths.frontier import PriorityQueue, Queue, Stack
from searchlab.paths.route import Route
from searchlab.paths.space import Space
from searchlab.paths.tree import NONE, IndexedTree, Tree

Checked = TypeVar("Checked")


class _Space:
    def successors(self: Any, state: int, parent: int) -> Iterator[tuple[int, float]]:
        for child, cost in self.plain_successors(self.known(state), parent):  # noqa: UP028
            yield child, cost

    def is_goal(self: Any, state: int) -> Any:
        return self.plain_is_goal(self.known(state))

    def h(self: Any, state: int) -> Any:
        return self.plain_h(self.known(state))

    def h_after(self: Any, h: float, child: int) -> Any:
        return self.plain_h_after(h, self.known(child))

    def known(self: Any, state: int) -> int:
        if not self.is_state(state):
            fail("%d is not a state: a node's is tree.state(node)", state)
        return state


class _Tree:
    def add(self: Any, state: int, parent: int, g: float) -> Any:
        return self.plain_add(state, parent if parent == NONE else self.known(parent), g)

    def state(self: Any, node: int) -> Any:
        return self.plain_state(self.known(node))

    def g(self: Any, node: int) -> Any:
        return self.plain_g(self.known(node))

    def parent(self: Any, node: int) -> Any:
        return self.plain_parent(self.known(node))

    def is_stale(self: Any, node: int) -> Any:
        return self.plain_is_stale(self.known(node))

    def drop(self: Any, node: int) -> None:
        self.plain_drop(self.known(node))

    def known(self: Any, node: int) -> int:
        if not 0 <= node < self.size:
            fail("%d is not a node: the tree has %d, numbered from 0", node, self.size)
        return node


class _IndexedTree(_Tree):
    def find(self: Any, state: int) -> Any:
        if not 0 <= state < self.state_count:
            fail("%d is not a state: a node's is tree.state(node)", state)
        return self.plain_find(state)

    def add(self: Any, state: int, parent: int, g: float) -> Any:
        self.find(state)
        return self.plain_add(state, parent if parent == NONE else self.known(parent), g)


class _Frontier:
    _last: int

    def clear(self: Any) -> None:
        self.plain_clear()
        self._last = NONE

    def pop(self: Any) -> Any:
        if self.size <= 0:
            fail("the frontier is empty, so it has no node to pop")
        return self.plain_pop()

    def admit(self: Any, node: int) -> int:
        if not 0 <= node < self.capacity:
            fail("%d is not a node: push what tree.add returns", node)
        if node <= self._last:
            fail("node %d is pushed after %d: push each once, oldest first", node, self._last)
        self._last = node
        return node


class _Queue(_Frontier):
    def push(self: Any, node: int) -> None:
        if self.size > 0 and node > self._last + 1:
            fail("node %d is pushed after %d: a Queue must get every node", node, self._last)
        self.plain_push(self.admit(node))


class _Stack(_Frontier):
    def push(self: Any, node: int) -> None:
        self.plain_push(self.admit(node))

    def reverse_from(self: Any, low: int) -> None:
        if low < 0:
            fail("%d is not a place in the stack", low)
        self.plain_reverse_from(low)


class _PriorityQueue(_Frontier):
    def push(self: Any, node: int, key: tuple[float, float]) -> None:
        priority, tie_break = key
        if not (abs(priority) <= inf and abs(tie_break) < inf):
            fail("the key of node %d has a NaN, or an infinite tie-break", node)
        self.plain_push(self.admit(node), (float(priority), float(tie_break)))


class _Route:
    def enter(self: Any, space: Space, state: int, depth: int) -> None:
        if depth != 0:
            self.known(depth - 1)
        self.plain_enter(space, state, depth)

    def holds(self: Any, state: int, depth: int) -> Any:
        return self.plain_holds(state, self.known(depth))

    def known(self: Any, depth: int) -> int:
        if not 0 <= depth <= self.depth:
            fail("the route has no depth %d: it ends at %d", depth, self.depth)
        return depth


_MIXINS: dict[type, type] = {
    Space: _Space,
    Tree: _Tree,
    IndexedTree: _IndexedTree,
    Queue: _Queue,
    Stack: _Stack,
    PriorityQueue: _PriorityQueue,
    Route: _Route,
}


@cache
def checked(plain: type[Checked]) -> type[Checked]:
    """A subclass. Compiled code has no `super`, so a guarded method `x` is kept as `plain_x`."""
    if issubclass(plain, Space) and plain.words > 1:
        return plain  # Its states are tuples, which no node can be taken for.
    if not (mixin := next((_MIXINS[base] for base in plain.__mro__ if base in _MIXINS), None)):
        return plain
    guarded = (name for name in dir(mixin) if name[0] != "_" and hasattr(plain, name))
    members = {f"plain_{name}": getattr(plain, name) for name in guarded}
    return type(f"Checked{plain.__name__}", (mixin, plain), members)
