"""Runs a strategy under watch."""

from collections.abc import Callable
from typing import Any

from searchlab.engine.choice import INTERPRETED
from searchlab.paths.catalogue import IDAStar, Strategy
from searchlab.paths.problem import Searchable
from searchlab.paths.runner import PathRunner
from searchlab.paths.space import Space
from searchlab.paths.view.tracing import RouteWatcher, TreeWatcher, Watcher
from searchlab.playback.tracer import Listener, Tracer
from searchlab.running.family import Runner


class PathTracer(Tracer):
    def runner(self, instance: Searchable, on_event: Listener) -> tuple[Runner, Callable[[], None]]:
        runner = _WatchedRunner(self.strategy, instance, on_event)
        return runner, runner.flush

    def header(self, instance: Searchable | None) -> dict[str, object]:
        return {"problem": instance and instance._kind, "puzzle": instance and instance._text()}


class _WatchedRunner(PathRunner):
    """For one run."""

    def __init__(self, strategy: Strategy, problem: Searchable, on_event: Listener) -> None:
        super().__init__(strategy, problem, INTERPRETED, draws=False)
        self._problem, self._on_event = problem, on_event
        self._watcher: Watcher | None = None

    def flush(self) -> None:
        if self._watcher:
            self._watcher.flush()

    def _warn_of_no_heuristic(self) -> None:
        """The run that this one repeats has done so."""

    def _cleared_memory(self, space: Space, memory_bytes: int) -> tuple[Any, ...]:
        memory, strategy = super()._cleared_memory(space, memory_bytes), self._strategy
        if strategy._frontier:
            self._watcher = TreeWatcher(self._problem, space, self._on_event)
        else:
            self._watcher = RouteWatcher(self._problem, space, self._on_event)
            self._watcher.weight = strategy.weight if isinstance(strategy, IDAStar) else None
        self._watcher.watch(*memory)
        return memory
