"""Traced runs: to a callback, as an iterator, and as JSON Lines."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from queue import SimpleQueue
from typing import IO

from searchlab.core.arguments import whole_number
from searchlab.core.budget import Budget, Stop
from searchlab.core.errors import UsageError
from searchlab.core.puzzle import Puzzle
from searchlab.core.result import COUNTERS, FINISHED, GAVE_UP, Result, Status
from searchlab.core.version import VERSION
from searchlab.engine.choice import INTERPRETED
from searchlab.experiment.plan import Task
from searchlab.strategies.fast.strategy import Fast
from searchlab.strategies.rig import Rig
from searchlab.strategies.strategy import Strategy
from searchlab.strategies.tracing import Event, EventKind, TracingBoard

TRACE_VERSION = 1
MAX_EVENTS = 100_000

# The interpreter is far slower than the run that it repeats.
_LEAST_TRACING_SECONDS = 30
_EVENT_FIELDS = [field.name for field in fields(Event)]


@dataclass(frozen=True)
class Tracer:
    """Tracing is always interpreted, and is never the run that is timed."""

    strategy: Strategy
    budget: Budget
    seed: int
    max_events: int
    """0 is no limit."""
    uncounted: tuple[EventKind, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "max_events", whole_number("max_events", self.max_events))
        object.__setattr__(self, "seed", whole_number("seed", self.seed, None))
        if isinstance(self.strategy, Fast):
            raise UsageError("fast has no board, so it cannot be traced: use propagate or dlx")

    def run(self, puzzle: Puzzle, on_event: Callable[[Event], None]) -> tuple[Result, bool]:
        """The run's result, and whether it was cut at the limit on events."""
        sent, is_cut = 0, False

        def send(event: Event) -> None:
            nonlocal sent, is_cut
            if is_cut := 0 < self.max_events <= sent:
                rig.supervisor.stop(Status.STEP_LIMIT)
            sent += event.kind not in self.uncounted
            try:
                on_event(event)
            except Exception as error:  # The listener's fault, not the strategy's.
                rig.supervisor.stop(error)

        board = TracingBoard(puzzle, send)
        rig = Rig(self.strategy, puzzle.geometry, INTERPRETED, board)
        if rig.binding.parts:
            board.running_part = rig.binding.parts.running_part
        result = rig.run(puzzle, self.budget, self.seed, None)
        with suppress(Stop):
            board.flush()
        if isinstance(rig.supervisor.stopped, BaseException):
            raise rig.supervisor.stopped
        return result, is_cut

    def retrace(self, puzzle: Puzzle, result: Result, on_event: Callable[[Event], None]) -> bool:
        """Trace a run that has been made already, and say whether the trace holds all of it."""
        if result.steps is None:  # It hung or crashed its worker, and would do the same here.
            return False
        limit = result.steps if result.status in GAVE_UP else self.budget.max_steps
        seconds = self.budget.timeout and max(self.budget.timeout, _LEAST_TRACING_SECONDS)
        budget = Budget(seconds, limit, self.budget.max_memory)
        traced, is_cut = replace(self, budget=budget).run(puzzle, on_event)
        ended_alike = traced.status is result.status or result.status not in FINISHED
        return not is_cut and traced.steps == result.steps and ended_alike

    def events(self, puzzle: Puzzle) -> Iterator[Event]:
        """The search runs in a thread, a batch of events ahead at most."""
        ready: SimpleQueue[Event | Result | BaseException] = SimpleQueue()
        room, is_abandoned = threading.Semaphore(256), False

        def put(event: Event) -> None:
            room.acquire()
            if is_abandoned:
                raise InterruptedError
            ready.put(event)

        def search() -> None:
            try:
                result, is_cut = self.run(puzzle, put)
                ready.put(Result(Status.SOLVED) if is_cut else result)
            except BaseException as error:
                ready.put(error)

        threading.Thread(target=search, daemon=True).start()
        try:
            while isinstance(item := ready.get(), Event):
                yield item
                room.release()
        finally:
            is_abandoned = True
            room.release(256)
        if isinstance(item, BaseException):
            raise item
        if item.status is Status.ERROR:
            raise UsageError(item.reason)

    def write(self, file: IO[str], task: Task, result: Result) -> bool:
        """A start line, the events and an end line. Returns whether the events are all there."""

        def write_line(**record: object) -> None:
            file.write(json.dumps(record, separators=(",", ":")) + "\n")

        def write_event(event: Event) -> None:
            write_line(**{name: getattr(event, name) for name in _EVENT_FIELDS})

        puzzle = task.puzzle
        write_line(
            kind="start",
            format="searchlab-trace",
            version=TRACE_VERSION,
            searchlab=VERSION,
            source=task.entry.source,
            line=task.entry.line,
            strategy=task.strategy,
            seed=self.seed,
            puzzle=puzzle and puzzle.line,
            box=puzzle and str(puzzle.geometry),
            symbols=puzzle and puzzle.symbols[: puzzle.geometry.size],
        )
        is_invalid = puzzle is None or result.status is Status.INVALID
        is_whole = is_invalid or bool(puzzle and self.retrace(puzzle, result, write_event))
        write_line(
            kind="end",
            complete=is_whole,
            status=result.status,
            **{name: getattr(result, name) for name in COUNTERS},
            solution=result.solution and result.solution.line,
        )
        return is_whole
