"""A file with the cost of entering each cell of a map."""

import os
from functools import partial
from itertools import takewhile
from math import nan
from typing import Any

from searchlab.core.errors import InputError
from searchlab.paths.grid.map import GridMap
from searchlab.paths.grid.matrices import array_in, has_lists, matrices_in
from searchlab.reading.cells import NO_VALUE, Row, is_number
from searchlab.reading.lines import at_line
from searchlab.reading.reader import opened
from searchlab.reading.source import Stream, lines_of
from searchlab.reading.tables import SniffedTable

_ON_WALLS = {"", "#", "%", "@", "X", "x", "-", *NO_VALUE}


def map_with_costs(terrain: Any, path: str | os.PathLike[str], cuts_corners: bool) -> GridMap:
    with opened(os.fspath(path), os.fspath(path)) as stream:
        is_array = stream.head.startswith(b"\x93NUMPY")
        costs = array_in(stream) if is_array else _costs_in(stream, *terrain.shape)
        return GridMap(terrain, costs, cuts_corners)


def _costs_in(stream: Stream, height: int, width: int) -> list[list[float]]:
    table = SniffedTable(lines := lines_of(stream))
    rows = matrices_in(lines)[0][1] if has_lists(lines.head()) else list(table)
    for title in (titles := list(takewhile(_is_title, rows))):
        lines.notices.unused_line(title.line, title.text)
    rows = rows[len(titles) :]
    has_index = False
    if len(rows) == height + 1 and _counts(rows[0].cells[-width:]):
        has_index, rows = len(rows[0].cells) > width, rows[1:]
    if len(rows) != height:
        raise InputError(f"there are {len(rows)} rows of costs, but the map has {height}")
    grid = [_cells(row, width) for row in rows]
    has_index |= max(map(len, grid)) > width
    first = int(has_index and _counts([cells[0] for cells in grid]))
    table.decimals.learn(cell for cells in grid for cell in cells)
    costs = []
    for row, cells in zip(rows, grid, strict=True):
        with at_line(row.line):
            own = cells[first:]
            if row.text.endswith(table.delimiter):  # Walls may be left empty.
                own += [""] * (width - len(own))
            if len(own) != width:
                cure = "give each a number, or # on a wall"
                raise InputError(f"this row has {len(own)} costs for {width} cells: {cure}")
            number = partial(table.decimals.number, what="a cost", line=row.line)
            costs.append([nan if cell in _ON_WALLS else number(cell) for cell in own])
    return costs


def _is_title(row: Row) -> bool:
    return not any(is_number(c) or set(c) <= {*_ON_WALLS, *"0123456789"} for c in row.cells[:1])


def _counts(cells: list[str]) -> bool:
    """As a spreadsheet numbers its rows and columns."""
    return any(cells == [str(n) for n in range(first, first + len(cells))] for first in (0, 1))


def _cells(row: Row, width: int) -> list[str]:
    cells = row.cells or [row.text]
    are_digits = len(cells) == 1 and len(cells[0]) == width
    return list(cells[0]) if are_digits else cells
