"""`fast` as a strategy: one puzzle at a time, within a budget."""

from collections.abc import Callable
from time import perf_counter

from searchlab.core.board import NEVER, Board
from searchlab.core.budget import Budget
from searchlab.core.errors import UsageError
from searchlab.core.geometry import STANDARD
from searchlab.core.puzzle import Puzzle
from searchlab.core.result import Result, Status
from searchlab.engine.choice import COMPILED
from searchlab.strategies.fast.workspace import GUESSES_AT_A_TIME, PAUSED, SOLVED, Workspace
from searchlab.strategies.rig import NO_SOLUTION, OnProgress, checked_answer
from searchlab.strategies.strategy import Strategy

_AS_TEXT = bytes.maketrans(bytes(range(10)), b"0123456789")
_AS_VALUES = bytes(code - 48 if 48 < code < 58 else 0 for code in range(256))


class Fast(Strategy):
    """Bit-parallel search with vector instructions: 9x9 only, compiled only, no step counts."""

    name = "fast"

    def search(self, board: Board) -> bool:
        raise UsageError("fast has no board, so it cannot be traced or built on: use propagate")


def kernel(name: str) -> Callable[[Workspace, int, int], int]:
    """A compiled function of the module `search`."""
    from searchlab.engine.standalone import standalone_function

    return standalone_function("searchlab.strategies.fast.search", name)


class FastRig:
    """Stands in for a `Rig`. Every guess is a step, so the step limit applies to guesses."""

    def __init__(self) -> None:
        self._search, self._work = kernel("search"), COMPILED.struct(Workspace())

    def run(self, puzzle: Puzzle, budget: Budget, seed: int, on_progress: OnProgress) -> Result:
        if puzzle.geometry != STANDARD:
            size = puzzle.geometry.size
            return Result(Status.ERROR, f"fast solves only 9x9 puzzles: for {size}x{size}, use dlx")
        work, status = self._work, None
        work.lines[:81], work.depth, work.guesses = puzzle.cells.translate(_AS_TEXT), 0, 0
        most_guesses, pause_at, seconds = budget.max_steps or NEVER, 0, 0.0
        while status is None:
            pause_at = min(pause_at + GUESSES_AT_A_TIME, most_guesses)
            started = perf_counter()
            outcome = self._search(work, 0, pause_at)
            seconds += perf_counter() - started
            if 0 < budget.timeout < seconds:
                status = Status.TIMEOUT
            elif outcome != PAUSED:
                status = Status.SOLVED if outcome == SOLVED else Status.UNSOLVABLE
            elif pause_at == most_guesses:
                status = Status.STEP_LIMIT
        if status is Status.SOLVED:
            result = checked_answer(Fast.name, puzzle, self._grid)
        else:
            reason = NO_SOLUTION if status is Status.UNSOLVABLE else budget.reason(status)
            result = Result(status, reason)
        result.engine, result.seconds, result.guesses = COMPILED.name, seconds, work.guesses
        return result

    def _grid(self) -> bytes:
        return bytes(self._work.answers[:81]).translate(_AS_VALUES)
