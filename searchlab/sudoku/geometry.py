"""The shape of a grid, and the vocabulary built on it.

A *cell* is a position, numbered from 0 in reading order. A *unit* is a row, column or box; units
are numbered rows first, then columns, then boxes. A cell's *peers* share a unit with it.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from math import isqrt

from searchlab.core.errors import InputError
from searchlab.core.layout import Table

MAX_SIZE = 25
MAX_CELLS = MAX_SIZE * MAX_SIZE
COMMON_SIZES = (4, 6, 9, 12, 16, 25)


@dataclass(frozen=True)
class Geometry:
    """A grid whose boxes are `box_height` rows by `box_width` columns."""

    box_height: int
    box_width: int

    def __post_init__(self) -> None:
        if min(self.box_height, self.box_width) < 2 or self.size > MAX_SIZE:
            raise InputError(
                f"boxes of {self} are not supported: each side is 2 or more, "
                f"and a box holds at most {MAX_SIZE} cells"
            )

    def __str__(self) -> str:
        return f"{self.box_height}x{self.box_width}"

    def __reduce__(self) -> tuple[object, ...]:
        # Unpickling finds the shared instance, whose tables are already built.
        return geometry_of_box, (self.box_height, self.box_width)

    @cached_property
    def size(self) -> int:
        return self.box_height * self.box_width

    @cached_property
    def cell_count(self) -> int:
        return self.size * self.size

    @cached_property
    def units_of(self) -> Table:
        """Each cell's row, column and box, as unit numbers."""
        size, height, width = self.size, self.box_height, self.box_width
        return tuple(
            (row, size + column, 2 * size + row // height * height + column // width)
            for row in range(size)
            for column in range(size)
        )

    @cached_property
    def units(self) -> Table:
        """Each unit's cells."""
        return tuple(
            tuple(cell for cell, units in enumerate(self.units_of) if unit in units)
            for unit in range(3 * self.size)
        )

    @cached_property
    def peers(self) -> Table:
        """Each cell's peers."""
        return tuple(
            tuple(sorted({peer for unit in units for peer in self.units[unit]} - {cell}))
            for cell, units in enumerate(self.units_of)
        )

    def cell_name(self, cell: int) -> str:
        row, column = divmod(cell, self.size)
        return f"r{row + 1}c{column + 1}"

    def unit_name(self, unit: int) -> str:
        kind, index = divmod(unit, self.size)
        return f"{('row', 'column', 'box')[kind]} {index + 1}"


@cache
def geometry_of_box(height: int, width: int) -> Geometry:
    return Geometry(height, width)


@cache
def geometry_of_size(size: int) -> Geometry:
    """The usual shape for a size: boxes as square as can be, and no taller than wide."""
    height = max(side for side in range(1, isqrt(size) + 1) if size % side == 0)
    return geometry_of_box(height, size // height)


def parse_box(text: str) -> Geometry:
    """Read a box shape such as `2x3`."""
    height, _, width = text.lower().partition("x")
    if not all(side.isdecimal() and len(side) < 4 for side in (height, width)):
        raise InputError(f"{text!r} is not a box shape: give rows x columns, such as 2x3")
    return geometry_of_box(int(height), int(width))


STANDARD = geometry_of_size(9)
