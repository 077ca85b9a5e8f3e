"""The runs that an experiment consists of."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from searchlab.core.arguments import whole_number
from searchlab.core.budget import Budget
from searchlab.core.chance import permuted
from searchlab.core.entry import BaseEntry
from searchlab.core.errors import UsageError
from searchlab.core.spelling import suggestion_or_choices
from searchlab.running.catalogue import BaseStrategy, StrategyLike
from searchlab.running.family import Family
from searchlab.running.solver import Solver

RunKey = tuple[int, int, int, str]
"""An instance's number, the shuffle, the repeat, and the strategy's name."""


class Task(NamedTuple):
    entry: BaseEntry[Any]
    instance: Any
    """The entry's instance after shuffling, or None if it has none."""
    strategy: str
    number: int
    shuffle: int = 0
    repeat: int = 0


@dataclass(frozen=True)
class Setup:
    """All that a worker needs to make any of the runs."""

    family: Family[Any]
    strategies: Sequence[BaseStrategy]
    budget: Budget
    engine: str
    seed: int = 0

    def solvers(self) -> dict[str, Solver]:
        settings = self.budget, self.engine, self.seed
        return {s.name: Solver(self.family, s, *settings) for s in self.strategies}


@dataclass(frozen=True)
class Plan:
    entries: Sequence[BaseEntry[Any]]
    setup: Setup
    baseline: str
    shuffles: int = 0
    repeats: int = 1

    def __post_init__(self) -> None:
        for name, least in (("shuffles", 0), ("repeats", 1)):
            object.__setattr__(self, name, whole_number(name, getattr(self, name), least))
        if not self.entries:
            raise UsageError("there are no puzzles to compare on")
        self.setup.solvers()  # Refuses a bad engine before anything is stored.

    @property
    def names(self) -> list[str]:
        return _names(self.setup.strategies)

    @cached_property
    def run_count(self) -> int:
        return sum(len(self._variants(entry)) for entry in self.entries) * len(self.names)

    def get_ready(self) -> None:
        family = self.setup.family
        instances = (entry.instance for entry in self.entries if entry.instance is not None)
        for instance in {family.layout(instance): instance for instance in instances}.values():
            for strategy in self.setup.strategies:
                family.get_ready(strategy, instance)

    def tasks(self, done: Container[RunKey]) -> Iterator[Task]:
        orders = self._orders()
        for number, entry in enumerate(self.entries, 1):
            for shuffle, repeat in self._variants(entry):
                if shuffle == 0:
                    instance = entry.instance
                elif repeat == 0:
                    instance = self.setup.family.shuffled(entry.instance, self.setup.seed, shuffle)
                for name in next(orders):
                    if (number, shuffle, repeat, name) not in done:
                        yield Task(entry, instance, name, number, shuffle, repeat)

    def _orders(self) -> Iterator[list[str]]:
        """Random, then reversed: on one instance, a search runs faster after one like it."""
        random, names = Random(self.setup.seed), self.names
        while True:
            order = permuted(random, names)
            yield from (order, order[::-1])

    def _variants(self, entry: BaseEntry[Any]) -> list[tuple[int, int]]:
        variants = [(s, r) for s in range(self.shuffles + 1) for r in range(self.repeats)]
        flaw = self.setup.family.flaw
        # A flaw is reported once, where the user put it.
        is_invalid = len(variants) > 1 and (entry.instance is None or flaw(entry.instance))
        return variants[:1] if is_invalid else variants


def choose_strategies(
    family: Family[Any],
    wanted: StrategyLike | Sequence[StrategyLike] | None,
    baseline: StrategyLike | None = None,
    ablate: str | None = None,
) -> tuple[list[Any], str]:
    """The strategies to run, and the baseline's name. A baseline that is not among them joins."""
    catalogue = family.catalogue
    if isinstance(wanted, str):
        wanted = [name.strip() for name in wanted.split(",") if name.strip()]
    elif isinstance(wanted, BaseStrategy | type):
        wanted = [wanted]
    if wanted is None:
        wanted = () if ablate else family.default_strategies
    if not isinstance(ablate, str | None):
        raise UsageError(f"ablate takes a strategy's spelling, such as {catalogue.example!r}")
    items = [*([ablate, *catalogue.ablations(ablate)] if ablate else ()), *wanted]
    strategies = [catalogue.resolve(item) for item in dict.fromkeys(items)]
    if baseline is not None and not (isinstance(baseline, str) and baseline in _names(strategies)):
        standard = catalogue.resolve(baseline)
        baseline = standard.name
        strategies = strategies if baseline in _names(strategies) else [standard, *strategies]
    names = _names(strategies)
    if not names:
        raise UsageError("name at least one strategy")
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UsageError(f"two strategies are named {twice!r}: give each its own `name`")
    return strategies, names[0] if baseline is None else str(baseline)


def _names(strategies: Sequence[BaseStrategy]) -> list[str]:
    return [strategy.name for strategy in strategies]


def check_baseline(baseline: str, names: Sequence[str]) -> None:
    if baseline not in names:
        cure = suggestion_or_choices(baseline, names)
        raise UsageError(f"the baseline {baseline!r} was not run{cure}")
