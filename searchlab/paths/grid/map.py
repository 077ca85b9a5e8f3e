"""The cells of a grid, which all its queries share."""

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from searchlab.core.errors import InputError, TooLargeError
from searchlab.core.layout import FloatBuffer
from searchlab.core.shared import Shared, derived
from searchlab.paths.moves import DIAGONAL_COST, MAX_COST, OFFSETS, STRAIGHT, cost_fault

WALL, LAND, WATER = 0, 1, 2
"""No move leads from one kind of terrain to another."""
MAX_SIDE = 4096


class GridMap(Shared):
    def __init__(self, terrain: Any, costs: Any = None, cuts_corners: bool = False) -> None:
        """Both have a row for each y. `costs` are for entering a cell; infinity is a wall.

        A diagonal move needs both cells beside it or, if it `cuts_corners`, one.
        """
        self.cuts_corners = cuts_corners
        self.height, self.width = terrain.shape
        check_size(self.width, self.height)
        # Rows a power of two apart would compete for the same places in the processor's cache.
        self.stride: int = (self.width + 15 | 31) - 15
        self.costs, self.least_cost = None, 1.0
        if costs is not None:
            self.costs = _checked_costs(costs, terrain)
            terrain = np.where(self.costs == np.inf, WALL, terrain)
            self.least_cost = float(self.costs[terrain != WALL].min(initial=MAX_COST))
        self.cells: bytes = terrain.astype(np.uint8).tobytes()
        rules = ["corners"] if cuts_corners else []  # Absent by default, as in stored digests.
        self._seal(terrain.shape, memoryview(self.cells), self.costs, *rules)

    def terrain(self) -> Any:
        return np.frombuffer(self.cells, np.uint8).reshape(self.height, self.width)

    def drawn(self, path: Sequence[tuple[int, int]], expanded: Any = None) -> str:
        is_open = self.terrain() != WALL
        is_walled = not (is_open[[0, -1]].any() or is_open[:, [0, -1]].any())
        # Spaces at the edge would be lost on the way to a file.
        floor = ord(" " if is_walled or expanded is not None else ".")
        marks = np.where(is_open, floor, ord("#")).astype(np.uint8)
        if expanded is not None:
            marks[expanded != 0] = ord(".")
        columns, rows = zip(*path, strict=True)
        marks[rows, columns] = ord("*")
        marks[path[0][::-1]], marks[path[-1][::-1]] = b"SG"
        return "\n".join(row.tobytes().decode() for row in marks)

    @derived
    def ways(self) -> memoryview:
        """For each cell's code, a bit for each move in OFFSETS that is open from there."""
        here, padded = self.terrain(), np.pad(self.terrain(), 1)

        def is_alike(across: int, down: int) -> Any:
            return padded[1 + down :, 1 + across :][: self.height, : self.width] == here

        ways, beside = np.zeros_like(here), np.logical_or if self.cuts_corners else np.logical_and
        for bit, (across, down) in enumerate(OFFSETS.values()):
            is_open = is_alike(across, down) & beside(is_alike(across, 0), is_alike(0, down))
            ways |= (is_open & (here != WALL)).astype(np.uint8) << bit
        return self._by_code(ways)

    def arcs(self, moves: Sequence[str]) -> tuple[Any, Any, Any]:
        """By cells' codes: where each one's arcs begin, their heads, and their costs."""
        is_open = np.unpackbits(np.asarray(self.ways())[:, None], axis=1, bitorder="little")
        is_open &= np.array([move in moves for move in OFFSETS], np.uint8)
        tails, ways = np.nonzero(is_open)
        heads = (
            tails
            + np.array([down * self.stride + across for across, down in OFFSETS.values()])[ways]
        )
        costs = np.where(ways < len(STRAIGHT), 1.0, DIAGONAL_COST)
        if self.costs is not None:
            costs *= np.asarray(self.costs_by_code())[heads]
        return np.searchsorted(tails, np.arange(len(is_open) + 1)), heads, costs

    @derived
    def costs_by_code(self) -> FloatBuffer:
        return memoryview(array("d", [1])) if self.costs is None else self._by_code(self.costs)

    def _by_code(self, cells: Any) -> "memoryview[Any]":
        return np.pad(cells, [(0, 0), (0, self.stride - self.width)]).ravel().data


def check_size(width: int, height: int, line: int | None = None) -> None:
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        size = f"{width:,} wide and {height:,} high"
        raise TooLargeError(f"the map is {size}, but a side has 1 to {MAX_SIDE:,} cells", line)


def _checked_costs(given: Any, terrain: Any) -> Any:
    try:
        costs = np.array(given, float)
    except (TypeError, ValueError):
        raise InputError("costs must be a matrix of numbers") from None
    if costs.shape != terrain.shape:
        raise InputError(f"costs has the shape {costs.shape}, but the grid has {terrain.shape}")
    is_legal = ((costs >= 0) & (costs <= MAX_COST)) | (costs == np.inf) | (terrain == WALL)
    for y, x in np.argwhere(~is_legal)[:1]:
        raise InputError(f"the cost of {x},{y} {cost_fault(costs[y, x])}")
    return costs
