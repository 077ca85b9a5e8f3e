"""The runs that an experiment consists of."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, product
from math import prod
from random import Random
from typing import NamedTuple

from searchlab.core.arguments import whole_number
from searchlab.core.chance import derived_seed, permuted
from searchlab.core.entry import BaseEntry
from searchlab.core.errors import UsageError
from searchlab.core.instance import Instance
from searchlab.core.spelling import suggestion_or_choices
from searchlab.running.family import Family
from searchlab.running.program import BaseProgram
from searchlab.running.solver import Setup
from searchlab.running.strategy import BaseStrategy, StrategyLike

RunKey = tuple[int, int, int, int, str]
"""An instance's number, the shuffle, the repeat, which of its seeds, and the strategy's name."""

MAX_VARIANTS = 1_000_000
"""Of shuffles, of repeats and of seeds."""
MAX_RUNS = 20_000_000
MAX_JOBS = 1024
_MOST_NAMES = 1000


class Task(NamedTuple):
    entry: BaseEntry[Instance]
    instance: Instance | None
    """The entry's instance after shuffling, or None if it has none."""
    strategy: str
    number: int
    seed: int
    shuffle: int = 0
    repeat: int = 0


@dataclass(frozen=True)
class Plan:
    entries: Sequence[BaseEntry[Instance]]
    setup: Setup
    baseline: str
    shuffles: int = 0
    repeats: int = 1
    seeds: int = 1
    shares_seed: bool = False
    """Whether every instance's first seed is the same."""

    def __post_init__(self) -> None:
        for name, least in (("shuffles", 0), ("repeats", 1), ("seeds", 1)):
            object.__setattr__(
                self, name, whole_number(name, getattr(self, name), least, MAX_VARIANTS)
            )
        for strategy, entry in product(self.setup.strategies, self.entries):
            if entry.instance is not None and (reason := strategy.why_unsuited(entry.instance)):
                raise UsageError(f"{entry.place}: {reason}")
        if not self.entries:
            raise UsageError("there are no puzzles to compare on")
        if self.run_count > MAX_RUNS:
            raise UsageError(
                f"that makes {self.run_count:,} runs, but a comparison has at most {MAX_RUNS:,}: "
                "lower --shuffles, --repeats or --seeds, or split the inputs"
            )

    @property
    def names(self) -> list[str]:
        return _names(self.setup.strategies)

    @cached_property
    def run_count(self) -> int:
        each = len(self.names) + (self.seeds - 1) * len(self.randomised)
        variants = (self._variants(entry) for entry in self.entries)
        return sum(
            prod(map(len, v[:2])) * (each if len(v[2]) > 1 else len(self.names)) for v in variants
        )

    @cached_property
    def randomised(self) -> list[str]:
        return _names(list(filter(self.setup.is_random, self.setup.strategies)))

    @cached_property
    def users_code(self) -> dict[str, dict[str, object]]:
        """For each strategy, the plug-ins that it calls, by name."""
        return {s.name: self.setup.users_code(s) for s in self.setup.strategies}

    @property
    def order(self) -> list[tuple[str, int]]:
        sources = groupby(entry.source for entry in self.entries)
        return [(source, len(list(run))) for source, run in sources]

    def only(self, names: Container[str]) -> "Plan":
        strategies = [strategy for strategy in self.setup.strategies if strategy.name in names]
        return replace(self, setup=self.setup.only(strategies))

    def tasks(self, done: Container[RunKey]) -> Iterator[Task]:
        orders = self._orders()
        for number, entry in enumerate(self.entries, 1):
            for shuffle, repeat, draw in product(*self._variants(entry)):
                if repeat == draw == 0:
                    instance = self._instance(entry, shuffle)
                seed = seed_of(self.setup.seed, number, shuffle, draw, self.shares_seed)
                for name in next(orders):
                    is_due = draw == 0 or name in self.randomised
                    if is_due and (number, shuffle, repeat, draw, name) not in done:
                        yield Task(entry, instance, name, number, seed, shuffle, repeat)

    def task(self, key: RunKey) -> Task:
        number, shuffle, repeat, draw, name = key
        entry = self.entries[number - 1]
        seed = seed_of(self.setup.seed, number, shuffle, draw, self.shares_seed)
        return Task(entry, self._instance(entry, shuffle), name, number, seed, shuffle, repeat)

    def _instance(self, entry: BaseEntry[Instance], shuffle: int) -> Instance | None:
        if shuffle == 0 or entry.instance is None:
            return entry.instance
        return entry.instance.shuffled(self.setup.seed, shuffle)

    def _orders(self) -> Iterator[list[str]]:
        """Random, then reversed: on one instance, a search runs faster after one like it."""
        random, names = Random(self.setup.seed), self.names
        while True:
            order = permuted(random, names)
            yield from (order, order[::-1])

    def _variants(self, entry: BaseEntry[Instance]) -> tuple[range, range, range]:
        """Its shuffles, repeats and seeds. An invalid one is reported just once."""
        has_more = self.shuffles or self.repeats > 1 or self.seeds > 1
        if has_more and (entry.instance is None or entry.instance.why_invalid()):
            return range(1), range(1), range(1)
        return (
            range(self.shuffles + 1),
            range(self.repeats),
            range(self.seeds if self.randomised else 1),
        )


