"""Up to 16 cells, a code is one integer with four bits for each. The blank is 0:

    bit   63..60  ...   7..4    3..0
        | cell 15 | ... | cell 1 | cell 0 |

The 15-puzzle uses all 64 bits, so in compiled code a state may be negative: mask after shifting.
"""

from collections.abc import Callable

from searchlab.core.bits import lowest, product
from searchlab.paths.tiles.board import Board
from searchlab.paths.tiles.space import TileSpace

_HEX = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))
_ONES = 0x1111111111111111


class NarrowTileSpace(TileSpace):
    _estimate: Callable[["NarrowTileSpace", int], float]

    def tile(self, state: int, cell: int) -> int:
        return state >> 4 * cell & 15

    def total(self, state: int, table: int) -> int:
        total = 0
        for pair in range(8):
            total += self.pairs[(8 * table + pair << 8) + (state >> 8 * pair & 255)]
        return total

    def runs(self, state: int) -> tuple[int]:
        return (state,)

    def _blank(self, state: int) -> int:
        halves = state | state >> 2  # Folded twice, a cell's lowest bit is 0 only in the blank.
        return lowest(~(halves | halves >> 1) & _ONES) >> 2

    def _slid(self, state: int, tile: int, cell: int, blank: int) -> int:
        return state ^ tile << 4 * cell ^ tile << 4 * blank

    def is_state(self, code: int) -> bool:
        return _sum_of_tiles(code) == _sum_of_tiles(self.goal)

    def encode(self, state: Board) -> int:
        return sum(tile << 4 * cell for cell, tile in enumerate(state))

    def decode(self, code: int) -> Board:
        # A hex digit is a tile, and depth-first paths have millions.
        return tuple(f"{code:0{self.rows * self.columns}x}".encode().translate(_HEX)[::-1])


def _sum_of_tiles(state: int) -> int:
    pairs = (state & 0x0F0F0F0F0F0F0F0F) + (state >> 4 & 0x0F0F0F0F0F0F0F0F)
    return product(pairs, 0x0101010101010101) >> 56 & 255
