"""Sudoku's boards that report their changes."""

from searchlab.core.errors import UsageError
from searchlab.csp.view.events import TracingBoard
from searchlab.csp.view.local_events import TracingLocalBoard
from searchlab.csp.view.tracer import BoardTracer
from searchlab.engine.choice import INTERPRETED
from searchlab.playback.tracer import Listener
from searchlab.sudoku.board import Board
from searchlab.sudoku.local_board import LocalBoard
from searchlab.sudoku.puzzle import Puzzle
from searchlab.sudoku.runner import GridRunner
from searchlab.sudoku.strategies import Fast, Sat
from searchlab.sudoku.view.causes import GridExplainer, names_of


class _Board(TracingBoard, Board):
    def _load(self, givens: bytes, seed: int) -> None:
        self._is_loading = True  # The givens are not events.
        super()._load(givens, seed)
        self._is_loading = False


class _LocalBoard(TracingLocalBoard, LocalBoard):
    pass


class GridTracer(BoardTracer):
    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.strategy, Fast | Sat):
            cure = "use propagate or dlx"
            raise UsageError(f"{self.strategy.name} has no board, so it cannot be traced: {cure}")

    @property
    def version(self) -> int:
        return super().version if self.strategy.is_local else 1

    def _traced(self, instance: Puzzle, on_event: Listener) -> GridRunner:
        board, names = (
            (_LocalBoard if self.strategy.is_local else _Board)(instance.geometry),
            names_of(instance),
        )
        if isinstance(board, _Board):
            board.report_to(on_event, GridExplainer(board, names))
        else:
            board.report_to(on_event, names)
        return GridRunner(self.strategy, board, INTERPRETED)

    def header(self, instance: Puzzle | None) -> dict[str, object]:
        return {
            "puzzle": instance and instance.line,
            "box": instance and str(instance.geometry),
            "symbols": instance and instance.symbols[: instance.geometry.size],
        }
