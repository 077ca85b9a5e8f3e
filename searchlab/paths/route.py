"""The one path that a depth-first search with no table holds."""

from math import inf
from typing import Any

from searchlab.core.errors import OutOfRoom
from searchlab.core.layout import WORD_BYTES, FloatBuffer, IntBuffer, Rows, Struct, reserve
from searchlab.paths.space import Space

MAX_DEPTH = 5000
"""These searches recurse. Compiled, this many calls take about 1 MiB of stack."""
_MOST_BRANCHES = 1 << 20


class Route(Struct):
    depth: int = 0
    may_go_on: bool
    """Whether a higher bound may reach a new state."""
    _repeat: int
    """The depth of a state that is known to be on the route twice, or 0."""
    _next_test: int
    _states: IntBuffer

    def __init__(self, space: Space) -> None:
        self._states = _room_for_states(space, MAX_DEPTH + 1)

    def clear(self) -> None:
        self.depth = self._repeat = self._next_test = 0

    def begin_iteration(self, space: Space) -> None:
        """It is tested for new states only when the steps have doubled, so that costs little."""
        self.may_go_on = space.steps < self._next_test
        if not self.may_go_on:
            self._next_test = 2 * space.steps

    def enter(self, space: Space, state: int, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise OutOfRoom
        self._states[depth], self.depth = state, depth
        if depth <= self._repeat:
            self._repeat = 0
        space.note_frontier(depth)

    def note_cut_off(self, depth: int) -> None:
        """A path that has gone round a cycle leads nowhere that a shorter one did not."""
        if not (self.may_go_on or 0 < self._repeat <= depth):
            self._repeat = self._first_repeat(depth)
            self.may_go_on = self._repeat == 0

    def holds(self, state: int, depth: int) -> bool:
        """At that depth or above."""
        for above in range(depth + 1):
            if self._states[above] == state:
                return True
        return False

    def _first_repeat(self, depth: int) -> int:
        for below in range(1, depth + 1):
            if self.holds(self._states[below], below - 1):
                return below
        return 0

    def path_to(self, depth: int) -> list[int]:
        return [self._states[above] for above in range(depth + 1)]

    def peak_stored(self, space: Space) -> int:
        return space.peak_frontier + 1


class Branches(Route):
    """A route, with the children of each node on it. A node is its place in a stack."""

    size: int
    _peak: int
    _children: IntBuffer
    _figures: FloatBuffer
    """Of each node: g, its own f, and its stored f, which may have been backed up."""

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self._children = _room_for_states(space, _MOST_BRANCHES)
        self._figures = reserve(3 * WORD_BYTES * _MOST_BRANCHES).cast("d")

    def clear(self) -> None:
        super().clear()
        self.size = self._peak = 0

    def add(self, state: int, g: float, f: float, floor: float) -> int:
        node, figures = self.size, self._figures
        if node == _MOST_BRANCHES:
            raise OutOfRoom
        self._children[node] = state
        figures[3 * node], figures[3 * node + 1], figures[3 * node + 2] = g, f, max(f, floor)
        self.size, self._peak = node + 1, max(self._peak, node + 1)
        return node

    def visit(self, space: Space, node: int, depth: int) -> int:
        """Enters a node, and gives its state."""
        self.enter(space, self._children[node], depth)
        return self._children[node]

    def g(self, node: int) -> float:
        return self._figures[3 * node]

    def floor(self, node: int) -> float:
        """Under a node that was searched before, no f is less than the one backed up."""
        own, stored = self._figures[3 * node + 1], self._figures[3 * node + 2]
        return stored if own < stored else 0.0

    def best_from(self, first: int) -> tuple[int, float, float]:
        """The oldest node of least f, that f, and the second least."""
        best, least, second = first, inf, inf
        for node in range(first, self.size):
            f = self._figures[3 * node + 2]
            if f < least:
                best, least, second = node, f, least
            else:
                second = min(second, f)
        return best, least, second

    def back_up(self, node: int, f: float, first_child: int) -> None:
        """Forgets its children."""
        self._figures[3 * node + 2], self.size = f, first_child

    def peak_stored(self, space: Space) -> int:
        return self._peak


def _room_for_states(space: Space, count: int) -> Any:
    if space.holds_objects:
        return {}
    rows = Rows(count, space.words)
    return rows if space.words > 1 else rows.words.cast("B").cast("Q")
