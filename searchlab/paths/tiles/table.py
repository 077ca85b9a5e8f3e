"""Boards in a column of a table."""

import re
from collections.abc import Callable, Iterator

from searchlab.core.errors import InputError
from searchlab.paths.options import PathEntry, PathOptions
from searchlab.paths.tiles.board import cells_in
from searchlab.reading.lines import Lines
from searchlab.reading.tables import DELIMITERS, next_record, normalised, split_fields

BOARD_NAMES = (
    "tiles",
    "board",
    "puzzle",
    "initial",
    "initial_state",
    "start",
    "start_state",
    "state",
)
_LABEL_NAMES = ("name", "title", "id", "instance")
_OPTIMAL_NAMES = ("optimal", "optimal_length", "optimal_cost")
_RULE = re.compile(r"[-+=|: ]*[-=]{3}[-+=|: ]*|[-+= ]*\+[-+= ]*|```.*")

MakeEntry = Callable[[int, list[list[str]], str, str], PathEntry]
"""From a line number, rows of cells, a name and a goal."""


def is_rule(text: str) -> bool:
    return _RULE.fullmatch(text) is not None


def table_under(
    text: str, lines: Lines, options: PathOptions, make: MakeEntry
) -> Iterator[PathEntry] | None:
    """The table that this line heads, if it does. Otherwise no line is used up."""
    delimiter, wanted = max(DELIMITERS, key=text.count), options.column
    header = [normalised(name) for name in split_fields(text, delimiter)]
    is_words = not any(len(cells_in(name) or ()) > 1 for name in header) and not cells_in(text)
    if wanted and wanted.isdecimal() and 0 < int(wanted[:9]) <= len(header) and not is_words:
        lines.put_back(text)
        return _rows_of(lines, make, [""] * len(header), delimiter, int(wanted) - 1)
    if not is_words or not (record := next_record(lines, delimiter, is_rule)):
        return None
    _, fields, taken = record
    lines.put_back(*taken)
    names = [normalised(wanted)] if wanted else BOARD_NAMES
    columns = [header.index(name) for name in names if name in header]
    if wanted and wanted.isdecimal() and 0 < int(wanted[:9]) <= len(header):
        columns.append(int(wanted) - 1)
    holding = [
        at for at, field in enumerate(fields) if len(cells_in(field.replace("\n", " ")) or ()) > 3
    ]
    if wanted and not columns and holding and len(header) > 1:
        raise InputError(f"no column {wanted!r}: the columns are {', '.join(header)[:200]}")
    columns += [] if wanted else [at for at in holding if header[at : at + 1] != ["goal"]]
    is_table = len(fields) == len(header) and sum(map(bool, header)) > 1 and holding
    return (
        _rows_of(lines, make, header, delimiter, columns[0])
        if columns and (is_table or wanted)
        else None
    )


def _rows_of(
    lines: Lines, make: MakeEntry, header: list[str], delimiter: str, column: int
) -> Iterator[PathEntry]:
    while record := next_record(lines, delimiter, is_rule):
        number, fields, _ = record
        row = dict(zip(header, fields, strict=False))
        name, optimal = (
            next(filter(None, map(row.get, names)), "") for names in (_LABEL_NAMES, _OPTIMAL_NAMES)
        )
        field = "".join(fields[column : column + 1])
        if list(map(normalised, fields)) == header:
            continue
        if not (cells := cells_in(field.replace("\n", " "))):
            yield PathEntry(number, None, f"not a board: {field[:60]!r}", name)
            continue
        entry = make(number, [cells], name, row.get("goal", ""))
        if entry.instance is not None and re.fullmatch(r"[0-9]{1,9}(\.0*)?", optimal):
            entry.instance._optimal = float(optimal)
        yield entry
