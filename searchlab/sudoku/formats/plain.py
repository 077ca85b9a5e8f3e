"""Plain text: tells one-line puzzles, rows of grids and other text apart, line by line."""

import re
from collections.abc import Iterator
from dataclasses import replace

from searchlab.reading.lines import IDLE
from searchlab.sudoku.formats.blocks import BlockLines
from searchlab.sudoku.formats.cells import entry_of, is_4x4, repeats_a_value
from searchlab.sudoku.formats.entry import Entry, Item, ReadOptions
from searchlab.sudoku.formats.grids import EMPTY_LINE, RULE, Found, GridFinder
from searchlab.sudoku.formats.names import is_solution_name, stated_box
from searchlab.sudoku.formats.oneline import find_puzzle, is_nearly_4x4, outweighs_row
from searchlab.sudoku.formats.rows import Row, find_row, is_rule
from searchlab.sudoku.formats.titles import with_titles

COMMENT = re.compile(r"(?:^|\s)(?:#|//)")
_SECTION = re.compile(r'"?\[([A-Za-z ]+)\][",;\t]*')
_SAVED_MOVE = re.compile(r"[EI]\d{3,5}")
_PLUS_BLANKS = re.compile(r'[\s,;|"]*+(?:(?:[+1-9][\s,;|"]*+){9}){1,9}')
_EMPTY_PUZZLE = re.compile(r"([-_*])\1{80}")


def read_plain(lines: BlockLines, options: ReadOptions, saves_progress: bool) -> Iterator[Item]:
    return with_titles(_scan(lines, options), options, saves_progress)


def _scan(lines: BlockLines, options: ReadOptions) -> Iterator[Found]:
    finder, takes_blocks = GridFinder(options), options.takes_blocks and not options.column
    latest: Row | Entry | None = None
    sections, is_skipped = set(), False
    while True:
        if takes_blocks and finder.is_empty and not is_skipped and (block := lines.take_plain()):
            yield block
        if (line := lines.take()) is None:
            break
        text = lines.checked(line).strip()
        if (
            "+" in text
            and (text.strip("+") or not finder.is_empty)
            and _PLUS_BLANKS.fullmatch(text)
        ):
            line, text = line.replace("+", "*"), text.replace("+", "*")
        if line == IDLE:
            yield from finder.idle()
        elif section := _SECTION.fullmatch(text):
            yield from finder.finish()
            sections.add(name := section[1].lower())
            is_skipped = name != "puzzle" and ("puzzle" in sections or is_solution_name(name))
        elif is_skipped:
            continue
        elif COMMENT.match(text) or (not text and line.count("\t") < 3):
            yield from finder.gap(EMPTY_LINE)
        elif is_rule(text) and not (finder.is_empty and _EMPTY_PUZZLE.fullmatch(text)):
            yield from finder.gap(RULE)
        elif not (isinstance(latest, Row) and _SAVED_MOVE.fullmatch(text)):
            code = COMMENT.split(line, 1)[0]
            row = find_row(code, lines.number, finder.options.sizes)
            if (box := stated_box(text)) and not (row and finder.may_own(row)):
                yield from finder.finish()
                finder.options, row = replace(options, stated_box=box), None
            if row and not _is_puzzle(row, finder, latest):
                yield from finder.add(latest := row)
                continue
            yield from finder.finish()
            entry = _puzzle_on(text, code.strip(), row, lines.number, finder.options)
            latest = entry or latest
            yield entry or Row(lines.number, text, [])
    yield from finder.finish()


def _puzzle_on(
    text: str, code: str, row: Row | None, line: int, options: ReadOptions
) -> Entry | None:
    """`code` is the text without its comment, which serves as a name."""
    entry = find_puzzle(code, line, options)
    if entry is None and row:
        return entry_of(row.cells, line, options)
    if code != text and (entry or re.search(r"#\d", text)):
        named = find_puzzle(text, line, options)
        return named if entry is None or (named and named.instance == entry.instance) else entry
    return entry


def _is_puzzle(row: Row, finder: GridFinder, latest: Row | Entry | None) -> bool:
    """Sixteen cells are a 4x4 puzzle, or a row of a 16x16 one."""
    if outweighs_row(row.text):
        return not finder.holds_large_grid
    is_like = len(row.cells) > 14 and (is_4x4(row.cells) or is_nearly_4x4("".join(row.cells)))
    if not is_like or 4 not in finder.options.sizes or row.may_be_rule or finder.holds_large_grid:
        return False
    after_4x4 = isinstance(latest, Entry) and latest.instance and len(latest.instance.cells) == 16
    return bool(repeats_a_value(row.cells) or after_4x4 or finder.options.box)
