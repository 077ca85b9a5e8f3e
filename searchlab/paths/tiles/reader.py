"""Makes a problem of each board in a file."""

import re
from collections.abc import Iterator, Sequence
from numbers import Real
from pathlib import Path
from typing import Any

from searchlab.core.errors import InputError, UsageError
from searchlab.paths.instance import PathEntry
from searchlab.paths.moves import STRAIGHT, parse_moves
from searchlab.paths.tiles.board import Shape, board_from, grid_of, parse_shape
from searchlab.paths.tiles.notation import GOAL, TilesNotation, Written
from searchlab.paths.tiles.options import TilesOptions
from searchlab.paths.tiles.problem import Tiles
from searchlab.paths.tiles.text import boards_in
from searchlab.reading.bundled import bundled_sets
from searchlab.reading.notices import Notices
from searchlab.reading.reader import Reader, first_in
from searchlab.reading.source import Stream, lines_of


class TilesReader(Reader):
    def __init__(self, options: TilesOptions) -> None:
        parse_moves(options.moves, STRAIGHT, STRAIGHT)
        self.options, self.shape = options, parse_shape(options.shape)
        self.goal = "first" if options.goal is None else options.goal
        self.goal_shape: Shape | None = None
        """If the goal is a board."""
        if str(self.goal).strip().lower() not in ("first", "last"):
            try:
                _, self.goal_shape = board_from(self.goal, self.shape)
            except InputError as error:
                raise UsageError(f"--goal is first, last, or a board ({error})") from None

    def make(self, value: Any) -> Tiles:
        return Tiles(value, self.goal, moves=self.options.moves, shape=self.options.shape)

    def is_value(self, text: str) -> bool:
        return not re.search("[A-Za-z]{2}", text)

    def is_one(self, values: Sequence[Any]) -> bool:
        """Two boards share tiles, and two rows do not."""
        if len(values) > 1 and all(isinstance(first_in(row), Real) for row in values[:2]):
            return not any(tile in values[1] for tile in values[0])
        return isinstance(values[0], Real)

    def parse(self, stream: Stream, source: str) -> Iterator[PathEntry]:
        notation = TilesNotation(self.shape, self.options.column)
        for written in boards_in(lines_of(stream), notation):
            yield self._entry(written, notation.shape, stream.notices)

    def nothing_found(self) -> str:
        where = f" under {self.options.column!r}" if self.options.column else ""
        return (
            f"no board found{where}: expected tiles such as 1 2 5 3 4 0 6 7 8, with 0 for the blank"
        )

    def sets(self) -> dict[str, Path]:
        return bundled_sets("tiles")

    def _entry(self, written: Written, shape: Shape | None, notices: Notices) -> PathEntry:
        line, name = written.line, written.name.strip(" \t,;:\"'")
        if GOAL.fullmatch(name):
            return PathEntry(line, None, f"this board is labelled {name!r}: give it as --goal")
        if not written.rows:
            return PathEntry(line, None, f"not a board: {written.text[:60]!r}", name)
        goal = written.goal if written.goal and self.options.goal is None else self.goal
        if written.goal and self.options.goal is not None:
            notices.assumed(line, "--goal is used in place of the file's goal")
        try:
            board, shape = grid_of(written.rows, shape)
            tiles = Tiles(board, goal, moves=self.options.moves, shape=shape)
        except InputError as error:
            return PathEntry(line, None, str(error), name)
        if re.fullmatch(r"[0-9]{1,9}(\.0*)?", written.optimal):
            tiles.optimal = float(written.optimal)
        elif written.optimal:
            notices.unused(f"the optimal length {written.optimal[:30]!r} at line {line}")
        counts = [[str(first + at) for at in range(len(board))] for first in (0, 1)]
        if line == 1 and written.rows[0] in counts and "," in written.text:
            notices.assumed(line, "this line is taken as a board: if it is a header, delete it")
        return PathEntry(line, tiles, name=name)
