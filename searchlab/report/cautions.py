"""What a reader must know before trusting a comparison."""

from collections.abc import Iterator
from itertools import combinations
from math import inf

import pandas as pd

from searchlab.core.result import Status
from searchlab.report.runs import INSTANCE, Study


def cautions(study: Study, planned_runs: int) -> Iterator[str]:
    runs, outcomes = study.runs, study.outcomes
    if len(runs) < planned_runs:
        yield (
            f"only {len(runs):,} of {planned_runs:,} runs are made: "
            "repeat the compare command with the same --out to make the rest"
        )
    if invalid := runs["number"][runs["status"] == Status.INVALID].nunique():
        yield f"invalid puzzles are left out of all statistics: there are {invalid:,}"
    for name, count in (
        outcomes["strategy"][outcomes["status"] == Status.ERROR].value_counts().items()
    ):
        yield f"{name} failed in {count:,} runs, which count as giving up: runs.csv has the reasons"
    originals = outcomes[outcomes["shuffle"] == 0].drop_duplicates("number")
    likeness = originals[["puzzle"]]
    if quality := study.schema.quality:  # A row lacks the goal and the map, but its results tell.
        least = outcomes.groupby("number")[[quality, "steps"]].min()
        likeness = originals[["number", "puzzle"]].join(least, on="number").drop(columns="number")
        if unsolved := int((least["steps"] == inf).sum()):
            yield (
                "puzzles that no strategy finished have no known depth, so the figures by depth "
                f"leave them out, and are too low for the deepest: there are {unsolved:,}"
            )
    if copies := int(likeness.duplicated().sum()):
        yield f"puzzles that repeat an earlier one count again, as if new: there are {copies:,}"
    interpreted = outcomes["strategy"][outcomes["engine"] == "python"].unique()
    if len(interpreted) and (outcomes["engine"] == "compiled").any():
        yield (
            f"{', '.join(interpreted)} ran interpreted and the rest compiled, so the times are "
            "not comparable: use --engine python to time them all alike"
        )
    yield from _same_steps(outcomes, study.strategies, bool(quality))


def _same_steps(outcomes: pd.DataFrame, names: list[str], has_costs: bool) -> Iterator[str]:
    finished = outcomes[outcomes["finished"]]
    steps = finished.pivot(index=INSTANCE, columns="strategy", values="steps")
    for first, second in combinations([name for name in names if name in steps], 2):
        both = steps[[first, second]].dropna()
        if len(both) and (both[first] == both[second]).all():
            yield (
                f"{first} and {second} took the same steps on every puzzle that both finished: "
                "they may be the same search"
                + " here, as bfs and ucs are when all moves cost the same"
                * has_costs
            )
