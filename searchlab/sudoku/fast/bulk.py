"""Runs `fast` on whole blocks of lines, with no Python between one puzzle and the next."""

import threading
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain

from searchlab.core.budget import Budget
from searchlab.engine.choice import COMPILED
from searchlab.running.task_queue import TaskQueue
from searchlab.sudoku.fast.runner import kernel
from searchlab.sudoku.fast.workspace import GUESSES_AT_A_TIME, MOST_LINES, Workspace
from searchlab.sudoku.formats.entry import Block, Entry, Item, ReadOptions
from searchlab.sudoku.formats.reader import PuzzleReader
from searchlab.sudoku.puzzle import LINE_BYTES

Piece = str | Entry
"""Lines of checked solutions, or an entry that is left to the caller to solve or explain."""

# A puzzle gets a few milliseconds in bulk, so a tighter limit has to be kept one at a time.
_SHORTEST_TIMEOUT = 0.1


def suits_bulk(budget: Budget) -> bool:
    return not (0 < budget.timeout < _SHORTEST_TIMEOUT or 0 < budget.max_steps < GUESSES_AT_A_TIME)


def solve_in_bulk(
    sources: Sequence[str], options: ReadOptions, jobs: int
) -> Generator[Piece, None, None]:
    """In input order. The jobs are threads, since compiled code does not hold the GIL."""
    reader = PuzzleReader(replace(options, keeps_names=False))
    items = chain(*map(reader.read, sources))
    solve_lines, stopped = kernel("solve_lines"), threading.Event()

    def solve_block(block: Block, work: Workspace) -> Iterator[Piece]:
        work.lines[: len(block.text)] = block.text
        line = 0
        while line < len(block) and not stopped.is_set():
            end = solve_lines(work, line, len(block))
            if end > line:
                yield str(work.answers[line * LINE_BYTES : end * LINE_BYTES], "ascii")
            else:
                yield from block.part(line, line + 1).entries()
            line = max(end, line + 1)

    def solve(batches: Iterable[Iterable[Item]]) -> Generator[list[Piece], None, None]:
        work = COMPILED.struct(Workspace())
        for item in chain.from_iterable(batches):
            if isinstance(item, Entry):
                yield [item]
                continue
            parts = (item.part(at, at + MOST_LINES) for at in range(0, len(item), MOST_LINES))
            yield [piece for part in parts for piece in solve_block(part, work)]

    queue = TaskQueue([solve] * jobs, largest_batch=1)
    in_threads = queue.results(lambda: queue.put_all(items), on_stop=stopped.set)
    with closing(in_threads if jobs > 1 else solve([items])) as solved:
        yield from chain.from_iterable(solved)
