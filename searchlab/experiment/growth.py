"""Whether a plan can add its runs to a folder's: it may have more of anything, but not less."""

from collections import Counter, deque
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from searchlab.core.entry import BaseEntry
from searchlab.core.instance import Instance
from searchlab.experiment.csv_checker import StoredRuns
from searchlab.experiment.describing import describe_inputs
from searchlab.experiment.manifest import Manifest
from searchlab.experiment.plan import Plan
from searchlab.experiment.recheck import differences, is_same, quickest

_MAY_GROW = ("shuffles", "repeats", "seeds")


def changes(stored: Manifest, wanted: Manifest, plan: Plan) -> Iterator[str]:
    """What forbids it, edits to plug-ins aside."""
    if stored.family != wanted.family:
        yield f"its problems were {stored.family} and are now {wanted.family}"
        return
    for name, now in vars(wanted.options).items():
        before = getattr(stored.options, name)
        if name == "strategies":
            fits = set(before) <= set(now)
        else:
            fits = before <= now if name in _MAY_GROW else before == now
        if not fits:
            yield f"{name} was {_shown(before)} and is now {_shown(now)}"
    if not stored.inputs.keys() <= wanted.inputs.keys():
        yield f"the inputs were {','.join(stored.inputs)} and are now {','.join(wanted.inputs)}"
    yield from _names_taken_or_freed(stored, plan)
    schema = plan.setup.family.schema
    what = "the puzzles in" if schema.instance_columns else "the instances or options of"
    can_check_rows = schema.instance_columns or plan.setup.problem_code
    old, new = _parted(stored, plan)
    for source, given in (describe_inputs(old) if new else wanted.inputs).items():
        before = stored.inputs[source]
        is_comparable = before.digest.version == given.digest.version or not can_check_rows
        is_edited = is_comparable and before.digest.value != given.digest.value
        if given.puzzles < before.puzzles:
            yield f"{source} gave {before.puzzles:,} and now gives only {given.puzzles:,}"
        elif is_edited:
            yield f"{what} {source} changed"


def changed_problems(stored: Manifest, plan: Plan, runs: StoredRuns) -> Iterator[str]:
    """Where digests of different versions differ, the stored rows must fit the instances."""
    schema = plan.setup.family.schema
    inputs = describe_inputs(plan.entries[: stored.instance_count])
    if all(inputs[name].digest.value == old.digest.value for name, old in stored.inputs.items()):
        return
    for key in runs.statuses:
        task, row = plan.task(key), runs.row(key)
        now = (task.instance.text(), *task.instance.details()) if task.instance else ("",)
        if not all(map(is_same, map(row.__getitem__, ("puzzle", *schema.details)), now)):
            yield f"the instance at {task.entry.place} changed"
            return
    if not schema.instance_columns:
        yield from differences(plan, runs, stored.options.strategies).values()


def _names_taken_or_freed(stored: Manifest, plan: Plan) -> Iterator[str]:
    """A plug-in may have a built-in's name, and then the name alone does not say what ran."""
    before = stored.plugins.keys()
    now = {name for ran in stored.options.strategies for name in plan.users_code.get(ran, ())}
    for name in sorted((before ^ now) & plan.setup.family.catalogue.built_in.keys()):
        kinds = ("a plug-in", "built in") if name in before else ("built in", "a plug-in")
        yield f"{name} was {kinds[0]} and is now {kinds[1]}"


class Edits(NamedTuple):
    plugins: set[str]
    strategies: list[str]
    """Those whose stored runs no longer hold."""
    evidence: list[str]


def edits(
    stored: Manifest, wanted: Manifest, plan: Plan, runs: StoredRuns, redone: Collection[str] = ()
) -> Edits:
    """Digests cannot see all that code reads, so its quickest stored runs are also made again.

    So are those of built-in strategies, if another version of searchlab made them.
    """
    pairs = {n: (old, wanted.plugins.get(n, old)) for n, old in stored.plugins.items()}
    differing = {name for name, (old, new) in pairs.items() if old.value != new.value}
    edited = {name for name in differing if pairs[name][0].version == pairs[name][1].version}
    is_older = stored.versions.get("searchlab") != wanted.versions["searchlab"]
    calls, ran = plan.users_code, {key[-1] for key in runs.statuses}
    unsure = [
        name
        for name, code in calls.items()
        if name in ran and name not in redone and (code or is_older) and not edited & code.keys()
    ]
    found = differences(plan, runs, unsure)
    for name in unsure:
        if differing & calls[name].keys() and not quickest(runs, name):
            found[name] = f"{name} has no stored run that can be checked"
    edited |= {plugin for name in found for plugin in calls[name]}
    outdated = [name for name, code in calls.items() if name in found or edited & code.keys()]
    return Edits(edited, outdated, list(found.values()))


def continuing(stored: Manifest, plan: Plan) -> Plan:
    """The plan, with the stored instances first, so that they keep their numbers and seeds."""
    old, new = _parted(stored, plan)
    waiting = {source: deque(e for e in old if e.source == source) for source in stored.inputs}
    # With no stored order, the plan's stands, unless it names the sources in another.
    if stored.order or list(dict.fromkeys(e.source for e in old)) != list(stored.inputs):
        order = stored.order or [(source, len(own)) for source, own in waiting.items()]
        old = [waiting[source].popleft() for source, count in order for _ in range(count)]
    return replace(plan, entries=old + new, shares_seed=stored.shared_seed)


def grown(stored: Manifest, wanted: Manifest, plan: Plan, edited: set[str]) -> Manifest:
    """A plug-in keeps its old digest for as long as the folder has the runs that it made."""
    return replace(
        wanted,
        created=stored.created,
        start_times=stored.start_times,
        shared_seed=stored.shared_seed,
        order=plan.order,
        plugins=stored.plugins | {n: d for n, d in wanted.plugins.items() if n not in edited},
        preparations=stored.preparations,
        versions=stored.versions,
        machine=stored.machine,
    )


def _parted(
    stored: Manifest, plan: Plan
) -> tuple[list[BaseEntry[Instance]], list[BaseEntry[Instance]]]:
    """From each source, as many entries as are stored; and the rest."""
    left = Counter({source: given.puzzles for source, given in stored.inputs.items()})
    old, new = list[BaseEntry[Instance]](), list[BaseEntry[Instance]]()
    for entry in plan.entries:
        left[entry.source] -= 1
        (new if left[entry.source] < 0 else old).append(entry)
    return old, new


def _shown(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value).removesuffix(".0")
