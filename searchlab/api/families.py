"""Chooses the family. Path search is imported only when it is wanted."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from searchlab.core.arguments import Default, check_types, has_moves
from searchlab.core.authors import is_built_in
from searchlab.core.errors import UsageError
from searchlab.core.metrics import Schema
from searchlab.reading.bundled import PATH_PROBLEMS, implied_problem
from searchlab.running.plugins import plugin_modules
from searchlab.sudoku.family import Sudoku
from searchlab.sudoku.formats.entry import ReadOptions

PATH_OPTIONS = ("goal", "start", "moves", "shape", "queries", "nodes", "directed")
_SUDOKU_OPTIONS = ("box", "symbols")

DEFAULT_STRATEGY = Default("propagate")
"""For a path problem, it stands for astar."""


def family_for(sources: Sequence[object], given: Mapping[str, Any]) -> Any:
    """From the options of a command or a call, and what its inputs imply."""
    check_types(**given)
    problem = _problem_of(sources, given.get("problem"))
    is_sudoku = isinstance(problem, str) and problem == "sudoku"
    for name in PATH_OPTIONS if is_sudoku else _SUDOKU_OPTIONS:
        if given.get(name) is not None and given[name] is not False:
            cure = "add --problem" if is_sudoku else "it is for Sudoku"
            raise UsageError(
                f"--{name} does not apply to {'Sudoku' if is_sudoku else 'path problems'}: {cure}"
            )
    if is_sudoku:
        return Sudoku(ReadOptions.of(given.get("box"), given.get("column"), given.get("symbols")))
    from searchlab.paths.family import Paths
    from searchlab.paths.options import PathOptions

    options = PathOptions(
        problem, **{k: v for k, v in given.items() if k in (*PATH_OPTIONS, "column")}
    )
    return Paths.of(options, [s for s in sources if has_moves(s)], given.get("layout") == "grid")


def strategy_for(family: Any, wanted: Any) -> Any:
    return "astar" if wanted is DEFAULT_STRATEGY and not isinstance(family, Sudoku) else wanted


def is_for_paths(strategy: object) -> bool:
    from searchlab.paths.catalogue import CATALOGUE

    try:
        return CATALOGUE.resolve(strategy) is not None
    except UsageError:
        return False


def as_sources(given: object) -> list[object]:
    """One file or problem, or several, as a list."""
    if isinstance(given, str | os.PathLike) or has_moves(given) or not isinstance(given, Iterable):
        return [given]
    return list(given)


def schemas() -> Iterator[Schema]:
    yield Sudoku.schema
    from searchlab.paths.family import Paths

    yield Paths.schema


def _problem_of(sources: Sequence[object], asked: Any) -> Any:
    if isinstance(asked, str) and asked.lower() in ("sudoku", *PATH_PROBLEMS):
        # A user's class may well be called Tiles or Grid.
        is_own = asked != asked.lower() and any(asked in vars(m) for m in plugin_modules())
        asked = asked if is_own else asked.lower()
    implied = dict.fromkeys(filter(None, map(_implied_by, sources)))
    if len(implied) > 1:
        raise UsageError(
            f"the inputs mix {' and '.join(implied)} problems: run each kind by itself"
        )
    return asked or next(iter(implied), "sudoku")


def _implied_by(source: Any) -> str | None:
    if isinstance(source, str | os.PathLike):
        return implied_problem(os.fspath(source))
    if not has_moves(source):
        return None
    return str(source._kind) if is_built_in(type(source)) and hasattr(source, "_kind") else "own"
