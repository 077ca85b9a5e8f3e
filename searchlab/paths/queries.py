"""A start and a goal on each line, for a map or a graph."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from math import inf
from typing import NamedTuple

from searchlab.core.errors import InputError
from searchlab.paths.headings import COST, FROM, TO
from searchlab.paths.instance import PathEntry, PathInstance
from searchlab.reading.bundled import split_place
from searchlab.reading.cells import Row, is_number
from searchlab.reading.reader import at_line_only, opened
from searchlab.reading.source import lines_of
from searchlab.reading.tables import SniffedTable, column_of

Make = Callable[[str, str], PathInstance]
"""From a start and a goal."""

_NAME = re.compile("name|title|label")
_DECIMAL = r"[-+]?\d+(?:\.\d*)?"
_TWO_POINTS = re.compile(rf"[\s\"(\[]*(?:{_DECIMAL}(?:[\s,;\"()\[\]]+|$)){{4,5}}")
_AXES = [
    [
        re.compile(rf"(?:{end})_?(?:{axis})|(?:{axis})_?(?:{end})")
        for end in (
            f"from|source|src|start|orig|origin|s|{first}",
            f"to|target|dst|dest|destination|goal|end|g|t|{first + 1}",
        )
        for axis in ("x|c|col|column|lon|lng|long|longitude", "y|r|row|lat|latitude")
    ]
    for first in (0, 1)
]


class Columns(NamedTuple):
    start: Sequence[int]
    goal: Sequence[int]
    optimal: int | None = None
    name: int | None = None
    headings: Sequence[str] = ()
    """Of a row's fields, once each cell has been split in two."""


def queries_in(
    path: str | os.PathLike[str],
    make: Make,
    width: int,
    is_place: Callable[[str], bool],
    axes: str = "",
) -> list[PathEntry]:
    """A start or a goal has `width` fields. `is_place` tells such a field from a heading.

    If a point may stand for a node, `axes` is the order that `make` takes it in: xy or yx.
    """
    source, line = split_place(os.fspath(path))
    if line is not None:
        return list(at_line_only(queries_in(source, make, width, is_place, axes), source, line))
    with opened(source, source) as stream:
        table = SniffedTable(lines_of(stream))
        rows = [replace(row, cells=_split(row.cells)) if width > 1 else row for row in table]
        if width == 1 and any(row.cells[:4] == ["p", "aux", "sp", "p2p"] for row in rows):
            columns, rows = Columns([0], [1], 2), _dimacs_queries(rows)
        elif axes and (points := _points(rows, axes, is_place)):
            columns, rows = points
        else:
            columns, rows = _below_header(rows, table, width, is_place)
        if not rows:
            raise InputError("no query found: expected a start and a goal on each line")
        table.decimals.learn(row.cell(columns.optimal) for row in rows)
        return [replace(_entry(row, columns, make, table), source=source) for row in rows]


def _dimacs_queries(rows: list[Row]) -> list[Row]:
    """`p aux sp p2p COUNT`, then `q START GOAL`."""
    problem = next(row for row in rows if row.cells[0] == "p")
    queries = [row for row in rows if row.cells[0] != "c" and row is not problem]
    for row in queries:
        if row.cells[0] != "q":
            raise InputError(f"expected `q START GOAL`, not {row.text[:40]!r}", row.line)
    if problem.cell(4) != str(len(queries)):
        fault = f"this line promises {problem.cell(4):.20} queries, but there are {len(queries)}"
        raise InputError(f"{fault}: correct it, unless the file is cut short", problem.line)
    return [replace(row, cells=row.cells[1:]) for row in queries]


def _points(
    rows: list[Row], axes: str, is_place: Callable[[str], bool]
) -> tuple[Columns, list[Row]] | None:
    """If the queries have a column for each coordinate. Nodes' own names come first."""
    if not rows or _columns(rows[0].cells, 1):
        return None
    if columns := _columns(rows[0].cells, 2):
        step = 1 if axes == "xy" else -1
        return columns._replace(start=columns.start[::step], goal=columns.goal[::step]), rows[1:]
    if not _TWO_POINTS.fullmatch(rows[0].text) or all(map(is_place, rows[0].cells[:2])):
        return None
    rows = [replace(row, cells=re.findall(r'[^\s,;"()\[\]]+', row.text)) for row in rows]
    return Columns((0, 1), (2, 3), 4), rows


