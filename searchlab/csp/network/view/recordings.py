"""Recordings that also hold what the constraints did, since the page does not know them."""

from searchlab.csp.network.board import NetworkBoard
from searchlab.csp.network.local_board import LocalNetworkBoard
from searchlab.csp.network.model import Model
from searchlab.csp.network.view.causes import NetworkExplainer, names_of
from searchlab.csp.result import BoardResult
from searchlab.csp.view.events import NotedEvent
from searchlab.csp.view.local_events import LocalEvent
from searchlab.csp.view.local_recording import LocalRecording
from searchlab.csp.view.recording import ELIMINATION, Recording


class NetworkRecording(Recording):
    def __init__(self, model: Model, name: str, result: BoardResult) -> None:
        super().__init__(
            NetworkExplainer(NetworkBoard(model.network), names_of(model)), name, result
        )
        self.taken: list[list[int]] = [[]]
        """For each link, the candidates that its peers lose, as cell * stride + value."""

    def arrays(self) -> dict[str, object]:
        return {**super().arrays(), "taken": self.taken}

    def _add_link(self, event: NotedEvent, kind: int) -> None:
        board = self._board
        peers = () if kind == ELIMINATION else board.peers(event.cell or 0)
        before = [(p, v) for p in peers if board.is_blank(p) for v in board.candidates(p)]
        super()._add_link(event, kind)
        self.taken.append([p * self._stride + v for p, v in before if not board.is_candidate(p, v)])


class LocalNetworkRecording(LocalRecording):
    def __init__(self, model: Model, name: str, result: BoardResult) -> None:
        self._board = board = LocalNetworkBoard(model.network)
        super().__init__([0] * board.cell_count, board.size, name, result)
        self.clashing: list[list[int]] = [[]]
        """For each step, the cells in conflict with its move made."""
        self._clashing: set[int] = set()

    def add(self, event: LocalEvent) -> None:
        super().add(event)
        board = self._board
        if event.other is not None:
            self._write(event.other, board.value(event.cell))
        self._write(event.cell, event.value)
        if event.kind != "undo":
            self.clashing.append(sorted(self._clashing))

    def finish(self) -> None:
        del self._board  # It could not be pickled.

    def arrays(self) -> dict[str, object]:
        return {**super().arrays(), "clashing": self.clashing}

    def _write(self, cell: int, value: int) -> None:
        board = self._board
        board._write(cell, value)
        near = {cell, *board.peers(cell)}
        self._clashing -= near
        self._clashing |= {
            c for c in near if board.value(c) and board.conflicts_of(c, board.value(c))
        }
