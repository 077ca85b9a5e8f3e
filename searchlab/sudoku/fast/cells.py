"""A set of cells as two integers, whose bits are quick to count: two bands, and the third."""

from typing import TypeAlias

from searchlab.core.bits import count
from searchlab.core.layout import LaneBuffer
from searchlab.engine.vectors import two_lanes

Cells: TypeAlias = tuple[int, int]


def cells_at(lanes: LaneBuffer, plane: int) -> Cells:
    return two_lanes(lanes, plane), two_lanes(lanes, plane + 2)


def both(a: Cells, b: Cells) -> Cells:
    return a[0] & b[0], a[1] & b[1]


def either(a: Cells, b: Cells) -> Cells:
    return a[0] | b[0], a[1] | b[1]


def size(cells: Cells) -> int:
    return count(cells[0]) + count(cells[1])
