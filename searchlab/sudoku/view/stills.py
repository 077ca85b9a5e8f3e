"""The boards in a GIF."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from searchlab.csp.view.local_recording import LocalRecording
from searchlab.csp.view.recording import DEAD_END, ELIMINATION, GUESS, Recording
from searchlab.playback.animation import INK, QUIET, RULE, font
from searchlab.playback.recording import BaseRecording
from searchlab.sudoku.puzzle import Puzzle

_NUMBERS = 14
_GIVEN, _GUESS, _FORCED, _DEAD, _ALARM = "#e4e6e9", "#a34700", "#005f99", "#b3122c", "#fbd9de"


def key_for(recordings: Sequence[BaseRecording]) -> str:
    kinds = {type(recording) for recording in recordings}
    in_trees = "   Circled: guess.   ∅ no candidate.   ✕ dead end." * (Recording in kinds)
    return f"Shaded: given.{in_trees}" + "   Red: in conflict." * (LocalRecording in kinds)


def still(
    puzzle: Puzzle, recording: Recording | LocalRecording, step: int
) -> tuple[Image.Image, str]:
    picture = _Picture(puzzle)
    if isinstance(recording, LocalRecording):
        counter = f"conflicting cells {picture.fill_in(recording.values_after(step))}"
    else:
        picture.play(recording, step)
        counter = f"frontier {recording.moments[recording.shown[step]].frontier:,}"
    result = recording.result
    ending = result.status + ("" if result.steps is None else f": {result.steps:,} steps")
    has_ended = step == recording.last_step and not recording.is_cut_at(step)
    return picture.ruled(), ending if has_ended else f"step {step:,}\n{counter}"


class _Picture:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._geometry, self._size = puzzle, puzzle.geometry, puzzle.geometry.size
        self._side = max(225 // self._size, 20)
        self._image = Image.new("RGB", (_NUMBERS + self._side * self._size + 2,) * 2, "white")
        self._pen = ImageDraw.Draw(self._image)
        for cell, given in enumerate(puzzle.cells):
            if given:
                self._write(cell, puzzle.symbols[given - 1], INK, _GIVEN, bold=True)

    def play(self, recording: Recording, step: int) -> None:
        moment, has_ended = recording.moments[recording.shown[step]], step == recording.last_step
        moves = list(recording.moves_to(recording.last_link if has_ended else moment.link))
        values = list(self._puzzle.cells)
        for cell, value, kind in (move for move in moves if move[2] != ELIMINATION):
            values[cell] = value
            if kind == GUESS:
                self._pen.ellipse(self._box(cell, 2), "#ffe9cf", _GUESS)
            self._write(cell, self._puzzle.symbols[value - 1], _GUESS if kind == GUESS else _FORCED)
        noticed = moment.cause.cells if moment.kind == DEAD_END and not has_ended else ()
        for cell in (cell for cell, value in enumerate(values) if not value):
            gone = {value for at, value, _ in moves if at == cell}
            gone |= {values[peer] for peer in self._geometry.peers[cell]} - {0}
            if cell in noticed:
                self._write(cell, "✕", _DEAD, _ALARM, bold=True)
            elif len(gone) == self._size:
                self._write(cell, "∅", QUIET)

    def fill_in(self, values: list[int]) -> int:
        """Returns how many cells are in conflict."""
        total = 0
        for cell, value in enumerate(values):
            if value and not self._puzzle.cells[cell]:
                clashes = any(values[peer] == value for peer in self._geometry.peers[cell])
                colours = (_DEAD, _ALARM) if clashes else (_FORCED, None)
                self._write(cell, self._puzzle.symbols[value - 1], *colours)
                total += clashes
        return total

    def ruled(self) -> Image.Image:
        pen, side, near = self._pen, self._side, _NUMBERS
        far = near + self._size * side
        for is_thick in (False, True):
            colour, thickness = (INK, 2) if is_thick else (RULE, 1)
            for line, at in enumerate(range(near, far + 1, side)):
                if (line % self._geometry.box_height == 0) == is_thick:
                    pen.line((near, at, far, at), colour, thickness)
                if (line % self._geometry.box_width == 0) == is_thick:
                    pen.line((at, near, at, far), colour, thickness)
        for number, at in enumerate(range(near + side // 2, far, side), 1):
            for place in ((at, 6), (6, at)):
                pen.text(place, str(number), QUIET, font(9), "mm")
        return self._image

    def _box(self, cell: int, inset: int = 0) -> tuple[int, int, int, int]:
        y, x = (_NUMBERS + line * self._side for line in divmod(cell, self._size))
        return x + inset, y + inset, x + self._side - inset, y + self._side - inset

    def _write(
        self, cell: int, text: str, colour: str, ground: str | None = None, bold: bool = False
    ) -> None:
        left, top, right, bottom = box = self._box(cell)
        if ground:
            self._pen.rectangle(box, ground)
        middle = (left + right) / 2, (top + bottom) / 2 + 1
        self._pen.text(middle, text, colour, font(self._side * 0.6, bold), "mm")
