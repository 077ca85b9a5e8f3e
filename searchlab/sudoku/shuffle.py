"""Equivalent puzzles: the same logic, under other labels and in other positions."""

from random import Random

from searchlab.core.chance import permuted
from searchlab.sudoku.puzzle import Puzzle


def shuffled(puzzle: Puzzle, seed: int, number: int) -> Puzzle:
    """Depends only on its cells, the seed and `number`."""
    random = Random(b"%d %d %b" % (seed, number, puzzle.cells))
    geometry = puzzle.geometry
    size, height, width = geometry.size, geometry.box_height, geometry.box_width
    rows, columns = _lines(random, size, height), _lines(random, size, width)
    labels = bytes([0, *permuted(random, range(1, size + 1))]).ljust(256, b"\0")
    # Transposing would change the shape of boxes that are not square.
    if height == width and random.random() < 0.5:
        order = [row * size + column for column in columns for row in rows]
    else:
        order = [row * size + column for row in rows for column in columns]
    return puzzle.with_cells(bytes([puzzle.cells[cell] for cell in order]).translate(labels))


def _lines(random: Random, size: int, per_group: int) -> list[int]:
    """Rows in permuted bands, or columns in permuted stacks."""
    starts = permuted(random, range(0, size, per_group))
    return [line for start in starts for line in permuted(random, range(start, start + per_group))]
