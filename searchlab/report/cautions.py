"""What a reader must know before trusting a comparison."""

from collections.abc import Iterator

from searchlab.core.budget import SYSTEM_LIMIT
from searchlab.core.result import Status
from searchlab.report.cheapest import costs_of, is_beaten, is_cheapest
from searchlab.report.numbers import listed
from searchlab.report.study import INSTANCE, Study

_AUDIT = "Its heuristic may overestimate: run `searchlab audit {}` on the same inputs"
_REPLAY = "Replay it beside astar, to see where they part"


def cautions(study: Study, planned_runs: int) -> Iterator[str]:
    runs, outcomes, schema = study.runs, study.outcomes, study.schema
    if len(runs) < planned_runs:
        yield (
            f"only {len(runs):,} of {planned_runs:,} runs are made: "
            "repeat the compare command with the same --out to make the rest"
        )
    if study.runs.attrs.get("is_joined") and outcomes.groupby(INSTANCE).size().nunique() > 1:
        yield "not every strategy ran on every puzzle: only the verdicts keep to those in common"
    if runs["time_limit"].nunique() > 1 or len(runs.attrs.get("limits", ())) > 1:
        yield "the experiments had different limits, so their coverage may not compare"
    if invalid := runs["number"][runs["status"] == Status.INVALID].nunique():
        yield f"invalid puzzles are left out of all statistics: there are {invalid:,}"
    if len(refused := runs[runs["reason"].astype(str).str.endswith(SYSTEM_LIMIT)]):
        first = refused.iloc[0]
        yield (
            f"the system's limit on memory, not the budget, ended {len(refused):,} of the runs: "
            f"{first['strategy']} {first['reason']}"
        )
    originals = outcomes[outcomes["shuffle"] == 0].drop_duplicates("number")
    least = outcomes.groupby("number")[[*filter(None, [schema.cost_metric]), "steps"]].min()
    if schema.instance_columns:
        likeness = originals[list(schema.instance_columns)]
    else:  # A row lacks some of its instance, but its results tell.
        likeness = originals.set_index("number")[["puzzle"]].join(least)
    if copies := int(likeness.duplicated().sum()):
        yield f"puzzles that repeat an earlier one count again, as if new: there are {copies:,}"
    interpreted = outcomes["strategy"][outcomes["engine"] == "python"].unique()
    # A user's own search is expected to be.
    if set(interpreted) - set(study.own_searches) and (outcomes["engine"] == "compiled").any():
        yield (
            f"{listed(list(interpreted), 5)} ran interpreted and the rest compiled, so only one "
            "side's times are ranked: use --engine python to time them all alike"
        )
    if study.programs and not study.has_only_programs:
        yield (
            "a program's time is its whole process's, and a strategy's is its search alone, "
            "so the two kinds are judged and ranked apart"
        )
    if names := runs.attrs.get("sharing_a_seed"):
        yield (
            "this folder gives every puzzle the same seed. Where "
            f"a strategy makes random choices, as {names[0]} may, the runs are not independent, "
            "and a verdict may be false: compare again with a new --out"
        )
    if len(starts := runs.attrs.get("start_times", ())) > 1:
        first, last = (moment[:16].replace("T", " ") for moment in (min(starts), max(starts)))
        when = first if first == last else f"{first} to {last}"
        yield (
            f"the times were taken on {len(starts)} occasions (from {when} UTC), "
            "and the machine's speed may have differed: the counts are not affected"
        )
    yield from _unlike_steps(study)
    yield from _not_optimal(study)
    yield from _same_steps(study)


def _unlike_steps(study: Study) -> Iterator[str]:
    counting = set(study.outcomes["strategy"][study.outcomes["steps"].notna()])
    local = [name for name in study.runs.attrs.get("local_strategies", ()) if name in counting]
    if local and counting - {*local}:
        yield (
            f"a step of {listed(local, 99)} is a move tried on a full board, not a value placed in "
            "a search tree, so steps say little against the other strategies: compare their times"
        )
    for order, step in study.schema.unlike_steps.items():
        own = sorted(name for name in counting if order in name.lower().split("+"))
        if own and counting - {*own}:
            yield f"a step of {listed(own, 99)} is {step}: against the others, compare times"


def _not_optimal(study: Study) -> Iterator[str]:
    if not study.schema.cost_metric:
        return
    runs = study.outcomes.assign(cost=costs_of(study))
    is_claimed = runs["strategy"].isin(study.runs.attrs.get("optimal_strategies", ()))
    for name, own in runs[is_claimed & is_beaten(study)].groupby("strategy", sort=False):
        run = own.iloc[0]
        rival = runs[runs["number"] == run["number"]].sort_values("cost", kind="stable").iloc[0]
        yield (
            f"{name} should be optimal, but found a costlier path on {own['number'].nunique():,} "
            f"of the puzzles: on {run['source']}:{run['line']}, {run['cost']:.6g} where "
            f"{rival['strategy']} found {rival['cost']:.6g}. "
            + (_REPLAY if name in study.own_searches else _AUDIT.format(name))
        )
    if len(above := runs[is_claimed & ~is_beaten(study) & (is_cheapest(study) == 0)]):
        run = above.iloc[0]
        yield (
            f"{listed(list(above['strategy'].unique()), 5)} should be optimal, but found a "
            f"costlier path on {above['number'].nunique():,} of the puzzles: on "
            f"{run['source']}:{run['line']}, {run['cost']:.6g} where the file gives "
            f"{run['optimal']:.6g}. The file may mean another goal; or a heuristic may "
            f"overestimate: run `searchlab audit {run['strategy']}` on the same inputs"
        )


def _same_steps(study: Study) -> Iterator[str]:
    finished = study.outcomes[study.outcomes["finished"]]
    steps = finished.pivot(index=INSTANCE, columns="strategy", values="steps")

    def are_alike(first: str, second: str) -> bool:
        both = steps[[first, second]].dropna()
        return len(both) > 0 and bool((both[first] == both[second]).all())

    groups: list[list[str]] = []
    # Users' own searches often should be the same as ours, or as one another.
    for name in (n for n in study.strategies if n in steps and n not in study.own_searches):
        if group := next((g for g in groups if all(are_alike(name, other) for other in g)), None):
            group.append(name)
        else:
            groups.append([name])
    when = " here, as happens when all moves cost the same" if study.schema.cost_metric else ""
    # The defaults are known to differ.
    for group in (g for g in groups if len(g) > 1 and not set(g) <= set(study.schema.defaults)):
        yield (
            f"{listed([study.labels[name] for name in group], 99)} took the same steps on "
            f"every puzzle that {'both' if len(group) == 2 else 'they'} finished: "
            f"they may be the same search{when}"
        )
