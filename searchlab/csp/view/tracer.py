"""Runs a strategy on a board that reports its changes."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from searchlab.csp.runner import BoardRunner
from searchlab.csp.strategy import Strategy
from searchlab.csp.view.events import TracingBoard
from searchlab.playback.tracer import Listener, Tracer
from searchlab.running.runner import Runner


@dataclass(frozen=True)
class BoardTracer(Tracer):
    takes_notes: bool = False
    """Whether its events are for a replay."""

    @property
    def strategy(self) -> Strategy:
        return cast(Strategy, self.setup.strategies[0])

    @abstractmethod
    def _traced(self, instance: Any, on_event: Listener) -> BoardRunner:
        """Interpreted, on a tracing board of the strategy's sort."""

    def runner(self, instance: Any, on_event: Listener) -> tuple[Runner, Callable[[], None]]:
        runner = self._traced(instance, on_event)
        if not isinstance(board := runner._board, TracingBoard):
            return runner, lambda: None
        board.takes_notes = self.takes_notes
        if runner.search.parts:
            board.running_part = runner.search.parts.running_part
        return runner, board.flush
