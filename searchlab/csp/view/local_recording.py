"""A local search, as its list of moves."""

from collections.abc import Sequence

from searchlab.csp.result import BoardResult
from searchlab.csp.view.local_events import LocalEvent
from searchlab.playback.recording import BaseRecording, differences

UNDONE, SWAP = 1, 2


class LocalRecording(BaseRecording):
    uncounted = ("undo",)

    def __init__(self, givens: Sequence[int], size: int, name: str, result: BoardResult) -> None:
        super().__init__(name, result)
        self._givens, self._stride = givens, max(len(givens), size + 1)
        # For each step from 1: (cell * stride + the value or other cell) << 2 | SWAP | UNDONE.
        self.move = [UNDONE]
        self.conflicts = [0]
        """With the move made, even if it is then undone."""

    @property
    def last_step(self) -> int:
        return len(self.move) - 1

    def add(self, event: LocalEvent) -> None:
        if event.kind == "undo":
            self.move[-1] |= UNDONE
        else:
            what = event.value << 2 if event.other is None else event.other << 2 | SWAP
            self.move.append((event.cell * self._stride << 2) + what)
            self.conflicts.append(event.conflicts)

    def finish(self) -> None:
        pass

    def values_after(self, step: int) -> list[int]:
        values = list(self._givens)
        for move in self.move[: step + 1]:
            cell, what = divmod(move >> 2, self._stride)
            if move & 3 == SWAP:
                values[cell], values[what] = values[what], values[cell]
            elif not move & UNDONE:
                values[cell] = what
        return values

    def arrays(self) -> dict[str, object]:
        return {
            "isLocal": True,
            "stride": self._stride,
            "move": self.move,
            "conflicts": differences(self.conflicts),
        }
