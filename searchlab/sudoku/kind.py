"""Sudoku, as a kind of problem."""

import os
from collections.abc import Generator, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from searchlab.core.deferred import deferred
from searchlab.kinds.kind import Entry, Kind
from searchlab.playback.view import View
from searchlab.running.solver import Setup
from searchlab.sudoku.options import DEFAULT_SET, GeneratorOptions, SudokuOptions

if TYPE_CHECKING:
    from searchlab.sudoku.formats.reader import PuzzleReader


class SudokuKind(Kind[SudokuOptions]):
    name, title, default_set = "sudoku", "Sudoku", DEFAULT_SET
    options_type, generator_options_type = SudokuOptions, GeneratorOptions
    family = deferred("searchlab.sudoku.family:Sudoku")
    generator = deferred("searchlab.sudoku.generating:generate_puzzles")
    replay_strategies = ("bfs", "dfs", "astar", "mrv")
    typing_hint = " (81 cells a line, . or 0 for blanks)"

    @cached_property
    def reader(self) -> "PuzzleReader":
        from searchlab.sudoku.formats.entry import ReadOptions
        from searchlab.sudoku.formats.reader import PuzzleReader

        options = self.options
        return PuzzleReader(ReadOptions.of(options.box, options.column, options.symbols))

    def read(self, source: str) -> Iterator[Entry]:
        from searchlab.sudoku.formats.reader import read_entries

        return read_entries(source, self.reader.options)

    def entries(self, values: Sequence[object]) -> Iterator[Entry]:
        from searchlab.sudoku.formats.values import entries_from

        return entries_from(values, self.reader.options)

    def entry(self, value: object) -> Entry:
        from searchlab.sudoku.formats.values import entry_from

        if isinstance(value, os.PathLike):
            return self.first_entry(value)
        return entry_from(value, self.reader.options)

    def solve_in_bulk(
        self, setup: Setup, sources: Sequence[str], jobs: int
    ) -> Generator[str | Entry, None, None] | None:
        from searchlab.sudoku.fast.bulk import solve_in_bulk, suits_bulk
        from searchlab.sudoku.strategies import Fast

        if not (isinstance(setup.strategies[0], Fast) and suits_bulk(setup.budget)):
            return None
        return solve_in_bulk(sources, self.reader.options, jobs)

    def view(self) -> View:
        from searchlab.sudoku.view.replay import SudokuView

        return SudokuView()
