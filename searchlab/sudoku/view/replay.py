"""Searches of a Sudoku side by side, as a page or an animation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from searchlab.core.entry import BaseEntry
from searchlab.core.errors import UsageError
from searchlab.core.pages import render_page
from searchlab.csp.result import COUNTERS
from searchlab.playback.recorder import Recorder, fitted
from searchlab.playback.recording import BaseRecording
from searchlab.playback.replay import BaseReplay, name_of
from searchlab.playback.view import View
from searchlab.running.solver import Setup
from searchlab.sudoku.puzzle import Puzzle
from searchlab.sudoku.view.local_recording import LocalRecording
from searchlab.sudoku.view.recording import Recording
from searchlab.sudoku.view.tracer import BoardTracer, NotingTracer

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
        packages = "searchlab.sudoku.view", "searchlab.playback"
        return render_page("sudoku.html", packages, title=self._title, data=data)

    def _gif(self) -> bytes:
        from searchlab.playback.animation import animate
        from searchlab.sudoku.view.stills import key_for, still

        return animate(self.recordings, partial(still, self.puzzle), key_for(self.recordings))


class SudokuView(View):
    def tracer(self, setup: Setup, max_events: int) -> BoardTracer:
        return BoardTracer(setup, max_events)

    def replay(self, entry: BaseEntry[Puzzle], setup: Setup, max_events: int | None) -> Replay:
        puzzle, strategies = entry.valid(), setup.strategies
        if puzzle.geometry.size > LARGEST_SIZE:
            largest = f"{LARGEST_SIZE}x{LARGEST_SIZE}"
            raise UsageError(f"a replay shows grids up to {largest}: use --trace")
        # All made first, since a tracer may refuse its strategy.
        tracers = [NotingTracer(setup.only([strategy]), max_events or 0) for strategy in strategies]
        recorders = [
            Recorder(tracer, partial(LocalRecording if s.is_local else Recording, puzzle), entry)
            for tracer, s in zip(tracers, strategies, strict=True)
        ]
        return fitted(recorders, max_events, partial(Replay, puzzle, name_of(entry) or "a puzzle"))
