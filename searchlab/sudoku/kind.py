"""Sudoku, as a kind of problem."""

import os
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

from searchlab.core.deferred import deferred
from searchlab.core.entry import BaseEntry
from searchlab.core.instance import Instance
from searchlab.kinds.kind import Kind
from searchlab.playback.view import View
from searchlab.running.solver import Setup
from searchlab.sudoku.family import Sudoku
from searchlab.sudoku.fast.bulk import solve_in_bulk, suits_bulk
from searchlab.sudoku.formats.entry import Entry, ReadOptions
from searchlab.sudoku.formats.reader import DEFAULT_SET, PuzzleReader, read_entries
from searchlab.sudoku.formats.values import entries_from, entry_from
from searchlab.sudoku.options import GeneratorOptions, SudokuOptions
from searchlab.sudoku.strategies import Fast


class SudokuKind(Kind[SudokuOptions]):
    name, title, default_set = "sudoku", "Sudoku", DEFAULT_SET
    options_type, generator_options_type = SudokuOptions, GeneratorOptions
    family, generator = Sudoku, deferred("searchlab.sudoku.generating:generate_puzzles")
    replay_strategies = ("bfs", "dfs", "astar", "mrv")
    typing_hint = " (81 cells a line, . or 0 for blanks)"

    @cached_property
    def reader(self) -> PuzzleReader:
        options = self.options
        return PuzzleReader(ReadOptions.of(options.box, options.column, options.symbols))

    def read(self, source: str) -> Iterator[Entry]:
        return read_entries(source, self.reader.options)

    def entries(self, values: Sequence[object]) -> Iterator[Entry]:
        return entries_from(values, self.reader.options)

    def entry(self, value: object) -> BaseEntry[Instance]:
        if isinstance(value, os.PathLike):
            return self.first_entry(value)
        return entry_from(value, self.reader.options)

    def solve_in_bulk(
        self, setup: Setup, sources: Sequence[str], jobs: int
    ) -> Generator[str | Entry, None, None] | None:
        if not (isinstance(setup.strategies[0], Fast) and suits_bulk(setup.budget)):
            return None
        reader = PuzzleReader(replace(self.reader.options, keeps_names=False))
        return solve_in_bulk(chain(*map(reader.read, sources)), jobs)

    def view(self) -> View:
        from searchlab.sudoku.view.replay import SudokuView

        return SudokuView()
