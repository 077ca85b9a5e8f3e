"""Files and values to problems."""

import os
import re
from collections.abc import Callable, Iterator
from typing import Any

from searchlab.core.arguments import has_moves
from searchlab.core.errors import InputError, UsageError
from searchlab.paths.options import PathEntry, PathOptions
from searchlab.paths.own import made, searchable
from searchlab.paths.own_reader import OwnReader
from searchlab.paths.tiles.problem import Tiles
from searchlab.paths.tiles.reader import TilesReader
from searchlab.reading.bundled import implied_problem
from searchlab.reading.reader import Reader

_READERS: dict[str, Callable[[PathOptions], Reader]] = {"tiles": TilesReader}


def kind_of(options: PathOptions) -> str:
    return (
        options.problem
        if isinstance(options.problem, str) and options.problem in _READERS
        else "own"
    )


def reader_for(options: PathOptions) -> Reader:
    return _READERS.get(kind_of(options), OwnReader)(options)


def read_entries(source: str, options: PathOptions) -> Iterator[PathEntry]:
    reader = reader_for(options)
    if isinstance(reader, OwnReader) and source == getattr(
        options.problem, "__name__", options.problem
    ):
        return iter([reader.alone(source)])
    return reader.read(source)


def is_board_text(value: object, options: PathOptions) -> bool:
    is_text = isinstance(value, str) and not os.path.exists(value)
    return is_text and kind_of(options) == "tiles" and not re.search("[A-Za-z]{2}", str(value))


def entry_from(value: Any, options: PathOptions, number: int) -> PathEntry:
    reader = None if has_moves(value) else reader_for(options)
    try:
        if isinstance(reader, TilesReader):
            value = Tiles(value, reader.goal, moves=options.moves, shape=options.shape)
        elif isinstance(reader, OwnReader):
            value = made(reader.maker, value)
    except InputError as error:
        return PathEntry(number, None, str(error), source="puzzles")
    return PathEntry(number, searchable(value), source="puzzles")


def read(path: str | os.PathLike[str], problem: Any = None, **options: Any) -> Iterator[Any]:
    """Stream the problems of a file or a bundled set. The keywords are the command line's options.

    Raises InputError at the first that is invalid.
    """
    source = os.fspath(path)
    if (problem := problem or implied_problem(source)) is None:
        raise UsageError(f"say what {source} holds, as in problem='tiles'")
    return map(_problem_in, read_entries(source, PathOptions(problem, **options)))


def _problem_in(entry: PathEntry) -> Any:
    if entry.instance is None:
        raise InputError(f"{entry.place}: {entry.reason}", entry.line)
    return getattr(entry.instance, "original", entry.instance)
