"""Stored runs as a DataFrame, and the outcomes that all statistics start from."""

import io
from pathlib import Path

import numpy as np
import pandas as pd

from searchlab.core.errors import UsageError
from searchlab.core.result import COUNTERS, FINISHED, Status
from searchlab.experiment import store
from searchlab.experiment.runs_csv import COLUMNS, ESCAPED_COLUMNS, HEADER, keys_in, whole_rows

METRICS = ("steps", "seconds")
INSTANCE = ["number", "shuffle"]
"""Identifies a grid that every strategy was given: a puzzle, or one of its shuffles."""

_NUMBER_TYPES = {
    **dict.fromkeys(("line", "number", "shuffle", "repeat"), "int64"),
    **dict.fromkeys(COUNTERS, "Int64"),
    **dict.fromkeys(("seconds", "time_limit"), "float64"),
}


def load_runs(folder: Path) -> pd.DataFrame:
    """In the order of the plan. `attrs` carries the baseline and the strategies."""
    manifest, path = store.stored_manifest(folder), folder / store.RUNS
    data = whole_rows(path) or HEADER
    keys_in(data, path)
    runs = pd.read_csv(
        io.BytesIO(data),
        dtype={column: _NUMBER_TYPES.get(column, "str") for column in COLUMNS},
        keep_default_na=False,
        na_values={column: [""] for column in _NUMBER_TYPES},
        encoding_errors="replace",
    )
    for column in ESCAPED_COLUMNS:
        runs[column] = runs[column].str.removeprefix("'")
    names = manifest["options"]["strategies"]
    turn = runs["strategy"].map({name: turn for turn, name in enumerate(names)})
    runs = runs.assign(turn=turn).sort_values([*INSTANCE, "repeat", "turn"]).drop(columns="turn")
    runs = runs.reset_index(drop=True)
    runs.attrs = {"baseline": manifest["baseline"], "strategies": names}
    return runs


def strategies_of(runs: pd.DataFrame) -> list[str]:
    """In the order asked for, which fixes their colours even when some are filtered out."""
    return list(dict.fromkeys([*runs.attrs.get("strategies", ()), *runs["strategy"].unique()]))


def outcomes_of(runs: pd.DataFrame) -> pd.DataFrame:
    """One row for each strategy on each valid instance: the repeat with the median time.

    `steps` and `seconds` are infinite where it did not finish, so that no statistic rewards giving
    up; `steps_spent` and `seconds_spent` say how far it got.
    """
    if missing := [column for column in COLUMNS if column not in runs]:
        raise UsageError(f"these are not runs from searchlab.compare: {missing[0]!r} is missing")
    valid = _renumbered(runs[runs["status"] != Status.INVALID])
    finished = valid["status"].isin(FINISHED)
    steps = valid["steps"].astype("float64")
    table = valid.assign(
        finished=finished,
        steps_spent=steps,
        seconds_spent=valid["seconds"],
        steps=steps.where(finished, np.inf),
        seconds=valid["seconds"].where(finished, np.inf),
    )
    # Only `fast` reports guesses without steps; a run that was killed reports neither.
    stepless = valid["strategy"][steps.isna() & valid["guesses"].notna()].unique()
    table["steps"] = table["steps"].mask(valid["strategy"].isin(stepless))
    return median_rows(table, [*INSTANCE, "strategy"], "seconds").sort_index()


def median_rows(table: pd.DataFrame, keys: list[str], metric: str) -> pd.DataFrame:
    """In each group, the row with the median of the metric; of two middle rows, the costlier."""
    ordered = table.sort_values(metric, kind="stable")
    groups = ordered.groupby(keys)
    return ordered[groups.cumcount() == groups[metric].transform("size") // 2]


def _renumbered(runs: pd.DataFrame) -> pd.DataFrame:
    """Each experiment numbers its puzzles from 1, so joined ones have to be told apart."""
    numbers = runs.groupby(["source", "number"], sort=False, dropna=False).ngroup() + 1
    runs = runs.assign(number=numbers, name=runs["name"].fillna("")).reset_index(drop=True)
    grids = runs.drop_duplicates([*INSTANCE, "puzzle"])
    if runs.duplicated([*INSTANCE, "repeat", "strategy"]).any() or grids.duplicated(INSTANCE).any():
        raise UsageError(
            "these runs mix experiments that overlap: give each its own `source`, or its own "
            "strategies with the same puzzles and seed"
        )
    return runs


def time_limit_of(runs: pd.DataFrame) -> float:
    """What giving up is charged. With no limit, it is the slowest run of all."""
    return float(runs["time_limit"].max() or runs["seconds"].max())
