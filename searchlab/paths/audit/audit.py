"""Holds a heuristic's values against the true distances."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache
from heapq import heappush, heappushpop
from math import inf
from random import Random

from searchlab.core.arguments import whole_number
from searchlab.core.budget import Budget
from searchlab.core.errors import GaveUpError, SearchlabError, UsageError
from searchlab.engine.choice import INTERPRETED
from searchlab.paths.audit.distances import (
    Distances,
    Group,
    all_distances,
    moves_from,
    sampled_distances,
)
from searchlab.paths.audit.findings import Audit, Faults
from searchlab.paths.audit.watch import Watch
from searchlab.paths.catalogue import CATALOGUE
from searchlab.paths.instance import PathEntry, PathInstance
from searchlab.paths.moves import ROUNDING
from searchlab.paths.orders import AStar
from searchlab.paths.problem import State
from searchlab.paths.space import FARTHEST, Adapted, Estimate
from searchlab.running.plugins import describe
from searchlab.running.progress_bar import progress_bar

MAX_STATES = 500_000

_DEFAULT = "the problem's own h"
_MOST_SHOWN = 5


def audit_heuristic(
    heuristic: object, entries: Sequence[PathEntry], most_states: int, seed: int, budget: Budget
) -> Audit:
    """Each goal gets an equal share of the states."""
    name, estimate_for = _heuristic(heuristic)
    most_states, seed = whole_number("max_states", most_states, 1), whole_number("seed", seed, None)
    by_goal: dict[Hashable, list[PathInstance]] = {}
    places: dict[Hashable, str] = {}
    for entry in entries:
        problem = entry.valid()
        places.setdefault(goal := problem.destination(), entry.place)
        if fault := problem.space(estimate_for(problem)).why_unsearchable():
            raise UsageError(fault)
        by_goal.setdefault(goal, []).append(problem)
    if name == _DEFAULT and (own := estimate_for(problem).__name__) in problem.heuristics:
        name = f"{own}, the default,"
    groups, random = list(by_goal.values()), Random(f"{seed}")
    with progress_bar(None, "states") as on_count:
        watch = Watch(budget, on_count)
        tally = _Tally(places if len(groups) > 1 else {}, most_states, watch)
        try:
            for group, distances in _distances(groups, most_states, random, watch, tally):
                tally.add(group[0], estimate_for(group[0]), distances)
        except SearchlabError:
            raise
        except (Exception, SystemExit) as error:
            raise UsageError(f"the problem failed: {describe(error)}") from error
    limit = watch.cause() or "--max-states"
    if not tally.states:
        raise GaveUpError(f"no true distance was found: give an easier start, or raise {limit}")
    return Audit(
        name,
        "" if tally.is_whole else limit,
        seed,
        *(tally.goals, tally.states, tally.moves, tally.farthest),
        tally.ratio_sum / tally.ratios if tally.ratios else None,
        *(worst.faults() for worst in (tally.overestimates, tally.inconsistencies, tally.nonzero)),
    )


def _distances(
    groups: Sequence[Group], most_states: int, random: Random, watch: Watch, tally: "_Tally"
) -> Iterator[tuple[Group, Distances]]:
    """Of every state, for the goals where they fit; then a sample for the others."""
    too_large = []
    for group in groups:
        if distances := all_distances(group, most_states // len(groups), watch):
            yield group, distances
        else:
            too_large.append(group)
    if too_large:
        tally.is_whole = False
        samples = sampled_distances(too_large, most_states, random, watch)
        yield from zip(too_large, samples, strict=True)


def _heuristic(wanted: object) -> tuple[str, Callable[[PathInstance], Estimate]]:
    """From a function, a heuristic's name, or a strategy that has one."""
    if callable(wanted) and not isinstance(wanted, type):
        return getattr(wanted, "__name__", "the heuristic"), lambda problem: Adapted(wanted)
    is_default = (
        isinstance(wanted, str) and wanted in ("default", "h") and wanted not in CATALOGUE.plugins
    )
    strategy = CATALOGUE.resolve(AStar if is_default else wanted)
    if "heuristic" not in strategy.roles:
        raise UsageError(f"{strategy.name} uses no heuristic: name one, or `default`")
    name = strategy.heuristic_part.name if strategy.heuristic_part else _DEFAULT
    return name, lambda problem: strategy.estimate_on(problem, INTERPRETED)


