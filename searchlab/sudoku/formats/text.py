"""Decides from the head of a text which form it has, and hands it to that form's reader."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from searchlab.reading.lines import IDLE
from searchlab.sudoku.formats.blocks import BlockLines
from searchlab.sudoku.formats.cells import entry_of, wrong_count
from searchlab.sudoku.formats.entry import Entry, Item, ReadOptions, expand
from searchlab.sudoku.formats.lists import read_lists, starts_list
from searchlab.sudoku.formats.oneline import find_puzzle
from searchlab.sudoku.formats.plain import COMMENT, read_plain
from searchlab.sudoku.formats.rows import find_row, is_rule
from searchlab.sudoku.formats.tables import find_table, read_table

_HEAD_LINES = 3000


def read_text(
    chunks: Iterable[str], options: ReadOptions, saves_progress: bool = False
) -> Iterator[Item]:
    """`saves_progress` marks a game's save file, in which later grids are not new puzzles."""
    lines, rows = BlockLines(chunks), 0
    head: list[str] = []
    # A row or two may be a date or a count, but four are a grid.
    while len(head) < _HEAD_LINES and rows < 4 and (line := lines.take()) is not None:
        if line == IDLE and rows:
            lines.pause()
            break
        if line == IDLE:
            continue
        if starts_list(line, options):
            lines.put_back(line)
            yield from read_lists(lines.rest(), lines.number + 1, options)
            return
        text = lines.checked(line).strip()
        is_remark = (not text and line.count("\t") < 3) or COMMENT.match(text)
        if text and not (is_remark or rows) and (table := find_table(line, lines, options)):
            yield from read_table(table, lines, options, read_field)
            return
        head += [line] if head or not is_remark else []
        if not (is_remark or is_rule(text)):
            row = find_row(COMMENT.split(line, 1)[0], 0, options.sizes)
            if (row and row.is_fragment) or find_puzzle(text, 0, options):
                break
            rows = rows + 1 if row else 0
    lines.put_back(*head)
    is_simple_sudoku = any(line.lstrip().startswith("*--") for line in head)
    yield from read_plain(lines, options, saves_progress or is_simple_sudoku)


def read_field(text: str, line: int, options: ReadOptions) -> Entry:
    """The one puzzle in a piece of text, in any form."""
    if len(text) == 81 and text.replace(".", "").isdecimal():
        return entry_of(text, line, options)
    entries = list(expand(read_text(filter(None, [text]), replace(options, column=None))))
    if len(entries) == 1:
        return replace(entries[0], line=line)
    found = f"{len(entries)} puzzles where one was expected" if entries else ""
    if not found and re.fullmatch(r"[\d.]+", text):
        found = wrong_count(len(text), options)
    return Entry(line, None, found or f"not a puzzle: {text[:40]!r}")
