"""Path searches side by side, as a page or an animation."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from PIL import Image

from searchlab.core.budget import Budget
from searchlab.core.entry import BaseEntry
from searchlab.core.pages import render_page
from searchlab.core.result import Status
from searchlab.paths.catalogue import Strategy
from searchlab.paths.problem import Searchable
from searchlab.paths.result import Result
from searchlab.paths.space import FARTHEST
from searchlab.paths.view.graph_scene import GraphScene
from searchlab.paths.view.grid_scene import GridScene
from searchlab.paths.view.recording import Recording
from searchlab.paths.view.scene import Scene, TextScene, TilesScene
from searchlab.paths.view.tracer import PathTracer
from searchlab.playback.animation import animate
from searchlab.playback.recording import record
from searchlab.playback.replay import BaseReplay, share_of
from searchlab.running.family import Family

_SCENES: dict[str, type[Scene]] = {"tiles": TilesScene, "grid": GridScene, "graph": GraphScene}
_COUNTERS = ("steps", "expanded", "cost", "length", "peak_frontier")
_LONGEST_PATH_ADDED = 10_000


@dataclass(frozen=True, repr=False)
class Replay(BaseReplay):
    """Shows itself in a notebook. `save` writes it as .html or .gif."""

    recordings: Sequence[Recording]
    _scene: Scene
    _paths: dict[str, list[int]]
    """The places on each path found, where they are known."""

    @cached_property
    def html(self) -> str:
        problem = self._scene.problem
        searches = [  # The page can work out the path of a whole recording.
            r.page_data(_COUNTERS) | {"path": None if r.is_whole else self._paths.get(r.name)}
            for r in self.recordings
        ]
        data = {"kind": problem._kind, "scene": self._scene.page_data(), "searches": searches}
        packages = "searchlab.paths.view", "searchlab.playback"
        return render_page("paths.html", packages, title=_title(problem), data=data)

    def _gif(self) -> bytes:
        key = "Blue: taken.   Orange: frontier.   Purple: the path found." * self._scene.has_map
        is_tiles = isinstance(self._scene, TilesScene)
        return animate(self.recordings, self._still, "Blue: a tile in its place." * is_tiles or key)

    def _still(self, recording: Recording, step: int) -> tuple[Image.Image, str]:
        turn, has_ended = recording.turns[step], step == recording.last_step
        found = self._paths.get(recording.name) if has_ended else None
        picture = self._scene.still(
            recording, step, found or recording.path_to(turn.node), bool(found)
        )
        if has_ended:
            return picture, self._ending(recording.result)
        node = recording.nodes[turn.node]
        figures = {"g": node.g, "h": node.h, "f": node.f, "bound": turn.bound}
        line = ", ".join(f"{name} {_figure(v)}" for name, v in figures.items() if v is not None)
        waiting = f"{'depth' if recording.deepens else 'frontier'} {turn.frontier:,}"
        return picture, f"{line}\nexpanded {turn.expanded:,}, {waiting}"

    def _ending(self, result: Result) -> str:
        expanded = "" if result.expanded is None else f"expanded {result.expanded:,}"
        if result.cost is None:
            return f"{result.status}\n{expanded}"
        least = min(r.result.cost for r in self.recordings if r.result.cost is not None)
        verdict = "the cheapest" if result.cost <= least else f"{_figure(result.cost - least)} more"
        return (
            f"cost {_figure(result.cost)}{f', {verdict}' * (len(self.recordings) > 1)}\n{expanded}"
        )


def replay_of(
    family: Family[Searchable],
    entry: BaseEntry[Any],
    strategies: Sequence[Strategy],
    budget: Budget,
    seed: int,
    max_events: int | None,
) -> Replay:
    problem: Any = entry.instance
    scene = _SCENES.get(problem._kind, TextScene)(problem)
    limit = share_of(scene.events_per_page, len(strategies)) if max_events is None else max_events
    for strategy in strategies:
        family.engines(strategy, "auto")  # Refuses a heuristic of another kind before any run.
    recordings = [
        record(
            PathTracer(family, strategy, budget, seed, limit, Recording.uncounted),
            entry,
            partial(Recording, strategy, problem._plain(problem.initial), scene.place_of),
        )
        for strategy in strategies
    ]
    paths = {r.name: path for r in recordings if (path := _path_found(scene, r))}
    places = {node.place for recording in recordings for node in recording.nodes}
    scene.frame(places.union(*paths.values()))
    return Replay(recordings, scene, paths)


def _path_found(scene: Scene, recording: Recording) -> list[int] | None:
    """On a map it is drawn even if the recording is cut."""
    problem, result = scene.problem, recording.result
    if result.status is not Status.SOLVED:
        return None
    if recording.is_whole:
        return recording.path_to(recording.turns[-1].node)
    if not scene.has_map or result.length > _LONGEST_PATH_ADDED:
        return None
    states = [problem.initial]  # A result from a worker has only its actions, as text.
    for wanted in next(csv.reader([result.solution]), []):
        moves = problem.successors(states[-1])
        states += [child for action, child, _ in moves if str(action) == wanted][:1]
    is_whole = len(states) == result.length + 1
    return [scene.place_of(problem._plain(state)) for state in states] if is_whole else None


def _figure(number: float) -> str:
    return "∞" if number >= FARTHEST else f"{number:,.0f}" if number >= 1000 else f"{number:.4g}"


def _title(problem: Searchable) -> str:
    if problem._kind == "tiles":
        return problem._label(problem.initial)
    return f"from {problem._text():.200}"
