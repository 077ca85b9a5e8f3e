"""The memory that `fast` works in. Does not import Numba."""

from searchlab.core.layout import ByteBuffer, LaneBuffer, Struct, reserve
from searchlab.sudoku.puzzle import LINE_BYTES

MOST_LINES = 4096
GUESSES_AT_A_TIME = 10_000
"""A few milliseconds' worth."""

SOLVED, UNSOLVABLE, PAUSED = range(3)


class Workspace(Struct):
    lines: ByteBuffer
    """Puzzles as text, a line each."""
    answers: ByteBuffer
    """Their solutions, laid out the same way."""
    stack: LaneBuffer
    """States still to try. Each guess fills a cell, so there are at most 82."""
    scratch: LaneBuffer
    depth: int
    guesses: int

    def __init__(self) -> None:
        text_bytes = LINE_BYTES * (MOST_LINES + 1)  # Vector reads go past the last line's end.
        self.lines, self.answers = reserve(text_bytes), reserve(text_bytes)
        self.stack, self.scratch = reserve(1 << 14).cast("i"), reserve(1 << 12).cast("i")
        self.depth = self.guesses = 0
