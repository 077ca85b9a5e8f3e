"""Runs `fast` on whole blocks of lines, with no Python between one puzzle and the next."""

import threading
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import Queue

from searchlab.core.budget import Budget
from searchlab.core.puzzle import LINE_BYTES
from searchlab.engine.choice import COMPILED
from searchlab.formats.entry import Block, Entry
from searchlab.formats.text import Item
from searchlab.strategies.fast.strategy import kernel
from searchlab.strategies.fast.workspace import GUESSES_AT_A_TIME, MOST_LINES, Workspace

Piece = str | Entry
"""Lines of checked solutions, or an entry that is left to the caller to solve or explain."""

# A puzzle gets a few milliseconds in bulk, so a tighter limit has to be kept one at a time.
_SHORTEST_TIMEOUT = 0.1


def suits_bulk(budget: Budget) -> bool:
    return not (0 < budget.timeout < _SHORTEST_TIMEOUT or 0 < budget.max_steps < GUESSES_AT_A_TIME)


def solve_in_bulk(items: Iterable[Item], jobs: int) -> Generator[Piece, None, None]:
    """In input order. The jobs are threads, since compiled code does not hold the GIL."""
    solver = _BlockSolver()
    if jobs == 1:
        for item in items:
            yield from solver.solve(item)
        return
    due: Queue[Future[list[Piece]] | Entry | Exception | None] = Queue(2 * jobs)

    def feed() -> None:
        try:
            for item in items:
                due.put(item if isinstance(item, Entry) else threads.submit(solver.solve, item))
        except Exception as error:
            due.put(error)
        due.put(None)

    with ThreadPoolExecutor(jobs) as threads:
        threading.Thread(target=feed, daemon=True).start()
        try:
            while (next_due := due.get()) is not None:
                if isinstance(next_due, Exception):
                    raise next_due
                yield from [next_due] if isinstance(next_due, Entry) else next_due.result()
        finally:
            solver.is_stopped = True


class _BlockSolver:
    def __init__(self) -> None:
        self._solve_lines, self._own = kernel("solve_lines"), threading.local()
        self.is_stopped = False

    def solve(self, item: Item) -> list[Piece]:
        if isinstance(item, Entry):
            return [item]
        if not hasattr(self._own, "work"):
            self._own.work = COMPILED.struct(Workspace())
        parts = (item.part(start, start + MOST_LINES) for start in range(0, len(item), MOST_LINES))
        return [piece for part in parts for piece in self._solve_block(part, self._own.work)]

    def _solve_block(self, block: Block, work: Workspace) -> Iterable[Piece]:
        work.lines[: len(block.text)] = block.text
        line = 0
        while line < len(block) and not self.is_stopped:
            end = self._solve_lines(work, line, len(block))
            if end > line:
                yield str(work.answers[line * LINE_BYTES : end * LINE_BYTES], "ascii")
            else:
                yield from block.part(line, line + 1).entries()
            line = max(end, line + 1)
