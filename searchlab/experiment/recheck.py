"""Makes stored runs again, to tell whether a strategy's code still does what it did."""

from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from heapq import nsmallest
from itertools import accumulate
from math import isclose

from searchlab.core.result import FINISHED, Status
from searchlab.experiment.csv_checker import StoredRuns
from searchlab.experiment.csv_writer import columns_of, fields_of
from searchlab.experiment.plan import Plan, RunKey
from searchlab.experiment.preparing import build_tables
from searchlab.experiment.workers.pool import run_in_pool

_REPEATABLE = (*FINISHED, Status.STEP_LIMIT, Status.GAVE_UP, Status.ERROR)
_MOST_RUNS, _MOST_SECONDS = 200, 1.0

Rows = dict[RunKey, dict[str, object]]


def differences(plan: Plan, runs: StoredRuns, strategies: Iterable[str]) -> dict[str, str]:
    """For each strategy whose stored runs do not repeat, the first difference.

    The plan must number its instances as the stored runs do.
    """
    columns = "status", *plan.setup.family.schema.counters, "solution"
    made = _made(plan, runs, [key for name in strategies for key in quickest(runs, name)])
    keys = list(made)
    changed = [
        (key, column)
        for key, stored in zip(keys, map(runs.row, keys), strict=True)
        for column in columns
        if not is_same(stored[column], made[key][column])
    ]
    # What differs again between two fresh runs is left to chance, and shows nothing.
    suspects = {key[-1] for key, _ in changed}
    again = _made(plan, runs, [key for key in keys if key[-1] in suspects])
    by_chance = {(k[-1], c) for k, row in again.items() for c in columns if row[c] != made[k][c]}
    found: dict[str, str] = {}
    for key, column in changed:
        if (key[-1], column) not in by_chance:
            was, now = runs.row(key)[column], made[key][column]
            text = f"had the {column} {was:.40}, and now has {now!s:.40}"
            found.setdefault(key[-1], f"{key[-1]} on {plan.entries[key[0] - 1].place} {text}")
    return found


def quickest(runs: StoredRuns, strategy: str) -> list[RunKey]:
    """Of those that did not depend on the machine: as many as took a second, and at least one."""
    own = (k for k, status in runs.statuses.items() if k[-1] == strategy and status in _REPEATABLE)
    keys = {(*key[:2], key[3]): key for key in own}  # One of a run's repeats is enough.
    chosen = nsmallest(_MOST_RUNS, keys.values(), key=partial(_seconds, runs))
    totals = accumulate(_seconds(runs, key) for key in chosen)
    return chosen[: max(sum(total <= _MOST_SECONDS for total in totals), 1)]


def _seconds(runs: StoredRuns, key: RunKey) -> float:
    return float(runs.row(key)["seconds"] or 0)


def _made(plan: Plan, runs: StoredRuns, keys: list[RunKey]) -> Rows:
    if not keys:
        return {}
    plan = plan.only({key[-1] for key in keys})
    build_tables(plan)
    # A busy machine must not look like a change, and changed code must not run for ever.
    timeout = 2 + 10 * max(_seconds(runs, key) for key in keys)
    setup = replace(plan.setup, budget=replace(plan.setup.budget, timeout=timeout))
    columns, rows = columns_of(setup.family.schema), Rows()
    while keys:
        with closing(run_in_pool(setup, map(plan.task, keys), 1, in_order=True)) as outcomes:
            for key, (task, result) in zip(keys, outcomes, strict=True):
                rows[key] = dict(zip(columns, fields_of(setup, task, result), strict=True))
                if result.status is Status.TIMEOUT:  # One is enough to wait for.
                    keys = [other for other in keys if other[-1] != key[-1]]
                    break
        keys = [key for key in keys if key not in rows]
    return rows


def is_same(stored: str, made: object) -> bool:
    """A spreadsheet may have written a number in its own way, or dropped a leading apostrophe."""
    if isinstance(made, int | float):
        with suppress(ValueError):
            return isclose(float(stored), made, rel_tol=1e-12)
    text = "" if made is None else str(made).replace("\n", " ").replace("\r", " ")
    return stored.removeprefix("'") == text.removeprefix("'")
