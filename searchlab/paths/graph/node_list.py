"""What is known of each node: its coordinates, its h, or both."""

import os
import re
from itertools import chain, islice

from searchlab.core.errors import InputError
from searchlab.paths.graph.arcs import Arcs
from searchlab.paths.rows import Rows, at_line, column_of, is_number
from searchlab.reading.lines import Lines
from searchlab.reading.reader import opened
from searchlab.reading.source import text_chunks

_MOST_TITLES = 10
_MEASURES = {
    "x": re.compile("x|lon|lng|long|longitude|easting"),
    "y": re.compile("y|lat|latitude|northing"),
    "h": re.compile(r"h|h\(n\)|h_?sld|sld|h_?value|heuristic|estimate"),
}
_WITHOUT_HEADER = {2: "h", 3: "xy", 4: "xyh"}


def read_nodes(path: str | os.PathLike[str], arcs: Arcs) -> None:
    with opened(os.fspath(path), os.fspath(path)) as stream:
        table = Rows(Lines(text_chunks(stream)))
        rows = iter(table)
        head = list(islice(rows, _MOST_TITLES * 5))
        if any(fields[:3] == ["p", "aux", "sp"] for _, fields in head):  # DIMACS coordinates.
            head, rows = (
                [],
                ((n, fields[1:]) for n, fields in chain(head, rows) if fields[0] == "v"),
            )
            first, name, columns = 0, 0, {"x": 1, "y": 2}
        else:
            first, name, columns = _layout([fields for _, fields in head], table.width, arcs)
        # Its names may be in another case than the edges'.
        known = {node.casefold(): node for node in map(str, arcs.numbers)}
        for number, fields in chain(head[first:], rows):
            row = dict(enumerate(fields))
            node = row.get(name, "")
            node = node if node in arcs.numbers else known.get(node.casefold(), node)
            with at_line(number):
                if not node:
                    raise InputError("the node's name is missing")
                for measure, at in columns.items():
                    if row.get(at):
                        arcs.describe(node, measure, table.number(row[at], f"the {measure}"))
        if not any(min(numbers) < (arcs.count or len(known)) for numbers in arcs.values.values()):
            raise InputError("no node of the graph is here: expected a name, with x and y, or h")


def _layout(rows: list[list[str]], width: int, arcs: Arcs) -> tuple[int, int, dict[str, int]]:
    """How many rows come before the nodes, the column of their names, and each measure's."""
    first = next(
        (at for at, row in enumerate(rows) if any(map(is_number, row)) and len(row) == width), 0
    )
    for at, header in reversed(list(enumerate(rows[:first]))):
        found = {measure: column_of(header, names) for measure, names in _MEASURES.items()}
        if columns := {measure: place for measure, place in found.items() if place is not None}:
            others = [place for place in range(len(header)) if place not in columns.values()]
            others.sort(
                key=lambda i: (
                    -sum(r[i] in arcs.numbers for r in rows if i < len(r)),
                    not header[i],
                )
            )
            return at + 1, [*others, 0][0], columns
    first += rows[:1] == [["", "0"]]  # The header of a pandas Series.
    if width not in _WITHOUT_HEADER or (first and width > 2 and len(rows[first - 1]) == width):
        raise InputError("expected the columns x and y, or h, after the node's name", 1)
    return first, 0, {measure: at for at, measure in enumerate(_WITHOUT_HEADER[width], 1)}
