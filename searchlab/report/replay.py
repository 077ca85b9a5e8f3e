"""Searches side by side, as a page or an animation."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import pairwise
from pathlib import Path

from searchlab.core.budget import Budget
from searchlab.core.check import find_clash
from searchlab.core.errors import InputError, UsageError
from searchlab.core.puzzle import Puzzle
from searchlab.core.result import COUNTERS
from searchlab.experiment.plan import Setup
from searchlab.experiment.store import write_whole
from searchlab.experiment.stream import solve_stream
from searchlab.experiment.trace import Tracer
from searchlab.formats.entry import Entry
from searchlab.report.pages import render_page
from searchlab.report.recording import UNRECORDED, Recorder, Recording
from searchlab.strategies.strategy import Strategy

REPLAY_STRATEGIES = ("bfs", "dfs", "astar", "mrv")
LARGEST_SIZE = 16
# An event adds at most about 20 bytes, so this keeps the page under 5 MB.
EVENTS_PER_PAGE = 240_000
_SUFFIXES = (".html", ".htm", ".gif")


@dataclass(frozen=True, repr=False)
class Replay:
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
        return render_page("replay.html", title=puzzle.name or "a puzzle", data=data)

    def save(self, path: str | os.PathLike[str]) -> None:
        target = check_target(path)
        if target.suffix.lower() == ".gif":
            from searchlab.report.animation import animate

            write_whole(target, animate(self.puzzle, self.recordings))
        else:
            write_whole(target, self.html.encode())

    def __repr__(self) -> str:
        return f"<Replay of {', '.join(recording.name for recording in self.recordings)}>"

    def _repr_html_(self) -> str:
        frame = 'sandbox="allow-scripts" style="width:100%;height:880px;border:0"'
        return f'<iframe {frame} srcdoc="{escape(self.html)}"></iframe>'


def check_target(path: str | os.PathLike[str]) -> Path:
    if Path(path).suffix.lower() not in _SUFFIXES:
        raise UsageError(f"cannot tell what to write to {path}: end its name in .html or .gif")
    return Path(path)


def record(
    entry: Entry, strategies: Sequence[Strategy], budget: Budget, seed: int, max_events: int | None
) -> Replay:
    """Each strategy runs twice: at full speed for its totals, then traced as far as the limit."""
    puzzle = entry.puzzle
    if puzzle is None or (clash := find_clash(puzzle)):
        raise InputError(f"{entry.place + ': ' if entry.source else ''}{entry.reason or clash}")
    if puzzle.geometry.size > LARGEST_SIZE:
        raise UsageError(f"a replay shows grids up to {LARGEST_SIZE}x{LARGEST_SIZE}: use --trace")
    limit = EVENTS_PER_PAGE // max(len(strategies), 4) if max_events is None else max_events
    recordings = []
    for tracer in [Tracer(strategy, budget, seed, limit, UNRECORDED) for strategy in strategies]:
        ((_, result),) = solve_stream(Setup([tracer.strategy], budget, "auto", seed), [entry])
        recording = Recording(tracer.strategy.name, result)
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
