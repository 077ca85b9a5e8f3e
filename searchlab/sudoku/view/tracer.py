"""Runs a strategy on a board that reports its changes."""

from collections.abc import Callable
from typing import ClassVar

from searchlab.core.errors import UsageError
from searchlab.engine.choice import INTERPRETED
from searchlab.playback.tracer import Listener, Tracer
from searchlab.running.family import Runner
from searchlab.sudoku.catalogue import Fast, LocalSearch, Sat
from searchlab.sudoku.puzzle import Puzzle
from searchlab.sudoku.runner import BoardRunner
from searchlab.sudoku.view.local_tracing import TracingLocalBoard
from searchlab.sudoku.view.tracing import NotingBoard, TracingBoard


class BoardTracer(Tracer):
    board: ClassVar[type[TracingBoard]] = TracingBoard

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.strategy, Fast | Sat):
            cure = "use propagate or dlx"
            raise UsageError(f"{self.strategy.name} has no board, so it cannot be traced: {cure}")

    @property
    def version(self) -> int:
        return super().version if isinstance(self.strategy, LocalSearch) else 1

    def runner(self, instance: Puzzle, on_event: Listener) -> tuple[Runner, Callable[[], None]]:
        if isinstance(self.strategy, LocalSearch):
            local = TracingLocalBoard(instance, on_event)
            return BoardRunner(self.strategy, local, INTERPRETED), lambda: None
        board = self.board(instance, on_event)
        runner = BoardRunner(self.strategy, board, INTERPRETED)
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
