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

from typing import TypeAlias

from searchlab.engine.vectors import Vector, constant, is_zero, shuffler

LANES = 40
ROW_BITS = 10

FIRST_COLUMN = 1 | 1 << ROW_BITS | 1 << 2 * ROW_BITS
CELLS = 0o777 * FIRST_COLUMN
GUARDS = FIRST_COLUMN << 9
# A triad is the three cells that a row shares with a box. Its first bit stands for it.
TRIADS = 0o111 * FIRST_COLUMN

_every_cell = constant([CELLS, CELLS, CELLS, 0] * 2)
every_candidate = constant([CELLS, CELLS, CELLS, 0] * 9 + [0] * 4)

# The planes fall into three groups of 16 lanes: digits 1 to 4, digits 5 to 8, and digit 9.
_group_0, _group_1, _group_2 = (shuffler(range(16 * n, 16 * n + 16)) for n in range(3))
_group_number = constant([lane // 16 for lane in range(LANES)])
_for_every_group = shuffler([lane % 16 for lane in range(LANES)])
_next_band = shuffler([lane // 4 * 4 + (1, 2, 0, 3)[lane % 4] for lane in range(16)])

# A set of cells is held twice over, in eight lanes, which is quicker to spread than four.
_low_half, _high_half = shuffler(range(8)), shuffler(range(8, 16))
_swapped = shuffler([4, 5, 6, 7, 0, 1, 2, 3])
_for_every_digit = shuffler([lane % 8 for lane in range(LANES)])

Counts: TypeAlias = tuple[Vector, Vector, Vector, Vector]
"""The cells with at least one, two, three and four candidates."""

STUCK, CONTRADICTION, COMPLETE = range(3)


def from_givens(givens: Vector) -> Vector:
    """The state in which the given cells hold only their digits."""
    return every_candidate() & (givens | ~_for_every_digit(union(givens)))


def propagate(planes: Vector) -> tuple[Vector, int]:
    """Sweep until one fills no cell. A sweep has no branches, so there is little to mispredict.

    Another sweep might still remove a candidate, but guessing now is quicker on average.
    """
    once, twice, _, _ = tally(planes)
    while True:
        filled = once ^ twice
        planes = lock_in_stacks(lock_in_bands(place_singles(planes, filled)))
        planes, taken = clear_taken(planes)
        once, twice, _, _ = tally(planes)
        if not is_zero(faulty_cells(once, twice, taken)):
            return planes, CONTRADICTION
        # A full grid counts only once it has come through a whole sweep, which checks every unit.
        if is_zero(filled ^ once ^ twice):
            return planes, COMPLETE if is_zero(twice) else STUCK


def place_singles(planes: Vector, filled: Vector) -> Vector:
    """Cut each row that holds a naked single, in one of these cells, down to the first one."""
    singles = planes & _for_every_digit(filled)
    negated = GUARDS - singles
    return planes & (_whole_rows(negated & GUARDS) | (singles & negated))


def clear_taken(planes: Vector) -> tuple[Vector, Vector]:
    """The other digits leave the cells where one is placed. Also returns those cells."""
    crowded = _crowded_rows(planes)
    taken = union(planes & ~crowded)
    return planes & ~(crowded & _for_every_digit(taken)), taken


def faulty_cells(once: Vector, twice: Vector, taken: Vector) -> Vector:
    """Those with no digit, or with two placed."""
    return (once ^ _every_cell()) | (twice & taken)


def lock_in_bands(planes: Vector) -> Vector:
    """In a band, a digit takes one triad in each row and each box: a 3x3 permutation.

    A triad stays only if one of its two permutations is open. That covers pointing, claiming and
    hidden singles in boxes. A triad has three bits, so the groups take one each and go together.
    """
    occupied = ((planes & 3 * TRIADS) + 3 * TRIADS | planes) & 4 * TRIADS
    triads = _merged(occupied >> _group_number())
    one_on = (triads >> 3 & 0o077 * FIRST_COLUMN) | (triads << 6 & 0o700 * FIRST_COLUMN)
    two_on = (triads >> 6 & 0o007 * FIRST_COLUMN) | (triads << 3 & 0o770 * FIRST_COLUMN)
    others = _next_row((one_on & _next_row(two_on)) | (two_on & _next_row(one_on)))
    possible = _for_every_group(others) >> 2 - _group_number() & TRIADS
    return planes & ((possible << 3) - possible)


def lock_in_stacks(planes: Vector) -> Vector:
    """The same for the three columns and three boxes of a stack. The groups take a row each."""
    row = _group_number() * ROW_BITS
    columns = _merged(((planes | planes >> ROW_BITS | planes >> 2 * ROW_BITS) & 0o777) << row)
    one_on = (columns >> 1 & 3 * TRIADS) | (columns << 2 & 4 * TRIADS)
    two_on = (columns >> 2 & TRIADS) | (columns << 1 & 6 * TRIADS)
    others = _next_band((one_on & _next_band(two_on)) | (two_on & _next_band(one_on)))
    return planes & (_for_every_group(others) >> row & 0o777) * FIRST_COLUMN


def _next_row(band: Vector) -> Vector:
    """Rotate the rows. Leaves litter in the top two bits, for the caller to mask."""
    return band >> ROW_BITS | band << 2 * ROW_BITS


def _crowded_rows(planes: Vector) -> Vector:
    """All the cells of the rows that have two or more bits.

    An empty row spoils the result, but then the state has no solution to lose.
    """
    return _whole_rows(((planes & (planes - FIRST_COLUMN)) + CELLS) & GUARDS)


def _whole_rows(guards: Vector) -> Vector:
    return guards - (guards >> 9)


def _merged(planes: Vector) -> Vector:
    return _group_0(planes) | _group_1(planes) | _group_2(planes)


def union(planes: Vector) -> Vector:
    merged = _merged(planes)
    halved = _low_half(merged) | _high_half(merged)
    return halved | _swapped(halved)


def tally(planes: Vector) -> Counts:
    """Counts that the caller drops are never worked out."""
    first, second, third = _group_0(planes), _group_1(planes), _group_2(planes)
    once = first | second | third
    twice = (first & second) | ((first | second) & third)
    thrice = first & second & third
    none = _low_half(once) & 0
    halved = _sum(
        (_low_half(once), _low_half(twice), _low_half(thrice), none),
        (_high_half(once), _high_half(twice), _high_half(thrice), none),
    )
    return _sum(
        halved, (_swapped(halved[0]), _swapped(halved[1]), _swapped(halved[2]), _swapped(halved[3]))
    )


def _sum(a: Counts, b: Counts) -> Counts:
    return (
        a[0] | b[0],
        a[1] | b[1] | (a[0] & b[0]),
        a[2] | b[2] | (a[1] & b[0]) | (a[0] & b[1]),
        a[3] | b[3] | (a[2] & b[0]) | (a[1] & b[1]) | (a[0] & b[2]),
    )
