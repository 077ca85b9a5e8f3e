"""Makes the runs of a plan that a folder does not yet hold."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from searchlab.core.arguments import whole_number
from searchlab.core.errors import UsageError
from searchlab.core.result import Status
from searchlab.core.shell import command_line
from searchlab.core.spelling import suggestion_or_choices
from searchlab.core.terminal import warn
from searchlab.experiment import growth
from searchlab.experiment.csv_checker import StoredRuns
from searchlab.experiment.describing import describe_plan
from searchlab.experiment.folder import (
    MANIFEST,
    appending,
    experiment_in,
    read_manifest,
    read_runs,
    start_experiment,
    write_manifest,
)
from searchlab.experiment.manifest import InputArguments, Manifest
from searchlab.experiment.plan import MAX_JOBS, Plan
from searchlab.experiment.preparing import build_tables
from searchlab.experiment.redoing import FINISHED, UNFINISHED, finish_redoing
from searchlab.experiment.workers.pool import run_in_pool

_MOST_FAULTS_LOGGED = 20
_FAULTS = (Status.INVALID, Status.ERROR)

_log = logging.getLogger("searchlab")


@dataclass(frozen=True)
class RunOptions:
    """How the runs are made, which is no part of what they are."""

    jobs: int = 1
    scheduler: str | None = None
    redo: Sequence[str] = ()
    """The strategies whose stored runs are to be made again."""
    on_count: Callable[[int], object] = lambda made: None
    """Hears how many of the plan's runs there are."""


def run_plan(
    plan: Plan, folder: Path, command: str, arguments: InputArguments, options: RunOptions
) -> Counter[Status]:
    """The caller holds the folder's lock."""
    whole_number("jobs", options.jobs, 1, MAX_JOBS)
    for name in (name for name in options.redo if name not in plan.names):
        raise UsageError(f"cannot redo {name!r}{suggestion_or_choices(name, plan.names)}")
    schema, wanted = plan.setup.family.schema, describe_plan(plan, command, arguments)
    finish_redoing(folder, schema)
    if stored := experiment_in(folder, schema):
        return _resume(plan, folder, stored, wanted, options)
    start_experiment(folder, wanted)
    return _make(plan, folder, read_runs(folder, schema, wanted), options)


def _resume(
    plan: Plan, folder: Path, stored: Manifest, wanted: Manifest, options: RunOptions
) -> Counter[Status]:
    _refuse_changes(folder, growth.changes(stored, wanted, plan))
    runs = read_runs(folder, plan.setup.family.schema, stored)
    plan = growth.continuing(stored, plan)
    if any(plan.entries[number - 1].line != line for number, line in runs.lines_in_input.items()):
        raise UsageError(
            f"the runs in {folder} are of other puzzles: name its inputs in their first order"
        )
    _refuse_changes(folder, growth.changed_problems(stored, plan, runs))
    edits = growth.edits(stored, wanted, plan, runs, options.redo)
    needed = [name for name in edits.strategies if name in stored.options.strategies]
    # A file that is named in the command is a submission, and its newest version is what counts.
    if resubmitted := [name for name in needed if wanted.own_searches.get(name)]:
        _log.info("running again what has changed: %s", ", ".join(resubmitted))
        options = replace(options, redo=[*options.redo, *resubmitted])
    if set(needed) - set(options.redo):
        raise UsageError(_redo_advice(folder, wanted, edits, [*options.redo, *needed]))
    for section in ("versions", "machine"):
        if getattr(stored, section) != getattr(wanted, section):
            message = "%s was started with other %s details, so its times may not compare"
            _log.warning(message, folder, section.rstrip("s"))
    if runs.statuses:
        _log.info("resuming %s: it has %d of %d runs", folder, len(runs.statuses), plan.run_count)
    again = {*options.redo, *edits.strategies}
    kept = {key: status for key, status in runs.statuses.items() if key[-1] not in again}
    others = plan.only(set(plan.names) - again)
    manifest = growth.grown(stored, wanted, plan, edits.plugins)
    if len(kept) < others.run_count:
        write_manifest(folder, replace(manifest, start_times=[*stored.start_times, wanted.created]))
    elif manifest != stored:
        write_manifest(folder, manifest)
    statuses = _make(others, folder, runs._replace(statuses=kept), options)
    if again:
        onward = replace(options, on_count=lambda made: options.on_count(others.run_count + made))
        statuses += _redo(plan.only(again), folder, wanted, onward)
    return statuses


