"""Runs a strategy on a board that reports its changes."""

from collections.abc import Callable
from typing import ClassVar, cast

from searchlab.core.errors import UsageError
from searchlab.csp.strategy import Strategy
from searchlab.engine.choice import INTERPRETED
from searchlab.playback.tracer import Listener, Tracer
from searchlab.running.runner import Runner
from searchlab.sudoku.puzzle import Puzzle
from searchlab.sudoku.runner import GridRunner
from searchlab.sudoku.strategies import Fast, Sat
from searchlab.sudoku.view.events import NotingBoard, TracingBoard
from searchlab.sudoku.view.local_events import TracingLocalBoard


class BoardTracer(Tracer):
    board: ClassVar[type[TracingBoard]] = TracingBoard

    @property
    def strategy(self) -> Strategy:
        return cast(Strategy, self.setup.strategies[0])

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.strategy, Fast | Sat):
            cure = "use propagate or dlx"
            raise UsageError(f"{self.strategy.name} has no board, so it cannot be traced: {cure}")

    @property
    def version(self) -> int:
        return super().version if self.strategy.is_local else 1

    def runner(self, instance: Puzzle, on_event: Listener) -> tuple[Runner, Callable[[], None]]:
        if self.strategy.is_local:
            local = TracingLocalBoard(instance, on_event)
            return GridRunner(self.strategy, local, INTERPRETED), lambda: None
        board = self.board(instance, on_event)
        runner = GridRunner(self.strategy, board, INTERPRETED)
        if runner.search.parts:
            board.running_part = runner.search.parts.running_part
        return runner, board.flush

    def header(self, instance: Puzzle | None) -> dict[str, object]:
        return {
            "puzzle": instance and instance.line,
            "box": instance and str(instance.geometry),
            "symbols": instance and instance.symbols[: instance.geometry.size],
        }


class NotingTracer(BoardTracer):
    board = NotingBoard
