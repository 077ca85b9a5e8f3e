"""A systematic search, as the *moments* that a replay can show.

Every move is a *link* to the move before it, so the board at any moment is one walk up to link 0.
"""

from collections.abc import Iterator
from typing import NamedTuple

from searchlab.csp.board import move_of
from searchlab.csp.result import BoardResult
from searchlab.csp.view.causes import Cause, Explainer
from searchlab.csp.view.events import RESTART, NotedEvent
from searchlab.playback.recording import BaseRecording, differences

FORCED, GUESS, ELIMINATION = range(3)
START, PLACEMENT, DEDUCTION, DEAD_END, RESTARTING, BACKJUMP = range(6)


class Moment(NamedTuple):
    kind: int
    link: int
    """The board after it."""
    cause: Cause
    frontier: int


class Recording(BaseRecording):
    uncounted = ("rewind", "restore", "restore_elimination")  # They move along existing links.

    def __init__(self, explainer: Explainer, name: str, result: BoardResult) -> None:
        """It repeats the moves on the explainer's board, which is as the search found it."""
        super().__init__(name, result)
        # For each link: how far back its parent is, and (cell * stride + value) << 2 | its kind.
        self.back, self.move = [0], [ELIMINATION]
        self.moments = [Moment(START, 0, Cause(""), 0)]
        self.shown = [0]
        """For each step, its last moment."""
        self.last_link = 0
        self._path, self._guesses = [0], 0
        self._children: dict[tuple[int, int], int] = {}
        self._explainer, self._board = explainer, explainer.board
        self._stride = self._board.size + 1
        self._pattern: list[NotedEvent] = []  # Removals that the board here has yet to make.

    @property
    def last_step(self) -> int:
        return len(self.shown) - 1

    def add(self, event: NotedEvent) -> None:
        if self._pattern and not self._continues_pattern(event):
            self._end_pattern()
        if event.kind == "eliminate":
            self._pattern.append(event)
        elif event.kind == "place":
            self._place(event)
        elif event.kind == "dead_end":
            self._add_moment(DEAD_END, self._explainer.obstacle(*event.blamed), event)
        elif event.kind == "rewind":
            self._board.rewind(event.mark)
            del self._path[event.mark + 1 :]
            if event.text.startswith(RESTART):
                self._add_moment(RESTARTING, Cause(""), event)
            elif event.skipped:
                self._add_moment(BACKJUMP, Cause("", cells=event.skipped), event)
        else:
            self._board._apply(_trail_move(event))
            self._path.append(self._children[self._path[-1], _trail_move(event)])

    def finish(self) -> None:
        if self._pattern:
            self._end_pattern()
        self.last_link = self._path[-1] if self.is_whole else self.moments[-1].link
        del self._children, self._board, self._explainer  # A board could not be pickled.

    def moves_to(self, link: int) -> Iterator[tuple[int, int, int]]:
        """The cell, value and kind of each move in force at a link, latest first."""
        while link:
            move = self.move[link]
            yield *divmod(move >> 2, self._stride), move & 3
            link -= self.back[link]

    def arrays(self) -> dict[str, object]:
        kinds, links, causes, frontiers = zip(*self.moments, strict=True)
        numbers = {cause: number for number, cause in enumerate(dict.fromkeys(causes))}
        return {
            "isLocal": False,
            "lastLink": self.last_link,
            "stride": self._stride,
            "move": self.move,
            "back": differences(self.back),
            "kinds": "".join(map(str, kinds)),
            "link": differences(links),
            "frontier": differences(frontiers),
            "cause": [numbers[cause] for cause in causes],
            "causes": list(numbers),
        }

    def _place(self, event: NotedEvent) -> None:
        assert event.cell is not None and event.value
        words = event.text.removeprefix(f"{self._explainer.names.cells[event.cell]}: ")
        hidden = words.startswith("hidden") and self._explainer.only_place(event.cell, event.value)
        self._add_link(event, GUESS if event.guesses > self._guesses else FORCED)
        self._guesses = event.guesses
        self.shown.append(0)
        self._add_moment(PLACEMENT, Cause(words, hidden.units if hidden else ()), event)

    def _continues_pattern(self, event: NotedEvent) -> bool:
        """A call of a technique finds one pattern; but arc consistency follows many cells."""
        if event.kind != "eliminate" or event.call != self._pattern[0].call:
            return False
        return event.technique not in ("mac", "ac3") or bool(self._cause([*self._pattern, event]))

    def _end_pattern(self) -> None:
        events, self._pattern = self._pattern, []
        cause = self._cause(events) or Cause(events[0].actor)
        for event in events:
            self._add_link(event, ELIMINATION)
        self._add_moment(DEDUCTION, cause, events[-1])

    def _cause(self, events: list[NotedEvent]) -> Cause | None:
        removals = [(event.cell or 0, event.value or 0) for event in events]
        return self._explainer.cause(events[0].technique, removals)

    def _add_link(self, event: NotedEvent, kind: int) -> None:
        self._board._apply(_trail_move(event))
        self._children[self._path[-1], _trail_move(event)] = link = len(self.move)
        self.back.append(link - self._path[-1])
        self.move.append(int((event.cell or 0) * self._stride + (event.value or 0)) << 2 | kind)
        self._path.append(link)

    def _add_moment(self, kind: int, cause: Cause, event: NotedEvent) -> None:
        self.shown[-1] = len(self.moments)
        self.moments.append(Moment(kind, self._path[-1], cause, event.frontier))


def _trail_move(event: NotedEvent) -> int:
    return move_of(int(event.cell or 0), int(event.value or 0), "elimin" in event.kind)
