"""A replay as an animated GIF."""

import io
from collections.abc import Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from searchlab.playback.replay import GIF_MARK
from searchlab.report.style import font_file
from searchlab.sudoku.puzzle import Puzzle
from searchlab.sudoku.view.recording import ELIMINATION, GUESS, Recording

_FRAMES, _FRAME_MS, _LAST_FRAME_MS = 80, 160, 3000
_MARGIN, _HEADER, _FOOTER, _LEGEND = 14, 30, 46, 24
_MOST_ACROSS = 4
_INK, _QUIET, _GIVEN, _GUESS, _FORCED, _DEAD = (
    *("#1c2127", "#525b66", "#e4e6e9"),
    *("#a34700", "#005f99", "#b3122c"),
)
_KEY = "Shaded: given.   Circled: guess.   Plain: forced.   Cross: no candidate left."


def animate(puzzle: Puzzle, recordings: Sequence[Recording]) -> bytes:
    """Single steps at first, then ever longer strides, so that every search is seen to end."""
    longest = max(len(recording.shown) - 1 for recording in recordings)
    strides = np.geomspace(10, longest + 10, _FRAMES).round().astype(int) - 10
    steps = range(longest + 1) if longest <= _FRAMES else sorted(set(strides.tolist()))
    frames = [_frame(puzzle, recordings, step) for step in steps]
    samples = [np.asarray(frames[index]) for index in (0, len(frames) // 2, -1)]
    palette = Image.fromarray(np.vstack(samples)).quantize(48, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    buffer, durations = io.BytesIO(), [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    first.save(
        buffer,
        "GIF",
        save_all=True,
        append_images=rest,
        loop=0,
        comment=GIF_MARK,
        duration=durations if rest else 0,
    )
    return buffer.getvalue()


def _frame(puzzle: Puzzle, recordings: Sequence[Recording], step: int) -> Image.Image:
    size = puzzle.geometry.size
    side = max(225 // size, 20)
    width, height = side * size + _MARGIN, _HEADER + side * size + _FOOTER
    across = min(len(recordings), _MOST_ACROSS)
    down = -(-len(recordings) // across)
    image = Image.new("RGB", (max(across * width + _MARGIN, 490), down * height + _LEGEND), "white")
    pen = ImageDraw.Draw(image)
    for index, recording in enumerate(recordings):
        left, top = _MARGIN + index % across * width, index // across * height + _HEADER
        name = recording.name if len(recording.name) < 25 else recording.name[:23] + "…"
        pen.text((left, top - 6), name, _INK, _font(15, bold=True), "ld")
        last = len(recording.shown) - 1
        has_ended = step >= last
        link = (
            recording.last_link
            if has_ended and recording.is_whole
            else recording.shown[min(step, last)]
        )
        _board(pen, puzzle, list(recording.moves_to(link)), left, top, side)
        caption = _ending(recording) if has_ended else _counters(recording, step)
        pen.text((left, top + side * size + 6), caption, _INK, _font(13, bold=has_ended))
    pen.text((_MARGIN, image.height - 6), _KEY, _QUIET, _font(12), "ld")
    return image


def _counters(recording: Recording, step: int) -> str:
    return f"step {step:,}\nfrontier {recording.frontier[step]:,}"


def _ending(recording: Recording) -> str:
    result = recording.result
    ending = result.status + ("" if result.steps is None else f": {result.steps:,} steps")
    return ending if recording.is_whole else f"cut at step {len(recording.shown) - 1:,}\n{ending}"


def _board(
    pen: ImageDraw.ImageDraw,
    puzzle: Puzzle,
    moves: list[tuple[int, int, int]],
    left: int,
    top: int,
    side: int,
) -> None:
    geometry, size = puzzle.geometry, puzzle.geometry.size
    placed = {cell: (value, kind) for cell, value, kind in moves if kind != ELIMINATION}
    values = [placed.get(cell, (given,))[0] for cell, given in enumerate(puzzle.cells)]
    for cell, value in enumerate(values):
        x, y = left + cell % size * side, top + cell // size * side
        middle, is_given = (x + side / 2, y + side / 2 + 1), cell not in placed
        if value:
            colour = _INK if is_given else _GUESS if placed[cell][1] == GUESS else _FORCED
            if is_given:
                pen.rectangle((x, y, x + side, y + side), _GIVEN)
            elif colour == _GUESS:
                pen.ellipse((x + 2, y + 2, x + side - 2, y + side - 2), "#ffe9cf", _GUESS)
            pen.text(middle, puzzle.symbols[value - 1], colour, _font(side * 0.6, is_given), "mm")
            continue
        removed = {value for at, value, kind in moves if at == cell and kind == ELIMINATION}
        if len({values[peer] for peer in geometry.peers[cell]} - {0} | removed) == size:
            pen.text(middle, "✕", _DEAD, _font(side * 0.8, bold=True), "mm")
    for is_thick in (False, True):
        colour, thickness = (_INK, 2) if is_thick else ("#b9bfc6", 1)
        for line in range(size + 1):
            at, end = line * side, size * side
            if (line % geometry.box_height == 0) == is_thick:
                pen.line((left, top + at, left + end, top + at), colour, thickness)
            if (line % geometry.box_width == 0) == is_thick:
                pen.line((left + at, top, left + at, top + end), colour, thickness)


@cache
def _font(size: float, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), round(size))
