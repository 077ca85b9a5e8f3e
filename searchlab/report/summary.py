"""Each strategy's record, overall and on each input."""

import pandas as pd

from searchlab.core.result import GAVE_UP, Status
from searchlab.report.runs import Study

OVERALL = "(all)"

_COLUMNS = [
    *("source", "strategy", "puzzles", "solved", "unsolvable", "gave_up", "errors", "coverage"),
    *("median_seconds", "total_seconds", "par2", "median_steps", "peak_frontier"),
]


def summarise(study: Study) -> pd.DataFrame:
    """A row per strategy, and with several inputs, a row per input and strategy as well.

    A run that did not finish counts as infinite in the medians, as the time limit in the total,
    and as twice the limit in `par2`, the penalised mean time.
    """
    outcomes, limit = study.outcomes, study.time_limit
    groups = [(OVERALL, outcomes)]
    if outcomes["source"].nunique() > 1:
        groups += [(str(source), part) for source, part in outcomes.groupby("source", sort=False)]
    rows = [
        (source, name, *_record(own, limit))
        for source, part in groups
        for name in study.strategies
        if len(own := part[part["strategy"] == name])
    ]
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"peak_frontier": "Int64"})


def _record(outcomes: pd.DataFrame, limit: float) -> tuple[object, ...]:
    status, finished, seconds = outcomes["status"], outcomes["finished"], outcomes["seconds"]
    return (
        len(outcomes),
        (status == Status.SOLVED).sum(),
        (status == Status.UNSOLVABLE).sum(),
        status.isin(GAVE_UP).sum(),
        (status == Status.ERROR).sum(),
        finished.mean(),
        seconds.median(),
        seconds.where(finished, limit).sum(),
        seconds.where(finished, 2 * limit).mean(),
        outcomes["steps"].median() if outcomes["steps"].notna().any() else float("nan"),
        outcomes["peak_frontier"].max(),
    )
