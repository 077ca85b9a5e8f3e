"""Searches of a Sudoku side by side, as a page or an animation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from searchlab.core.budget import Budget
from searchlab.core.entry import BaseEntry
from searchlab.core.errors import UsageError
from searchlab.core.pages import render_page
from searchlab.playback.recording import BaseRecording, record
from searchlab.playback.replay import BaseReplay, share_of
from searchlab.running.family import Family
from searchlab.sudoku.catalogue import Strategy
from searchlab.sudoku.puzzle import Puzzle
from searchlab.sudoku.result import COUNTERS
from searchlab.sudoku.view.local_recording import LocalRecording
from searchlab.sudoku.view.recording import Recording
from searchlab.sudoku.view.tracer import NotingTracer

LARGEST_SIZE = 16
# An event adds at most about 20 bytes, so this keeps the page under 5 MB.
_EVENTS_PER_PAGE = 240_000


@dataclass(frozen=True, repr=False)
class Replay(BaseReplay):
    """Shows itself in a notebook. `save` writes it as .html or .gif."""

    puzzle: Puzzle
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
        return render_page("sudoku.html", packages, title=puzzle.name or "a puzzle", data=data)

    def _gif(self) -> bytes:
        from searchlab.playback.animation import animate
        from searchlab.sudoku.view.stills import key_for, still

        return animate(self.recordings, partial(still, self.puzzle), key_for(self.recordings))


def replay_of(
    family: Family[Puzzle],
    entry: BaseEntry[Any],
    strategies: Sequence[Strategy],
    budget: Budget,
    seed: int,
    max_events: int | None,
) -> Replay:
    puzzle: Any = entry.instance
    if puzzle.geometry.size > LARGEST_SIZE:
        raise UsageError(f"a replay shows grids up to {LARGEST_SIZE}x{LARGEST_SIZE}: use --trace")
    limit = share_of(_EVENTS_PER_PAGE, len(strategies)) if max_events is None else max_events
    kinds: list[Any] = [LocalRecording if family.is_local(s) else Recording for s in strategies]
    runs = [  # All made first, since a tracer may refuse its strategy.
        (NotingTracer(family, strategy, budget, seed, limit, kind.uncounted), kind)
        for strategy, kind in zip(strategies, kinds, strict=True)
    ]
    return Replay(puzzle, [record(tracer, entry, partial(kind, puzzle)) for tracer, kind in runs])
