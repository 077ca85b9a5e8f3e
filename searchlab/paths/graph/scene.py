"""A graph, on its coordinates or as its arcs pull it. A place is a node's number."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from PIL import Image, ImageDraw

from searchlab.paths.graph.globe import flattened
from searchlab.paths.graph.positions import positions_of
from searchlab.paths.graph.problem import Graph
from searchlab.paths.problem import State
from searchlab.paths.view.recording import Recording
from searchlab.paths.view.scene import COLOURS, FOUND, MAP_KEY, PATH, Scene
from searchlab.playback.animation import INK, RULE, font

_LARGEST_WHOLE, _MOST_EDGES, _MOST_LABELLED = 5000, 20_000, 40
_EXTENT = 4000
_STILL_WIDTH, _STILL_HEIGHT, _MARGIN = 330, 260, 26


class GraphScene(Scene):
    """Of a large graph, it shows only the nodes that were reached."""

    problem: Graph
    key = MAP_KEY

    def plain(self, state: State) -> str | int:
        return state if type(state) is int else str(state)

    def place_of(self, state: State) -> int:
        return cast(int, self.problem.network.find(state))

    def frame(self, places: set[int]) -> None:
        network = self.problem.network
        self._goal, size = self.problem.space().goal, len(network.names)
        shown = (
            np.arange(size) if size <= _LARGEST_WHOLE else np.array(sorted({*places, self._goal}))
        )
        self._shown: list[int] = shown.tolist()
        self._index = {place: index for index, place in enumerate(self._shown)}
        tails = np.repeat(np.arange(size), np.diff(network.first))
        arcs = np.flatnonzero(np.isin(tails, shown) & np.isin(network.heads[:-1], shown))
        ends = np.searchsorted(shown, np.column_stack([tails[arcs], network.heads[arcs]]))
        self._edges = _edges(ends, network.costs[arcs])
        self._is_to_scale = network.is_map or len(shown) > _MOST_LABELLED
        if network.globe is not None:
            points = flattened(network.globe[:, shown]) * [1, -1]
        elif network.why_lacking("a map", "xy"):
            points, self._is_to_scale = positions_of(len(shown), ends), False
        else:
            points = np.column_stack([network.values["x"][shown], -network.values["y"][shown]])
        points = points - points.min(axis=0)
        self._points = (points * _EXTENT / (points.max() or 1)).round().astype(int)

    def page_data(self) -> dict[str, object]:
        is_labelled, edges = len(self._shown) <= _MOST_LABELLED, self._edges
        return {
            "places": self._shown,
            "names": [self._name(place) for place in self._shown],
            "points": self._points.tolist(),
            "edges": edges if is_labelled else [edge[:2] for edge in edges],
            "isLabelled": is_labelled,
            "isToScale": self._is_to_scale,
            "goal": self._goal,
        }

    def still(
        self, recording: Recording, turn: int, path: Sequence[int], is_found: bool
    ) -> Image.Image:
        extent = np.maximum(self._points.max(axis=0), 1)
        scale = min((np.array([_STILL_WIDTH, _STILL_HEIGHT]) - 2 * _MARGIN) / extent)
        corner = (_STILL_WIDTH - extent[0] * scale) / 2, _MARGIN
        points = list(map(tuple, (self._points * scale + corner).tolist()))
        image = Image.new("RGB", (_STILL_WIDTH, int(extent[1] * scale) + 2 * _MARGIN), "white")
        pen, is_labelled = ImageDraw.Draw(image), len(points) <= _MOST_LABELLED
        for tail, head, *_ in self._edges:
            pen.line([points[tail], points[head]], RULE)
        colours = dict.fromkeys(self._shown if is_labelled else (), "white")
        colours |= {p: COLOURS[look] for p, look in recording.reached(turn).items()}
        radius = 5 if is_labelled else 1.5
        for place, colour in colours.items():
            x, y = points[self._index[place]]
            box = x - radius, y - radius, x + radius, y + radius
            pen.ellipse(box, colour, INK if is_labelled else None)
        pen.line([points[self._index[p]] for p in path], *((FOUND, 4) if is_found else (PATH, 2)))
        ends = recording.nodes[0].place, self._goal
        for place in self._shown if is_labelled else ends:
            x, y = points[self._index[place]]
            face = font(10, bold=place in ends)
            pen.text(
                (x, y - 6),
                self._name(place)[:14],
                INK,
                face,
                "md",
                stroke_width=1,
                stroke_fill="white",
            )
        return image

    def _name(self, place: int) -> str:
        return f"{self.problem.network.names[place]!s:.30}"


def _edges(ends: Any, costs: Any) -> list[list[Any]]:
    """Each one's ends, its cost, and whether it goes one way. Past a limit, an even sample."""
    every = len(costs) // (2 * _MOST_EDGES) + 1
    sample = zip(ends[::every].tolist(), costs[::every].tolist(), strict=True)
    # A street's length may differ in its last digits from one way to the other.
    arcs = {(tail, head): float(f"{cost:.10g}") for (tail, head), cost in sample}
    return [
        [tail, head, cost, is_one_way]
        for (tail, head), cost in arcs.items()
        if (is_one_way := arcs.get((head, tail)) != cost) or tail < head
    ]
