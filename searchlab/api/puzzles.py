"""Getting puzzles: from values, from files, and new ones."""

import os
import secrets
from collections.abc import Callable, Iterable, Iterator

from searchlab.core.errors import InputError
from searchlab.engine.choice import EngineName
from searchlab.sudoku.formats.entry import Block, BoxLike, Entry, ReadOptions
from searchlab.sudoku.formats.reader import PuzzleReader
from searchlab.sudoku.formats.values import PuzzleLike, entry_from
from searchlab.sudoku.generating import GENERATE_TIMEOUT, generate_puzzles
from searchlab.sudoku.geometry import STANDARD
from searchlab.sudoku.puzzle import Puzzle


def puzzle(value: PuzzleLike, *, box: BoxLike = None, symbols: str | None = None) -> Puzzle:
    """A puzzle from text, a flat or nested list, an array, or a bundled name such as "inkala"."""
    entry = entry_from(value, ReadOptions.of(box, None, symbols))
    if entry.instance is None:
        raise InputError(entry.reason)
    return entry.instance


def read(
    path: str | os.PathLike[str],
    *,
    box: BoxLike = None,
    column: str | None = None,
    symbols: str | None = None,
    on_invalid: Callable[[InputError], object] | None = None,
) -> Iterator[Puzzle]:
    """Stream the puzzles of a file in any supported form, or of a bundled set.

    What is not a puzzle raises InputError, unless `on_invalid` is there to take the error.
    """
    reader = PuzzleReader(ReadOptions.of(box, column, symbols))
    return _valid(reader.read(os.fspath(path)), on_invalid)


def generate(
    n: int = 1,
    *,
    box: BoxLike = None,
    clues: int | None = None,
    difficulty: str | None = None,
    seed: int | None = None,
    timeout: float = GENERATE_TIMEOUT,
    engine: EngineName = "auto",
) -> list[Puzzle]:
    """Distinct puzzles with one solution each. Raises GaveUpError if the request is not met."""
    geometry = ReadOptions.of(box).box or STANDARD
    seed = secrets.randbits(32) if seed is None else seed
    return list(generate_puzzles(n, geometry, clues, difficulty, seed, timeout, engine))


def _valid(
    items: Iterable[Entry | Block], on_invalid: Callable[[InputError], object] | None
) -> Iterator[Puzzle]:
    for item in items:
        if isinstance(item, Block):
            yield from item.puzzles()
        elif item.instance is not None:
            yield item.instance
        else:
            error = InputError(f"{item.place}: {item.reason}", item.line)
            if on_invalid is None:
                raise error
            on_invalid(error)
