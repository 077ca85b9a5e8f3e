"""Searches side by side, as a page or an animation."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from searchlab.core.budget import Budget
from searchlab.core.errors import InputError, UsageError
from searchlab.core.pages import render_page
from searchlab.experiment.plan import Setup
from searchlab.experiment.stream import solve_stream
from searchlab.playback.replay import EVENTS_PER_PAGE, BaseReplay
from searchlab.running.family import Family
from searchlab.sudoku.catalogue import Strategy
from searchlab.sudoku.check import find_clash
from searchlab.sudoku.formats.entry import Entry
from searchlab.sudoku.puzzle import Puzzle
from searchlab.sudoku.result import COUNTERS
from searchlab.sudoku.view.recording import UNRECORDED, Recorder, Recording
from searchlab.sudoku.view.tracing import BoardTracer

REPLAY_STRATEGIES = ("bfs", "dfs", "astar", "mrv")
LARGEST_SIZE = 16


@dataclass(frozen=True, repr=False)
class Replay(BaseReplay):
    """Shows itself in a notebook. `save` writes it as .html or .gif."""

    puzzle: Puzzle
    recordings: Sequence[Recording]

    @cached_property
    def html(self) -> str:
        puzzle, geometry = self.puzzle, self.puzzle.geometry
        data = {
            "givens": list(puzzle.cells),
            "symbols": puzzle.symbols,
            "boxHeight": geometry.box_height,
            "boxWidth": geometry.box_width,
            "searches": [_page_data(recording) for recording in self.recordings],
        }
        packages = "searchlab.sudoku.view", "searchlab.playback"
        return render_page("sudoku.html", packages, title=puzzle.name or "a puzzle", data=data)

    def _gif(self) -> bytes:
        from searchlab.sudoku.view.animation import animate

        return animate(self.puzzle, self.recordings)


def record(
    family: Family[Puzzle],
    entry: Entry,
    strategies: Sequence[Strategy],
    budget: Budget,
    seed: int,
    max_events: int | None,
) -> Replay:
    """Each strategy runs twice: at full speed for its totals, then traced as far as the limit."""
    puzzle = entry.instance
    if puzzle is None or (clash := find_clash(puzzle)):
        raise InputError(f"{entry.place + ': ' if entry.source else ''}{entry.reason or clash}")
    if puzzle.geometry.size > LARGEST_SIZE:
        raise UsageError(f"a replay shows grids up to {LARGEST_SIZE}x{LARGEST_SIZE}: use --trace")
    limit = EVENTS_PER_PAGE // max(len(strategies), 4) if max_events is None else max_events
    recordings = []
    for tracer in [BoardTracer(family, s, budget, seed, limit, UNRECORDED) for s in strategies]:
        ((_, result),) = solve_stream(
            Setup(family, [tracer.strategy], budget, "auto", seed), [entry]
        )
        recording = Recording(tracer.strategy.name, result)
        with closing(tracer):
            recording.is_whole = tracer.retrace(puzzle, result, Recorder(recording))
        recordings.append(recording)
    return Replay(puzzle, recordings)


def _page_data(recording: Recording) -> dict[str, object]:
    result = recording.result
    return {
        "name": recording.name,
        "totals": {name: getattr(result, name) for name in ("status", "reason", *COUNTERS)},
        "isWhole": recording.is_whole,
        "events": recording.events,
        "lastLink": recording.last_link,
        "texts": list(recording.texts),
        "deadEnds": recording.dead_ends,
        "move": recording.move,
        "text": recording.text,
        "back": _differences(recording.back),
        "shown": _differences(recording.shown),
        "frontier": _differences(recording.frontier),
    }


def _differences(numbers: list[int]) -> list[int]:
    """Neighbours are close, so their differences take fewer digits."""
    return [after - before for before, after in pairwise([0, *numbers])]
