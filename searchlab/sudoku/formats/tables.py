"""Tables with a header: finds the puzzle column, and streams the rows."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

from searchlab.core.errors import InputError
from searchlab.reading.tables import DELIMITERS, next_record, normalised, split_fields
from searchlab.sudoku.formats.blocks import BlockLines
from searchlab.sudoku.formats.cells import entry_of
from searchlab.sudoku.formats.entry import Entry, Item, ReadOptions
from searchlab.sudoku.formats.names import LABEL_NAMES, PUZZLE_NAMES, is_closing, is_solution_name
from searchlab.sudoku.formats.oneline import find_puzzle
from searchlab.sudoku.formats.rows import is_rule, read_row
from searchlab.sudoku.geometry import parse_box

ReadField = Callable[[str, int, ReadOptions], Entry]


@dataclass
class Table:
    delimiter: str
    header: list[str]
    column: int | slice | None
    """A slice where each cell has a column. None until a row shows it."""


def read_table(
    table: Table, lines: BlockLines, options: ReadOptions, read_field: ReadField
) -> Iterator[Item]:
    names, column = [normalised(name) for name in table.header], table.column
    label = next((names.index(name) for name in LABEL_NAMES if name in names), None)
    box = names.index("box") if "box" in names and not options.box else None
    needs_label = label is not None and options.keeps_names
    takes_blocks = options.takes_blocks and box is None and not needs_label
    while (record := next_record(lines, table.delimiter, is_rule)) is not None:
        line, fields, _ = record
        is_footer = not any(fields[1:]) and not fields[0].isdecimal() and is_closing(fields[0])
        if fields == table.header or is_footer:
            continue
        own = options
        if box is not None:  # A CSV of runs gives each row's shape.
            with suppress(InputError, IndexError):
                own = replace(options, box=parse_box(fields[box]))
        column = _puzzle_column(names, fields, own) if column is None else column
        if isinstance(column, slice):
            yield _from_cells(_unwrapped(fields, table.delimiter), column, len(names), line, own)
        elif column is None or column >= len(fields) or not fields[column]:
            yield Entry(line, None, "this row has no puzzle in it")
        else:
            has_label = label is not None and label < len(fields) and label != column
            name = " ".join(fields[label].split()) if has_label and label is not None else ""
            yield read_field(fields[column], line, own).named(name)
            if takes_blocks and (block := lines.take_column(table.delimiter, column)):
                yield block


def _unwrapped(fields: list[str], delimiter: str) -> list[str]:
    """A spreadsheet that took a whole line as one field saves it in quotes."""
    return split_fields(fields[0], delimiter) if len(fields) == 1 else fields


def _from_cells(fields: list[str], at: slice, width: int, line: int, options: ReadOptions) -> Entry:
    if len(fields) < width or any(fields[width:]):
        return Entry(line, None, f"this row has {len(fields)} fields, but the first has {width}")
    others = fields[: at.start] + fields[at.stop :]
    name = " ".join(field for field in others if field.strip("0123456789."))
    return entry_of(fields[at], line, options, name)


def _table_of_cells(
    line: str, delimiter: str, lines: BlockLines, options: ReadOptions
) -> Table | None:
    """A column for each cell: under numbered names, or with no header, after a row number."""
    header, start = _unwrapped(split_fields(line, delimiter), delimiter), 0
    for shape, run in groupby(re.sub(r"^[a-i](?=\d)|\d+", "0", name.lower()) for name in header):
        end = start + len(list(run))
        is_named = "0" in shape and len(set(header[start:end])) == end - start
        if is_named and end - start > 16 and options.size_with(end - start):  # Not atop a grid.
            return Table(delimiter, header, slice(start, end))
        start = end
    is_numbered = len(header) == 82 and header[0] in ("0", "1") and header[-1]
    if not (is_numbered and (record := next_record(lines, delimiter, is_rule))):
        return None
    counts_on = len(record[1]) == 82 and record[1][0] == str(int(header[0]) + 1)
    lines.put_back(*[line] * counts_on, *record[2])
    return Table(delimiter, [""] * 82, slice(1, 82)) if counts_on else None


def find_table(line: str, lines: BlockLines, options: ReadOptions) -> Table | None:
    """The table that starts with this line, if one does. Otherwise no line is used up."""
    delimiter = max(DELIMITERS, key=line.count)
    if delimiter not in line:
        delimiter = ":" if options.column and re.search(r"\S:\S", line) else " "
    header = split_fields(line, delimiter)
    names, wanted = [normalised(name) for name in header], options.column
    if wanted is None and (table := _table_of_cells(line, delimiter, lines, options)):
        return table
    if find_puzzle(line.strip(), 0, options):
        if wanted is None:
            return None
        cure = f"there is no header, so give a number from 1 to {len(header)}"
        lines.put_back(line)
        return Table(delimiter, [], _numbered(wanted, len(header), cure))
    if wanted is not None and normalised(wanted) in names:
        return Table(delimiter, header, names.index(normalised(wanted)))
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
        return Table(delimiter, header, _numbered(wanted, len(header), cure))
    if len(fields) < 2 or (named is None and (column is None or len(fields) != len(header))):
        return None
    is_above_header = any(normalised(field) in PUZZLE_NAMES for field in fields)
    if column is None and (is_above_header or (read_row(taken[-1], 0) and len(fields) >= 4)):
        return None
    if column is None and len(fields) == len(header):
        column = named
    return Table(delimiter, header, column)


def _numbered(wanted: str, count: int, cure: str) -> int:
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= count:
        return int(wanted) - 1
    raise InputError(f"no column {wanted!r}: {cure}")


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
