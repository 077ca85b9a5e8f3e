"""The matrices in JSON, in lists as programs write them, and in .npy files."""

from math import inf

import numpy as np
from numpy.typing import NDArray

from searchlab.core.errors import InputError
from searchlab.paths.grid.legend import Legend
from searchlab.paths.grid.map import MAX_SIDE, check_size
from searchlab.paths.grid.maze import Maze, maze_from, maze_of_fields
from searchlab.paths.grid.stated import Stated, role_of
from searchlab.reading.cells import Row
from searchlab.reading.lines import Lines
from searchlab.reading.lists import Lists, Value, starts_list
from searchlab.reading.notation import Notation
from searchlab.reading.npy import npy_header
from searchlab.reading.source import Stream

_MATRIX_NAMES = ("grid", "maze", "map", "matrix", "cells")


class GridNotation(Notation):
    longest_row = 2 * MAX_SIDE
    fewest_digits = 8

    def row_in(self, text: str, line: int) -> Row | None:
        return Row(line, text, []) if len(text) > 1 else None


def has_lists(head: list[str]) -> bool:
    return any(starts_list(line, GridNotation()) for line in head if "[" in line or "{" in line)


def matrices_in(lines: Lines) -> list[tuple[int, list[Row], Stated]]:
    """Each with its line. A file that is only one list or object begins at line 1."""
    is_bare = "".join(lines.head()).lstrip().startswith(("[", "{"))
    lists, values = Lists(lines, GridNotation()), []
    settings: dict[int, dict[str, list[Value]]] = {}  # By object, and then by role.
    for value in lists:
        if value.fault:
            raise InputError(value.fault, value.line)
        if role := role_of(value):
            settings.setdefault(role[0], {}).setdefault(role[1], []).append(value)
        else:
            values.append(value)
    named = [value for value in values if value.rows and set(value.keys) & set(_MATRIX_NAMES)]
    unnamed = [value for value in values if not any(level.key for level in value.levels[1:])]
    # A flat list is a size or a cell.
    found = [v for v in named or unnamed if v.rows[1:] or (v.rows and len(v.levels) > 1)]
    found = [value for value in found if not value.levels[-1].key]
    if not found:
        keys = ", ".join(_MATRIX_NAMES)
        raise InputError(f"expected a list of rows, alone or under one of the keys {keys}")
    # What is inside a matrix, and is not one of its rows, is damage.
    outermost_last = sorted(found, key=lambda matrix: -len(matrix.levels))
    depths = {tuple(matrix.keys): len(matrix.levels) for matrix in outermost_last}
    for value in values:
        depth = depths.get(tuple(value.keys), inf)
        if len(value.levels) >= depth and not (value.rows and len(value.levels) == depth):
            text = value.rows[0].text if value.rows else value.text
            raise InputError(f"{text[:40]!r} is not a cell, or a row like the others", value.line)
    matrices, used = [], set(map(id, found))
    for value in found:
        stated = Stated(lines.notices)
        for level in value.levels:  # The nearest object has the last word.
            stated.values |= settings.get(level.number, {})
        used.update(id(each) for given in stated.values.values() for each in given)
        matrices.append((1 if is_bare and len(found) == 1 else value.line, value.rows, stated))
    values += [each for roles in settings.values() for given in roles.values() for each in given]
    for value in values:
        if id(value) not in used:
            lists.leave_out(value)
    return matrices


def maze_in_rows(rows: list[Row], legend: Legend) -> Maze:
    if not any(row.cells for row in rows):
        return maze_from([row.text for row in rows], legend)
    for row in rows:
        if len(row.cells) != len(rows[0].cells):
            raise InputError("the rows of the matrix differ in length", row.line)
    return maze_of_fields(((row.line, row.cells) for row in rows), legend)


def array_in(stream: Stream) -> NDArray[np.generic]:
    shape, by_column, dtype = npy_header(stream)
    if len(shape) != 2 or dtype.kind not in "biuf":
        raise InputError(f"expected a matrix of numbers, not the shape {shape} of {dtype}")
    check_size(*shape[::-1])
    try:
        cells = np.frombuffer(stream.readall(), dtype, shape[0] * shape[1])
    except ValueError as error:
        raise InputError(f"the .npy file is damaged: {error}") from None
    return cells.reshape(shape, order="F" if by_column else "C")
