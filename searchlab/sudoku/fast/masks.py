"""Tables of the planes that stand for a cell, its peers or a digit.

A cell is known by its bit in a plane, 32 to a band, and a digit by the first lane of its plane.
"""

from collections.abc import Iterable

from searchlab.engine.vectors import Vector, loader, shuffler, table
from searchlab.sudoku.fast.cells import Cells, cells_at
from searchlab.sudoku.fast.planes import LANES, ROW_BITS
from searchlab.sudoku.geometry import STANDARD

_BITS = [32 * (cell // 27) + cell // 9 % 3 * ROW_BITS + cell % 9 for cell in range(81)]


def _plane_per_cell(sets: Iterable[Iterable[int]]) -> list[int]:
    lanes = [0] * 4 * 96
    for bit, cells in zip(_BITS, sets, strict=True):
        for cell in cells:
            lanes[4 * bit + _BITS[cell] // 32] |= 1 << _BITS[cell] % 32
    return lanes


_own = table(_plane_per_cell([cell] for cell in range(81)))
_peers = table(_plane_per_cell(STANDARD.peers))
# One full plane amid empty ones: where a read starts decides which digit gets it.
_window = table([0] * LANES + [-1] * 4 + [0] * LANES)

_load, _load_plane = loader(LANES), loader(4)
_in_every_plane = shuffler([lane % 4 for lane in range(LANES)])


def peers_of(cell: int) -> Cells:
    return cells_at(_peers(), 4 * cell)


def cell_mask(cell: int) -> Vector:
    return _in_every_plane(_load_plane(_own(), 4 * cell))


def peer_mask(cell: int) -> Vector:
    return _in_every_plane(_load_plane(_peers(), 4 * cell))


def digit_mask(digit: int) -> Vector:
    return _load(_window(), LANES - digit)
