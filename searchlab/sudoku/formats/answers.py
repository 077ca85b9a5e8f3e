"""Finds the answer in what another solver printed, among echoes of the puzzle and prose."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from searchlab.core.errors import InputError
from searchlab.sudoku.formats.entry import Entry, ReadOptions, expand
from searchlab.sudoku.formats.text import read_text
from searchlab.sudoku.puzzle import Puzzle

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_NO_SOLUTION = re.compile(
    r"\b(no (valid )?solutions?|(un|in|not )solvable|unsat(isfiable)?|infeasible|impossible"
    r"|g[ai]ve up|(not|n't|cannot|unable to|failed to) (be )?(solved?|find a solution))\b",
    re.IGNORECASE,
)
# A word has a letter that no alphabet uses, or a capital and then small letters.
_WORD = re.compile(r"[q-wyzQ-WYZ][A-Za-z]|[A-Za-z][q-wyzQ-WYZ]|[A-Z][a-z]{2}")
_CELL = re.compile(r"[0-9A-Pa-p._]")


def without_colours(text: str) -> str:
    return _COLOUR.sub("", text)


def says_no_solution(text: str) -> bool:
    return bool(_NO_SOLUTION.search(without_colours(text)))


def answer_in(text: str, puzzle: Puzzle) -> Entry | None:
    """The last full grid; or else the last attempt at one. An echo of the puzzle is neither."""
    text = re.sub(r"\r\n?|\0", "\n", without_colours(text))
    if puzzle.blank_count:  # Of two grids on a line, the reader would take the first.
        for blank in ".0":
            text = text.replace(puzzle.line.replace(".", blank), "")
    options = ReadOptions(puzzle.geometry, symbols=puzzle.symbols[0].strip("1") or None)
    # Prose is read apart from the rows, so that it is never taken for a title or a header.
    # But the whole is read if that finds no full grid, since each row may have a label.
    pieces = [
        piece
        for is_prose, lines in groupby(text.split("\n"), lambda line: bool(_WORD.search(line)))
        for piece in (lines if is_prose else ["\n".join(lines)])
    ]
    attempts = list(_attempts(pieces, puzzle, options))
    full = list(filter(is_full, attempts)) or list(
        filter(is_full, _attempts([text], puzzle, options))
    )
    return next(reversed(full or attempts), None)


def is_full(entry: Entry) -> bool:
    return entry.instance is not None and not entry.instance.blank_count


def _attempts(pieces: list[str], puzzle: Puzzle, options: ReadOptions) -> Iterator[Entry]:
    """Grids, and damaged ones. With too few symbols for half a grid, a piece is not read."""
    for piece in pieces:
        if len(_CELL.findall(piece)) < len(puzzle.cells) / 2:
            continue
        with suppress(InputError):
            for entry in expand(read_text([piece + "\n"], options)):
                is_echo = entry.instance == puzzle and puzzle.blank_count
                if not (is_echo or entry.reason.startswith("no puzzle")):
                    yield entry