def seed_of(seed: int, number: int, shuffle: int, draw: int, is_shared: bool) -> int:
    """An instance's seeds are consecutive, so that no two are alike."""
    return seed if is_shared and draw == 0 else derived_seed(seed, number, shuffle) + draw


def choose_strategies(
    family: Family,
    wanted: StrategyLike | Sequence[StrategyLike] | None,
    baseline: StrategyLike | None = None,
    ablate: str | None = None,
) -> tuple[list[BaseStrategy], str]:
    """The strategies to run, and the baseline's name. A baseline that is not among them joins."""
    catalogue = family.catalogue
    if wanted is None:
        wanted = () if ablate else family.schema.defaults
    elif isinstance(wanted, str) or not isinstance(wanted, Iterable):
        wanted = [wanted]
    wanted = [
        one for item in wanted for one in (names_in(item) if isinstance(item, str) else [item])
    ]
    if not isinstance(ablate, str | None):
        raise UsageError(f"ablate takes a strategy's spelling, such as {catalogue.example!r}")
    items = [*([ablate, *catalogue.ablations(ablate)] if ablate else ()), *wanted]
    for item in items:
        if isinstance(item, BaseProgram) and not isinstance(item, catalogue.base):
            raise UsageError(f"a program can be compared only on {item.solves}")
    strategies = [
        catalogue.resolve(item)
        for at, item in enumerate(items)
        if not any(item is seen or (isinstance(item, str) and item == seen) for seen in items[:at])
    ]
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


def names_in(text: str) -> list[str]:
    """Commas part them, and braces hold alternatives: `a,b+{c,d}` is `a`, `b+c` and `b+d`."""
    example = "as in astar+weight={1,1.5,2}"
    if re.search("[{}]", re.sub(r"\{[^{}]*\}", "", text)):
        raise UsageError(f"the braces in {text!r:.80} must be in pairs, and not nested, {example}")
    names: list[str] = []
    for spelling in re.findall(r"(?:\{.*?\}|[^,])+", text, re.DOTALL):
        pieces = re.split("[{}]", spelling)  # Every other one was in braces.
        groups = [[choice.strip() for choice in piece.split(",")] for piece in pieces]
        if any("" in group for group in groups[1::2]):
            raise UsageError(
                f"a value is missing in the braces of {spelling!r:.80}: list them, {example}"
            )
        if len(names) + prod(map(len, groups)) > _MOST_NAMES:
            raise UsageError(f"{text!r:.80} makes more than {_MOST_NAMES:,} strategies: list fewer")
        names += filter(None, map("".join, product(*groups)))
    return names


def _names(strategies: Sequence[BaseStrategy]) -> list[str]:
    return [strategy.name for strategy in strategies]


def check_baseline(baseline: str, names: Sequence[str]) -> None:
    if baseline not in names:
        cure = suggestion_or_choices(baseline, names)
        raise UsageError(f"the baseline {baseline!r} was not run{cure}")
