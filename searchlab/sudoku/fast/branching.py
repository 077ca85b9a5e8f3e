"""Where `fast` guesses: in the two-candidate cell with the most open peers, so both ways bite."""

from searchlab.core.bits import count, lowest, members
from searchlab.core.layout import LaneBuffer
from searchlab.engine.vectors import Vector, is_zero, store
from searchlab.sudoku.fast.planes import FIRST_COLUMN, LANES, ROW_BITS, tally
from searchlab.sudoku.fast.workspace import Workspace

_PAIRS, _OPEN = 0, 8  # Lanes of the scratch buffer.


def branch(work: Workspace, top: int, planes: Vector) -> None:
    """Replace the state at `top` with two: a guess above, and its alternative below."""
    band, cell = _best_cell(work, planes)
    stack, digits = work.stack, 0
    for digit in range(9):
        digits |= (stack[top + 4 * digit + band] >> cell & 1) << digit
    first, second = 4 * lowest(digits), 4 * lowest(digits & digits - 1)
    # The less constraining digit is the likelier one.
    if _peers_in(stack, top + first, band, cell) > _peers_in(stack, top + second, band, cell):
        first, second = second, first
    alone_in_row = ~(0o777 << cell // ROW_BITS * ROW_BITS) | 1 << cell
    store(stack, top + LANES, planes)
    stack[top + LANES + first + band] &= alone_in_row
    stack[top + first + band] ^= 1 << cell
    if count(digits) == 2:  # Placing the other one now saves a sweep.
        stack[top + second + band] &= alone_in_row


def _best_cell(work: Workspace, planes: Vector) -> tuple[int, int]:
    _, twice, thrice = tally(planes)
    scratch, best = work.scratch, 0
    store(scratch, _PAIRS, twice if is_zero(twice ^ thrice) else twice ^ thrice)
    store(scratch, _OPEN, twice)
    for band in range(3):
        for cell in members(scratch[_PAIRS + band]):
            score = 4 * _peers_in(scratch, _OPEN, band, cell) + _peers_in(
                scratch, _PAIRS, band, cell
            )
            best = max(best, score << 7 | band << 5 | cell)
    return best >> 5 & 3, best & 31


def _peers_in(lanes: LaneBuffer, plane: int, band: int, cell: int) -> int:
    """How many cells of a plane share a unit with this cell."""
    position = cell % ROW_BITS
    column = FIRST_COLUMN << position
    row_and_box = 0o777 << cell - position | 7 * FIRST_COLUMN << position // 3 * 3
    total = count(lanes[plane + band] & row_and_box & ~column)
    for other_band in range(3):
        total += count(lanes[plane + other_band] & column)
    return total
