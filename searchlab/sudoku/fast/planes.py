"""The state of `fast`, and the deductions that it makes on all of it at once.

The state is one vector of 40 lanes. A digit's *plane* is four lanes, one for each band and one
spare, and has a bit set for every cell where the digit is still possible:

    digit    1           2                 9           (spare)
    lane   | 0  1  2  - | 4  5  6  - | ... | 32 33 34 - | -  -  -  - |

    bit      29  28 ...... 20   19  18 ...... 10    9   8 ....... 0
    lane   | g | third row    | g | second row    | g | first row    |

Bits are only ever cleared, and spare lanes and guard bits (g) are always zero. The guards stop
carries, so one addition or subtraction works on three rows. A digit is *placed* in a row when the
row has one bit left.
"""

from searchlab.engine.vectors import Vector, constant, is_zero, shuffler, zero_lanes

LANES = 40
ROW_BITS = 10

FIRST_COLUMN = 1 | 1 << ROW_BITS | 1 << 2 * ROW_BITS
CELLS = 0o777 * FIRST_COLUMN
GUARDS = FIRST_COLUMN << 9
# A triad is the three cells that a row shares with a box. Its first bit stands for it.
TRIADS = 0o111 * FIRST_COLUMN

_every_cell = constant([CELLS, CELLS, CELLS, 0] * 2)
every_candidate = constant([CELLS, CELLS, CELLS, 0] * 9 + [0] * 4)

# Folding the planes together goes two at a time, which is what one AVX2 register holds.
_pair_0, _pair_1, _pair_2, _pair_3, _pair_4 = (shuffler(range(8 * n, 8 * n + 8)) for n in range(5))
_swapped = shuffler([4, 5, 6, 7, 0, 1, 2, 3])
_for_every_digit = shuffler([*range(8)] * 5)
_next_band = shuffler([lane // 4 * 4 + (1, 2, 0, 3)[lane % 4] for lane in range(LANES)])

STUCK, CONTRADICTION, COMPLETE = range(3)


def from_givens(givens: Vector) -> Vector:
    """The state in which the given cells hold only their digits."""
    return _place(every_candidate() & (givens | _for_every_digit(_union(givens) ^ -1)), givens)


def propagate(planes: Vector) -> tuple[Vector, int]:
    """Sweep until one fills no cell. A sweep has no branches, so there is little to mispredict.

    Another sweep might still remove a candidate, but guessing now is quicker on average.
    """
    filled = _every_cell() | GUARDS  # Unlike any real set of cells, so the first sweep never stops.
    while True:
        planes = _lock_in_bands(_lock_in_stacks(planes))
        placed = planes & (_crowded_rows(planes) ^ -1)
        taken = _union(placed)
        planes &= placed | _for_every_digit(taken ^ -1)
        once, twice, _ = tally(planes)
        # A cell with no digit, a cell with two placed, or a digit with no place in a band.
        faults = (once ^ _every_cell()) | (twice & taken)
        if not is_zero(faults | _fold(zero_lanes(planes) & every_candidate())):
            return planes, CONTRADICTION
        # A full grid counts only once it has come through a whole sweep: the sweep that filled
        # it had not checked its columns.
        if is_zero(filled ^ once ^ twice):
            return planes, COMPLETE if is_zero(twice) else STUCK
        filled = once ^ twice
        planes = _place(planes, planes & _for_every_digit(filled))


def _lock_in_bands(planes: Vector) -> Vector:
    """In a band, a digit takes one triad in each row and each box: a 3x3 permutation.

    A triad stays only if one of its two permutations is open. That covers pointing, claiming and
    hidden singles in boxes.
    """
    triads = (planes | planes >> 1 | planes >> 2) & TRIADS
    one_on = (triads >> 3 & 0o011 * FIRST_COLUMN) | (triads << 6 & 0o100 * FIRST_COLUMN)
    two_on = (triads >> 6 & 0o001 * FIRST_COLUMN) | (triads << 3 & 0o110 * FIRST_COLUMN)
    others = (one_on & _next_row(two_on)) | (two_on & _next_row(one_on))
    possible = triads & _next_row(others)
    return planes & ((possible << 3) - possible)


def _lock_in_stacks(planes: Vector) -> Vector:
    """The same for the three columns and three boxes of a stack."""
    columns = planes | planes >> ROW_BITS | planes >> 2 * ROW_BITS
    one_on = (columns >> 1 & 0o333) | (columns << 2 & 0o444)
    two_on = (columns >> 2 & 0o111) | (columns << 1 & 0o666)
    possible = _next_band((one_on & _next_band(two_on)) | (two_on & _next_band(one_on)))
    return planes & (possible | possible << ROW_BITS | possible << 2 * ROW_BITS)


def _next_row(band: Vector) -> Vector:
    """Rotate the rows. Leaves litter in the top two bits, for the caller to mask."""
    return band >> ROW_BITS | band << 2 * ROW_BITS


def _crowded_rows(planes: Vector) -> Vector:
    """All the cells of the rows that have two or more bits. No row may be empty."""
    return _whole_rows(((planes & (planes - FIRST_COLUMN)) + CELLS) & GUARDS)


def _place(planes: Vector, singles: Vector) -> Vector:
    """Cut each row that holds a naked single down to the first one."""
    negated = GUARDS - singles
    return planes & (_whole_rows(negated & GUARDS) | (singles & negated))


def _whole_rows(guards: Vector) -> Vector:
    return guards - (guards >> 9)


def _fold(planes: Vector) -> Vector:
    return _pair_0(planes) | _pair_1(planes) | _pair_2(planes) | _pair_3(planes) | _pair_4(planes)


def _union(planes: Vector) -> Vector:
    folded = _fold(planes)
    return folded | _swapped(folded)


def tally(planes: Vector) -> tuple[Vector, Vector, Vector]:
    """The cells with at least one, two and three candidates."""
    once = _pair_0(planes)
    counts = once, once & 0, once & 0
    counts = _count_in(_count_in(counts, _pair_1(planes)), _pair_2(planes))
    once, twice, thrice = _count_in(_count_in(counts, _pair_3(planes)), _pair_4(planes))
    other_once, other_twice = _swapped(once), _swapped(twice)
    return (
        once | other_once,
        twice | other_twice | (once & other_once),
        thrice | _swapped(thrice) | (twice & other_once) | (once & other_twice),
    )


def _count_in(counts: tuple[Vector, Vector, Vector], pair: Vector) -> tuple[Vector, Vector, Vector]:
    once, twice, thrice = counts
    return once | pair, twice | (once & pair), thrice | (twice & pair)
