"""Finds the answer in what another solver printed, among echoes of the puzzle and prose."""

import re
from collections.abc import Iterable, Iterator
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
_LETTERS = re.compile(r"[A-Za-z]+")
_ROW_LABEL = re.compile(r"^row ?\d+:", re.IGNORECASE | re.MULTILINE)
_TIMING = re.compile(r"^\d+\.\d+$", re.MULTILINE)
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
    attempts = list(_attempts(_between_lines_of_prose(text), puzzle))
    for reading in (
        attempts,
        _attempts(_between_words(text, puzzle), puzzle),
        _attempts([text], puzzle),
    ):
        if full := list(filter(is_full, reading)):
            return full[-1]
    return attempts[-1] if attempts else None


def is_full(entry: Entry) -> bool:
    return entry.instance is not None and not entry.instance.blank_count


def _between_lines_of_prose(text: str) -> Iterator[str]:
    """Each such line is read alone, so that it is never taken for a title or a header."""
    for is_prose, lines in groupby(text.split("\n"), lambda line: bool(_WORD.search(line))):
        piece = list(lines)
        yield from piece if is_prose else ["\n".join(piece)]


def _between_words(text: str, puzzle: Puzzle) -> Iterator[str]:
    """For a grid that starts after a prompt, ends a sentence, or has a bare timing below it."""
    has_letters = not puzzle.symbols[: puzzle.geometry.size].isdecimal()
    text = _ROW_LABEL.sub("", _TIMING.sub("", text))
    text = _LETTERS.sub(lambda m: m[0] if has_letters and not _WORD.search(m[0]) else "\0", text)
    return (piece.strip(' \n.,:=!"{}') for piece in text.split("\0"))


def _attempts(pieces: Iterable[str], puzzle: Puzzle) -> Iterator[Entry]:
    """Grids, and damaged ones. With too few symbols for half a grid, a piece is not read."""
    options = ReadOptions(puzzle.geometry, symbols=puzzle.symbols[0].strip("1") or None)
    for piece in pieces:
        if len(_CELL.findall(piece)) < len(puzzle.cells) / 2:
            continue
        with suppress(InputError):
            for entry in expand(read_text([piece + "\n"], options)):
                is_echo = entry.instance == puzzle and puzzle.blank_count
                if not (is_echo or entry.reason.startswith("no puzzle")):
                    yield entry
