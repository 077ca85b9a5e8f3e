"""What is known of each node: its coordinates, its h, or both."""

import os

from searchlab.core.errors import InputError
from searchlab.paths.graph.arcs import Arcs, as_text
from searchlab.paths.headings import MEASURES
from searchlab.reading.cells import Row, is_number
from searchlab.reading.lines import Lines, at_line
from searchlab.reading.reader import opened
from searchlab.reading.source import lines_of
from searchlab.reading.tables import SniffedTable, column_of

_HEAD_ROWS = 50
_WITHOUT_HEADER = {2: "h", 3: "xy", 4: "xyh"}


def read_nodes(path: str | os.PathLike[str], arcs: Arcs) -> None:
    with opened(os.fspath(path), os.fspath(path)) as stream:
        describe_nodes(lines_of(stream), arcs)


def describe_nodes(lines: Lines, arcs: Arcs) -> None:
    table = SniffedTable(lines)
    head = [row.cells for row in table.peek(_HEAD_ROWS)]
    is_dimacs = any(fields[:3] == ["p", "aux", "sp"] for fields in head)
    name, columns = (1, {"x": 2, "y": 3}) if is_dimacs else _take_columns(table, head, arcs)
    if is_dimacs and any("TIGER/Line" in fields for fields in head):  # The challenge's roads.
        arcs.per_degree = 10**6
    elif {"osmid", "x", "y"} <= {*table.names}:  # OSMnx's: degrees, unless they are too large.
        arcs.is_map, arcs.per_degree = True, 1
    width = 4 if is_dimacs else len(table.names) or table.width
    table.decimals.learn(row.cell(at) for row in table.peek(_HEAD_ROWS) for at in columns.values())
    # Its names may be in another case than the edges'.
    size, known = arcs.count or len(arcs.numbers), dict[str, object]()
    for other in arcs.numbers:
        known[as_text(other)] = None if as_text(other) in known else other
    for row in table:
        if is_dimacs and row.cells[0] in ("c", "p"):
            continue
        with at_line(row.line):
            if not row.cell(name):
                raise InputError("the node's name is missing")
            if len(row.cells) > width:
                cure = "quote names that hold the separator"
                raise InputError(f"{len(row.cells)} fields, but other nodes have {width}: {cure}")
            node: object = row.cell(name)
            if not (arcs.count or node in arcs.numbers):
                if not known.get(as_text(node)):
                    lines.notices.assumed(row.line, "this node is in no edge: check its spelling")
                node = known.get(as_text(node)) or node
            for measure, at in columns.items():
                if row.cell(at):
                    arcs.describe(node, measure, table.number(row, at, f"the {measure}"))
    if not any(min(numbers) < size for numbers in arcs.values.values()):
        raise InputError("no node of the graph is here: expected a name, with x and y, or h")


def _take_columns(
    table: SniffedTable, rows: list[list[str]], arcs: Arcs
) -> tuple[int, dict[str, int]]:
    """The column of the names, and each measure's. Takes the titles and the header."""
    width = table.width
    are_nodes = [any(map(is_number, row)) and len(row) == width for row in rows]
    first = are_nodes.index(True) if any(are_nodes) else 0

    def likeness_to_names(column: int) -> tuple[int, bool]:
        nodes = sum(row[column] in arcs.numbers for row in rows if column < len(row))
        return nodes, bool(table.header.cells[column])

    for at, header in reversed(list(enumerate(rows[:first]))):
        found = {measure: column_of(header, names) for measure, names in MEASURES.items()}
        if columns := {measure: place for measure, place in found.items() if place is not None}:
            table.take_titles(at)
            table.take_header()
            others = [place for place in range(len(header)) if place not in columns.values()]
            name = max(others, key=likeness_to_names, default=0)
            table.leave_unused([name, *columns.values()])
            return name, columns
    first += rows[:1] == [["", "0"]]  # The header of a pandas Series.
    if width not in _WITHOUT_HEADER or (first and width > 2 and len(rows[first - 1]) == width):
        raise InputError("expected the columns x and y, or h, after the node's name", 1)
    table.take_titles(first)
    for title in table.titles:
        _check_title(title, table, arcs)
    table.leave_unused([])
    return 0, {measure: at for at, measure in enumerate(_WITHOUT_HEADER[width], 1)}


def _check_title(title: Row, table: SniffedTable, arcs: Arcs) -> None:
    fields = title.cells
    names = (" ".join(fields[:count]) for count in range(1, min(len(fields), 5)))
    if is_number(fields[-1]) and any(name in arcs.numbers for name in names):
        raise InputError(
            f"{title.text.strip()[:60]!r} seems to be a node, so it needs {table.width} fields: "
            "quote names that hold spaces; or, if it is a title, put # before it",
            title.line,
        )
    if len(fields) == table.width and fields[0]:
        table.lines.notices.assumed(title.line, f"the column {fields[1]!r:.40} is taken as h")
