"""Finds which form a file of puzzles has."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from searchlab.reading.bundled import bundled_sets
from searchlab.reading.reader import Reader
from searchlab.reading.source import Stream, text_chunks
from searchlab.sudoku.formats.entry import Entry, Item, ReadOptions, expand
from searchlab.sudoku.formats.text import read_text
from searchlab.sudoku.options import DEFAULT_SET

_SAVE_FILES = (".ss", ".sdk", ".ss.gz", ".sdk.gz")


@dataclass
class PuzzleReader(Reader):
    options: ReadOptions

    def parse(self, stream: Stream, source: str) -> Iterable[Item]:
        if stream.is_array():
            from searchlab.sudoku.formats.arrays import read_npy

            yield from read_npy(stream, self.options)
            return
        is_save = source.lower().endswith(_SAVE_FILES)
        for item in read_text(text_chunks(stream), self.options, is_save, stream.notices):
            if isinstance(item, Entry) and item.notice:
                stream.notices.assumed(item.line, item.notice)
            yield item

    def nothing_found(self) -> str:
        where = f" under {self.options.column!r}" if self.options.column else ""
        example = "81 cells on a line, or 9 rows of 9, with . or 0 for blanks"
        return f"no puzzle found{where}: expected {example} (if it is not Sudoku, give --problem)"

    def sets(self) -> dict[str, Path]:
        sets = bundled_sets()
        return sets | {"evil100": sets["extreme100"]}

    def named_entries(self) -> dict[str, Entry]:
        return bundled_puzzles()


def read_entries(source: str, options: ReadOptions) -> Iterator[Entry]:
    return expand(PuzzleReader(options).read(source))


def bundled_puzzles() -> dict[str, Entry]:
    items = PuzzleReader(ReadOptions()).stream(DEFAULT_SET, str(bundled_sets()[DEFAULT_SET]))
    return {entry.name: entry for entry in expand(items)}
