"""Searches of a constraint problem side by side, as a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from searchlab.core.entry import BaseEntry
from searchlab.core.errors import InputError, UsageError
from searchlab.core.pages import render_page
from searchlab.csp.network.model import Model
from searchlab.csp.network.view.causes import names_of
from searchlab.csp.network.view.recordings import LocalNetworkRecording, NetworkRecording
from searchlab.csp.network.view.tracer import NetworkTracer
from searchlab.csp.result import COUNTERS
from searchlab.paths.graph.positions import positions_of
from searchlab.playback.recorder import Recorder, fitted
from searchlab.playback.recording import BaseRecording
from searchlab.playback.replay import BaseReplay, name_of
from searchlab.playback.view import View
from searchlab.running.solver import Setup

MOST_VARIABLES, MOST_VALUES = 150, 1024
_NO_GIF = "the replay of a constraint problem has no GIF: end its name in .html"


@dataclass(frozen=True, repr=False)
class Replay(BaseReplay):
    """Shows itself in a notebook. `save` writes it as .html."""

    _model: Model
    _title: str
    recordings: Sequence[BaseRecording]

    @cached_property
    def html(self) -> str:
        model = self._model
        data = {
            "picture": model.picture or "table",
            "givens": [0] * len(model.order),
            "names": names_of(model)._asdict(),
            "labels": names_of(model, nouns=False)._asdict(),
            **(_graph(model) if model.picture == "graph" else {}),
            "searches": [recording.page_data(COUNTERS) for recording in self.recordings],
        }
        packages = "searchlab.csp.network.view", "searchlab.csp.view", "searchlab.playback"
        return render_page("network.html", packages, title=self._title, data=data)

    def _gif(self) -> bytes:
        raise UsageError(_NO_GIF)


class ConstraintView(View):
    def tracer(self, setup: Setup, max_events: int) -> NetworkTracer:
        return NetworkTracer(setup, max_events)

    def check_gif(self) -> None:
        raise UsageError(_NO_GIF)

    def replay(self, entry: BaseEntry[Model], setup: Setup, max_events: int | None) -> Replay:
        model = entry.valid()
        variables, values = len(model.domains), sum(map(len, model.domains))
        if variables > MOST_VARIABLES or values > MOST_VALUES:
            raise UsageError(
                f"a replay shows up to {MOST_VARIABLES} variables, with {MOST_VALUES:,} values in "
                f"all (32 queens), and this has {variables:,} with {values:,}: use --trace"
            )
        tracers = [
            NetworkTracer(setup.only([s]), max_events or 0, takes_notes=True)
            for s in setup.strategies
        ]
        recorders = [
            Recorder(
                t,
                partial(LocalNetworkRecording if t.strategy.is_local else NetworkRecording, model),
                entry,
            )
            for t in tracers
        ]
        if all(
            recorder.result.steps is None for recorder in recorders
        ):  # A test may hang here too.
            raise InputError(f"there is no search to replay: {recorders[0].result.reason}")
        return fitted(recorders, max_events, partial(Replay, model, name_of(entry) or model.text()))


def _graph(model: Model) -> dict[str, object]:
    cells, arcs = range(len(model.order)), model.network.arcs
    edges = [(cell, peer) for cell in cells for peer in arcs.of(cell) if cell < peer]
    linked, ends = np.unique(edges, return_inverse=True)
    points = positions_of(len(linked), ends.reshape(-1, 2)).round(3).tolist() if edges else []
    return {"edges": edges, "points": dict(zip(linked.tolist(), points, strict=True))}
