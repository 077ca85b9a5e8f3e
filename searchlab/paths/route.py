"""The one path that a depth-first search with no table holds."""

from typing import Any, cast

from searchlab.core.layout import WORD_BYTES, IntBuffer, Struct, reserve
from searchlab.paths.space import Space

MAX_DEPTH = 5000
"""These searches recurse. Compiled, this many calls take about 1 MiB of stack."""


class Route(Struct):
    depth: int = 0
    _states: IntBuffer

    def __init__(self, space: Space) -> None:
        words: Any = reserve(WORD_BYTES * (MAX_DEPTH + 1)).cast("Q")
        words[0] = 0  # Keeps the first page fault off the clock.
        self._states = cast(Any, [None] * (MAX_DEPTH + 1)) if space.holds_objects else words

    def enter(self, space: Space, state: int, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise MemoryError
        self._states[depth], self.depth = state, depth
        space.note_frontier(depth)

    def path_to(self, depth: int) -> list[int]:
        return list(self._states[: depth + 1])
