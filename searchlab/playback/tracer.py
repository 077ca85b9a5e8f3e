"""Traced runs: to a callback, as an iterator, and as JSON Lines."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, BinaryIO

from searchlab.core.arguments import whole_number
from searchlab.core.budget import Budget
from searchlab.core.errors import UsageError
from searchlab.core.files import write_all
from searchlab.core.result import FINISHED, LIMITS, BaseResult, Status
from searchlab.core.version import VERSION
from searchlab.experiment.plan import Task
from searchlab.running.family import Family, Runner
from searchlab.running.program import BaseProgram
from searchlab.running.supervisor import Stop
from searchlab.running.task_queue import TaskQueue

if TYPE_CHECKING:
    from searchlab.playback.isolated import IsolatedTracer

MAX_EVENTS = 100_000

# The interpreter is far slower than the run that it repeats.
_LEAST_TRACING_SECONDS = 30
_MOST_SLOWDOWN = 1000
_LINES_AT_A_TIME = 1000

Listener = Callable[[Any], None]
"""Takes events: dataclasses, each with a `kind`."""


@dataclass(frozen=True)
class Tracer(ABC):
    """Tracing is always interpreted, and is never the run that is timed."""

    family: Family[Any]
    strategy: Any
    budget: Budget
    seed: int
    max_events: int
    """0 is no limit."""
    uncounted: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if isinstance(self.strategy, BaseProgram):
            self.strategy._refuse()
        object.__setattr__(self, "max_events", whole_number("max_events", self.max_events))
        object.__setattr__(self, "seed", whole_number("seed", self.seed, None))

    @property
    def version(self) -> int:
        """Of the trace format: the lowest that can hold the events, so that old readers work."""
        return 2

    @abstractmethod
    def runner(self, instance: Any, on_event: Listener) -> tuple[Runner, Callable[[], None]]:
        """A runner that reports its events, and a function that sends any that it held back."""

    @abstractmethod
    def header(self, instance: Any) -> dict[str, object]:
        """What the start line says of an instance, or of None."""

    def run(self, instance: Any, on_event: Listener) -> tuple[BaseResult, bool]:
        """The run's result, and whether it was cut at the limit on events."""
        sent, is_cut = 0, False

        def send(event: Any) -> None:
            nonlocal sent, is_cut
            if is_cut := 0 < self.max_events <= sent:
                runner.supervisor.stop(Status.STEP_LIMIT)
            sent += event.kind not in self.uncounted
            try:
                on_event(event)
            except Exception as error:  # The listener's fault, not the strategy's.
                runner.supervisor.stop(error)

        runner, flush = self.runner(instance, send)
        result = runner.run(instance, self.budget, self.seed, None)
        with suppress(Stop):
            flush()
        if isinstance(runner.supervisor.stopped, BaseException):
            raise runner.supervisor.stopped
        return result, is_cut

    def retrace(self, instance: Any, result: BaseResult, on_event: Listener) -> bool:
        """Trace a run that has been made already, and say whether the trace holds all of it."""
        if result.steps is None:  # It hung or crashed its worker, and would do the same here.
            return False
        limit = result.steps if result.status in LIMITS else self.budget.max_steps
        seconds = self.budget.timeout and max(self.budget.timeout, _LEAST_TRACING_SECONDS)
        budget = Budget(seconds, limit, self.budget.max_memory)
        if self.family.users_code(self.strategy):
            slowly = _MOST_SLOWDOWN * (result.seconds or 0) * (result.engine == "compiled")
            grace = 1 + min(slowly, _LEAST_TRACING_SECONDS)
            traced, is_cut = self._isolated.run(instance, budget, grace, on_event)
        else:
            traced, is_cut = replace(self, budget=budget).run(instance, on_event)
        ended_alike = traced.status is result.status or result.status not in FINISHED
        return not is_cut and traced.steps == result.steps and ended_alike

    def close(self) -> None:
        if "_isolated" in vars(self):
            self._isolated.close()

    @cached_property
    def _isolated(self) -> "IsolatedTracer":
        from searchlab.playback.isolated import IsolatedTracer

        return IsolatedTracer(self)

    def events(self, instance: Any) -> Iterator[Any]:
        """The search runs in a thread, a batch of events ahead at most."""
        queue = TaskQueue([chain.from_iterable], largest_batch=64)

        def search() -> None:
            result, is_cut = self.run(instance, queue.put)
            if result.status is Status.ERROR and not is_cut:
                raise UsageError(result.reason)

        return queue.results(search)

    def write(self, file: BinaryIO, task: Task, result: BaseResult) -> bool:
        """A start line, the events and an end line. Returns whether the events are all there."""

        lines: list[str] = []

        def write_line(**record: object) -> None:
            lines.append(json.dumps(record, separators=(",", ":"), default=float) + "\n")
            if len(lines) > _LINES_AT_A_TIME or record["kind"] == "end":
                write_all(file, "".join(lines).encode())
                lines.clear()

        def write_event(event: Any) -> None:
            write_line(**{name: getattr(event, name) for name in event.__match_args__})

        instance = task.instance
        write_line(
            kind="start",
            format="searchlab-trace",
            version=self.version,
            searchlab=VERSION,
            source=task.entry.source,
            line=task.entry.line,
            strategy=task.strategy,
            seed=self.seed,
            **self.header(instance),
        )
        is_invalid = result.status is Status.INVALID
        is_whole = is_invalid or self.retrace(instance, result, write_event)
        write_line(
            kind="end",
            complete=is_whole,
            status=result.status,
            **{name: getattr(result, name) for name in self.family.schema.counters},
            solution=result._solution_text(),
        )
        return is_whole
