"""JSON, and lists as Python, NumPy or C would write them.

Not `json` or `ast`: this streams, knows line numbers, and takes every dialect by one rule. A list
of cells is a row or, if it is long, a whole grid; a list of rows is a grid.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from searchlab.core.errors import InputError
from searchlab.reading.lines import MAX_LINE
from searchlab.reading.tables import normalised
from searchlab.sudoku.formats.blocks import BlockLines
from searchlab.sudoku.formats.cells import NO_VALUE, entry_of
from searchlab.sudoku.formats.entry import Entry, ReadOptions, expand
from searchlab.sudoku.formats.grids import are_4x4_puzzles, grid_entry
from searchlab.sudoku.formats.names import LABEL_NAMES, PUZZLE_NAMES, is_answer, is_solution_name
from searchlab.sudoku.formats.oneline import find_puzzle
from searchlab.sudoku.formats.plain import read_plain
from searchlab.sudoku.formats.rows import Row, is_bracketed_row, read_row
from searchlab.sudoku.geometry import MAX_CELLS, MAX_SIZE

MAX_NESTING = 32
_MOST_ITEMS = 100 * MAX_CELLS

_LIST_START = re.compile(
    r"""\s*+(?:[\w\[\]:. ]{1,60}=\s*+)?(?:[\w.]{1,30}\(|new[ ]\w++[\[\]]++)?\s*+[\[{(]\s*+
    (?:$|[\[{("'\#]|-?[\d.]{1,5}\s*(?:,|$|[ ]-?\d)|null|None)""",
    re.VERBOSE,
)
_NESTED_START = re.compile(r"""[\[{(]\s*+(?:\w++!?)?[\[{(](?:\s*+["']?[\w.-]{1,9}["']?[,; ]){3}""")
_CELL_NAME = re.compile(r"[A-Ia-i][1-9]|r\dc\d|\W?\d\W{1,2}\d\W?")
_TOKEN = re.compile(
    r"""(?P<skip>(?:\#|//)[^\n]*|\[\]|\[\d+\](?=\s*[=\[]))
    |(?P<numbers>\[[-\d.,\s]{7,4000}\])
    |(?P<open>[\[{(])|(?P<close>[\]})])
    |(?P<string>"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?)(?P<is_key>\s*:)?
    |(?P<word>[^\s,;:=\[\]{}()"'\#]+)(?P<is_name>(?:\[\d*\])*\s*[=:])?""",
    re.VERBOSE,
)
_LOOKAHEAD = 64


@dataclass
class _List:
    line: int
    is_wanted: bool = True
    is_ignored: bool = False
    next_key: str = ""
    """The key or variable that the next value stands under."""
    label: str = ""
    holds_puzzle_strings: bool = False
    cell_names: int = 0
    cells: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


def starts_list(line: str, options: ReadOptions) -> bool:
    """A row in brackets of its own does not: only the lines around it show where its grid ends."""
    if _LIST_START.match(line):
        return not is_bracketed_row(line)
    if line.lstrip().startswith(("#", "//", '"')) or not _NESTED_START.search(line[:200]):
        return False
    return not ((entry := find_puzzle(line[:MAX_LINE], 0, options)) and entry.instance)


def read_lists(chunks: Iterable[str], first_line: int, options: ReadOptions) -> Iterator[Entry]:
    reader, last = _ListReader(first_line, options), None
    for line, token in _tokens(chunks, first_line):
        for entry in reader.take(line, token):
            if not (last and is_answer(entry, reader.key_of(entry), last, last.name)):
                yield (last := entry)
    yield from reader.finish()


def _tokens(chunks: Iterable[str], line: int) -> Iterator[tuple[int, re.Match[str]]]:
    text = ""
    for chunk in chain(chunks, [None]):
        text, done = text + (chunk or ""), 0
        is_settled = chunk is None or (chunk == "" and text.endswith("\n"))
        for token in _TOKEN.finditer(text):
            if not is_settled and token.end() > len(text) - _LOOKAHEAD:
                break  # The next chunk may continue it.
            line += text.count("\n", done, token.start())
            yield line, token
            line, done = line + token[0].count("\n"), token.end()
        rest = text[done:].lstrip()
        line, text = line + text.count("\n", done, len(text) - len(rest)), rest
        if len(text) > MAX_LINE:
            raise InputError(f"a value is over {MAX_LINE:,} characters long", line=line)


class _ListReader:
    def __init__(self, line: int, options: ReadOptions) -> None:
        self._options, self._stray_digits = options, 0
        self._open = [_List(line, is_wanted=options.column is None)]

    def take(self, line: int, token: re.Match[str]) -> Iterator[Entry]:
        inner = self._open[-1]
        if token["is_key"] or token["is_name"]:
            yield from self._grids(inner)
            inner.next_key = token["word"] or token["string"][1:-1]
            inner.cell_names += bool(_CELL_NAME.fullmatch(inner.next_key))
            if inner.next_key == "cell_type":
                raise InputError("this is a Jupyter notebook: copy the puzzles into a text file")
        elif token["open"] or token["numbers"]:
            self._push(line)
            if token["numbers"]:
                self._open[-1].cells = token[0][1:-1].replace(",", " ").split()
                yield from self._pop()
        elif token["close"] and len(self._open) > 1:
            yield from self._pop()
        elif token["string"]:
            yield from self._string(token["string"][1:-1], line)
        elif token["word"] and len(self._open) > 1 and not inner.next_key:
            inner.cells.append(token["word"])
        elif token["word"] in NO_VALUE and len(self._open) > 1:
            yield from self._string("", line)
        is_stray = len(self._open) == 1 and not token[0].strip("0123456789.|+-")
        before, digits = self._stray_digits, sum(map(str.isdecimal, token[0])) if is_stray else 0
        self._stray_digits = before + digits if is_stray else 0
        if before < 17 <= self._stray_digits and not self._child(line).is_ignored:
            yield Entry(line, None, "digits outside the lists: give each form a file of its own")
        if len(inner.cells) > _MOST_ITEMS or len(inner.rows) > _MOST_ITEMS:
            raise InputError("this list is too long to be a puzzle: nest one list for each", line)

    def key_of(self, entry: Entry) -> str:
        return entry.name if any(entry.name == holder.next_key for holder in self._open) else ""

    def finish(self) -> Iterator[Entry]:
        if len(self._open) > 1:
            reason = "this list is never closed: the file may be cut short"
            yield Entry(self._open[-1].line, None, reason)
        yield from self._grids(self._open[0])

    def _child(self, line: int) -> _List:
        outer, column = self._open[-1], self._options.column
        key = normalised(outer.next_key)
        is_chosen = column is not None and key == normalised(column)
        is_ignored = not is_chosen and (outer.is_ignored or is_solution_name(key))
        is_generic = not key or key in PUZZLE_NAMES or is_chosen
        label = outer.label if is_generic else outer.next_key
        return _List(line, outer.is_wanted or is_chosen, is_ignored, label=label)

    def _push(self, line: int) -> None:
        if len(self._open) > MAX_NESTING:
            raise InputError(f"lists are nested more than {MAX_NESTING} deep", line)
        self._open.append(self._child(line))

    def _pop(self) -> Iterator[Entry]:
        done = self._open.pop()
        outer = self._open[-1]
        if done.is_ignored or not done.is_wanted:
            return
        yield from self._grids(done)
        if done.cell_names >= 17:
            yield Entry(
                done.line, None, "this is a dictionary of cells: write it as a list of rows"
            )
        cells = done.cells
        if not any(cell in NO_VALUE or re.fullmatch(r"-?[\d.]+|.?", cell) for cell in cells):
            return
        if len(cells) > MAX_SIZE + 1 or (outer.next_key and len(cells) >= 15):
            yield from self._grids(outer)
            yield entry_of(cells, done.line, self._options, done.label)
        elif not outer.next_key and (len(cells) >= 3 or outer.rows):
            outer.rows.append(Row(done.line, "", cells))

    def _string(self, text: str, line: int) -> Iterator[Entry]:
        inner, value = self._open[-1], self._child(line)
        may_be_part = not (inner.next_key or inner.holds_puzzle_strings)
        if normalised(inner.next_key) in LABEL_NAMES:
            inner.label = text
        elif value.is_ignored or not value.is_wanted:
            return
        elif "\\n" in text and (grid := self._grid_in(text, line)):
            yield grid.named(value.label)
        elif may_be_part and len(text) <= 2:
            inner.cells.append(text.strip())
        elif may_be_part and (row := read_row(text, line)):
            inner.rows.append(row)
        elif entry := find_puzzle(text.replace("\\n", " "), line, self._options):
            yield from self._grids(inner)
            inner.holds_puzzle_strings = not inner.next_key and len(self._open) == 2
            yield entry.named(value.label)
        elif inner.holds_puzzle_strings or normalised(inner.next_key) in PUZZLE_NAMES[:5]:
            yield Entry(line, None, f"not a puzzle: {text[:40]!r}")

    def _grid_in(self, text: str, line: int) -> Entry | None:
        lines = BlockLines([text.replace("\\r", "").replace("\\n", "\n")])
        found = list(expand(read_plain(lines, self._options, saves_progress=False)))
        return replace(found[0], line=line) if len(found) == 1 and found[0].instance else None

    def _grids(self, holder: _List) -> Iterator[Entry]:
        rows, holder.rows = holder.rows, []
        if len(rows) == 1 or are_4x4_puzzles(rows, self._options):
            yield from (entry_of(row.cells, row.line, self._options) for row in rows)
        elif rows:
            yield grid_entry(rows, self._options).named(holder.label)
