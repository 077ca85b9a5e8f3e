"""Tables with a header: finds the puzzle column, and streams the rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from searchlab.core.errors import InputError
from searchlab.reading.tables import DELIMITERS, next_record, normalised, split_fields
from searchlab.sudoku.formats.blocks import BlockLines
from searchlab.sudoku.formats.columns import LABEL_NAMES, PUZZLE_NAMES, is_solution_name
from searchlab.sudoku.formats.entry import Block, Entry, ReadField, ReadOptions
from searchlab.sudoku.formats.oneline import find_puzzle
from searchlab.sudoku.formats.rows import is_rule, read_row
from searchlab.sudoku.geometry import parse_box


@dataclass
class Table:
    lines: BlockLines
    options: ReadOptions
    delimiter: str
    header: list[str]
    column: int | None

    def entries(self, read_field: ReadField) -> Iterator[Entry | Block]:
        names = [normalised(name) for name in self.header]
        label = next((names.index(name) for name in LABEL_NAMES if name in names), None)
        box = names.index("box") if "box" in names and not self.options.box else None
        needs_label = label is not None and self.options.keeps_names
        takes_blocks = self.options.takes_blocks and box is None and not needs_label
        while (record := next_record(self.lines, self.delimiter, is_rule)) is not None:
            line, fields, _ = record
            if fields == self.header:
                continue
            options = self.options
            if box is not None and box < len(fields):
                options = _with_box(options, fields[box])
            if self.column is None:
                self.column = _puzzle_column(names, fields, options)
            if self.column is None or self.column >= len(fields) or not fields[self.column]:
                yield Entry(line, None, "this row has no puzzle in it")
                continue
            entry = read_field(fields[self.column], line, options)
            if label is not None and label < len(fields) and label != self.column:
                entry.named(" ".join(fields[label].split()))
            yield entry
            row = _plain_row(self.delimiter, self.column) if takes_blocks else None
            if row and (block := self.lines.take_column(row)):
                yield block


@cache
def _plain_row(delimiter: str, column: int) -> re.Pattern[str] | None:
    """A row with no quotes whose puzzle is 81 plain cells, so that nothing needs working out."""
    mark = re.escape(delimiter)
    before, after = f'(?:[^{mark}"\n#`]*{mark}){{{column}}}', f'(?:{mark}[^"\n]*)?'
    return None if delimiter == " " else re.compile(f"{before}([0-9.]{{81}}){after}\n")


def find_table(line: str, lines: BlockLines, options: ReadOptions) -> Table | None:
    """The table that starts with this line, if one does. Otherwise no line is used up."""
    delimiter = max(DELIMITERS, key=line.count)
    if delimiter not in line:
        delimiter = ":" if options.column and re.search(r"\S:\S", line) else " "
    header = split_fields(line, delimiter)
    names, wanted = [normalised(name) for name in header], options.column
    if find_puzzle(line.strip(), 0, options):
        if wanted is None:
            return None
        cure = f"there is no header, so give a number from 1 to {len(header)}"
        lines.put_back(line)
        return Table(lines, options, delimiter, [], _numbered(wanted, len(header), cure))
    if wanted is not None and normalised(wanted) in names:
        return Table(lines, options, delimiter, header, names.index(normalised(wanted)))
    if delimiter == " " or read_row(line, 0) or len(header) > 80:
        return None
    record = next_record(lines, delimiter, is_rule)
    if record is None:
        return None
    _, fields, taken = record
    lines.put_back(*taken)
    column = _puzzle_column(names, fields, options)
    named = next((names.index(name) for name in PUZZLE_NAMES if name in names), None)
    if wanted is not None:
        if not any(_holds_grid(field, options) for field in fields):
            return None  # A title.
        cure = f"the columns are {', '.join(filter(None, names))[:200]}"
        return Table(lines, options, delimiter, header, _numbered(wanted, len(header), cure))
    if len(fields) < 2 or (named is None and (column is None or len(fields) != len(header))):
        return None
    is_above_header = any(normalised(field) in PUZZLE_NAMES for field in fields)
    if column is None and (is_above_header or (read_row(taken[-1], 0) and len(fields) >= 4)):
        return None
    if column is None and len(fields) == len(header):
        column = named
    return Table(lines, options, delimiter, header, column)


def _numbered(wanted: str, count: int, cure: str) -> int:
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= count:
        return int(wanted) - 1
    raise InputError(f"no column {wanted!r}: {cure}")


def _with_box(options: ReadOptions, shape: str) -> ReadOptions:
    """A `box` column, as in a CSV of runs, gives each row's shape."""
    try:
        return replace(options, box=parse_box(shape))
    except InputError:
        return options


def _holds_grid(field: str, options: ReadOptions) -> bool:
    one_line = " ".join(row for row in field.split("\n") if not is_rule(row))
    return find_puzzle(one_line, 0, options) is not None


def _puzzle_column(names: list[str], fields: list[str], options: ReadOptions) -> int | None:
    """The best-named column that holds a grid, else the first; a solution only as a last resort."""

    def preference(index: int) -> tuple[bool, int, int]:
        name = names[index] if index < len(names) else ""
        rank = PUZZLE_NAMES.index(name) if name in PUZZLE_NAMES else len(PUZZLE_NAMES)
        return is_solution_name(name) or name in LABEL_NAMES, rank, index

    for index in sorted(range(len(fields)), key=preference):
        is_last_resort, rank, _ = preference(index)
        if is_last_resort and not set(names).isdisjoint(PUZZLE_NAMES[:6]):
            break
        if _holds_grid(fields[index], options) or (rank < 6 and not fields[index]):
            return index
    return None