def _refuse_changes(folder: Path, changes: Iterable[str]) -> None:
    if changed := "; ".join(changes):
        raise UsageError(
            f"{folder} holds another experiment: {changed}. "
            "Choose a new --out, or undo the change to resume. To grow it, name all of its "
            "strategies and puzzles, and then the new ones"
        )


def _redo_advice(folder: Path, wanted: Manifest, edits: growth.Edits, strategies: list[str]) -> str:
    sort = "program" if edits.plugins <= wanted.programs.keys() else "plug-in"
    cause = f"the code of the {sort} {', '.join(sorted(edits.plugins))} changed"
    if edits.evidence:
        cause = f"some code or data seems to have changed, since {edits.evidence[0]}"
    names = ",".join(dict.fromkeys(strategies))
    if wanted.command.startswith("searchlab compare"):
        cure = f"run `{wanted.command} {command_line(['--out', str(folder), '--redo', names])}`"
    else:
        cure = f"add redo={names!r}"
    return f"{cause}: choose a new --out or, to make only the runs that use it again, {cure}"


def _redo(plan: Plan, folder: Path, outer: Manifest, options: RunOptions) -> Counter[Status]:
    inner, schema = folder / UNFINISHED, plan.setup.family.schema
    manifest = replace(describe_plan(plan, "", outer.arguments), start_times=outer.start_times)
    inner.mkdir(exist_ok=True)
    earlier = read_manifest(inner) if (inner / MANIFEST).exists() else None
    if earlier and _is_same_redo(earlier, manifest, plan, inner):
        times = [*earlier.start_times, *manifest.start_times]
        write_manifest(inner, replace(manifest, start_times=times))
    else:
        start_experiment(inner, manifest)
    statuses = _make(plan, inner, read_runs(inner, schema, manifest), options)
    inner.rename(folder / FINISHED)
    finish_redoing(folder, schema)
    return statuses


def _is_same_redo(earlier: Manifest, wanted: Manifest, plan: Plan, inner: Path) -> bool:
    for part in ("options", "shared_seed", "order"):
        if getattr(earlier, part) != getattr(wanted, part):
            return False
    runs = read_runs(inner, plan.setup.family.schema, earlier)
    if any(growth.changes(earlier, wanted, plan)) or any(
        growth.changed_problems(earlier, plan, runs)
    ):
        return False
    return not growth.edits(earlier, wanted, plan, runs).strategies


def _make(plan: Plan, folder: Path, stored: StoredRuns, options: RunOptions) -> Counter[Status]:
    statuses, made = Counter(stored.statuses.values()), len(stored.statuses)
    options.on_count(made)
    if made >= plan.run_count:
        return statuses
    _prepare(plan, folder)
    if options.scheduler:
        from searchlab.experiment.workers.cluster import run_on_cluster

        outcomes = run_on_cluster(plan.setup, plan.tasks(stored.statuses), options.scheduler)
    else:
        outcomes = run_in_pool(plan.setup, plan.tasks(stored.statuses), int(options.jobs))
    faults: set[int | str] = set()
    with appending(folder, plan, stored) as writer, closing(outcomes):
        for task, result in outcomes:
            writer.write(task, result)
            statuses[result.status] += 1
            options.on_count(made := made + 1)
            # Each invalid instance, and each strategy's first error.
            fault = task.number if result.status is Status.INVALID else task.strategy
            if result.status in _FAULTS and fault not in faults:
                faults.add(fault)
                _log_fault(len(faults), f"{task.entry.place}: {result.reason}")
    return statuses


def _prepare(plan: Plan, folder: Path) -> None:
    """A map that has been timed keeps its figure, as a run does."""
    manifest = read_manifest(folder)
    records = dict(manifest.preparations)
    for name, made in build_tables(plan).items():
        old = {one.key: one.seconds for one in records.get(name, ())}
        records[name] = [replace(one, seconds=old.get(one.key, one.seconds)) for one in made]
    if records != manifest.preparations:
        write_manifest(folder, replace(manifest, preparations=records))


def _log_fault(number: int, message: str) -> None:
    if number <= _MOST_FAULTS_LOGGED:
        warn(message)
    elif number == _MOST_FAULTS_LOGGED + 1:
        _log.warning("there are more such runs: see the `reason` column of runs.csv")
