"""Times a search, and holds it to its budget from inside."""

from collections.abc import Callable
from math import inf
from time import perf_counter
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar, cast

from searchlab.core.budget import Budget, system_reason
from searchlab.core.collector import note_memory
from searchlab.core.counters import NEVER, Counters
from searchlab.core.errors import GivingUp, OutOfRoom
from searchlab.core.machine import resident_bytes
from searchlab.core.result import LIMITS, Status
from searchlab.engine.choice import COMPILED, Engine
from searchlab.running.plugins import describe

NO_ANSWER = "the search gave up, which does not show that there is no solution"

_POLL_SECONDS = 0.01
_PROGRESS_SECONDS = 0.25
FIRST_REPORT_SECONDS = 0.15
"""`auto` interprets until then: a third of the time that loading the compiled engine takes."""

Counting = TypeVar("Counting", bound=Counters)


class Stop(BaseException):
    """Ends a search. Not an Exception, so that a plug-in's `except Exception` lets it pass."""


class Ending(NamedTuple):
    seconds: float
    answer: Any = None
    status: Status | None = None
    """None if the search returned its answer in time."""
    reason: str = ""


class Supervisor(Generic[Counting]):
    """The counters call `poll` every so many steps; the stride adapts to about 10 ms."""

    def __init__(self, counters: Counting, engine: Engine, watch_memory: bool = False) -> None:
        """Built-in searches keep to the memory budget themselves; users' code has to be watched."""
        counters.poll = self.poll
        self.counters, self._engine = engine.struct(counters), engine
        self._first_stride, self._longest_stride = (
            (256, 1 << 16) if engine is COMPILED else (1, 256)
        )
        self._resident = resident_bytes if watch_memory else None
        self._memory_at_rest, self._rest_measured = 0, -inf
        self.stopped: Status | BaseException | None = None
        """The limit that ended the search, or what a listener raised."""

    def load(self, counters: Counting) -> None:
        """Take the fields of fresh counters, for the next run."""
        counters.poll = self.counters.poll
        self._engine.refill(self.counters, counters)

    def _start(self, budget: Budget, report: Callable[[float], object] | None) -> None:
        self._budget, self._report, self.stopped = budget, report, None
        self._step_limit, self._stride = min(budget.max_steps or NEVER, NEVER), self._first_stride
        # Not before every run: asking the system would chill the caches for a short one.
        if self._resident and perf_counter() - self._rest_measured > _POLL_SECONDS:
            self._memory_at_rest, self._rest_measured = self._resident(), perf_counter()
        self._last_poll = self._memory_checked = 0.0
        self._reported = FIRST_REPORT_SECONDS - _PROGRESS_SECONDS
        self.counters.next_poll = min(self._stride, self._step_limit)
        self._started = perf_counter()

    def run(
        self,
        budget: Budget,
        search: Callable[..., Any],
        *arguments: object,
        report: Callable[[float], object] | None = None,
        room: int | None = None,
    ) -> Ending:
        """Calls `search(counters, *arguments)`, and `report(seconds)` now and then.

        `room` is the memory that was set aside for it, which the system may have cut.
        """
        answer, status, reason = None, None, ""
        self._start(budget, report)
        try:
            answer = search(self.counters, *arguments)
        except Stop:
            pass
        except GivingUp:
            status, reason = Status.GAVE_UP, NO_ANSWER
        except OutOfRoom:
            status = Status.MEMORY_LIMIT
            reason = system_reason(room) if room and room < budget.memory_bytes else ""
        except MemoryError:
            status, reason = Status.MEMORY_LIMIT, system_reason(resident_bytes())
        except (Exception, SystemExit) as error:
            status, reason = Status.ERROR, describe(error)
        return self.ending(answer, status, reason)

    def ending(self, answer: Any = None, status: Status | None = None, reason: str = "") -> Ending:
        budget, seconds = self._budget, perf_counter() - self._started
        if isinstance(self.stopped, BaseException):
            raise self.stopped
        status = (
            self.stopped or status or (Status.TIMEOUT if 0 < budget.timeout < seconds else None)
        )
        if self.stopped or (status in LIMITS and not reason):
            reason = budget.reason(cast(Status, status))
        return Ending(seconds, answer, status, reason)

    def stop(self, cause: Status | BaseException) -> NoReturn:
        self.stopped = self.stopped or cause
        raise Stop

    def poll(self) -> None:
        now = perf_counter() - self._started
        if self.counters.steps >= self._step_limit:
            self.stop(Status.STEP_LIMIT)
        if cause := self.stopped or self._limit_reached(now) or self._tell(now):
            self.stop(cause)
        fitting = int(self._stride * _POLL_SECONDS / max(now - self._last_poll, 1e-9))
        self._stride = max(1, min(fitting, 4 * self._stride, self._longest_stride))
        self._last_poll = now
        self.counters.next_poll = min(self.counters.steps + self._stride, self._step_limit)

    def is_overdue(self) -> bool:
        """In time or memory. For another thread, which must then stop the search."""
        cause = self._limit_reached(perf_counter() - self._started)
        self.stopped = self.stopped or cause
        return cause is not None

    def check_clock(self) -> None:
        """For long work between steps."""
        if 0 < self._budget.timeout < perf_counter() - self._started:
            self.stop(Status.TIMEOUT)

    def _limit_reached(self, now: float) -> Status | None:
        if 0 < self._budget.timeout < now:
            return Status.TIMEOUT
        if self._resident and now - self._memory_checked > _POLL_SECONDS:
            self._memory_checked = now
            taken = self._resident() - self._memory_at_rest
            note_memory(taken, self._budget.memory_bytes)
            if taken > self._budget.memory_bytes:
                return Status.MEMORY_LIMIT
        return None

    def _tell(self, now: float) -> BaseException | None:
        if self._report is None or now - self._reported < _PROGRESS_SECONDS:
            return None
        self._reported = now
        try:
            self._report(now)
        except Exception as error:
            return error
        self._started = perf_counter() - now  # Reporting is not searching.
        return None
