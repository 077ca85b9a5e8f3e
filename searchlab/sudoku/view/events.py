"""A board that reports every change. Untraced searches never run this code."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from searchlab.core.authors import is_built_in
from searchlab.csp.part import Part
from searchlab.sudoku.board import Board
from searchlab.sudoku.puzzle import Puzzle
from searchlab.sudoku.view.causes import Explainer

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


class TracingBoard(Board):
    def __init__(self, puzzle: Puzzle, on_event: Callable[[Event], None]) -> None:
        self._is_loading = True
        super().__init__(puzzle.geometry)
        self._geometry, self._symbols, self._on_event = puzzle.geometry, puzzle.symbols, on_event
        self.running_part: Callable[[Board], Part | None] = lambda board: None
        self._cause: str | None = None  # Why the next move is made; None if it only restores.
        self._held: Event | None = None
        self._has_undone = self._is_restarting = False
        self._blamed = -1, -1  # The cell and the unit that the last dead end was put down to.
        self._retries: dict[int, int] = {}  # At each mark, how often backtracking came back to it.

    def place(self, cell: int, value: int, options: int = 0) -> None:
        retries = self._retries[self.mark()] + 1 if self._has_undone else 0
        self._retries[self.mark()] = retries
        self._report_undoing()
        left = options and options - max(retries - 1, 0)  # With the one that just failed.
        self._cause = self._why(cell, value, left) if self.is_candidate(cell, value) else None
        super().place(cell, value, options)

    def eliminate(self, cell: int, value: int) -> bool:
        self._report_undoing()
        self._cause = f"{self._actor()} removes" if self.is_candidate(cell, value) else None
        return super().eliminate(cell, value)

    def rewind(self, mark: int) -> None:
        before = self.mark()
        super().rewind(mark)
        self._has_undone |= mark < before
        self._report_undoing()

    def undo(self, cell: int, value: int, mark: int) -> None:
        super().undo(cell, value, mark)
        self._has_undone, self._is_restarting = True, self._wants_restart

    def _count_dead_end(self, cell: int, unit: int) -> None:
        self._report_undoing()
        super()._count_dead_end(cell, unit)
        # An inference may say so several times of one node.
        if not (self._inferring and self._held and self._held.kind == "dead_end"):
            self._blamed = cell, unit
            self._emit(
                "dead_end",
                None,
                None,
                f"dead end: {Explainer(self, self._symbols).obstacle().text}",
            )

    def note_frontier(self, waiting: int) -> None:
        super().note_frontier(waiting)
        if self._held:
            self._held.frontier = waiting

    def flush(self) -> None:
        """An event is held back until the next, as the frontier is noted after the move."""
        held, self._held = self._held, None
        if held:
            self._on_event(held)

    def _load(self, givens: bytes, seed: int) -> None:
        self._is_loading = True
        super()._load(givens, seed)
        self._is_loading = False

    def _fill(self, cell: int, value: int) -> None:
        super()._fill(cell, value)
        self._moved(cell, value, ("place", "restore"), "restoring")

    def _exclude(self, cell: int, value: int) -> None:
        super()._exclude(cell, value)
        self._moved(cell, value, ("eliminate", "restore_elimination"), "restoring the removal of")

    def _report_undoing(self) -> None:
        if self._has_undone:
            text = f"{RESTART * self._is_restarting}back to {self.blank_count} blanks"
            self._has_undone = self._is_restarting = False
            self._emit("rewind", None, None, text)

    def _moved(self, cell: int, value: int, kinds: tuple[EventKind, EventKind], again: str) -> None:
        if self._is_loading:
            return
        cause, self._cause = self._cause, None
        text = f"{self._geometry.cell_name(cell)}: {cause or again} {self._symbols[value - 1]}"
        self._emit(kinds[cause is None], cell, value, text)

    def _emit(self, kind: EventKind, cell: int | None, value: int | None, text: str) -> None:
        self.flush()
        counters = self.steps, self.guesses, self.backtracks, self.frontier_size
        self._held = self._event(kind, cell, value, self.mark(), *counters, text)

    def _event(self, *fields: Any) -> Event:
        return Event(*fields)

    def _actor(self) -> str:
        part = self.running_part(self) if self._inferring else None
        return part.name if part else "the strategy"

    def _why(self, cell: int, value: int, options: int) -> str:
        candidates, actor = self.candidate_count(cell), self._actor()
        if not self._inferring and (options or candidates) > 1:
            noun = "candidates" if options in (0, candidates) else "options"
            return f"{options or candidates} {noun}, trying"
        if self._inferring and actor not in ("naked", "hidden", "presolve"):
            return f"{actor} places"
        if candidates == 1 and actor != "hidden":
            return "naked single, placing" if self._inferring else "1 candidate, placing"
        for unit in self.units_of(cell):
            if sum(self.is_candidate(other, value) for other in self.unit(unit)) == 1:
                return f"hidden single in {self._geometry.unit_name(unit)}, placing"
        return "1 option left, placing"


@dataclass(slots=True)
class NotedEvent(Event):
    """With what a replay needs to explain it."""

    actor: str
    technique: str
    """The actor's name, if it is built in."""
    call: int
    """The same for all that one call of an inference does."""
    blamed: tuple[int, int]


class NotingBoard(TracingBoard):
    def _event(self, *fields: Any) -> Event:
        actor, part = self._actor(), self.running_part(self) if self._inferring else None
        technique = actor if part and is_built_in(part.function) else ""
        return NotedEvent(*fields, actor, technique, self._floor, self._blamed)  # type: ignore[call-arg]
