"""Sample puzzles, and ways to write them."""

import io
from math import isqrt

import numpy as np

A = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
B = "2...8.3...6..7..84.3.5..2.9...1.54.8.........4.27.6...3.1..7.4.72..4..6...4.1...3"
C = "......9.7...42.18....7.5.261..9.4....5.....4....5.7..992.1.8....34.59...5.7......"
SOLVED_A = "483921657967345821251876493548132976729564138136798245372689514814253769695417382"


def rows(line, gap="", blank="."):
    size = isqrt(len(line))
    cells = [blank if cell == "." else cell for cell in line]
    return [gap.join(cells[start : start + size]) for start in range(0, len(line), size)]


def grid(line, gap="", blank="."):
    return "\n".join(rows(line, gap, blank)) + "\n"


def nested(line):
    return [[int(cell) for cell in row] for row in rows(line, blank="0")]


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()
