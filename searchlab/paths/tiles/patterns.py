"""An additive pattern database (Korf and Felner, 2002), built on first use and cached.

The tiles are split into groups. For each placement of a group, the database has the fewest moves of
its own tiles that bring them home, when the other tiles move for free. No move is counted for two
groups, so the sum never overestimates. It takes the best case for where the blank is, so it is not
consistent.
"""

import hashlib
import logging
from array import array
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import product, starmap
from math import perm
from struct import Struct
from time import perf_counter
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from searchlab.core.files import read_cached, write_cached
from searchlab.core.layout import WORD_BYTES, reserve
from searchlab.core.locks import lock
from searchlab.core.preparation import Preparation
from searchlab.paths.moves import OFFSETS, STRAIGHT
from searchlab.paths.tiles.board import Board
from searchlab.paths.tiles.space import Tables, Worth, pair_table
from searchlab.running.progress_bar import progress_bar

_VERSION = 3
_NANOSECONDS = Struct("<q")
_UNSEEN = 255
_WORD_BITS = 63
_PINWHEEL = (
    "aaabb"
    "aacbb"
    "dcccb"
    "ddcee"
    "ddeee"
)  # fmt: skip
"""The groups on 5x5. Tiles that are close get in one another's way the most."""


def database(goal: Board, columns: int) -> Tables:
    """A group's index has a digit for each tile: its cell. Indices lie side by side in words.

    The constants are the number of words, and for each word its groups' bits and starts, then 0.
    """
    cells, groups, mirror = len(goal), _groups(goal, columns), _mirror(goal, columns)
    words: list[dict[int, int]] = [{}]  # In each, the place value of a home's tile.
    constants, shift, start = list[int](), 0, 0
    for group in groups:
        size = cells ** len(group)
        bits = (size - 1).bit_length()
        if shift + bits > _WORD_BITS:
            words, constants, shift = [*words, {}], [*constants, 0], 0
        words[-1] |= {home: cells**place << shift for place, home in enumerate(group)}
        constants += [bits, start]
        shift, start = shift + bits, start + size

    def worth(values: dict[int, int], view: Sequence[int]) -> Worth:
        return lambda tile, cell: values.get(view[goal.index(tile)], 0) * view[cell]

    pairs = pair_table(cells, *starmap(worth, product(words, (range(cells), mirror))))
    distances = reserve(start + WORD_BYTES, is_scattered=True)
    stored = memoryview(_cached(groups, goal.index(0), cells // columns, columns))
    distances[:start], (took,) = stored[:start], _NANOSECONDS.unpack(stored[-_NANOSECONDS.size :])
    made = Preparation("pattern database", f"{goal} {columns}", took / 1e9, start, "boards")
    layout = memoryview(array("q", [len(words), *constants, 0]))
    return Tables(pairs, layout, distances, preparations=(made,))


def _groups(goal: Board, columns: int) -> list[list[int]]:
    """Each one's home cells: the blank's row, then the rest by columns. On 4x4, 3, 6 and 6."""
    if (len(goal), columns) == (25, 5):
        return [[c for c in range(25) if goal[c] and _PINWHEEL[c] == name] for name in "abcde"]
    blank, most = goal.index(0), 6 if len(goal) <= 16 else 4
    beside = [cell for cell in range(len(goal)) if cell // columns == blank // columns]
    rest = sorted(set(range(len(goal))) - set(beside), key=lambda cell: (cell % columns, cell))
    beside.remove(blank)
    return [cells[at : at + most] for cells in (beside, rest) for at in range(0, len(cells), most)]


def _mirror(goal: Board, columns: int) -> list[int]:
    """The transposed board is as far from the goal, if that leaves the blank's home in place."""
    transposed = [cell % columns * columns + cell // columns for cell in range(len(goal))]
    is_symmetric = columns * columns == len(goal) and goal[transposed[goal.index(0)]] == 0
    return transposed if is_symmetric else list(range(len(goal)))


def _cached(groups: list[list[int]], blank: int, rows: int, columns: int) -> bytes:
    key = repr((_VERSION, groups, blank, rows, columns)).encode()
    path = user_cache_path("searchlab") / "patterns" / hashlib.sha256(key).hexdigest()[:16]
    with ExitStack() as stack:
        with suppress(OSError):  # With no cache, it is built each time.
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(lock(path.with_suffix(".lock"), waits=True))
        if stored := read_cached(path, key):
            return stored
        write_cached(path, key, built := _built(groups, blank, rows, columns))
    return built


def _built(groups: list[list[int]], blank: int, rows: int, columns: int) -> bytes:
    """The groups' tables, and then the time that they took."""
    message = "building the pattern database for %dx%d; it is cached for next time"
    logging.getLogger("searchlab").info(message, rows, columns)
    tables, done, started = list[Any](), 0, perf_counter()
    with progress_bar(sum(perm(rows * columns, len(g)) for g in groups), "patterns") as on_count:
        for group in groups:
            tables.append(np.full((rows * columns) ** len(group), _UNSEEN, np.uint8))
            for found in _fill(tables[-1], group, blank, rows, columns):
                on_count(done := done + found)
    return b"".join([*tables, _NANOSECONDS.pack(round(1e9 * (perf_counter() - started)))])


def _fill(table: Any, homes: list[int], blank: int, rows: int, columns: int) -> Iterator[int]:
    """Breadth-first search from home, a whole level at a time. Yields how many placements are new.

    Each placement has a mask of the cells where the blank has been.
    """
    cells = rows * columns
    values = [cells**place for place in range(len(homes))]
    seen, arrived = np.zeros((2, len(table)), np.int32)
    arrived[sum(home * value for home, value in zip(homes, values, strict=True))] = 1 << blank
    steps = [
        (down * columns + across, _can_move(across, down, rows, columns))
        for across, down in map(OFFSETS.__getitem__, STRAIGHT)
    ]
    moves = 0
    while len(level := np.flatnonzero(arrived & ~seen).astype(np.int32)):
        places = [level // value % cells for value in values]
        blanks = _spread(arrived[level] & ~seen[level], ~sum(1 << place for place in places), steps)
        new = level[seen[level] == 0]
        table[new] = moves
        seen[level] |= blanks
        yield len(new)
        for offset, can_move in steps:
            beside = (
                _shifted(blanks, -offset) & can_move
            )  # The cells whose tile can slide this way.
            for place, value in zip(places, values, strict=True):
                slides = np.flatnonzero(beside >> place & 1)
                arrived[level[slides] + offset * value] |= 1 << place[slides]
        moves += 1


def _can_move(across: int, down: int, rows: int, columns: int) -> int:
    """The mask of the cells from which a step stays on the board."""
    inside = product(
        range(max(-down, 0), rows - max(down, 0)), range(max(-across, 0), columns - max(across, 0))
    )
    return sum(1 << row * columns + column for row, column in inside)


def _shifted(masks: Any, offset: int) -> Any:
    return masks << offset if offset > 0 else masks >> -offset


def _spread(blanks: Any, free: Any, steps: list[tuple[int, int]]) -> Any:
    """Where the blank can get to for free."""
    while True:
        before = blanks
        for offset, can_move in steps:
            blanks = blanks | _shifted(blanks & can_move, offset) & free
        if np.array_equal(blanks, before):
            return blanks
