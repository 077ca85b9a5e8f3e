"""A trace, packed so that any step can be shown at once.

Every move is a *link* to the move before it, so the board at any step is one walk up to link 0.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from searchlab.sudoku.result import Result
from searchlab.sudoku.view.tracing import Event, EventKind

FORCED, GUESS, ELIMINATION = range(3)

UNRECORDED: tuple[EventKind, ...] = ("rewind", "restore", "restore_elimination")
"""These only move along existing links, so they take no room."""


@dataclass
class Recording:
    name: str
    result: Result
    is_whole: bool = False
    events: int = 0
    last_link: int = 0
    texts: dict[str, int] = field(default_factory=lambda: {"": 0})
    # For each link. A move is cell << 7 | value << 2 | FORCED, GUESS or ELIMINATION.
    back: list[int] = field(default_factory=lambda: [0])
    """How far back its parent is."""
    move: list[int] = field(default_factory=lambda: [ELIMINATION])
    text: list[int] = field(default_factory=lambda: [0])
    # For each step, from 0.
    shown: list[int] = field(default_factory=lambda: [0])
    """The link that shows it: its placement, and the eliminations that follow."""
    frontier: list[int] = field(default_factory=lambda: [0])
    dead_ends: list[tuple[int, int, int]] = field(default_factory=list)
    """The step at which each was met, its link, and its text."""

    def moves_to(self, link: int) -> Iterator[tuple[int, int, int]]:
        """The cell, value and kind of each move in force at a link, latest first."""
        while link:
            move = self.move[link]
            yield move >> 7, move >> 2 & 31, move & 3
            link -= self.back[link]


class Recorder:
    def __init__(self, recording: Recording) -> None:
        self._recording, self._path, self._guesses = recording, [0], 0
        self._children: dict[tuple[int, int | None, int | None, bool], int] = {}

    def __call__(self, event: Event) -> None:
        recording, path = self._recording, self._path
        key = (path[-1], event.cell, event.value, "elimin" in event.kind)
        if event.kind == "rewind":
            del path[event.mark + 1 :]
        elif event.kind == "dead_end":
            recording.dead_ends.append((event.steps, path[-1], self._text(event.text)))
        elif event.kind.startswith("restore"):
            path.append(self._children[key])
        else:
            self._children[key] = link = self._add_link(event)
            if event.kind == "place":
                recording.shown.append(link)
                recording.frontier.append(event.frontier)
            elif recording.shown[-1] == path[-1]:
                recording.shown[-1] = link
            path.append(link)
        recording.events += event.kind not in UNRECORDED
        recording.last_link = path[-1]

    def _add_link(self, event: Event) -> int:
        recording, link = self._recording, len(self._recording.move)
        kind = GUESS if event.guesses > self._guesses else FORCED
        kind = ELIMINATION if event.kind == "eliminate" else kind
        self._guesses = event.guesses
        recording.back.append(link - self._path[-1])
        recording.move.append((event.cell or 0) << 7 | (event.value or 0) << 2 | kind)
        recording.text.append(self._text(event.text.partition(": ")[2]))
        return link

    def _text(self, text: str) -> int:
        return self._recording.texts.setdefault(text, len(self._recording.texts))
