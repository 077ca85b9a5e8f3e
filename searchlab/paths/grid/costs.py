"""A file with the cost of entering each cell of a map."""

import os
import re
from math import nan
from typing import Any

import numpy as np

from searchlab.core.errors import InputError
from searchlab.paths.grid.map import WALL, GridMap
from searchlab.paths.grid.matrices import array_in, has_lists, matrices_in
from searchlab.reading.cells import NO_VALUE, Row, delimiter_of, is_number, split_fields
from searchlab.reading.decimals import Decimals
from searchlab.reading.lines import PADDING, Lines, at_line
from searchlab.reading.reader import opened
from searchlab.reading.source import lines_of

_ON_WALLS = {"", "#", "%", "@", "X", "x", "-", *NO_VALUE}
_ROW_OF_DIGITS = re.compile(r"[\d#%@Xx-]+")


def map_with_costs(terrain: Any, path: str | os.PathLike[str], cuts_corners: bool) -> GridMap:
    with opened(os.fspath(path), os.fspath(path)) as stream:
        costs = array_in(stream) if stream.is_array() else _costs_in(lines_of(stream), terrain)
        return GridMap(terrain, costs, cuts_corners)


def _costs_in(lines: Lines, terrain: Any) -> list[list[float]]:
    height, width = terrain.shape
    delimiter = delimiter_of([text.replace("#", "0") for text in lines.head() if text.strip()])
    rows = matrices_in(lines)[0][1] if has_lists(lines.head()) else _rows(lines, delimiter, width)
    has_index = False
    if len(rows) == height + 1 and _counts(rows[0].cells[-width:]):
        has_index, rows = len(rows[0].cells) > width, rows[1:]
    if len(rows) != height:
        raise InputError(f"there are {len(rows)} rows of costs, but the map has {height}")
    has_index |= any(any(row.cells[width:]) for row in rows)
    first = int(has_index and _counts([row.cell(0) for row in rows]))
    decimals, costs = Decimals(lines.notices, delimiter == ";"), []
    decimals.learn(cell for row in rows for cell in row.cells)
    for y, row in enumerate(rows):
        with at_line(row.line):
            if len(cells := row.cells[first:]) < width or any(cells[width:]):
                cure = "give each a number, or # on a wall"
                raise InputError(f"this row has {len(cells)} costs for {width} cells: {cure}")
            costs.append(
                [
                    nan if c in _ON_WALLS else decimals.number(c, "the cost", row.line)
                    for c in cells[:width]
                ]
            )
            if (lacks_cost := np.isnan(costs[-1]) & (terrain[y] != WALL)).any():
                cure = "a number, or inf to shut it"
                raise InputError(f"{lacks_cost.argmax()},{y} is open, so it needs a cost: {cure}")
    return costs


def _rows(lines: Lines, delimiter: str, width: int) -> list[Row]:
    """A table's own reader would take walls for comments and rules."""
    rows: list[Row] = []
    for text in (text for text in lines if text.strip(PADDING)):
        cells = split_fields(text, delimiter)
        if len(cells) == 1 and len(cells[0]) == width and _ROW_OF_DIGITS.fullmatch(cells[0]):
            cells = list(cells[0])
        are_words = [not (is_number(cell) or cell in _ON_WALLS) for cell in cells if cell != "#"]
        if any(are_words[:1]) and (not rows or text.startswith("#")):
            lines.notices.unused_line(lines.number, text)
        else:
            rows.append(Row(lines.number, text, cells))
    return rows


def _counts(cells: list[str]) -> bool:
    """As a spreadsheet numbers its rows and columns."""
    return any(cells == [str(n) for n in range(first, first + len(cells))] for first in (0, 1))
