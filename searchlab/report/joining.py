"""Sets the runs of several experiments side by side, as one."""

from collections.abc import Sequence
from dataclasses import astuple
from itertools import combinations
from pathlib import Path

import pandas as pd

from searchlab.core.errors import UsageError
from searchlab.core.metrics import Schema
from searchlab.core.result import FINISHED
from searchlab.experiment.folder import read_manifest
from searchlab.experiment.manifest import Digest
from searchlab.experiment.plan import MAX_VARIANTS
from searchlab.report.loading import load_runs
from searchlab.report.study import INSTANCE, Study


def joined(folders: Sequence[Path], schema: Schema) -> pd.DataFrame:
    """An instance is known by its contents, whatever its file was called.

    A strategy that is in two keeps the first's runs if the counts agree, and is told apart if not.
    """
    parts, numbers, seeds = list[pd.DataFrame](), dict[object, tuple[int, str, int]](), list[int]()
    digests_of: dict[str, Digest | None] = {}
    for folder in folders:
        runs, manifest = load_runs(folder, schema), read_manifest(folder)
        firsts = runs[runs["shuffle"] == 0].drop_duplicates("number")
        if schema.instance_columns:
            identities = firsts[list(schema.instance_columns)]
        else:
            digests = {source: given.digest.value for source, given in manifest.inputs.items()}
            identities = firsts[["line"]].assign(digest=firsts["source"].map(digests))
        contents = pd.Series(map(repr, identities.itertuples(index=False)), dtype=str)
        keys = zip(contents, contents.groupby(contents).cumcount(), strict=True)
        known = {
            number: numbers.setdefault(key, (len(numbers) + 1, source, line))
            for number, source, line, key in zip(
                firsts["number"], firsts["source"], firsts["line"], keys, strict=True
            )
        }
        runs = runs[runs["number"].isin(known)]
        runs.attrs["limits"] = [astuple(manifest.options.budget)]
        runs.attrs["preparations"] = [
            (*fields, tuple((new[0],) * 2 for n, new in known.items() if _is_within(n, spans)))
            for *fields, spans in runs.attrs["preparations"]
        ]
        if (seed := manifest.options.seed) not in seeds:
            seeds.append(seed)
        runs = runs.assign(
            source=[known[number][1] for number in runs["number"]],
            line=[known[number][2] for number in runs["number"]],
            number=[known[number][0] for number in runs["number"]],
            # Another seed gives other shuffles.
            shuffle=runs["shuffle"] + (runs["shuffle"] > 0) * seeds.index(seed) * MAX_VARIANTS,
        )
        # A program has no steps to tell a second version by.
        own = {name: manifest.plugins.get(name) for name in manifest.programs}
        edited = [name for name in own if digests_of.setdefault(name, own[name]) != own[name]]
        parts.append(_beside(runs, pd.concat(parts), str(folder), edited) if parts else runs)
    whole = pd.concat(parts, ignore_index=True)
    lists = {key for part in parts for key, value in part.attrs.items() if isinstance(value, list)}
    whole.attrs = {
        key: list(dict.fromkeys(x for p in parts for x in p.attrs.get(key, ()))) for key in lists
    }
    whole.attrs |= {"baseline": parts[0].attrs["baseline"], "is_joined": len(parts) > 1}
    return whole


def check_overlap(study: Study) -> None:
    """Strategies that never met cannot be ranked."""
    numbers = {str(name): set(own) for name, own in study.outcomes.groupby("strategy")["number"]}
    for one, other in combinations(numbers, 2):
        if numbers[one].isdisjoint(numbers[other]):
            fault = f"{one} and {other} have no puzzle in common, so they cannot be ranked together"
            if not study.schema.instance_columns:
                fault += f": {study.schema.title} match only if their whole inputs do"
            raise UsageError(fault)


def _is_within(number: int, spans: Sequence[tuple[int, int]]) -> bool:
    return any(first <= number <= last for first, last in spans)


def _beside(
    runs: pd.DataFrame, earlier: pd.DataFrame, folder: str, edited: list[str]
) -> pd.DataFrame:
    keys = [*INSTANCE, "strategy"]
    both = runs.drop_duplicates(keys).merge(earlier.drop_duplicates(keys), on=keys)
    here, there = (both[status].isin(FINISHED) for status in ("status_x", "status_y"))
    other_steps = both["steps_x"].fillna(0) != both["steps_y"].fillna(0)
    differing = both["strategy"][(here != there) | (here & other_steps)]
    names = {name: f"{name} ({folder})" for name in (*differing.unique(), *edited)}
    runs = runs.assign(strategy=runs["strategy"].replace(names))
    for key in ("own_searches", "optimal_strategies", "local_strategies", "preparing_nothing"):
        runs.attrs[key] = [names.get(name, name) for name in runs.attrs[key]]
    runs.attrs["preparations"] = [(names.get(n, n), *p) for n, *p in runs.attrs["preparations"]]
    return runs[~runs.set_index(keys).index.isin(earlier.set_index(keys).index)]
