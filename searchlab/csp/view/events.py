"""A board that reports every change. Untraced searches never run this code."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from searchlab.core.authors import is_built_in
from searchlab.csp.board import Board
from searchlab.csp.part import Part
from searchlab.csp.view.causes import Explainer
from searchlab.report.numbers import listed

EventKind = Literal["place", "eliminate", "restore", "restore_elimination", "rewind", "dead_end"]

RESTART = "restart: "
"""Begins the text of a rewind that is one."""


@dataclass(slots=True)
class Event:
    """One change to the board, with the counters as they stand after it."""

    kind: EventKind
    cell: int | None
    value: int | None
    mark: int
    """How many placements and eliminations are in force. A rewind undoes the later ones."""
    steps: int
    guesses: int
    backtracks: int
    frontier: int
    text: str


@dataclass(slots=True)
class NotedEvent(Event):
    """With what a replay needs to explain it."""

    actor: str
    technique: str
    """The actor's name, if it is built in."""
    call: int
    """The same for all that one call of an inference does."""
    blamed: tuple[int, int]
    skipped: tuple[int, ...]
    """For a backjump, the cells whose other values it leaves untried."""


class TracingBoard(Board):
    """Mixed in before a problem's own board."""

    takes_notes, _is_loading = False, True

    def report_to(self, on_event: Callable[[Event], None], explainer: Explainer) -> None:
        self._on_event, self._explainer, self._names = on_event, explainer, explainer.names
        self.running_part: Callable[[Board], Part | None] = lambda board: None
        self._is_loading = False
        self._cause: str | None = None  # Why the next move is made; None if it only restores.
        self._held: Event | None = None
        self._has_undone = self._is_restarting = False
        self._blamed = -1, -1  # The cell and the unit that the last dead end was put down to.
        self._retries: dict[int, int] = {}  # At each mark, how often backtracking came back to it.
        self._untried: dict[int, int] = {}  # At each mark, how many options are left.
        self._unfinished: list[int] = []  # The cells that have some, of those just emptied.
        self._skipped: tuple[int, ...] = ()

    def place(self, cell: int, value: int, options: int = 0) -> None:
        retries = self._retries[self.mark()] + 1 if self._has_undone else 0
        self._retries[self.mark()], self._untried[self.mark()] = retries, options - retries - 1
        self._report_undoing()
        left = options and options - max(retries - 1, 0)  # With the one that just failed.
        self._cause = self._why(cell, value, left) if self.is_candidate(cell, value) else None
        super().place(cell, value, options)

    def eliminate(self, cell: int, value: int) -> bool:
        self._report_undoing()
        self._cause = f"{self._actor()[0]} removes" if self.is_candidate(cell, value) else None
        return super().eliminate(cell, value)

    def rewind(self, mark: int) -> None:
        before = self.mark()
        super().rewind(mark)
        self._has_undone |= mark < before
        self._report_undoing()

    def undo(self, cell: int, value: int, mark: int) -> None:
        super().undo(cell, value, mark)
        self._has_undone, self._is_restarting = True, self._wants_restart
        self._skipped = () if self._is_restarting else tuple(self._unfinished)
        self._unfinished += [cell] * (self._untried.get(mark, 0) > 0)

    def _count_dead_end(self, cell: int, unit: int) -> None:
        self._report_undoing()
        super()._count_dead_end(cell, unit)
        # An inference may say so several times of one node.
        if not (self._inferring and self._held and self._held.kind == "dead_end"):
            self._blamed = cell, unit
            self._emit("dead_end", None, None, f"dead end: {self._explainer.obstacle().text}")

    def note_frontier(self, waiting: int) -> None:
        super().note_frontier(waiting)
        if self._held:
            self._held.frontier = waiting

    def flush(self) -> None:
        """An event is held back until the next, as the frontier is noted after the move."""
        held, self._held = self._held, None
        if held:
            self._on_event(held)

    def _fill(self, cell: int, value: int) -> None:
        super()._fill(cell, value)
        self._moved(cell, value, ("place", "restore"), "restoring")

    def _exclude(self, cell: int, value: int) -> None:
        super()._exclude(cell, value)
        self._moved(cell, value, ("eliminate", "restore_elimination"), "restoring the removal of")

    def _report_undoing(self) -> None:
        if self._has_undone:
            text = f"{RESTART * self._is_restarting}back to {self.blank_count} blanks"
            if self._skipped:
                skipped = listed([self._names.cells[cell] for cell in self._skipped])
                text = f"backjump over {skipped}: {text}"
            self._emit("rewind", None, None, text)
            self._has_undone = self._is_restarting = False
            self._unfinished, self._skipped = [], ()

    def _moved(self, cell: int, value: int, kinds: tuple[EventKind, EventKind], again: str) -> None:
        if self._is_loading:
            return
        cause, self._cause = self._cause, None
        text = f"{self._names.cells[cell]}: {cause or again} {self._names.values[cell][value - 1]}"
        self._emit(kinds[cause is None], cell, value, text)

    def _emit(self, kind: EventKind, cell: int | None, value: int | None, text: str) -> None:
        self.flush()
        counters = self.steps, self.guesses, self.backtracks, self.frontier_size
        fields = kind, cell, value, self.mark(), *counters, text
        if self.takes_notes:
            self._held = NotedEvent(
                *fields, *self._actor(), self._floor, self._blamed, self._skipped
            )
        else:
            self._held = Event(*fields)

    def _actor(self) -> tuple[str, str]:
        """Its name; and again, if it is built in."""
        part = self.running_part(self) if self._inferring else None
        return (part.name, part.name * is_built_in(part.function)) if part else ("the strategy", "")

    def _why(self, cell: int, value: int, options: int) -> str:
        candidates, actor = self.candidate_count(cell), self._actor()[0]
        if not self._inferring and (options or candidates) > 1:
            noun = "candidates" if options in (0, candidates) else "options"
            return f"{options or candidates} {noun}, trying"
        if self._inferring and actor not in ("naked", "hidden", "presolve"):
            return f"{actor} places"
        if candidates == 1 and actor != "hidden":
            return "naked single, placing" if self._inferring else "1 candidate, placing"
        hidden = self._explainer.only_place(cell, value)
        return f"{hidden.text if hidden else '1 option left'}, placing"
