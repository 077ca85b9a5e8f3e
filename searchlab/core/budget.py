"""What a run may spend, and the supervisor that holds it to that from inside the search."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from numbers import Real
from time import perf_counter
from typing import NoReturn

from searchlab.core.arguments import whole_number
from searchlab.core.board import NEVER, Board
from searchlab.core.errors import UsageError
from searchlab.core.puzzle import Puzzle
from searchlab.core.result import Status

SOLVE_TIMEOUT = 60.0
COMPARE_TIMEOUT = 10.0
MAX_MEMORY = 2048.0
MIB = 1 << 20

_POLL_SECONDS = 0.01
_PROGRESS_SECONDS = 0.25


@dataclass(frozen=True)
class Budget:
    """Limits per puzzle, in seconds, steps and MiB. 0 lifts a limit."""

    timeout: float = SOLVE_TIMEOUT
    max_steps: int = 0
    max_memory: float = MAX_MEMORY

    def __post_init__(self) -> None:
        object.__setattr__(self, "max_steps", whole_number("max_steps", self.max_steps))
        for name, limit in (("timeout", self.timeout), ("max_memory", self.max_memory)):
            if not (isinstance(limit, Real) and 0 <= float(limit) < inf):
                raise UsageError(f"{name} must be a number, 0 for no limit; got {limit!r}")
            object.__setattr__(self, name, float(limit))

    @property
    def memory_bytes(self) -> int:
        return min(int(self.max_memory * MIB) + 1 if self.max_memory else NEVER, NEVER)

    def reason(self, status: Status) -> str:
        if status is Status.TIMEOUT:
            return f"gave up at the time limit of {self.timeout:g} s"
        if status is Status.STEP_LIMIT:
            return f"gave up at the limit of {self.max_steps:,} steps"
        limit = f"limit of {self.max_memory:g} MiB" if self.max_memory else "that the system allows"
        return f"gave up at the memory {limit}"


@dataclass(frozen=True)
class Progress:
    """A search in mid-course."""

    seconds: float
    steps: int
    frontier: int
    candidates_left: int
    board: Puzzle


class Stop(BaseException):
    """Ends a search. Not an Exception, so that a plug-in's `except Exception` lets it pass."""


class Supervisor:
    """The board calls `poll` every so many steps; the stride adapts to about 10 ms."""

    def __init__(self, first_stride: int, longest_stride: int, watch_memory: bool) -> None:
        self._first_stride, self._longest_stride = first_stride, longest_stride
        self._resident = _resident_bytes if watch_memory else None
        self._memory_at_rest, self._rest_measured = 0, -inf
        self.stopped: Status | BaseException | None = None
        """The limit that ended the search, or what the progress callback raised."""

    def start(
        self,
        board: Board,
        puzzle: Puzzle,
        budget: Budget,
        on_progress: Callable[[Progress], object] | None,
    ) -> None:
        self._board, self._puzzle, self._budget = board, puzzle, budget
        self._on_progress, self.stopped = on_progress, None
        self._step_limit = min(budget.max_steps or NEVER, NEVER)
        self._stride = self._first_stride
        # Not before every run: asking the system would chill the caches for a short one.
        if self._resident and perf_counter() - self._rest_measured > _POLL_SECONDS:
            self._memory_at_rest, self._rest_measured = self._resident(), perf_counter()
        self._last_poll = self._memory_checked = self._reported = 0.0
        board._next_poll = min(self._stride, self._step_limit)
        self._started = perf_counter()

    def seconds(self) -> float:
        return perf_counter() - self._started

    def stop(self, cause: Status | BaseException) -> NoReturn:
        self.stopped = self.stopped or cause
        raise Stop

    def poll(self) -> None:
        now = self.seconds()
        if cause := self.stopped or self._limit_reached(now) or self._report(now):
            self.stop(cause)
        fitting = int(self._stride * _POLL_SECONDS / max(now - self._last_poll, 1e-9))
        self._stride = max(1, min(fitting, 4 * self._stride, self._longest_stride))
        self._last_poll = now
        self._board._next_poll = min(self._board.steps + self._stride, self._step_limit)

    def _limit_reached(self, now: float) -> Status | None:
        if self._board.steps >= self._step_limit:
            return Status.STEP_LIMIT
        if 0 < self._budget.timeout < now:
            return Status.TIMEOUT
        if self._resident and now - self._memory_checked > _POLL_SECONDS:
            self._memory_checked = now
            if self._resident() - self._memory_at_rest > self._budget.memory_bytes:
                return Status.MEMORY_LIMIT
        return None

    def _report(self, now: float) -> BaseException | None:
        if self._on_progress is None or now - self._reported < _PROGRESS_SECONDS:
            return None
        board, self._reported = self._board, now
        grid = self._puzzle.with_cells(board._grid())
        try:
            self._on_progress(
                Progress(now, board.steps, board._frontier, board.candidates_left(), grid)
            )
        except Exception as error:
            return error
        self._started = perf_counter() - now  # Reporting is not searching.
        return None


def _resident_bytes() -> int:
    import psutil

    return psutil.Process().memory_info().rss
