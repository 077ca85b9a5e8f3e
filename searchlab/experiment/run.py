"""Makes the runs of a plan that a folder does not yet hold."""

import logging
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from searchlab.core.arguments import whole_number
from searchlab.core.result import Status
from searchlab.experiment import store
from searchlab.experiment.manifest import describe_plan, shares_seed
from searchlab.experiment.plan import MAX_JOBS, Plan
from searchlab.experiment.workers.pool import run_in_pool

_MOST_FAULTS_LOGGED = 20
_FAULTS = (Status.INVALID, Status.ERROR)

_log = logging.getLogger("searchlab")


def run_plan(
    plan: Plan,
    folder: Path,
    command: str,
    jobs: int = 1,
    scheduler: str | None = None,
    on_count: Callable[[int], object] = lambda made: None,
) -> Counter[Status]:
    """The caller holds the folder's lock. `on_count` hears how many runs the folder has."""
    jobs = whole_number("jobs", jobs, 1, MAX_JOBS)
    manifest, stored = store.claim(folder, describe_plan(plan, command), plan.setup.family.schema)
    plan, done = replace(plan, shares_seed=shares_seed(manifest)), stored.statuses
    with store.appending(folder, plan, stored) as writer:
        statuses, made = Counter(done.values()), len(done)
        if done:
            _log.info("resuming %s: it has %d of %d runs", folder, made, plan.run_count)
        on_count(made)
        if made == plan.run_count:
            return statuses
        plan.get_ready()
        if scheduler:
            from searchlab.experiment.workers.cluster import run_on_cluster

            outcomes = run_on_cluster(plan.setup, plan.tasks(done), scheduler)
        else:
            outcomes = run_in_pool(plan.setup, plan.tasks(done), jobs)
        faults: set[tuple[int, str]] = set()
        with closing(outcomes):
            for task, result in outcomes:
                writer.write(task, result)
                statuses[result.status] += 1
                made += 1
                on_count(made)
                fault = task.number * (result.status is Status.INVALID), result.reason
                if result.status in _FAULTS and fault not in faults:
                    faults.add(fault)
                    _log_fault(len(faults), f"{task.entry.place}: {result.reason}")
    return statuses


def _log_fault(number: int, message: str) -> None:
    if number <= _MOST_FAULTS_LOGGED:
        _log.warning("%s", message)
    elif number == _MOST_FAULTS_LOGGED + 1:
        _log.warning("there are more such runs: see the `reason` column of runs.csv")
