"""How `fast` sweeps and guesses when it reports its guesses.

Release 1.0.0 fixed those counts, so any change here must leave the search the same. It guesses in
the two-candidate cell with the most open peers, so both ways bite.
"""

from searchlab.core.bits import count, lowest, members
from searchlab.core.layout import LaneBuffer
from searchlab.engine.vectors import Vector, is_zero, store, zero_lanes
from searchlab.sudoku.fast.planes import (
    COMPLETE,
    CONTRADICTION,
    FIRST_COLUMN,
    LANES,
    ROW_BITS,
    STUCK,
    clear_taken,
    every_candidate,
    faulty_cells,
    from_givens,
    lock_in_bands,
    lock_in_stacks,
    place_singles,
    tally,
    union,
)
from searchlab.sudoku.fast.workspace import Workspace

_PAIRS, _OPEN = 0, 8  # Lanes of the scratch buffer.


def start(givens: Vector) -> Vector:
    return place_singles(from_givens(givens), union(givens))


def propagate(planes: Vector) -> tuple[Vector, int]:
    """Sweep until one fills no cell."""
    filled = union(planes) | -1  # Unlike any real set of cells, so the first sweep never stops.
    while True:
        planes, taken = clear_taken(lock_in_bands(lock_in_stacks(planes)))
        once, twice, _, _ = tally(planes)
        bare_bands = union(zero_lanes(planes) & every_candidate())
        if not is_zero(faulty_cells(once, twice, taken) | bare_bands):
            return planes, CONTRADICTION
        # A full grid counts only once it has come through a whole sweep: the sweep that filled
        # it had not checked its columns.
        if is_zero(filled ^ once ^ twice):
            return planes, COMPLETE if is_zero(twice) else STUCK
        filled = once ^ twice
        planes = place_singles(planes, filled)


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
    _, twice, thrice, _ = tally(planes)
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
