"""An edge on each line, with or without a header and costs."""

import re
from array import array
from collections.abc import Iterable

from searchlab.core.errors import InputError
from searchlab.paths.graph.arcs import BOTH, FORWARD, Arcs
from searchlab.paths.graph.columns import NO_COLUMN, Columns, columns_named, cost_among, named_ends
from searchlab.paths.graph.doubts import check_title, settle
from searchlab.paths.graph.options import GraphOptions
from searchlab.reading.cells import Row, filled_fields, is_number
from searchlab.reading.lines import HEAD_LINES, Lines, at_line
from searchlab.reading.tables import SniffedTable, holds_data, plain_columns

MOST_TITLES = 10
_ATTRIBUTES = re.compile(r"\{(?:'.*)?\}\s*$")
_ATTRIBUTE = re.compile(r"'([^']*)': (?:np\.\w+\()?'?([^,})']*)")
# As SNAP, KONECT and Matrix Market say it.
_SAYS_DIRECTED = re.compile(r"\W*(?:directed graph|asym\b|matrixmarket.* general)", re.IGNORECASE)
_DIRECTED = re.compile(r"\b(?:directed|digraph)\b(?!\W*(?:false|no|0)\b)", re.IGNORECASE)
_DENIAL = re.compile(r"\b(?:not|non|undirected)\b", re.IGNORECASE)


class EdgeList:
    def __init__(self, lines: Lines, options: GraphOptions) -> None:
        self._lines, self._options, self._head = lines, options, lines.head()
        self._arcs = Arcs()
        self._attribute = self._cost_attribute()
        rewrite = self._with_cost if self._attribute else str
        self._table = SniffedTable(lines, rewrite, " " if _has_marks_in_fields(self._head) else "")
        rows = self._table.peek(HEAD_LINES)
        self._columns = self._take_columns(rows) if rows else Columns()
        self._rows = self._table.peek(HEAD_LINES)
        self._table.decimals.learn(row.cell(self._columns.cost) for row in self._rows)
        self._way = self._stated_way()

    def read(self) -> Arcs:
        table, arcs, columns = self._table, self._arcs, self._columns
        for start, batch in self._lines.batches():
            if not self._add_plain(start, batch):
                self._add(table.rows_in(Lines(["\n".join(batch)], start)))
        if not self._rows:
            return arcs
        arcs.says_two_way = bool(columns.direction) and BOTH in arcs.ways
        is_bare = not (table.names or self._options.form)
        settle(arcs, arcs.lines, self._rows[0] if is_bare else None, self._lines.notices)
        for title in table.titles:
            check_title(title, table, self._rows[0], columns, arcs)
        has_slip = not named_ends(table.header.cells) and table.header.cell(2)[:1].isdecimal()
        is_joined = holds_data(table.header.text) and arcs.numbers.keys() & table.header.cells[:2]
        if has_slip or is_joined:
            text = table.header.text.strip()[:60]
            raise InputError(
                f"{text!r} seems to be an edge, so it needs a number for its cost; "
                "if it is a header, name its columns from, to and cost",
                table.header.line,
            )
        return arcs

    def _add_plain(self, start: int, batch: list[str]) -> bool:
        table, columns = self._table, self._columns
        plain = plain_columns(batch, table.delimiter, columns.width)
        if not plain or start + len(batch) > table.end:
            return False
        costs = ["1"] * len(batch) if columns.cost is None else plain[columns.cost]
        ways = array("b", [self._way]) * len(batch)
        if direction := columns.direction:
            try:
                known = {cell: direction.way(cell, self._way) for cell in set(plain[direction.at])}
            except InputError:
                return False
            ways = array("b", map(known.__getitem__, plain[direction.at]))
        ends = plain[columns.tail], plain[columns.head]
        if not (table.decimals.are_plain(costs) and self._arcs.add_all(*ends, costs, ways)):
            return False
        self._arcs.lines.extend(range(start, start + len(batch)))
        return True

    def _add(self, rows: Iterable[Row]) -> None:
        table, columns, way = self._table, self._columns, self._way
        for row in rows:
            tail, head = row.cell(columns.tail), row.cell(columns.head)
            with at_line(row.line):
                if len(row.cells) > columns.width or not (tail and head):
                    raise InputError(_not_an_edge(row.cells, columns))
                cost = 1 if columns.cost is None else table.number(row, columns.cost, "the cost")
                if columns.direction:
                    way = columns.direction.way(row.cell(columns.direction.at), self._way)
                self._arcs.add(tail, head, cost, way)
            self._arcs.place(row.line)

    def _stated_way(self) -> int:
        """What a comment or a title above the edges says."""
        above = self._head[: self._rows[0].line - 1 if self._rows else 0]
        for number, line in enumerate(above, 1):
            if _SAYS_DIRECTED.match(line):
                return FORWARD
            is_header = number == self._table.header.line
            if _DIRECTED.search(line) and not (is_header or _DENIAL.search(line)):
                self._lines.notices.assumed(
                    number, "this line is taken to say that edges go one way"
                )
                return FORWARD
        return self._columns.way

    def _cost_attribute(self) -> str | None:
        """If lines end as networkx writes them: A B {'weight': 3}"""
        found = {
            n: at[0] for n, line in enumerate(self._head, 1) if (at := _ATTRIBUTES.search(line))
        }
        if not found:
            return None
        pairs, wanted = _ATTRIBUTE.findall("".join(found.values())), self._options.column
        names = dict.fromkeys(name for name, _ in pairs)
        with at_line(min(found)):
            if wanted and wanted != NO_COLUMN and wanted not in names:
                raise InputError(f"no attribute {wanted!r}: the edges have {', '.join(names)}")
            if wanted or "weight" in names:
                return wanted or "weight"
            numeric = dict.fromkeys(name for name, value in pairs if is_number(value))
            return cost_among(list(numeric)) or "weight"

    def _with_cost(self, line: str) -> str:
        if not (found := _ATTRIBUTES.search(line)):
            return line
        values = dict(_ATTRIBUTE.findall(found[0]))
        cost = values.pop(self._attribute, "1")
        for name in values:
            self._lines.notices.unused(f"the attribute {name!r}")
        return f"{line[: found.start()]}{cost}"

    def _take_columns(self, rows: list[Row]) -> Columns:
        """Takes the titles and the header, so that the edges come next."""
        table, cells = self._table, [row.cells for row in rows[: MOST_TITLES + 1]]
        wanted, width = None if self._attribute else self._options.column, table.width
        for at, fields in enumerate(cells):
            if _is_header(at, cells):
                table.take_titles(at)
                table.take_header()
                return self._by_name(table.header, rows[at + 1 :], wanted)
            if len(fields) == width > 2 and is_number(fields[2]):
                break
        for number, line in enumerate(self._head[: rows[0].line - 1], 1):
            header = filled_fields(line.lstrip("#%/ \t"), table.delimiter)
            if len(header) == width and named_ends(header) and not (wanted or "").isdecimal():
                table.name_columns(Row(number, line, header))  # In a comment, as SNAP has it.
                return self._by_name(table.header, rows, wanted)
        if width > 3 and not wanted:
            raise InputError(
                f"{width} fields on a line, but an edge has 2 or 3: add a header, or give the "
                "cost's --column; quote names that hold spaces; or give --form matrix or lists",
                next((row.line for row in rows if len(row.cells) == width), rows[0].line),
            )
        cost = 2 if width == 3 else None
        if wanted:
            cost = None if wanted == NO_COLUMN else table.column(wanted, width)
        if cost is not None and cost < 2:
            raise InputError(f"the cost cannot be in column {wanted}: the nodes are in 1 and 2")
        for at in range(2, width):
            if at != cost:
                self._lines.notices.unused(f"column {at + 1}")
        fits = (len(row) == width and (cost is None or is_number(row[cost])) for row in cells)
        table.take_titles(next((at for at, fit in enumerate(fits) if fit), 0))
        return Columns(0, 1, cost, max(width, 2))

    def _by_name(self, header: Row, rows: list[Row], wanted: str | None) -> Columns:
        names, notices, chosen = header.cells, self._lines.notices, None
        if wanted:
            chosen = [] if wanted == NO_COLUMN else [self._table.column(wanted, len(names))]
        with at_line(header.line):
            columns = columns_named(names, [row.cells for row in rows], chosen, notices)
        if not named_ends(names):
            cost = "1" if columns.cost is None else repr(names[columns.cost])
            ends = f"{names[columns.tail]!r} to {names[columns.head]!r}"
            notices.assumed(header.line, f"edges are taken to go from {ends}, and to cost {cost}")
        return columns


