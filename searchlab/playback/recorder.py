"""Records a replay's searches, as far as its page has room."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any, TypeVar

from searchlab.core.entry import BaseEntry
from searchlab.core.instance import Instance
from searchlab.experiment.stream import solve_stream
from searchlab.playback.recording import BaseRecording
from searchlab.playback.replay import BaseReplay
from searchlab.playback.retracing import Retracer
from searchlab.playback.tracer import Tracer

PAGE_BYTES = 6_000_000
"""What a cut aims at. Each try traces the searches again, so it settles for up to 8 MB."""
FIRST_EVENTS = 24_000
_TRIES = 6

AnyReplay = TypeVar("AnyReplay", bound=BaseReplay)
Make = Callable[[str, Any], BaseRecording]


class Recorder:
    """A search runs once at full speed for its totals, then traced."""

    def __init__(self, tracer: Tracer, make: Make, entry: BaseEntry[Instance]) -> None:
        self._tracer, self._make, self._instance = tracer, make, entry.valid()
        ((self._task, self.result),) = solve_stream(tracer.setup, [entry])

    def record(self, limit: int | None) -> BaseRecording:
        """Up to so many events: 0 is all of them, and None is none."""
        recording = self._make(self._task.strategy, self.result)

        def add(event: Any) -> None:
            recording.events += event.kind not in recording.uncounted
            recording.steps = event.steps
            recording.add(event)

        if limit is not None:
            tracer = replace(self._tracer, max_events=limit, uncounted=recording.uncounted)
            with closing(Retracer(tracer)) as retracer:
                recording.is_whole = retracer.retrace(self._instance, self.result, add)
        recording.finish()
        return recording


def fitted(
    recorders: Sequence[Recorder], limit: int | None, assemble: Callable[[Any], AnyReplay]
) -> AnyReplay:
    """With no limit on events, it is found by measuring the page. Whole searches leave room."""
    if limit is not None:
        return assemble([recorder.record(limit) for recorder in recorders])

    def size_of(replay: BaseReplay) -> int:
        return len(replay.html.encode(errors="replace"))

    limit, empty = FIRST_EVENTS // len(recorders) + 1, 0
    recordings = [recorder.record(limit) for recorder in recorders]
    for again in range(_TRIES):
        cut = [r for r in recordings if r.events >= limit and not r.is_whole]
        if cut and not empty:
            empty = size_of(assemble([recorder.record(None) for recorder in recorders]))
        size = size_of(replay := assemble(recordings))
        events = sum(recording.events for recording in recordings)
        spare = (PAGE_BYTES - size) * events // max(size - empty, 1)
        limit = max(limit + spare // len(cut or recordings), limit // 4, 1)
        # After the second try, another is only worth its time if a search may then be whole.
        hopeful = [r for r in cut if not again or r.events * r.result.steps < 1.1 * limit * r.steps]
        if size <= PAGE_BYTES * 4 / 3 and (not hopeful or size >= PAGE_BYTES):
            return replay
        recordings = [
            recorder.record(limit) if old in cut or old.events > limit else old
            for recorder, old in zip(recorders, recordings, strict=True)
        ]
    return assemble(recordings)