class _Worst:
    """Counts faults, and keeps the largest; of equal ones, the nearest to a goal."""

    def __init__(self) -> None:
        self._count, self._kept = 0, list[tuple[float, float, int, str]]()

    def add(
        self, excess: float, distance: float, words: Callable[..., str], *facts: object
    ) -> None:
        self._count += 1
        rank = round(excess, 9), -distance, -self._count
        if len(self._kept) < _MOST_SHOWN:
            heappush(self._kept, (*rank, words(*facts)))
        elif rank > self._kept[0][:3]:
            heappushpop(self._kept, (*rank, words(*facts)))

    def faults(self) -> Faults:
        return Faults(self._count, [case[-1] for case in sorted(self._kept, reverse=True)])


class _Tally:
    def __init__(self, places: Mapping[Hashable, str], most_moves: int, watch: Watch) -> None:
        """`places` say where each goal comes from."""
        self._places, self._most_moves = places, most_moves
        self._watch, self.is_whole = watch, True
        self.goals = self.states = self.moves = self.ratios = 0
        self.farthest = self.ratio_sum = 0.0
        self.overestimates, self.inconsistencies, self.nonzero = _Worst(), _Worst(), _Worst()

    def add(self, problem: PathInstance, estimate: Estimate, distances: Distances) -> None:
        self._problem = problem
        self._space = space = problem.space(estimate)

        @cache
        def h(state: State) -> float:
            try:
                return space.h(state)
            except (Exception, SystemExit) as error:
                raise UsageError(
                    f"the heuristic failed at {self._label(state)}: {describe(error)}"
                ) from error

        self.goals += bool(distances)
        for state, distance in distances.items():
            if self.states and not self._watch.allows(1):
                self.is_whole = False
                return
            self.states += 1
            here = h(state)
            if here > distance * ROUNDING:
                self.overestimates.add(here - distance, distance, self._over, state, here, distance)
            if here and not distance and space.is_goal(state):
                self.nonzero.add(here, 0, self._over, state, here, 0)
            if 0 < distance < inf:
                self.ratios, self.ratio_sum = self.ratios + 1, self.ratio_sum + here / distance
                self.farthest = max(self.farthest, distance)
            for child, cost in moves_from(space, state, self._most_moves):
                self.moves += 1
                if here > (cost + (there := h(child))) * ROUNDING + space.rounding_of_h():
                    move = state, here, child, there, cost
                    self.inconsistencies.add(here - cost - there, distance, self._falls, *move)

    def _over(self, state: State, h: float, distance: float) -> str:
        truth = f"the true distance is {_shown(distance)}{self._goal()}"
        return f"{self._label(state)}: h = {_shown(h)}, but {truth}"

    def _falls(self, state: State, h: float, child: State, child_h: float, cost: float) -> str:
        return (
            f"{self._label(state)}: h = {_shown(h)}, but a move of cost {_shown(cost)} leads to "
            f"{self._label(child)}, where h = {_shown(child_h)}{self._goal()}"
        )

    def _label(self, state: State) -> str:
        return " ".join(self._problem.label(self._space.decode(state)).splitlines())

    def _goal(self) -> str:
        place = self._places.get(self._problem.destination()) if self._places else None
        return f" (for the goal of {place})" if place else ""


def _shown(number: float) -> str:
    return "infinity" if number >= FARTHEST else f"{number:.{7 if number % 1 else 15}g}"
