"""A folder's runs as a DataFrame."""

import io
from dataclasses import astuple
from pathlib import Path

import pandas as pd

from searchlab.core.metrics import Schema
from searchlab.experiment.csv_writer import ESCAPED_COLUMNS, columns_of, header_of
from searchlab.experiment.folder import read_manifest, read_runs
from searchlab.report.study import INSTANCE

_DTYPES = {int: "Int64", float: "float64", str: "str"}
_NEVER_EMPTY = dict.fromkeys(("line", "number", "shuffle", "repeat", "seed"), "int64")


def load_runs(folder: Path, schema: Schema) -> pd.DataFrame:
    """In the order of the plan. `attrs` carries the baseline and the strategies."""
    manifest, columns = read_manifest(folder), columns_of(schema)
    rows = b"\n".join(read_runs(folder, schema, manifest).lines.values())
    runs = pd.read_csv(
        io.BytesIO(header_of(schema) + rows),
        dtype={column: _DTYPES[kind] for column, kind in columns.items()} | _NEVER_EMPTY,
        keep_default_na=False,
        na_values={column: [""] for column, kind in columns.items() if kind is not str},
        encoding_errors="replace",
    )
    for column in ESCAPED_COLUMNS:
        runs[column] = runs[column].str.removeprefix("'")
    names = manifest.options.strategies
    runs["turn"] = runs["strategy"].map({name: turn for turn, name in enumerate(names)})
    runs = runs.sort_values([*INSTANCE, "repeat", "turn", "seed"], ignore_index=True)
    runs = runs.drop(columns="turn")
    runs.attrs = {
        "baseline": manifest.baseline,
        "strategies": names,
        "start_times": manifest.start_times,
        "own_searches": list(manifest.own_searches),
        "local_strategies": manifest.local_strategies,
        "optimal_strategies": manifest.optimal_strategies,
        "preparing_nothing": [name for name, own in manifest.preparations.items() if not own],
        "preparations": [
            (name, *astuple(one)[:-1], tuple(one.spans))
            for name, own in manifest.preparations.items()
            for one in own
        ],
    }
    if manifest.shared_seed:
        by_chance = [name for name in names if "random" in name.lower()] or list(manifest.plugins)
        runs.attrs["sharing_a_seed"] = [n for n in by_chance if n not in manifest.programs]
    return runs
