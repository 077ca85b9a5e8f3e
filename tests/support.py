"""Known answers, and the rules written out without any of searchlab's code."""

import csv
import sys
import time
from functools import cache
from math import isqrt
from pathlib import Path
from random import Random

from hypothesis import strategies as st

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
COMMAND = [sys.executable, "-m", "searchlab"]
SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"


def rows_of(path, delimiter=","):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


NAMED = {row["name"]: row for row in rows_of(DATA / "named.tsv", "\t")}
EDGE_CASES = {row["name"]: row for row in rows_of(DATA / "edge_cases.tsv", "\t")}
EASY, EASY_SOLUTION = NAMED["easy1"]["puzzle"], NAMED["easy1"]["solution"]
IMPOSSIBLE = EDGE_CASES["norvig_impossible"]["puzzle"]
UNSOLVABLE = EDGE_CASES["cell_without_candidate"]["puzzle"]
CLASHING = EDGE_CASES["duplicate_in_row"]["puzzle"]


def counters(result):
    return result.steps, result.guesses, result.backtracks, result.peak_frontier


def box_of(size):
    height = {4: 2, 6: 2, 9: 3, 12: 3, 16: 4, 25: 5}[size]
    return height, size // height


@cache
def peers_of(cell_count):
    size = isqrt(cell_count)
    height, width = box_of(size)
    places = [(r, c, (r // height, c // width)) for r in range(size) for c in range(size)]
    return [
        [i for i, there in enumerate(places) if there != here and any(map(_same, here, there))]
        for here in places
    ]


def _same(first, second):
    return first == second


def candidates(grid, cell):
    seen = {grid[peer] for peer in peers_of(len(grid))[cell]}
    return [value for value in range(1, isqrt(len(grid)) + 1) if value not in seen]


def solves(puzzle, solution):
    kept = all(given in (0, value) for given, value in zip(puzzle, solution, strict=True))
    return kept and all(candidates(solution, cell) == [v] for cell, v in enumerate(solution))


def all_solutions(grid):
    blanks = [cell for cell, value in enumerate(grid) if not value]
    if not blanks:
        yield grid
        return
    cell = min(blanks, key=lambda blank: len(candidates(grid, blank)))
    for value in candidates(grid, cell):
        yield from all_solutions([*grid[:cell], value, *grid[cell + 1 :]])


def full_grid(size, random):
    height, width = box_of(size)
    if size == 9:  # The pattern below has too much symmetry to be a fair sample.
        known = random.choice(list(NAMED.values()))["solution"]
        base = [int(digit) - 1 for digit in known]
    else:
        base = [
            (r % height * width + r // height + c) % size for r in range(size) for c in range(size)
        ]
    labels = random.sample(range(1, size + 1), size)
    return [labels[value] for value in base]


@st.composite
def grids(draw, sizes=(4, 6, 9), blanks=(0, 0.55), spoil=True):
    """Puzzles whose givens do not clash. Some have a wrong given, and so no solution."""
    size, random = draw(st.sampled_from(sizes)), Random(draw(st.integers(0, 10**6)))
    grid = full_grid(size, random)
    holes = random.sample(range(size * size), round(random.uniform(*blanks) * size * size))
    solution, grid = grid, [0 if cell in holes else value for cell, value in enumerate(grid)]
    if spoil and holes and draw(st.booleans()):
        grid[holes[0]] = random.choice(candidates(grid, holes[0]))
    return grid if spoil else (grid, solution)


def wait_until(condition, patience=120):
    """The patience only keeps a broken test from hanging."""
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def line_count(path):
    return Path(path).read_bytes().count(b"\n") if Path(path).exists() else 0


INFERENCES = ["naked", "hidden", "locked", "subsets", "fish"]
ORDERS = ["dfs", "bfs", "astar", "greedy", "astar+oldest", "astar+candidates", "greedy+blanks"]


@st.composite
def spellings(draw):
    extras = draw(st.lists(st.sampled_from([*INFERENCES, "lookahead", "fc", "mac"]), unique=True))
    extras += draw(st.sampled_from([[], ["presolve"], ["ac3"]]))
    eliminates = not set(extras).isdisjoint([*INFERENCES[2:], "mac", "ac3"])
    cell = draw(st.sampled_from(["first", "mrv", "degree", "wdeg", *["rescan"] * (not eliminates)]))
    value = draw(st.sampled_from(["ascending", "descending", "lcv", "random"]))
    return "+".join([draw(st.sampled_from(ORDERS)), cell, value, *extras])
