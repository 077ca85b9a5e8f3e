"""An edge on each line, with or without a header and costs."""

import logging
import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from searchlab.core.errors import InputError
from searchlab.paths.graph.arcs import Arcs
from searchlab.paths.rows import (
    COST,
    FROM,
    TO,
    Row,
    Rows,
    at_line,
    column_of,
    head_of,
    is_number,
    plain_columns,
)
from searchlab.reading.lines import Lines
from searchlab.reading.tables import normalised

_MOST_TITLES = 10
_NOT_A_COST = re.compile(r"|(?:\w+_)?id|index|key|name|label|type|unnamed.*")


class Columns(NamedTuple):
    tail: int = 0
    head: int = 1
    cost: int | None = None
    width: int = 2
    """The most fields that a row may have."""


def read_edge_list(lines: Lines, column: str | None) -> Arcs:
    has_attributes = any(line.endswith("}") and "{'" in line for line in head_of(lines))
    table = Rows(lines, column)
    head = list(islice(table, _MOST_TITLES + 1))
    columns, first = _layout(head, table.width, None if has_attributes else column)
    arcs = Arcs()
    _add(arcs, head[first:], columns, table)
    for start, block in lines.blocks():
        plain = plain_columns(block, table.delimiter, columns.width)
        costs = ["1"] * len(block) if not plain or columns.cost is None else plain[columns.cost]
        if not (plain and arcs.add_all(plain[columns.tail], plain[columns.head], costs)):
            _add(arcs, table.rows_in(start, block), columns, table)
    for number, fields in head[:first]:
        _check_title(number, fields, columns, arcs)
    if head and not first:
        _warn_of_header(head[0][1], arcs, table.delimiter)
    return arcs


def _add(arcs: Arcs, rows: Iterable[Row], columns: Columns, table: Rows) -> None:
    for number, fields in rows:
        row = dict[int | None, str](enumerate(fields)) | {None: "1"}
        tail, head, cost = (row.get(at, "") for at in columns[:3])
        with at_line(number):
            if len(fields) > columns.width or not (tail and head):
                raise InputError(_not_an_edge(fields, columns))
            arcs.add(tail, head, table.number(cost, "the cost"))


def _layout(head: list[Row], width: int, wanted: str | None) -> tuple[Columns, int]:
    """The columns, and how many rows come before the edges."""
    rows = [fields for _, fields in head]
    for at, fields in enumerate(rows):
        ends = column_of(fields, FROM), column_of(fields, TO)
        below = rows[at + 1] if at + 1 < len(rows) else []
        # Words above numbers are a header too, whatever they are.
        is_above_costs = (
            2 < len(fields) == len(below)
            and is_number(below[-1])
            and not any(map(is_number, fields))
        )
        # But s, t, u and v may well be nodes.
        is_named = (
            None not in ends
            and not any(map(is_number, fields))
            and not any(fields[e or 0] in row for e in ends for row in rows if row is not fields)
        )
        if is_named or is_above_costs:
            return _by_name(fields, rows[at + 1 :], wanted, head[at][0]), at + 1
        if len(fields) == width > 2 and is_number(fields[2]):
            break
    if wanted and not wanted.isdecimal():
        raise InputError(f"there is no header, so no column {wanted!r}: give its number")
    if width > 3 and not wanted and head:
        cure = "add a header, or give the cost's --column; quote names that hold spaces"
        raise InputError(f"{width} fields on a line, but an edge has 2 or 3: {cure}", head[-1][0])
    cost = int(wanted[:9]) - 1 if wanted else 2 if width == 3 else None
    if cost is not None and not 2 <= cost < width:
        raise InputError(f"the cost cannot be in column {wanted}: a line has {width} fields")
    fits = (len(row) == width and (cost is None or is_number(row[-1])) for row in rows)
    return Columns(0, 1, cost, max(width, 2)), next((at for at, fit in enumerate(fits) if fit), 0)


def _by_name(header: list[str], rows: list[list[str]], wanted: str | None, line: int) -> Columns:
    names = [normalised(name) for name in header]
    useful = [at for at, name in enumerate(names) if not _NOT_A_COST.fullmatch(name)]
    tail, head = column_of(header, FROM), column_of(header, TO)
    if tail is None or head is None:
        tail, head = useful[:2] if len(useful) > 2 else (0, 1)
    others = [at for at in useful if at not in (tail, head)]
    if wanted:
        numbers = [str(at + 1) for at in range(len(names))]
        others = [at for at in range(len(names)) if normalised(wanted) in (names[at], numbers[at])]
        if not others:
            raise InputError(
                f"no column {wanted!r}: the columns are {', '.join(header)[:200]}", line
            )
    named = [at for at in others if COST.fullmatch(names[at])]
    costs = (
        named
        or [
            at
            for at in others
            if re.search(r"\d", "".join(row[at] for row in rows if at < len(row)))
        ]
        or others[: bool(wanted)]
    )
    if len(costs) > 1:
        choices = " or ".join(repr(header[at]) for at in costs)
        raise InputError(f"the cost may be {choices}: choose with --column", line)
    return Columns(tail, head, costs[0] if costs else None, len(header))


def _not_an_edge(fields: list[str], columns: Columns) -> str:
    if len(fields) > columns.width:
        cure = "give every edge a cost or none, and quote names that hold the separator"
        return f"{len(fields)} fields, but other edges have {columns.width}: {cure}"
    return f"expected two nodes, not {' '.join(fields)[:60]!r}"


def _check_title(number: int, fields: list[str], columns: Columns, arcs: Arcs) -> None:
    """A line above the edges that joins nodes is a damaged edge, unless it gives their counts."""
    is_counts = all(map(str.isdecimal, fields)) and str(len(arcs.costs)) in fields[1:2]
    has_slip = len(fields) == columns.width == 3 and fields[2][:1].isdecimal()
    if has_slip or (1 < len(fields) <= 4 and not is_counts and arcs.numbers.keys() & fields[:2]):
        fault = "a number for its cost" if columns.cost else "two fields, as the others do"
        raise InputError(
            f"{' '.join(fields)[:60]!r} seems to be an edge, so it needs {fault}", number
        )


def _warn_of_header(fields: list[str], arcs: Arcs, delimiter: str) -> None:
    """Counts of nodes and edges, or pandas's column numbers, cannot be told from an edge."""
    nodes = [str(len(arcs.numbers) - extra) for extra in range(3)]
    is_counts = fields[0] in nodes and fields[1:] == [str(len(arcs.costs) - 1)]
    if is_counts or (fields == ["0", "1", "2"] and delimiter == ","):
        message = "the first line, %s, is taken as an edge: if it is a header, delete it"
        logging.getLogger("searchlab").warning(message, delimiter.join(fields))
