"""The tree and frontier of a search. All strategies share one idle set, to spare page faults."""

from collections.abc import Callable
from contextlib import suppress

from searchlab.core.machine import is_address_space_limited
from searchlab.core.room import set_aside
from searchlab.engine.choice import Engine
from searchlab.paths.frontier import Frontier, PriorityQueue, Stack
from searchlab.paths.space import Space
from searchlab.paths.tree import FRONTIER_BYTES, Tree

# A larger tree's memory goes back to the system.
_MOST_NODES_KEPT = 1 << 20
_OBJECTS_BESIDE_NODES = 3

_idle: dict[None, "Workspace"] = {}  # Taking it out is one step, so no two threads share it.


class _Relay:
    """A tree outlives the run whose clock it checks."""

    target: Callable[[], None]

    def __call__(self) -> None:
        self.target()


class Workspace:
    def __init__(
        self, space: Space, engine: Engine, tree: type[Tree], frontier: type[Frontier], size: int
    ) -> None:
        self.size, self._engine, self._space_size = size, engine, space.state_count
        self._tree_type, self._holds_objects = tree, space.holds_objects
        self._capacity, self.check_clock = size // (tree.node_bytes + FRONTIER_BYTES), _Relay()
        self.tree = engine.struct(self._tree_type(space, self._capacity, self.check_clock))
        self._frontiers: dict[type[Frontier], Frontier] = {}
        # Under a limit, every strategy asks for the same, so that each is granted the same.
        for sort in (Stack, PriorityQueue) if is_address_space_limited() else (frontier,):
            self.frontier(sort)

    @classmethod
    def take(
        cls, space: Space, engine: Engine, tree: type[Tree], frontier: type[Frontier], size: int
    ) -> "Workspace":
        """Of `size` bytes, unless the system allows only less."""
        if (idle := _idle.pop(None, None)) and idle._suits(space, engine, tree, size):
            with suppress(MemoryError):
                idle.frontier(frontier)
                return idle
        del idle  # Its room may be needed.
        beside = _OBJECTS_BESIDE_NODES if space.holds_objects else 0
        return set_aside(lambda size: cls(space, engine, tree, frontier, size), size, beside)[0]

    def frontier(self, sort: type[Frontier]) -> Frontier:
        if sort not in self._frontiers:
            self._frontiers[sort] = self._engine.struct(sort(self._capacity))
        return self._frontiers[sort]

    def give_back(self) -> None:
        """Where address space is limited, the rest of the program needs it between runs."""
        is_small = self.tree.size <= _MOST_NODES_KEPT and not self._holds_objects
        if is_small and not is_address_space_limited():
            _idle[None] = self

    def _suits(self, space: Space, engine: Engine, tree: type[Tree], size: int) -> bool:
        is_alike = (self._engine, self._tree_type, self.size) == (engine, tree, size)
        return is_alike and space.state_count <= self._space_size
