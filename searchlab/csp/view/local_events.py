"""A local search's board that reports every move."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from searchlab.csp.local_board import LocalBoard
from searchlab.csp.view.causes import Names

LocalKind = Literal["move", "swap", "undo"]


@dataclass(slots=True)
class LocalEvent:
    """One change to the board, with the counters as they stand after it."""

    kind: LocalKind
    cell: int
    value: int
    """What the cell now holds."""
    other: int | None
    """The second cell of a swap, or of its undoing."""
    steps: int
    conflicts: int
    text: str


class TracingLocalBoard(LocalBoard):
    """Mixed in before a problem's own board."""

    def report_to(self, on_event: Callable[[LocalEvent], None], names: Names) -> None:
        self._on_event, (self._cells, self._symbols) = on_event, names

    def move(self, cell: int, value: int) -> None:
        super().move(cell, value)
        self._emit(
            "move", cell, cell, f"{self._cells[cell]}: trying {self._symbols[cell][value - 1]}"
        )

    def swap(self, cell: int, other: int) -> None:
        super().swap(cell, other)
        self._emit("swap", cell, other, f"swapping {self._cells[cell]} and {self._cells[other]}")

    def undo(self) -> None:
        cell = self._moved
        super().undo()
        self._emit("undo", cell, self._swapped, "undoing that")

    def _emit(self, kind: LocalKind, cell: int, other: int, text: str) -> None:
        second = None if other == cell else int(other)
        change = int(cell), int(self._values[cell]), second
        self._on_event(LocalEvent(kind, *change, self.steps, int(self.conflicts), text))
