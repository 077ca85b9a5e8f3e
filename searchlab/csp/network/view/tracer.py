"""A constraint problem's boards that report their changes."""

from functools import partial

from searchlab.csp.network.board import NetworkBoard
from searchlab.csp.network.local_board import LocalNetworkBoard
from searchlab.csp.network.model import Model
from searchlab.csp.network.runner import NetworkRunner
from searchlab.csp.network.view.causes import NetworkExplainer, names_of
from searchlab.csp.view.events import Event, TracingBoard
from searchlab.csp.view.local_events import LocalEvent, TracingLocalBoard
from searchlab.csp.view.tracer import BoardTracer
from searchlab.engine.choice import INTERPRETED
from searchlab.playback.tracer import Listener


class _Board(TracingBoard, NetworkBoard):
    pass


class _LocalBoard(TracingLocalBoard, LocalNetworkBoard):
    pass


class NetworkTracer(BoardTracer):
    @property
    def version(self) -> int:
        return 3

    def _traced(self, instance: Model, on_event: Listener) -> NetworkRunner:
        board = (_LocalBoard if self.strategy.is_local else _Board)(instance.network)
        names = names_of(instance)
        send = on_event if self.takes_notes else partial(_as_declared, instance, on_event)
        if isinstance(board, _Board):
            board.report_to(send, NetworkExplainer(board, names))
        else:
            board.report_to(send, names)
        return NetworkRunner(self.strategy, board, INTERPRETED)

    def header(self, instance: Model | None) -> dict[str, object]:
        return {
            "puzzle": instance and instance.text(),
            "variables": instance and [str(instance.variables[own]) for own in instance.order],
            "domains": instance
            and [list(map(str, instance.domains[own])) for own in instance.order],
        }


def _as_declared(model: Model, on_event: Listener, event: Event | LocalEvent) -> None:
    """The board does not number the values that fail a constraint of one variable."""
    if event.cell is not None and event.value:
        value = model.network.domains[event.cell][event.value - 1]
        event.value = model.domains[model.order[event.cell]].index(value) + 1
    on_event(event)
