"""Depth-first search on the planes, from a line of text to a line of text."""

from searchlab.core.bits import lowest
from searchlab.engine.vectors import Vector, loader, matching_bytes, store
from searchlab.sudoku.check import solves_line
from searchlab.sudoku.fast.branching import branch
from searchlab.sudoku.fast.planes import (
    COMPLETE,
    CONTRADICTION,
    LANES,
    ROW_BITS,
    every_candidate,
    from_givens,
    propagate,
)
from searchlab.sudoku.fast.workspace import GUESSES_AT_A_TIME, PAUSED, SOLVED, UNSOLVABLE, Workspace
from searchlab.sudoku.puzzle import LINE_BYTES

_load = loader(LANES)
_ONE, _NEWLINE = b"1\n"


def solve_lines(work: Workspace, first: int, last: int) -> int:
    """Solve and check lines in bulk. Returns the first that it did not solve, or `last`.

    It also stops once it has used its guesses, so that Ctrl-C is never kept waiting.
    """
    allowance = 16 * GUESSES_AT_A_TIME
    for line in range(first, last):
        work.depth = 0
        if allowance < 0 or search(work, line, GUESSES_AT_A_TIME) != SOLVED:
            return line
        if not solves_line(work.lines, work.answers, line * LINE_BYTES):
            return line
        allowance -= work.guesses
    return last


def search(work: Workspace, line: int, guess_limit: int) -> int:
    """Start on a line or, if the stack is not empty, go on from a pause."""
    if work.depth == 0:
        store(work.stack, 0, from_givens(_givens(work, line)))
        work.depth, work.guesses = 1, 0
    while work.depth > 0:
        top = (work.depth - 1) * LANES
        planes, state = propagate(_load(work.stack, top))
        if state == CONTRADICTION:
            work.depth -= 1
            continue
        if state != COMPLETE and work.guesses >= guess_limit:
            return PAUSED
        store(work.stack, top, planes)
        if state == COMPLETE:
            _write(work, top, line)
            return SOLVED
        branch(work, top, planes)
        work.depth += 1
        work.guesses += 1
    return UNSOLVABLE


def _givens(work: Workspace, line: int) -> Vector:
    for band in range(3):
        start = line * LINE_BYTES + 27 * band
        for digit in range(9):
            work.scratch[4 * digit + band] = matching_bytes(work.lines, start, _ONE + digit)
    rows = _load(work.scratch, 0)  # Nine bits to a row: the guards are still to be put in.
    givens = rows & 0o777 | rows << 1 & 0o777 << ROW_BITS | rows << 2 & 0o777 << 2 * ROW_BITS
    return givens & every_candidate()


def _write(work: Workspace, top: int, line: int) -> None:
    stack, answers, start = work.stack, work.answers, line * LINE_BYTES
    for digit in range(9):
        for row in range(9):
            column = lowest(stack[top + 4 * digit + row // 3] >> row % 3 * ROW_BITS)
            answers[start + 9 * row + column] = _ONE + digit
    answers[start + 81] = _NEWLINE
