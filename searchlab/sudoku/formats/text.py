"""Reads text line by line, telling puzzles, rows, titles and mistakes apart."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from searchlab.core.errors import InputError
from searchlab.reading.lines import IDLE
from searchlab.sudoku.formats.blocks import BlockLines
from searchlab.sudoku.formats.cells import entry_of, fits, repeats_a_value, wrong_count
from searchlab.sudoku.formats.columns import is_solution_name
from searchlab.sudoku.formats.entry import Block, Entry, ReadOptions
from searchlab.sudoku.formats.grids import EMPTY_LINE, RULE, Found, Grid, GridFinder
from searchlab.sudoku.formats.lists import read_lists, starts_list
from searchlab.sudoku.formats.oneline import find_puzzle, is_nearly_4x4, outweighs_row
from searchlab.sudoku.formats.rows import Row, is_rule, is_saved_progress, read_row
from searchlab.sudoku.formats.tables import find_table

_COMMENT = re.compile(r"(?:^|\s)(?:#|//)")
_SECTION = re.compile(r"\[([A-Za-z ]+)\]")
_MOST_TITLES = 1000

Item = Entry | Block


class TextReader:
    """`saves_progress` marks a game's save file, in which later grids are not new puzzles."""

    def __init__(self, chunks: Iterable[str], options: ReadOptions, saves_progress: bool) -> None:
        self._lines, self._options, self._saves_progress = (
            BlockLines(chunks),
            options,
            saves_progress,
        )
        self._grid_finder = GridFinder(options)
        self._texts: list[Entry] = []  # Each is a title or a mistake, as what follows will show.
        self._title_shape = ""
        self._last: Entry | None = None
        self._missing_rows = 0
        self._last_was_grid = self._has_sections = self._skipping = False

    def __iter__(self) -> Iterator[Item]:
        lines, options = self._lines, self._options
        takes_blocks = options.takes_blocks and not options.column
        while True:
            may_hurry = takes_blocks and self._grid_finder.is_empty and not self._skipping
            if may_hurry and (block := lines.take_plain()):
                yield from self._plain(block)
            elif (line := lines.take()) is None:
                break
            elif line == IDLE:
                yield from self._accept(self._grid_finder.idle())
                if self._last and not self._last_was_grid and self._grid_finder.is_empty:
                    yield from self._mistakes()
            elif self._last is None and (whole := self._list_or_table(line)):
                yield from self._accept(self._grid_finder.finish())
                yield from whole
                return
            else:
                yield from self._line(lines.checked(line), lines.number)
        yield from self._accept(self._grid_finder.finish())
        yield from self._mistakes() if not self._last_was_grid else ()

    def _plain(self, block: Block) -> Iterator[Item]:
        first = next(block.part(0, 1).entries())
        if self._texts:
            yield from self._accept([first])
            block = block.part(1, len(block))
        self._last, self._last_was_grid = first, False
        yield from [block] if block.text else ()

    def _list_or_table(self, line: str) -> Iterator[Item] | None:
        if starts_list(line):
            self._lines.put_back(line)
            first = self._lines.number + 1
            return read_lists(self._lines.rest(), first, self._options, read_field)
        if not self._grid_finder.is_empty or not line.strip() or _COMMENT.match(line.strip()):
            return None
        table = find_table(self._lines.checked(line), self._lines, self._options)
        return table.entries(read_field) if table else None

    def _line(self, line: str, number: int) -> Iterator[Entry]:
        text = line.strip()
        if section := _SECTION.fullmatch(text):
            name = section[1].lower()
            self._has_sections |= name == "puzzle"
            self._skipping = name != "puzzle" and (self._has_sections or is_solution_name(name))
            yield from self._accept(self._grid_finder.finish())
            return
        if self._skipping:
            return
        if _COMMENT.match(text) or (not text and line.count("\t") < 3):
            yield from self._accept(self._grid_finder.gap(EMPTY_LINE))
            return
        self._saves_progress |= text.startswith("*--")
        after_grid = self._last_was_grid or not self._grid_finder.is_empty
        if after_grid and is_saved_progress(text) and (self._saves_progress or text[0] in "EI"):
            return
        code = _COMMENT.split(line, 1)[0]
        is_empty_puzzle = text in ("-" * 81, "_" * 81, "*" * 81) and self._grid_finder.is_empty
        if is_rule(text) and not is_empty_puzzle:
            yield from self._accept(self._grid_finder.gap(RULE))
            return
        row = read_row(code, number)
        if row and not self._is_line_puzzle(row):
            yield from self._accept(self._grid_finder.add(row))
            return
        yield from self._accept(self._grid_finder.finish())
        if entry := self._puzzle_on(text, code, row, number):
            yield from self._accept([entry])
        else:
            yield from self._note_text(text, number, f"no puzzle on this line: {text[:40]!r}")

    def _puzzle_on(self, text: str, code: str, row: Row | None, number: int) -> Entry | None:
        entry = find_puzzle(code.strip(), number, self._options)
        if entry is None and row:
            return entry_of(row.cells, number, self._options)
        if code.strip() != text and (entry or re.search(r"#\d", text)):
            named = find_puzzle(text, number, self._options)  # A comment serves as its name.
            return named if entry is None or (named and named.instance == entry.instance) else entry
        return entry

    def _is_line_puzzle(self, row: Row) -> bool:
        """Sixteen cells are a 4x4 puzzle, or a row of a 16x16 one."""
        if outweighs_row(row.text):
            return not self._grid_finder.holds_large_grid
        if 4 not in self._options.sizes or row.may_be_rule:
            return False
        is_whole = len(row.cells) == 16 and fits(row.cells, 4)
        if (
            not (is_whole or is_nearly_4x4("".join(row.cells)))
            or self._grid_finder.holds_large_grid
        ):
            return False
        last = self._last.instance if self._last else None
        after_4x4 = last is not None and last.geometry.size == 4 and not self._last_was_grid
        return repeats_a_value(row.cells) or after_4x4 or self._options.box is not None

    def _note_text(self, text: str, number: int, reason: str) -> Iterator[Entry]:
        self._texts.append(Entry(number, None, reason, name=text))
        if len(self._texts) > _MOST_TITLES:
            if self._last is None:
                raise InputError(f"no puzzle in the first {_MOST_TITLES:,} lines of text")
            yield from self._mistakes()

    def _accept(self, found: Iterable[Found]) -> Iterator[Entry]:
        for item in found:
            if isinstance(item, Grid):
                yield from self._grid(item)
            elif isinstance(item, Entry):
                yield from self._one_line(item)
            else:
                reason = wrong_count(len(item.cells), self._options)
                if item.is_fragment:
                    yield from self._one_line(Entry(item.line, None, reason))
                else:
                    yield from self._note_text(item.text, item.line, reason)

    def _grid(self, grid: Grid) -> Iterator[Entry]:
        # Words in place of a row cut one grid in two, and it has been reported already.
        is_rest = grid.missing_rows > 0 and self._missing_rows == len(self._texts) + grid.row_count
        title, self._missing_rows = self._title(), grid.missing_rows
        self._texts.clear()
        is_progress = self._saves_progress and self._fills_in_last(grid.entry)
        if not (self._last and (is_rest or is_progress or is_solution_name(title))):
            self._last, self._last_was_grid = grid.entry.named(title), True
            yield grid.entry

    def _one_line(self, entry: Entry) -> Iterator[Entry]:
        if self._last is None and not self._title().isdecimal():
            self._title_shape = _shape(self._title())
        if not self._last_was_grid:
            yield from self._mistakes()
        self._texts.clear()
        is_full = entry.instance is not None and not entry.instance.blank_count
        if not (is_full and is_solution_name(entry.name) and self._fills_in_last(entry)):
            self._last, self._last_was_grid, self._missing_rows = entry, False, 0
            yield entry

    def _title(self) -> str:
        return self._texts[-1].name.strip(' \t,;:"') if self._texts else ""

    def _mistakes(self) -> Iterator[Entry]:
        """Among one-line puzzles, text is a title only at the top, or if it is shaped like one."""
        texts, self._texts = self._texts, []
        for text in texts if self._last else ():
            if not text.name.endswith(":") and _shape(text.name) != self._title_shape:
                yield replace(text, name="")

    def _fills_in_last(self, entry: Entry) -> bool:
        givens = self._last and self._last.instance
        if not (givens and entry.instance):
            return False
        pairs = zip(givens.cells, entry.instance.cells, strict=False)
        return all(given in (0, value) for given, value in pairs)


def _shape(title: str) -> str:
    return re.sub(r"\d+", "0", title)


def read_field(text: str, line: int, options: ReadOptions) -> Entry:
    """The one puzzle in a piece of text, in any form."""
    if len(text) == 81 and text.replace(".", "").isdecimal():
        return entry_of(text, line, options)
    options = replace(options, column=None)
    entries = list(expand(TextReader([text] if text else [], options, False)))
    if len(entries) == 1:
        return replace(entries[0], line=line)
    found = f"{len(entries)} puzzles where one was expected" if entries else ""
    if not found and re.fullmatch(r"[\d.]+", text):
        found = wrong_count(len(text), options)
    return Entry(line, None, found or f"not a puzzle: {text[:40]!r}")


def expand(items: Iterable[Item]) -> Iterator[Entry]:
    for item in items:
        if isinstance(item, Block):
            yield from item.entries()
        else:
            yield item
