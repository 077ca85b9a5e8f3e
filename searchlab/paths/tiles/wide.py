"""Above 16 cells, a code is two words, with five bits for each cell. The blank is 0:

    bit            62..60           59..55   ...    4..0
    first   | cell 24, low 3 bits  | cell 11 | ... | cell 0  |
    second  | cell 24, high 2 bits | cell 23 | ... | cell 12 |

Neither word is ever negative, so both engines hold the same numbers.
"""

from collections.abc import Callable

from searchlab.core.bits import lowest, unpacked
from searchlab.paths.tiles.board import Board
from searchlab.paths.tiles.space import Code, TileSpace

_ONES = sum(1 << 5 * cell for cell in range(12))


class WideTileSpace(TileSpace):
    start: tuple[int, int]  # type: ignore[assignment]
    goal: tuple[int, int]  # type: ignore[assignment]
    nowhere: tuple[int, int]  # type: ignore[assignment]
    _estimate: Callable[["WideTileSpace", tuple[int, int]], float]  # type: ignore[assignment]

    words = 2

    def tile(self, state: Code, cell: int) -> int:
        first, second, last = self.runs(state)
        tile = (first if cell < 12 else second) >> 5 * (cell if cell < 12 else cell - 12) & 31
        return last if cell == 24 else tile

    def total(self, state: Code, table: int) -> int:
        first, second, last = self.runs(state)
        total = self.pairs[(13 * table + 12 << 10) + last]
        for pair in range(6):
            total += self.pairs[(13 * table + pair << 10) + (first >> 10 * pair & 1023)]
            total += self.pairs[(13 * table + 6 + pair << 10) + (second >> 10 * pair & 1023)]
        return total

    def runs(self, state: Code) -> tuple[int, int, int]:
        first, second = state
        return first, second, first >> 60 | second >> 60 << 3

    def _blank(self, state: Code) -> int:
        first, second = _zeros(state[0]), _zeros(state[1])
        place = lowest(first) if first else 60 + lowest(second | 1 << 60)
        return place * 52 >> 8  # Divides by 5.

    def _slid(self, state: Code, tile: int, cell: int, blank: int) -> Code:
        return _toggled(_toggled(state, tile, cell), tile, blank)

    def encode(self, state: Board) -> Code:
        code = 0, 0
        for cell, tile in enumerate(state):
            code = _toggled(code, tile, cell)
        return code

    def decode(self, code: Code) -> Board:
        return unpacked(self.runs(code), 5, self.rows * self.columns)


def _zeros(word: int) -> int:
    """Taking 1 from every cell borrows first at the one that holds 0: its bit is the lowest."""
    return (word - _ONES & ~word) >> 4 & _ONES


def _toggled(code: tuple[int, int], tile: int, cell: int) -> tuple[int, int]:
    """With the tile put in the empty cell, or taken out of it."""
    first, second = code
    if cell == 24:
        return first ^ (tile & 7) << 60, second ^ tile >> 3 << 60
    placed = tile << 5 * (cell if cell < 12 else cell - 12)
    return first ^ (placed if cell < 12 else 0), second ^ (0 if cell < 12 else placed)
