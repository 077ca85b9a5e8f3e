"""Traces a plug-in in a worker process, which can be ended if it hangs or crashes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from searchlab.core.budget import Budget
from searchlab.core.entry import BaseEntry
from searchlab.core.result import BaseResult
from searchlab.experiment.plan import Setup, Task
from searchlab.experiment.workers.protocol import Batch, PackedSetup, outcomes
from searchlab.experiment.workers.worker import Worker
from searchlab.running.solver import Solver


class IsolatedTracer:
    """The worker is ended once it has gone the time limit without an event."""

    def __init__(self, tracer: Any) -> None:
        make = partial(tracer.__class__, max_events=tracer.max_events, uncounted=tracer.uncounted)
        self._setup = _Setup(
            tracer.family, [tracer.strategy], tracer.budget, "python", tracer.seed, make
        )
        self._worker = Worker(PackedSetup.of(self._setup), lambda *message: None, self._hear)

    def run(
        self, instance: Any, budget: Budget, grace: float, on_event: Callable[[Any], None]
    ) -> tuple[BaseResult, bool]:
        """The run's result, and whether it was cut short. `grace` is added to the time limit."""
        self._worker.grace_seconds = grace
        setup, self._on_event, self._is_cut = self._setup, on_event, True
        tasks = [
            Task(
                BaseEntry(0, instance), (instance, budget), setup.strategies[0].name, 1, setup.seed
            )
        ]
        try:
            ((_, result),) = outcomes(setup, tasks, self._worker.run(Batch.of(tasks)))
        except _ListenerError as error:
            raise error.args[0] from None
        return result, self._is_cut

    def close(self) -> None:
        self._worker.release()

    def _hear(self, message: Any) -> bool:
        try:
            if isinstance(message, bool):
                self._is_cut = message
            else:
                self._on_event(message)
        except OSError as error:
            raise _ListenerError(error) from None
        return True


class _ListenerError(Exception):
    """Carries an OSError past the worker, which would take it for a broken pipe."""


@dataclass(frozen=True)
class _Setup(Setup):
    make_tracer: Any = None

    def solvers(self) -> dict[str, Any]:
        (strategy,) = self.strategies
        return {
            strategy.name: _TracingSolver(
                self.make_tracer(self.family, strategy, self.budget, self.seed)
            )
        }


class _TracingSolver(Solver):
    """Reports each event as progress, and at the end, whether they were cut."""

    def __init__(self, tracer: Any) -> None:
        super().__init__(tracer.family, tracer.strategy, tracer.budget, "python")
        self._tracer, self._is_ready = tracer, False

    def is_prepared(self, instance: object) -> bool:
        return self._is_ready

    def prepare(self, instance: object) -> str:
        self._is_ready = True
        return "python"

    def search(self, instance: Any, on_progress: Any = None, seed: int | None = None) -> BaseResult:
        result, is_cut = replace(self._tracer, budget=instance[1]).run(instance[0], on_progress)
        on_progress(is_cut)
        return cast(BaseResult, result)

    def is_in_doubt(self, result: BaseResult) -> bool:
        return False
