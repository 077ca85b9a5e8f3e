"""The runs that an experiment consists of."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from searchlab.core.arguments import whole_number
from searchlab.core.budget import Budget
from searchlab.core.check import find_clash
from searchlab.core.errors import UsageError
from searchlab.core.puzzle import Puzzle
from searchlab.core.spelling import suggestion_or_choices
from searchlab.experiment.shuffle import permuted, shuffled
from searchlab.formats.entry import Entry
from searchlab.strategies.registry import StrategyLike, ablations, resolve
from searchlab.strategies.solver import Solver
from searchlab.strategies.strategy import Strategy

DEFAULT_STRATEGIES = ("bfs", "dfs", "astar", "mrv", "mrv+lcv+lookahead")

RunKey = tuple[int, int, int, str]
"""A puzzle's number, the shuffle, the repeat, and the strategy's name."""


class Task(NamedTuple):
    entry: Entry
    puzzle: Puzzle | None
    """The entry's puzzle after shuffling, or None if it has none."""
    strategy: str
    number: int
    shuffle: int = 0
    repeat: int = 0


@dataclass(frozen=True)
class Setup:
    """All that a worker needs to make any of the runs."""

    strategies: Sequence[Strategy]
    budget: Budget
    engine: str
    seed: int = 0

    def solvers(self) -> dict[str, Solver]:
        return {s.name: Solver(s, self.budget, self.engine, self.seed) for s in self.strategies}


@dataclass(frozen=True)
class Plan:
    entries: Sequence[Entry]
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

    def tasks(self, done: Container[RunKey]) -> Iterator[Task]:
        orders = self._orders()
        for number, entry in enumerate(self.entries, 1):
            for shuffle, repeat in self._variants(entry):
                if repeat == 0:
                    puzzle = entry.puzzle and shuffled(entry.puzzle, self.setup.seed, shuffle)
                for name in next(orders):
                    if (number, shuffle, repeat, name) not in done:
                        yield Task(entry, puzzle, name, number, shuffle, repeat)

    def _orders(self) -> Iterator[list[str]]:
        """Random, then reversed: on one puzzle, a search runs faster after one like it."""
        random, names = Random(self.setup.seed), self.names
        while True:
            order = permuted(random, names)
            yield from (order, order[::-1])

    def _variants(self, entry: Entry) -> list[tuple[int, int]]:
        variants = [(s, r) for s in range(self.shuffles + 1) for r in range(self.repeats)]
        # A clash is reported once, where the user put it.
        is_invalid = len(variants) > 1 and (entry.puzzle is None or find_clash(entry.puzzle))
        return variants[:1] if is_invalid else variants


def timed_setup(strategies: Sequence[Strategy], budget: Budget, engine: str, seed: int) -> Setup:
    """A comparison never changes engine midway, so there `auto` means compiled."""
    engine = "compiled" if engine == "auto" else engine
    return Setup(strategies, budget, engine, whole_number("seed", seed, None))


def choose_strategies(
    wanted: StrategyLike | Sequence[StrategyLike] | None,
    baseline: StrategyLike | None,
    ablate: str | None,
) -> tuple[list[Strategy], str]:
    """The strategies to run, and the baseline's name. A baseline that is not among them joins."""
    if isinstance(wanted, str):
        wanted = [name.strip() for name in wanted.split(",") if name.strip()]
    elif isinstance(wanted, Strategy | type):
        wanted = [wanted]
    if wanted is None:
        wanted = () if ablate else DEFAULT_STRATEGIES
    if not isinstance(ablate, str | None):
        raise UsageError("ablate takes a strategy's spelling, such as 'mrv+lcv+lookahead'")
    items = [*([ablate, *ablations(ablate)] if ablate else ()), *wanted]
    strategies = [resolve(item) for item in dict.fromkeys(items)]
    if baseline is not None and not (isinstance(baseline, str) and baseline in _names(strategies)):
        standard = resolve(baseline)
        baseline = standard.name
        strategies = strategies if baseline in _names(strategies) else [standard, *strategies]
    names = _names(strategies)
    if not names:
        raise UsageError("name at least one strategy")
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UsageError(f"two strategies are named {twice!r}: give each its own `name`")
    return strategies, names[0] if baseline is None else str(baseline)


def _names(strategies: Sequence[Strategy]) -> list[str]:
    return [strategy.name for strategy in strategies]


def check_baseline(baseline: str, names: Sequence[str]) -> None:
    if baseline not in names:
        cure = suggestion_or_choices(baseline, names)
        raise UsageError(f"the baseline {baseline!r} was not run{cure}")
