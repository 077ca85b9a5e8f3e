"""Assembles and runs a comparison, for the command line and the API alike."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from searchlab.core.arguments import whole_number
from searchlab.core.budget import Budget
from searchlab.core.errors import InputError
from searchlab.core.metrics import Schema
from searchlab.core.options import Options
from searchlab.experiment.folder import locked, read_manifest
from searchlab.experiment.manifest import InputArguments
from searchlab.experiment.plan import MAX_VARIANTS, names_in
from searchlab.experiment.redoing import finish_redoing
from searchlab.kinds.kind import Entry, Kind
from searchlab.kinds.table import all_kinds
from searchlab.running.solver import Setup
from searchlab.running.strategy import BaseStrategy


def comparison_setup(
    kind: Kind[Options], strategies: Sequence[BaseStrategy], budget: Budget, engine: str, seed: int
) -> Setup:
    """A comparison never changes engine midway, so there `auto` means compiled."""
    setup = kind.setup(strategies, budget, "compiled" if engine == "auto" else engine, seed)
    return replace(setup, is_timed=True)


def drawn_entries(
    kind: Kind[Options], count: object, seed: int, sources: Sequence[object]
) -> list[Entry]:
    given = kind.entries(sources) if sources else None
    return list(kind.reader.drawn(whole_number("random", count, 1, MAX_VARIANTS), seed, given))


def input_arguments(
    kind: Kind[Options], files: Iterable[str], plugins: Iterable[str]
) -> InputArguments:
    problem = {"problem": kind.asked} if kind.asked else {}
    return InputArguments(list(files), list(plugins), problem | kind.options.as_typed())


def names_to_redo(redo: str | Sequence[object] | None) -> list[str]:
    items = [redo] if isinstance(redo, str) else redo or ()
    return [name for item in items for name in names_in(str(getattr(item, "name", item)))]


def warn_of_single_puzzles(kind: Kind[Options], sources: Sequence[object]) -> None:
    """`easy` is one puzzle and `easy100` a set, which a comparison is likelier to mean."""
    sets = kind.reader.sets()
    names = [s for s in sources if isinstance(s, str) and f"{s}100" in sets]
    if 0 < len(names) == len(sources) and not any(map(os.path.isfile, names)):
        count = "a single puzzle" if len(names) == 1 else f"{len(names)} single puzzles"
        larger = " ".join(f"{name}100" for name in names)
        logging.getLogger("searchlab").warning(
            "`%s` runs %s: for sets of 100, name `%s`", " ".join(names), count, larger
        )


def schemas() -> Iterator[Schema]:
    return (kind.family().schema for kind in all_kinds())


@contextmanager
def stored_experiment(folder: Path) -> Iterator[Schema]:
    """Locks a folder that holds one, and says what its columns mean."""
    schema = schema_in(folder)
    with locked(folder):
        finish_redoing(folder, schema)
        yield schema


def schema_in(folder: Path) -> Schema:
    family = read_manifest(folder).family
    if schema := next((schema for schema in schemas() if schema.family == family), None):
        return schema
    raise InputError(f"{folder}: its problems, {family!r}, are from a newer searchlab: upgrade")
