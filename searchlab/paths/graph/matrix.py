"""An adjacency matrix: a row for each node that arcs leave, and a column for each they reach."""

from typing import NamedTuple

from searchlab.core.errors import InputError
from searchlab.paths.graph.arcs import Arcs
from searchlab.paths.graph.columns import named_ends
from searchlab.paths.graph.edge_list import MOST_TITLES
from searchlab.reading.cells import Row, is_number
from searchlab.reading.lines import HEAD_LINES, Lines, at_line
from searchlab.reading.tables import SniffedTable

_NO_ARC = {"", "-", "-1", ".", "x", "inf", "infinity", "∞", "na", "n/a", "nan", "none", "null"}


class Matrix(NamedTuple):
    table: SniffedTable
    titles: int
    size: int
    header: list[str]
    margin: int
    """1 if each row begins with its node."""


def matrix_in(lines: Lines, is_said: bool) -> Matrix | None:
    """With `is_said`, the user says that there is one."""
    table = SniffedTable(lines)
    rows = table.peek(HEAD_LINES)
    for at, row in enumerate(rows[: MOST_TITLES + 1]):
        for header, margin in _labellings(row.cells, rows[at + 1 :]):
            body = rows[at + bool(header) :]
            matrix = Matrix(table, at, len(header) or len(row.cells) - margin, header, margin)
            is_whole = len(body) == matrix.size
            is_whole |= len(rows) == HEAD_LINES and len(body) < matrix.size
            if _is_matrix(matrix, body, is_whole, is_said):
                return matrix
        if len(row.cells) >= table.width and any(map(is_number, row.cells[1:])):
            break  # No title.
    if is_said:
        shape = "as many rows as columns, of numbers, with or without the nodes' names"
        raise InputError(f"expected a matrix: {shape}", rows[0].line if rows else 1)
    return None


def read_matrix(matrix: Matrix) -> Arcs:
    table, titles, size, header, margin = matrix
    arcs, notices = Arcs(), table.lines.notices
    table.take_titles(titles)
    for title in table.titles:
        if set(title.cells) != {str(size)}:
            notices.unused_line(title.line, title.text)
    if header:
        table.take_header()
    rows = list(table)
    if len(rows) != size:
        fault = f"the matrix has {size} columns, but {len(rows)} rows: give each node a row"
        raise InputError(fault, rows[-1].line)
    tails = [row.cells[0] for row in rows] if margin else header or list(map(str, range(size)))
    if not (header or margin):
        notices.assumed(rows[0].line, "this is taken as a matrix, with nodes numbered from 0")
    table.decimals.learn(cell for row in rows[:HEAD_LINES] for cell in row.cells[margin:])
    heads, gaps = header or tails, set()
    for name in heads:
        arcs.number(name)
    for place, (tail, row) in enumerate(zip(tails, rows, strict=True)):
        with at_line(row.line):
            if tail not in arcs.numbers or tails.index(tail) != place:
                raise InputError(f"give each column's node one row: {tail!r:.40} is amiss")
            is_short = len(row.cells) < size + margin and table.delimiter == " "
            if is_short or len(row.cells) > size + margin:
                raise InputError(f"expected {size} costs: write 0 where there is no arc")
            for at, head in enumerate(heads, margin):
                is_marked = row.cell(at).lower() in _NO_ARC
                if not is_marked and (cost := table.number(row, at, "the cost")):
                    arcs.add(tail, head, cost)
                elif tail != head:
                    gaps.add(is_marked)
        arcs.place(row.line)
    if len(gaps) == 2:
        notices.assumed(rows[0].line, "0 is taken as no arc, not as a cost")
    arcs.note_one_way(rows[0].line, notices)
    return arcs


def _labellings(first: list[str], below: list[Row]) -> list[tuple[list[str], int]]:
    """Each header and margin that a matrix may have, if it begins with that row."""
    found, starts = [], {row.cells[0] for row in below[:2]}
    widest, is_numbers = (
        max((len(row.cells) for row in below), default=0),
        all(map(is_number, first)),
    )
    if not is_number(first[0]) and starts <= set(first[1:]) and widest <= len(first):
        found.append((first[1:], 1))  # With a corner.
    if starts <= set(first) and (widest == len(first) + 1 or not is_numbers):
        found.append((first, 1))
    is_counted = len(first) > 3 and first == list(map(str, range(len(first))))
    if is_counted or not (any(map(is_number, first)) or named_ends(first)):
        found.append((first, 0))
    return [*found, ([], 0), *([] if is_number(first[0]) else [([], 1)])]


def _is_matrix(matrix: Matrix, body: list[Row], is_whole: bool, is_said: bool) -> bool:
    size, header, margin = matrix.size, matrix.header, matrix.margin
    if size < 2 or not body or len(set(header)) < len(header) or "" in header:
        return False
    if len(set(map(is_number, header))) > 1 and not is_said:
        return False  # An edge and its cost.
    cells = [[row.cell(at + margin).lower() for at in range(size)] for row in body]
    faults = sum(not (is_number(cell) or cell in _NO_ARC) for row in cells for cell in row)
    named = {row.cells[0] for row in body} & set(header) if margin else set()
    if size > 2 and len(named) > 1 and faults < len(body):
        return True  # Even if it is damaged, so that the message is about a matrix.
    if faults:
        return False
    if header and margin:
        return is_whole
    if not is_whole or any(len(row.cells) > size + margin for row in body):
        return False
    is_hollow = all(row[at] in _NO_ARC or not row[at].strip("0.,") for at, row in enumerate(cells))
    is_binary = {cell for row in cells for cell in row} == {"0", "1"}
    is_mirrored = all(row[at] == cells[at][n] for n, row in enumerate(cells) for at in range(n))
    if is_said or (is_hollow and is_mirrored):
        return True
    if size + margin > 3:
        return is_hollow or is_binary or is_mirrored
    if size == 3 and (is_hollow or is_binary):
        cure = "give --form matrix or --form edges"
        raise InputError(f"this may be a 3x3 matrix or three edges: {cure}", body[0].line)
    return False
