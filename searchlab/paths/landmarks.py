"""Goldberg and Harrelson's heuristic (2005), from each state's distances to and from 16 landmarks.

By the triangle inequality, the cost from a state to the goal is at least its distance to a landmark
less the goal's, and at least the goal's distance from a landmark less its own.
"""

from array import array
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from searchlab.core.layout import FloatBuffer
from searchlab.core.shared import Shared
from searchlab.paths.preparing import prepared
from searchlab.paths.space import FARTHEST, Space

COUNT, MOST_STATES = 16, 4_200_000
_NO_TABLE: Any = memoryview(array("d", [0]))

Arcs = Callable[[], tuple[Any, Any, Any]]
"""Gives where each state's arcs begin, their heads, and their costs."""


class MapSpace(Space):
    """Its states are numbered, and all its moves are known beforehand."""

    distances: FloatBuffer
    """For each state: its distances to the landmarks; then, negated, from them, if those differ."""
    columns: int
    rounding: float
    """More than any difference of two distances can be too large by."""

    def open_distance(self, state: int) -> float:
        """A bound that needs no table, which is the better one near the goal."""
        return 0.0

    def take_landmarks(self, shared: Shared, arcs: Arcs, variant: Hashable = None) -> None:
        self.distances, self.columns, self.rounding = _NO_TABLE, 0, 0.0
        if self.is_estimated_by(landmarks) and self.state_count <= MOST_STATES:
            import scipy.sparse.csgraph  # noqa: F401  Slow to load, which is no part of the work.

            table, preparation = prepared(shared, "landmarks", lambda: _table(*arcs()), variant)
            (self.distances, self.columns, self.rounding), self.preparations = table, (preparation,)

    def rounding_of_h(self) -> float:
        return self.rounding

    def why_unsearchable(self) -> str | None:
        if self.is_estimated_by(landmarks) and self.state_count > MOST_STATES:
            return f"landmarks takes maps of up to {MOST_STATES:,} cells or nodes: use another"
        return None


def landmarks(space: MapSpace, state: int) -> float:
    table, here, goal = space.distances, state * space.columns, space.goal * space.columns
    most = least = more = less = 0.0
    for column in range(0, space.columns, 2):  # Two at a time, since each waits for the last.
        gap = table[here + column] - table[goal + column]
        other = table[here + column + 1] - table[goal + column + 1]
        most, least = gap if gap > most else most, gap if gap < least else least
        more, less = other if other > more else more, other if other < less else less
    best = max(most, more, -min(least, less)) if space.columns == COUNT else max(most, more)
    return max(best - space.rounding, space.open_distance(state))


def _table(first: Any, heads: Any, costs: Any) -> tuple[tuple[FloatBuffer, int, float], int]:
    """Each landmark is the state farthest from those before it, there and back."""
    from scipy.sparse import csgraph, csr_array

    def from_node(graph: Any, node: int) -> Any:
        return csgraph.dijkstra(graph, indices=[node])[0]

    size = len(first) - 1
    forward: Any = csr_array((costs, heads, first), (size, size)).sorted_indices()
    backward = forward.T.tocsr()
    is_symmetric = all(
        np.array_equal(getattr(forward, part), getattr(backward, part))
        for part in ("indptr", "indices", "data")
    )
    # One in a small pocket, such as a dead end of one-way streets, would be wasted.
    regions = csgraph.connected_components(forward, connection="strong")[1]
    sizes = np.bincount(regions)[regions]
    nearest = np.where(sizes * COUNT >= sizes.max(), np.inf, -1.0)
    trial = from_node(forward, int(np.argmax(sizes)))
    landmark = int(np.argmax(np.where(np.isfinite(trial) & (nearest > 0), trial, -1)))
    table: Any = np.empty((size, COUNT if is_symmetric else 2 * COUNT))
    for column in range(COUNT):
        table[:, column] = away = toward = from_node(backward, landmark)
        if not is_symmetric:
            table[:, COUNT + column] = -(away := from_node(forward, landmark))
        nearest = np.minimum(nearest, away + toward)
        landmark = int(np.argmax(nearest))
    is_finite = np.isfinite(table)
    longest = max(table.max(where=is_finite, initial=0), -table.min(where=is_finite, initial=0))
    is_exact = any(not (costs * unit % 1).any() and longest * unit < 2**52 for unit in (1, 2**30))
    np.clip(table, -FARTHEST, FARTHEST, table)
    return (
        table.ravel().data,
        table.shape[1],
        0.0 if is_exact else 1e-12 * float(longest),
    ), table.nbytes
