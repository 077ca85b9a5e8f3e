"""Makes the runs of a plan that a folder does not yet hold."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from searchlab.core.arguments import whole_number
from searchlab.core.errors import UsageError
from searchlab.core.result import Status
from searchlab.core.shell import command_line
from searchlab.core.spelling import suggestion_or_choices
from searchlab.experiment import growth, store
from searchlab.experiment.manifest import Manifest, describe_plan, occasions_in
from searchlab.experiment.plan import MAX_JOBS, Plan
from searchlab.experiment.redoing import MADE, MAKING, finish_redoing
from searchlab.experiment.stored_runs import StoredRuns, read_runs
from searchlab.experiment.workers.pool import run_in_pool

_MOST_FAULTS_LOGGED = 20
_FAULTS = (Status.INVALID, Status.ERROR)

_log = logging.getLogger("searchlab")


@dataclass(frozen=True)
class Making:
    """How the runs are made, which is no part of what they are."""

    jobs: int = 1
    scheduler: str | None = None
    redo: Sequence[str] = ()
    """The strategies whose stored runs are to be made again."""
    on_count: Callable[[int], object] = lambda made: None
    """Hears how many of the plan's runs there are."""


def run_plan(plan: Plan, folder: Path, command: str, making: Making) -> Counter[Status]:
    """The caller holds the folder's lock."""
    whole_number("jobs", making.jobs, 1, MAX_JOBS)
    for name in (name for name in making.redo if name not in plan.names):
        raise UsageError(f"cannot redo {name!r}{suggestion_or_choices(name, plan.names)}")
    schema, wanted = plan.setup.family.schema, describe_plan(plan, command)
    finish_redoing(folder, schema)
    if not (stored := store.experiment_in(folder, schema)):
        store.start(folder, wanted)
        return _make(plan, folder, StoredRuns([], {}, {}, 0, has_seed=True), making)
    again = _to_redo(stored, wanted, plan, folder, making.redo)
    runs = read_runs(folder / store.RUNS, schema, stored)
    plan = growth.continuing(stored, plan)
    if any(plan.entries[number - 1].line != line for number, line in runs.lines_in_input.items()):
        raise UsageError(
            f"the runs in {folder} are of other puzzles: name its inputs in their first order"
        )
    for section in ("versions", "machine"):
        if stored[section] != wanted[section]:
            message = "%s was started with other %s details, so its times may not compare"
            _log.warning(message, folder, section.rstrip("s"))
    if runs.statuses:
        _log.info("resuming %s: it has %d of %d runs", folder, len(runs.statuses), plan.run_count)
    kept = {key: status for key, status in runs.statuses.items() if key[-1] not in again}
    others, manifest = plan.only(set(plan.names) - again), growth.grown(stored, wanted, plan)
    if len(kept) < others.run_count:
        manifest["occasions"] = [*occasions_in(stored), wanted["created"]]
    if manifest != stored:
        store.write_manifest(folder, manifest)
    if manifest["format_version"] > 1 and not runs.has_seed:
        runs = store.add_seed_column(folder, schema, manifest, runs)
    statuses = _make(others, folder, runs._replace(statuses=kept), making)
    if again:
        onward = replace(making, on_count=lambda made: making.on_count(others.run_count + made))
        statuses += _redo(plan.only(again), folder, manifest, wanted["created"], onward)
    return statuses


def _to_redo(
    stored: Manifest, wanted: Manifest, plan: Plan, folder: Path, asked: Sequence[str]
) -> set[str]:
    """Refuses a plan whose runs could not stand beside the stored ones."""
    if changed := list(growth.changes(stored, wanted, plan)):
        raise UsageError(
            f"{folder} holds another experiment: {'; '.join(changed)}. "
            "Choose a new --out, or undo the change to resume. To grow it, name all of its "
            "strategies and puzzles, and then the new ones"
        )
    outdated = growth.outdated(stored, wanted, plan)
    needed = [name for name in outdated if name in stored["options"]["strategies"]]
    if set(needed) - set(asked):
        edited = sorted({code for name in needed for code in outdated[name]})
        kind = "program" if set(edited) <= wanted["programs"].keys() else "plug-in"
        command, names = wanted["command"], ",".join(dict.fromkeys([*asked, *needed]))
        cure = f"run `{command} {command_line(['--out', str(folder), '--redo', names])}`"
        cure = cure if command.startswith("searchlab compare") else f"add redo={names!r}"
        raise UsageError(
            f"the code of the {kind} {', '.join(edited)} changed: choose a new --out or, "
            f"to make only the runs that use it again, {cure}"
        )
    return {*asked, *outdated}


def _redo(
    plan: Plan, folder: Path, outer: Manifest, started: str, making: Making
) -> Counter[Status]:
    inner, schema = folder / MAKING, plan.setup.family.schema
    manifest = describe_plan(plan, "") | {
        key: outer[key] for key in ("format_version", "shared_seed") if key in outer
    }
    earlier = store.stored_manifest(inner) if (inner / store.MANIFEST).exists() else {}
    is_resumed = all(
        earlier.get(key) == manifest[key]
        for key in ("format_version", "options", "inputs", "order", "plugins")
    )
    manifest["occasions"] = [*(occasions_in(earlier) if is_resumed else ()), started]
    inner.mkdir(exist_ok=True)
    (store.write_manifest if is_resumed else store.start)(inner, manifest)
    statuses = _make(plan, inner, read_runs(inner / store.RUNS, schema, manifest), making)
    inner.rename(folder / MADE)
    finish_redoing(folder, schema)
    return statuses


def _make(plan: Plan, folder: Path, stored: StoredRuns, making: Making) -> Counter[Status]:
    statuses, made = Counter(stored.statuses.values()), len(stored.statuses)
    making.on_count(made)
    if made >= plan.run_count:
        return statuses
    plan.get_ready()
    if making.scheduler:
        from searchlab.experiment.workers.cluster import run_on_cluster

        outcomes = run_on_cluster(plan.setup, plan.tasks(stored.statuses), making.scheduler)
    else:
        outcomes = run_in_pool(plan.setup, plan.tasks(stored.statuses), int(making.jobs))
    faults: set[tuple[int, str]] = set()
    with store.appending(folder, plan, stored) as writer, closing(outcomes):
        for task, result in outcomes:
            writer.write(task, result)
            statuses[result.status] += 1
            making.on_count(made := made + 1)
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