def _has_marks_in_fields(head: list[str]) -> bool:
    """Whether spaces part the fields, though names or costs hold commas."""
    rows = [line.split() for line in head if holds_data(line)]
    if not rows or any(len(row) != 3 for row in rows) or "\t" in "".join(head):
        return False
    rows = rows[1:] or rows  # The first may be a header.
    if not all(is_number(row[2]) and not row[1].endswith(",") for row in rows):
        return False
    commas = [(tail + head).count(",") for tail, head, _ in rows]
    # With one comma on each line, it parts two names such as Gate 1 and Gate 2.
    return set(commas) != {1} and not any(re.search(r'[;|"]', "".join(row)) for row in rows)


def _is_header(at: int, rows: list[list[str]]) -> bool:
    fields, below = rows[at], rows[at + 1] if at + 1 < len(rows) else []
    if any(map(is_number, fields)):
        return False
    if 2 < len(fields) == len(below) and any(map(is_number, below)):
        return True  # Words above numbers, whatever they are.
    ends = {fields[end] for end in named_ends(fields) or () if below or len(fields[end]) > 1}
    # But s, t, u and v may well be nodes.
    return len(ends) == 2 and not any(ends & set(row) for row in rows if row is not fields)


def _not_an_edge(fields: list[str], columns: Columns) -> str:
    lists = "for adjacency lists, give --form lists"
    if len(fields) > columns.width:
        cure = "give every edge a cost or none, and quote names that hold the separator"
        return f"{len(fields)} fields, but other edges have {columns.width}: {cure}; {lists}"
    return f"expected two nodes, not {' '.join(fields)[:60]!r}: put # before a remark; {lists}"
