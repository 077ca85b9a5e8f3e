"""Searches of a Sudoku side by side, as a page or an animation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from searchlab.core.entry import BaseEntry
from searchlab.core.errors import UsageError
from searchlab.core.pages import render_page
from searchlab.csp.result import COUNTERS, BoardResult
from searchlab.csp.view.local_recording import LocalRecording
from searchlab.csp.view.recording import Recording
from searchlab.playback.recorder import Recorder, fitted
from searchlab.playback.recording import BaseRecording
from searchlab.playback.replay import BaseReplay, name_of
from searchlab.playback.view import View
from searchlab.running.solver import Setup
from searchlab.sudoku.board import Board
from searchlab.sudoku.puzzle import Puzzle
from searchlab.sudoku.view.causes import GridExplainer, names_of
from searchlab.sudoku.view.tracer import GridTracer

LARGEST_SIZE = 16


@dataclass(frozen=True, repr=False)
class Replay(BaseReplay):
    """Shows itself in a notebook. `save` writes it as .html or .gif."""

    puzzle: Puzzle
    _title: str
    recordings: Sequence[BaseRecording]

    @cached_property
    def html(self) -> str:
        puzzle, geometry = self.puzzle, self.puzzle.geometry
        data = {
            "givens": list(puzzle.cells),
            "symbols": puzzle.symbols,
            "boxHeight": geometry.box_height,
            "boxWidth": geometry.box_width,
            "searches": [recording.page_data(COUNTERS) for recording in self.recordings],
        }
        packages = "searchlab.sudoku.view", "searchlab.csp.view", "searchlab.playback"
        return render_page("sudoku.html", packages, title=self._title, data=data)

    def _gif(self) -> bytes:
        from searchlab.playback.animation import animate
        from searchlab.sudoku.view.stills import key_for, still

        return animate(self.recordings, partial(still, self.puzzle), key_for(self.recordings))


class SudokuView(View):
    def tracer(self, setup: Setup, max_events: int) -> GridTracer:
        return GridTracer(setup, max_events)

    def replay(self, entry: BaseEntry[Puzzle], setup: Setup, max_events: int | None) -> Replay:
        puzzle, strategies = entry.valid(), setup.strategies
        if puzzle.geometry.size > LARGEST_SIZE:
            largest = f"{LARGEST_SIZE}x{LARGEST_SIZE}"
            raise UsageError(f"a replay shows grids up to {largest}: use --trace")
        # All made first, since a tracer may refuse its strategy.
        tracers = [
            GridTracer(setup.only([s]), max_events or 0, takes_notes=True) for s in strategies
        ]
        recorders = [
            Recorder(t, partial(_recording, puzzle, t.strategy.is_local), entry) for t in tracers
        ]
        return fitted(recorders, max_events, partial(Replay, puzzle, name_of(entry) or "a puzzle"))


def _recording(puzzle: Puzzle, is_local: bool, name: str, result: BoardResult) -> BaseRecording:
    if is_local:
        return LocalRecording(puzzle.cells, puzzle.geometry.size, name, result)
    board = Board(puzzle.geometry)
    board._load(puzzle.cells, 0)
    return Recording(GridExplainer(board, names_of(puzzle)), name, result)
