"""After how many queries what a strategy prepared has paid for itself."""

from collections.abc import Iterator
from math import ceil, nan
from typing import NamedTuple

import pandas as pd

from searchlab.experiment.manifest import Prepared
from searchlab.report.endings import FAULTS
from searchlab.report.study import INSTANCE, Study

_NOISE, _SUMMED = 0.05, 1e-9


class Race(NamedTuple):
    """Over the instances that the strategy finished."""

    rival: str = ""
    instances: int = 0
    mean_seconds: float = nan
    rival_seconds: float = nan
    rival_gave_up: int = 0
    """Those count for the time spent, so `rival_seconds` is then a lower bound."""
    only_rival_finished: int = 0

    @property
    def saving(self) -> float:
        return self.rival_seconds - self.mean_seconds

    @property
    def is_close(self) -> bool:
        return abs(self.saving) < _NOISE * self.rival_seconds


class Payback(NamedTuple):
    strategy: str
    place: str
    """Of the first instance that shares the tables."""
    prepared: Prepared
    has_finished: bool
    race: Race

    @property
    def queries(self) -> int | None:
        is_faster = self.race.saving > 0 and not self.race.is_close
        return max(ceil(self.prepared.seconds / self.race.saving), 1) if is_faster else None


def paybacks(study: Study) -> Iterator[Payback]:
    """One for each strategy and map. Of joined folders, the first's measurement counts."""
    tables: dict[tuple[str, str], tuple[Prepared, set[int]]] = {}
    for name, *fields in study.runs.attrs.get("preparations", ()):
        prepared = Prepared(*fields)
        numbers = tables.setdefault((name, prepared.key), (prepared, set()))[1]
        numbers.update(n for first, last in prepared.spans for n in range(first, last + 1))
    for (name, _), (prepared, numbers) in tables.items():
        # The outcomes are numbered afresh, so they are found by their places.
        places = study.runs[study.runs["number"].isin(numbers)][["source", "line"]]
        outcomes = study.outcomes.merge(places.drop_duplicates()).set_index(INSTANCE)
        if len(own := outcomes[outcomes["strategy"] == name]):
            races = _races(study, name, own, outcomes)
            # As in the ranking, whoever finished more comes first.
            race = min(races, key=lambda r: (r.rival_gave_up, r.saving), default=Race())
            place = f"{own['source'].iloc[0]}:{own['line'].iloc[0]}"
            yield Payback(name, place, prepared, bool(own["finished"].any()), race)


def _races(study: Study, name: str, own: pd.DataFrame, outcomes: pd.DataFrame) -> Iterator[Race]:
    """Against each strategy that prepares nothing and is as good."""
    optimal, cost = study.runs.attrs.get("optimal_strategies", ()), study.schema.cost_metric
    preparing = {record[0] for record in study.runs.attrs["preparations"]}
    for rival in (n for n in study.runs.attrs["preparing_nothing"] if n not in preparing):
        ours, theirs = own.align(outcomes[outcomes["strategy"] == rival], "inner", axis=0)
        is_timed = ours["finished"] & (ours["engine"] == theirs["engine"])
        if not is_timed.any() or theirs["ending"].isin(FAULTS).any():
            continue
        both = ours["finished"] & theirs["finished"]
        is_as_cheap = theirs[cost][both].sum() <= ours[cost][both].sum() * (1 + _SUMMED)
        if is_as_cheap and (rival in optimal or (name not in optimal and both.any())):
            yield Race(
                rival,
                int(is_timed.sum()),
                ours["seconds"][is_timed].mean(),
                theirs["seconds_spent"][is_timed].fillna(0).mean(),
                int((is_timed & ~theirs["finished"]).sum()),
                int((theirs["finished"] & ~ours["finished"]).sum()),
            )
