"""Has the strategies make their tables before the workers start, and notes what that took."""

from collections import defaultdict
from collections.abc import Hashable
from copy import copy

from searchlab.core.instance import Instance
from searchlab.core.shared import Shared
from searchlab.experiment.manifest import Prepared
from searchlab.experiment.plan import Plan


def build_tables(plan: Plan) -> dict[str, list[Prepared]]:
    """For each strategy, a record for each map or goal that it prepares for."""
    examples, spans = dict[Hashable, Instance](), defaultdict[Hashable, list[tuple[int, int]]](list)
    for number, entry in enumerate(plan.entries, 1):
        if entry.instance is not None:
            maps = (data.digest for data in shared_by(entry.instance).values())
            examples[key := (entry.instance.runner_key(), *maps)] = entry.instance
            follows = spans[key] and spans[key][-1][1] == number - 1
            spans[key].append((spans[key].pop()[0] if follows else number, number))
    found: dict[str, list[Prepared]] = {name: [] for name in plan.names}
    for group, instance in examples.items():
        # On a copy of the map, or this process would keep the tables of every map.
        if shared := shared_by(instance):
            instance = copy(instance)
            vars(instance).update({name: copy(data) for name, data in shared.items()})
        for strategy in plan.setup.strategies:
            if made := strategy.build_tables(instance):
                names, keys, seconds, sizes, serves = zip(*made, strict=True)
                what, whole = " and ".join(names), " ".join(keys)
                found[strategy.name].append(
                    Prepared(what, whole, sum(seconds), sum(sizes), serves[0], spans[group])
                )
    return found


def shared_by(instance: Instance) -> dict[str, Shared]:
    """Its map or graph, if it has one, by the field's name."""
    fields = getattr(instance, "__dict__", {})
    return {name: value for name, value in fields.items() if isinstance(value, Shared)}
