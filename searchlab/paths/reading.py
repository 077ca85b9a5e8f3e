"""Files and values to problems."""

import os
from collections.abc import Iterator
from typing import Any

from searchlab.core.arguments import check_types, has_moves
from searchlab.core.errors import InputError, UsageError
from searchlab.paths.options import PathEntry, PathOptions
from searchlab.paths.own import searchable
from searchlab.paths.own_reader import OwnReader
from searchlab.paths.problem import Searchable
from searchlab.paths.reader import PathReader
from searchlab.paths.tiles.reader import TilesReader
from searchlab.reading.bundled import PATH_PROBLEMS, implied_problem, split_place


def kind_of(options: PathOptions) -> str:
    is_built_in = isinstance(options.problem, str) and options.problem in PATH_PROBLEMS
    return str(options.problem) if is_built_in else "own"


def reader_for(options: PathOptions) -> PathReader:
    """Grids and graphs are imported only here, so that tiles do not wait for NumPy."""
    if (kind := kind_of(options)) == "grid":
        from searchlab.paths.grid.reader import GridReader

        return GridReader(options)
    if kind == "graph":
        from searchlab.paths.graph.reader import GraphReader

        return GraphReader(options)
    return TilesReader(options) if kind == "tiles" else OwnReader(options)


def read_entries(source: str, options: PathOptions) -> Iterator[PathEntry]:
    reader = reader_for(options)
    if isinstance(reader, OwnReader) and source.removesuffix(":1") == getattr(
        options.problem, "__name__", options.problem
    ):
        return iter([reader.alone(source.removesuffix(":1"))])
    return reader.read(source)


def names_a_source(value: object, options: PathOptions) -> bool:
    if isinstance(value, str) and not os.path.exists(split_place(value)[0]):
        return not reader_for(options).is_value(value)
    return isinstance(value, str | os.PathLike)


def entry_from(value: Any, options: PathOptions, number: int) -> PathEntry:
    try:
        value = value if has_moves(value) else reader_for(options).make(value)
    except InputError as error:
        return PathEntry(number, None, str(error), source="puzzles")
    return PathEntry(number, searchable(value), source="puzzles")


def read(path: str | os.PathLike[str], problem: Any = None, **options: Any) -> Iterator[Any]:
    """Stream the problems of a file or a bundled set. The keywords are the command line's options.

    Raises InputError at the first that is invalid.
    """
    check_types(path=path, problem=problem, **options)
    if unknown := options.keys() - vars(PathOptions(problem)).keys():
        raise UsageError(f"read takes no option {min(unknown)!r}")
    source = os.fspath(path)
    if (problem := problem or implied_problem(source)) is None:
        raise UsageError(f"say what {source} holds, as in problem='tiles'")
    problems = map(valid_instance, read_entries(source, PathOptions(problem, **options)))
    return (getattr(problem, "original", problem) for problem in problems)


def valid_instance(entry: PathEntry) -> Searchable:
    if entry.instance is None:
        raise InputError(f"{entry.place}: {entry.reason}", entry.line)
    return entry.instance
