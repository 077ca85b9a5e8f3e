"""Where `fast` guesses: in the cell whose digits the most peers stand to lose.

Cells and digits are numbered as in `masks`.
"""

from searchlab.core.bits import lowest, members
from searchlab.core.layout import LaneBuffer
from searchlab.engine.vectors import Vector, is_zero, loader, shuffler, store, top_bits
from searchlab.sudoku.fast.cells import both, cells_at, either, size
from searchlab.sudoku.fast.masks import cell_mask, digit_mask, peer_mask, peers_of
from searchlab.sudoku.fast.planes import LANES, tally
from searchlab.sudoku.fast.workspace import Workspace

_CHOICES, _PAIRS, _OPEN, _BY_BAND = 0, 8, 16, 32  # Lanes of the scratch buffer.

_by_band = shuffler([4 * digit + band for band in range(3) for digit in range(8)])
_load_band = loader(8)


def branch(work: Workspace, top: int, planes: Vector) -> None:
    """Replace the state at `top` with two: a guess above, and its alternative below."""
    stack, scratch = work.stack, work.scratch
    _survey(scratch, planes)
    cell = _best_cell(stack, top, scratch)
    first, second = _two_digits(scratch, cell)
    swap = _doubt(stack, top + first, scratch, cell) > _doubt(stack, top + second, scratch, cell)
    digit, other = (second, first) if swap else (first, second)
    here, around, guessed = cell_mask(cell), peer_mask(cell), digit_mask(digit)
    store(stack, top + LANES, planes & ~((here & ~guessed) | (around & guessed)))
    # Placing the other digit of a pair now saves a sweep.
    is_pair = scratch[_PAIRS + (cell >> 5)] >> (cell & 31) & 1
    store(stack, top, planes & ~((here & guessed) | (around & -is_pair & digit_mask(other))))


def _survey(scratch: LaneBuffer, planes: Vector) -> None:
    """The choice is among the cells with two candidates, or else three, or else any number."""
    _, twice, thrice, more = tally(planes)
    choices = pairs = twice ^ thrice
    if is_zero(pairs):
        choices = twice if is_zero(thrice ^ more) else thrice ^ more
    store(scratch, _CHOICES, choices)
    store(scratch, _PAIRS, pairs)
    store(scratch, _OPEN, twice)
    store(scratch, _BY_BAND, _by_band(planes))


def _best_cell(stack: LaneBuffer, top: int, scratch: LaneBuffer) -> int:
    best = 0
    two_bands, third_band = cells_at(scratch, _CHOICES)
    for cell in members(two_bands):
        best = max(best, _score(stack, top, scratch, cell) << 7 | cell)
    for bit in members(third_band):
        best = max(best, _score(stack, top, scratch, 64 + bit) << 7 | 64 + bit)
    return best & 127


def _score(stack: LaneBuffer, top: int, scratch: LaneBuffer, cell: int) -> int:
    """The peers that hold either digit. Pairs count triple, since losing a digit fills them."""
    first, second = _two_digits(scratch, cell)
    holders = either(cells_at(stack, top + first), cells_at(stack, top + second))
    losers = both(holders, peers_of(cell))
    return size(losers) + 2 * size(both(losers, cells_at(scratch, _PAIRS)))


def _doubt(stack: LaneBuffer, plane: int, scratch: LaneBuffer, cell: int) -> int:
    """A digit is likelier with few of its places among the cell's peers, and many elsewhere."""
    places = both(cells_at(stack, plane), cells_at(scratch, _OPEN))
    return 2 * size(both(places, peers_of(cell))) - size(places)


def _two_digits(scratch: LaneBuffer, cell: int) -> tuple[int, int]:
    """An open cell's lowest two. If only one is among the first eight, the other is the ninth."""
    digits = top_bits(_load_band(scratch, _BY_BAND + 8 * (cell >> 5)) << (~cell & 31)) | 1 << 8
    return 4 * lowest(digits), 4 * lowest(digits & digits - 1)
