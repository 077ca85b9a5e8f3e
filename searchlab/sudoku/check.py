"""The rules of Sudoku, checked by code that shares nothing with the search, not even its units."""

from functools import cache
from itertools import combinations

from searchlab.core.layout import ByteBuffer
from searchlab.sudoku.puzzle import Puzzle

_GIVEN_MASK = b"\x00" + b"\xff" * 255


def find_clash(puzzle: Puzzle) -> str | None:
    """Say which two cells of a unit hold the same value, if any do."""
    shape = puzzle.geometry.box_height, puzzle.geometry.box_width
    cells, name = puzzle.cells, puzzle.geometry.cell_name
    if not _repeats(cells, *shape):
        return None
    return next(
        f"{name(first)} and {name(second)} both hold {puzzle.line[first]}, in {unit_name}"
        for unit_name, unit in rule_groups(*shape).items()
        for first, second in combinations(unit, 2)
        if cells[first] and cells[first] == cells[second]
    )


def find_fault(puzzle: Puzzle, solution: Puzzle) -> str | None:
    """Say why `solution` does not solve `puzzle`, if it does not."""
    name = puzzle.geometry.cell_name
    if 0 in solution.cells:
        return f"{name(solution.cells.index(0))} is blank"
    givens = int.from_bytes(puzzle.cells.translate(_GIVEN_MASK))
    if int.from_bytes(solution.cells) & givens != int.from_bytes(puzzle.cells):
        cell = next(
            i for i, given in enumerate(puzzle.cells) if given not in (0, solution.cells[i])
        )
        return f"the given at {name(cell)} was changed"
    return find_clash(solution)


def solves_line(puzzles: ByteBuffer, answers: ByteBuffer, start: int) -> bool:
    """`find_fault` for 9x9 lines of text, written so that bulk solving can compile it."""
    every_digit, zero, faults = 0o1776, 48, 0
    for cell in range(start, start + 81):
        faults |= (puzzles[cell] > zero) & (puzzles[cell] != answers[cell])
        faults |= (answers[cell] <= zero) | (answers[cell] > zero + 9)
    for unit in range(9):
        row = column = box = 0
        corner = start + unit // 3 * 27 + unit % 3 * 3
        for place in range(9):
            row |= 1 << (answers[start + 9 * unit + place] & 15)
            column |= 1 << (answers[start + 9 * place + unit] & 15)
            box |= 1 << (answers[corner + place // 3 * 9 + place % 3] & 15)
        faults |= row & column & box != every_digit
    return faults == 0


@cache
def rule_groups(box_height: int, box_width: int) -> dict[str, list[int]]:
    """The groups of cells in which no value may repeat, by name."""
    size = box_height * box_width
    rows = [list(range(start, start + size)) for start in range(0, size * size, size)]
    columns = [[row[column] for row in rows] for column in range(size)]
    boxes = [
        [cell for row in rows[top : top + box_height] for cell in row[left : left + box_width]]
        for top in range(0, size, box_height)
        for left in range(0, size, box_width)
    ]
    kinds = {"row": rows, "column": columns, "box": boxes}
    return {f"{kind} {i}": unit for kind, units in kinds.items() for i, unit in enumerate(units, 1)}


def _repeats(cells: bytes, box_height: int, box_width: int) -> bool:
    # Each filled cell claims three (unit, value) bits. Their sum carries, and so loses bits,
    # exactly when two cells claim the same one.
    claims = _claims(box_height, box_width)
    total = sum([claim << value for claim, value in zip(claims, cells, strict=True) if value])
    return total.bit_count() != 3 * (len(cells) - cells.count(0))


@cache
def _claims(box_height: int, box_width: int) -> list[int]:
    size = box_height * box_width
    units = list(rule_groups(box_height, box_width).values())
    return [
        sum(1 << index * size for index, unit in enumerate(units) if cell in unit)
        for cell in range(size * size)
    ]