def _below_header(
    rows: list[Row], table: SniffedTable, width: int, is_place: Callable[[str], bool]
) -> tuple[Columns, list[Row]]:
    if len(rows) > 1 and rows[0].cells == [str(len(rows) - 1)]:  # Their count.
        rows = rows[1:]
    above = list(takewhile(lambda row: sum(map(is_place, row.cells)) < width, rows))
    columns, first = Columns(range(width), range(width, 2 * width), 2 * width), 0
    header_row = None
    for at, row in enumerate(above):
        fields = row.cells
        is_query = len(fields) == table.width and all(map(is_number, fields[2 * width :]))
        if header := _columns(fields, width):
            columns, first, header_row = header, at + 1, row
        elif width > 1 and len(fields) == table.width > 4 and at + 1 == len(above):
            raise InputError("name the columns start_x, start_y, goal_x and goal_y", row.line)
        elif first == at and (width > 1 or not is_query):  # A title.
            first = at + 1
    for row in rows[:first]:
        if row is not header_row:
            table.lines.notices.unused_line(row.line, row.text)
    return columns, rows[first:]


def _split(fields: list[str]) -> list[str]:
    """A cell may be written as "3,4" or (3, 4). A decimal comma can only come after the cells."""
    parts: list[str] = []
    for field in (re.sub(r"[()\[\]]", " ", field).strip() for field in fields):
        is_cell = sum(map(is_number, parts)) < 4 and re.fullmatch(r"-?\d+[,; ]+-?\d+", field)
        parts += re.split("[,; ]+", field) if is_cell else [field.strip(",")]
    return parts


def _columns(header: list[str], width: int) -> Columns | None:
    start, goal, optimal, name = (column_of(header, names) for names in (FROM, TO, COST, _NAME))
    for spellings in _AXES if width > 1 else ():
        axes = [at for names in spellings if (at := column_of(header, names)) is not None]
        if len(axes) == 4:
            return Columns(axes[:2], axes[2:], optimal, name, header)
    if start is None or goal is None:
        return None

    def place(at: int) -> int:
        """Once each cell has been split in two."""
        return at + (width - 1) * ((at > start) + (at > goal))

    ends = (range(place(at), place(at) + width) for at in (start, goal))
    headings = [
        h for at, h in enumerate(header) for _ in range(width if at in (start, goal) else 1)
    ]
    optimal, name = optimal and place(optimal), name and place(name)
    return Columns(next(ends), next(ends), optimal, name, headings)


def _entry(row: Row, columns: Columns, make: Make, table: SniffedTable) -> PathEntry:
    name, notices, cost = row.cell(columns.name), table.lines.notices, inf
    used = {*columns.start, *columns.goal, columns.optimal, columns.name}
    for at, cell in enumerate(row.cells):
        if cell and at not in used:
            heading = "".join(columns.headings[at : at + 1])
            notices.unused(f"the column {heading or at + 1!r}")
    try:
        if not all(map(row.cell, (*columns.start, *columns.goal))):
            raise InputError(f"expected a start and a goal, not {' '.join(row.cells)[:60]!r}")
        problem = make(*(",".join(map(row.cell, end)) for end in columns[:2]))
        if columns.optimal is not None and row.cell(columns.optimal):
            cost = table.number(row, columns.optimal, "the optimal cost")
    except InputError as error:
        return PathEntry(row.line, None, str(error), name)
    if not cost >= 0:
        notices.assumed(row.line, "an optimal cost below 0, or nan, is taken as unknown")
    problem.optimal = cost if 0 <= cost < inf else None
    return PathEntry(row.line, problem, name=name)
