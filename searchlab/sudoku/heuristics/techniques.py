"""Human techniques. Each returns after one deduction, so that cheaper ones get the next turn."""

from searchlab.core.bits import bit, count, lowest, members
from searchlab.sudoku.board import Board


def locked(board: Board) -> None:
    """Locked candidates: a value confined to where two units cross leaves the rest of both."""
    for unit in range(board.unit_count):
        for value in members(board.missing_mask(unit)):
            crossing = _crossing_unit(board, unit, value)
            if crossing < 0:
                continue
            before = board.mark()
            for cell in board.unit(crossing):
                if not _lies_in(board, cell, unit):
                    board.eliminate(cell, value)
            if board.mark() > before:
                return


def subsets(board: Board) -> None:
    """Naked and hidden pairs and triples."""
    for unit in range(board.unit_count):
        cells = board.unit(unit)
        # Naked: n cells with n values between them take those values from the other cells.
        positions, values = _crowded_out([board.candidate_mask(cell) for cell in cells])
        if not positions:
            # Hidden: n values with n places between them take those places from the other values.
            places = [_places(board, unit, value) for value in range(1, board.size + 1)]
            values, positions = _crowded_out(places)
            values <<= 1
        for position in members(positions):
            for value in members(values):
                board.eliminate(cells[position], value)
        if positions:
            return


def fish(board: Board) -> None:
    """X-Wing and Swordfish: n rows that hold a value in n columns take it from the other rows."""
    for value in range(1, board.size + 1):
        for first_unit in (0, board.size):  # Rows, then the same with columns.
            places = [_places(board, first_unit + line, value) for line in range(board.size)]
            lines, positions = _crowded_out(places)
            for line in members(lines):
                for position in members(positions):
                    board.eliminate(board.unit(first_unit + line)[position], value)
            if lines:
                return


def _places(board: Board, unit: int, value: int) -> int:
    """The positions in a unit, from 0, where a value is a candidate."""
    places = 0
    if board.missing_mask(unit) & bit(value):
        for position, cell in enumerate(board.unit(unit)):
            places |= board.is_candidate(cell, value) << position
    return places


def _lies_in(board: Board, cell: int, unit: int) -> bool:
    return board.units_of(cell)[unit // board.size] == unit


def _crossing_unit(board: Board, unit: int, value: int) -> int:
    """Another unit that holds all of a value's two or more places in this one, or -1."""
    places, cells = _places(board, unit, value), board.unit(unit)
    if count(places) < 2:
        return -1
    for other in board.units_of(cells[lowest(places)]):
        inside = 0
        for position in members(places):
            inside += _lies_in(board, cells[position], other)
        if other != unit and inside == count(places):
            return other
    return -1


def _crowded_out(sets: list[int]) -> tuple[int, int]:
    """Find two or three sets with only that many members between them, wanted by other sets too.

    Returns the indices of those other sets, and the members that they lose; or two empty sets.
    """
    small = 0
    for index, numbers in enumerate(sets):
        small |= (2 <= count(numbers) <= 3) << index
    for first in members(small):
        for second in members(small & -bit(first + 1)):
            for third in members(small & -bit(second)):  # A pair when it equals the second.
                group = bit(first) | bit(second) | bit(third)
                taken = sets[first] | sets[second] | sets[third]
                if count(taken) != count(group):
                    continue
                wanting = 0
                for index, numbers in enumerate(sets):
                    wanting |= (numbers & taken != 0) << index
                if wanting != group:
                    return wanting ^ group, taken
    return 0, 0
