"""Whether a plan can add its runs to a folder's: it may have more of anything, but not less."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from searchlab.core.entry import BaseEntry
from searchlab.experiment.manifest import (
    Manifest,
    described_inputs,
    family_in,
    numbering_of,
    shares_seed,
)
from searchlab.experiment.plan import Plan

_MAY_GROW = ("shuffles", "repeats", "seeds")


def changes(stored: Manifest, wanted: Manifest, plan: Plan) -> Iterator[str]:
    """What forbids it, edits to plug-ins aside."""
    if family_in(stored) != family_in(wanted):
        yield f"its problems were {family_in(stored)} and are now {family_in(wanted)}"
        return
    for name, now in wanted["options"].items():
        before = stored["options"][name]
        if name == "strategies":
            fits = set(before) <= set(now)
        else:
            fits = before <= now if name in _MAY_GROW else before == now
        if not fits:
            yield f"{name} was {_shown(before)} and is now {_shown(now)}"
    if not stored["inputs"].keys() <= wanted["inputs"].keys():
        before, now = (_shown(list(manifest["inputs"])) for manifest in (stored, wanted))
        yield f"the inputs were {before} and are now {now}"
    yield from _names_taken_or_freed(stored, plan)
    what = (
        "the instances, goal or moves of" if plan.setup.family.schema.quality else "the puzzles in"
    )
    old, new = _parted(stored, plan)
    inputs = described_inputs(plan.setup.family, old) if new else wanted["inputs"]
    for source, given in inputs.items():
        if given != stored["inputs"][source]:
            yield f"{what} {source} changed"


def _names_taken_or_freed(stored: Manifest, plan: Plan) -> Iterator[str]:
    """A plug-in may have a built-in's name, and then the name alone does not say what ran."""
    family, before = plan.setup.family, stored["plugins"].keys()
    ran = (s for s in plan.setup.strategies if s.name in stored["options"]["strategies"])
    now = {name for strategy in ran for name in family.users_code(strategy)}
    for name in sorted((before ^ now) & family.catalogue.built_in.keys()):
        kinds = ("a plug-in", "built in") if name in before else ("built in", "a plug-in")
        yield f"{name} was {kinds[0]} and is now {kinds[1]}"


def outdated(stored: Manifest, wanted: Manifest, plan: Plan) -> dict[str, list[str]]:
    """The strategies that call a plug-in which has changed since their runs, with those."""
    changed = {
        name
        for name, digest in stored["plugins"].items()
        if wanted["plugins"].get(name, digest) != digest
    }
    calls = {s.name: plan.setup.family.users_code(s) for s in plan.setup.strategies}
    return {
        name: sorted(changed & code.keys()) for name, code in calls.items() if changed & code.keys()
    }


def continuing(stored: Manifest, plan: Plan) -> Plan:
    """The plan, with the stored instances first, so that they keep their numbers and seeds."""
    old, new = _parted(stored, plan)
    # Format 1 does not say, but it was made in the order of its command.
    order = stored.get("order") or numbering_of(old)
    if "order" not in stored and list(dict(order)) != list(stored["inputs"]):
        order = [(source, given["puzzles"]) for source, given in stored["inputs"].items()]
    waiting = {source: deque(e for e in old if e.source == source) for source in stored["inputs"]}
    entries = [waiting[source].popleft() for source, count in order for _ in range(count)]
    return replace(plan, entries=entries + new, shares_seed=shares_seed(stored))


def grown(stored: Manifest, wanted: Manifest, plan: Plan) -> Manifest:
    """A plug-in keeps its old digest for as long as the folder has the runs that it made."""
    kept = {key: stored[key] for key in ("format_version", "created", "versions", "machine")}
    if shares_seed(stored) and plan.seeds > 1:
        kept |= {"format_version": wanted["format_version"], "shared_seed": True}
    plugins = wanted["plugins"] | stored["plugins"]
    return stored | wanted | kept | {"order": numbering_of(plan.entries), "plugins": plugins}


def _parted(stored: Manifest, plan: Plan) -> tuple[list[BaseEntry[Any]], list[BaseEntry[Any]]]:
    """From each source, as many entries as are stored; and the rest."""
    left = Counter({source: given["puzzles"] for source, given in stored["inputs"].items()})
    old, new = list[BaseEntry[Any]](), list[BaseEntry[Any]]()
    for entry in plan.entries:
        left[entry.source] -= 1
        (new if left[entry.source] < 0 else old).append(entry)
    return old, new


def _shown(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value).removesuffix(".0")
