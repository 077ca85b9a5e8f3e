"""Getting puzzles: from values, from files, and new ones."""

import os
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from searchlab.api.families import family_for
from searchlab.core.arguments import check_types
from searchlab.core.errors import InputError, UsageError
from searchlab.engine.choice import EngineName
from searchlab.reading.bundled import implied_problem
from searchlab.sudoku.family import Sudoku
from searchlab.sudoku.formats.entry import Block, BoxLike, Entry, ReadOptions
from searchlab.sudoku.formats.reader import PuzzleReader
from searchlab.sudoku.formats.values import PuzzleLike, entry_from
from searchlab.sudoku.generating import GENERATE_TIMEOUT, generate_puzzles
from searchlab.sudoku.geometry import STANDARD
from searchlab.sudoku.puzzle import Puzzle

_GENERATED = {"clues": "sudoku", "difficulty": "sudoku", "depth": "tiles", "density": "grid"}
"""The problem that each option is for."""


def puzzle(value: PuzzleLike, *, box: BoxLike = None, symbols: str | None = None) -> Puzzle:
    """A puzzle from text, a flat or nested list, an array, or a bundled name such as "inkala"."""
    check_types(symbols=symbols)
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
    check_types(**locals())
    if not os.path.exists(path) and implied_problem(os.fspath(path)):
        raise InputError(f"{path} holds path problems: use searchlab.paths.read")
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
    problem: str | None = None,
    shape: str | tuple[int, int] | None = None,
    goal: Any = None,
    depth: int | None = None,
    density: float | None = None,
) -> list[Any]:
    """Distinct Sudokus with one solution each, or path problems. May raise GaveUpError."""
    seed = secrets.randbits(32) if seed is None else seed
    return list(generated(locals()))


def generated(given: Mapping[str, Any]) -> Iterator[Any]:
    """`given` has the options of `generate`."""
    family, common = family_for([], given), (given["seed"], given["timeout"], given["engine"])
    problem = "sudoku" if isinstance(family, Sudoku) else family.options.problem
    if problem not in _GENERATED.values():
        raise UsageError("only sudoku, tiles and grid can be generated")
    for name, owner in _GENERATED.items():
        if given[name] is not None and owner != problem:
            raise UsageError(f"--{name} does not apply to {given['problem'] or 'Sudoku'}")
    if problem == "sudoku":
        geometry = family.options.box or STANDARD
        return generate_puzzles(given["n"], geometry, given["clues"], given["difficulty"], *common)
    if problem == "tiles":
        from searchlab.paths.generating.tiles import generate_tiles

        return generate_tiles(given["n"], family.options, given["depth"], *common)
    from searchlab.paths.generating.grids import generate_grids

    return generate_grids(given["n"], family.options, given["density"], *common)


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
