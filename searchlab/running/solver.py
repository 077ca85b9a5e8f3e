"""Solves instances with one strategy, on the engine that suits it."""

import logging
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from searchlab.core.arguments import whole_number
from searchlab.core.budget import Budget
from searchlab.core.entry import BaseEntry
from searchlab.core.errors import CannotCompileError
from searchlab.core.instance import Instance
from searchlab.core.result import FINISHED, BaseResult, OnProgress, Status
from searchlab.engine.choice import COMPILED, INTERPRETED, Engine, check_engine, may_compile, usable
from searchlab.engine.sources import draws_on_chance
from searchlab.running.family import Family
from searchlab.running.program import BaseProgram
from searchlab.running.runner import Runner
from searchlab.running.strategy import BaseStrategy
from searchlab.running.supervisor import FIRST_REPORT_SECONDS

_MOST_RUNNERS = 12
_WARM_UP = Budget(0.1, 200)
# A stall makes a short run look long, so few steps count as short too.
_SHORT_SECONDS, _FEW_STEPS, _LONGEST_STALL = 0.01, 5000, 0.25
_STALL_FACTOR = 1.25


@dataclass(frozen=True)
class Setup:
    """All that a worker needs to make any of the runs."""

    family: Family
    strategies: Sequence[BaseStrategy]
    budget: Budget
    engine: str = "auto"
    """auto, compiled or python. Code that cannot be compiled is interpreted."""
    seed: int = 0
    problem_code: Mapping[str, object] = field(default_factory=dict)
    """The classes of users' problems, by name."""
    draws: bool = False
    """Whether the results will be drawn."""
    is_timed: bool = False
    """Whether the times will be compared."""

    def __post_init__(self) -> None:
        check_engine(self.engine)
        object.__setattr__(self, "seed", whole_number("seed", self.seed, None))
        for strategy in self.strategies:
            strategy.usable_engines(self.engine)  # Refuses before anything is run or stored.

    def users_code(self, strategy: BaseStrategy) -> dict[str, object]:
        return {**self.problem_code, **strategy.users_code()}

    def is_random(self, strategy: BaseStrategy) -> bool:
        return strategy.follows_seed() or any(map(draws_on_chance, self.problem_code.values()))

    def only(self, strategies: Sequence[BaseStrategy]) -> "Setup":
        return replace(self, strategies=strategies)

    def solver(self, strategy: BaseStrategy | None = None) -> "Solver":
        """For that strategy, or the first."""
        return Solver(self, strategy or self.strategies[0])


class _TakeOver(Exception):
    """Ends a trial, since the compiled engine is ready."""


class Solver:
    def __init__(self, setup: Setup, strategy: BaseStrategy) -> None:
        self.setup, self.strategy, engine = setup, strategy, setup.engine
        self.is_plugin = bool(setup.users_code(strategy))
        self._runners: dict[tuple[Hashable, Engine], tuple[Runner, Engine]] = {}
        self._prepared: set[Hashable] = set()
        self._notices: set[str] = set()
        engines = strategy.usable_engines(engine)
        self._has_choice = len(engines) > 1
        if self._has_choice and (engine == "python" or not may_compile()):
            engines = (INTERPRETED,)
        self._engine = engines[-1]
        self._allowance = FIRST_REPORT_SECONDS if engine == "auto" and len(engines) > 1 else 0.0

    def is_prepared(self, instance: Instance) -> bool:
        return instance.runner_key() in self._prepared

    def prepare(self, instance: Instance) -> str:
        """Compile and warm up ahead of the first run, and name the engine that will make it."""
        runner, engine = self._runner(
            instance, INTERPRETED if self._tries_interpreter(instance) else self._engine
        )
        if not instance.why_invalid():
            self._prepared.add(instance.runner_key())
            if not self.is_plugin:
                runner.run(instance, _WARM_UP, 0, None)
        return engine.name

    def solve(self, entry: BaseEntry[Instance], on_progress: OnProgress = None) -> BaseResult:
        if entry.instance is None:
            return self.setup.family.result(Status.INVALID, entry.reason)
        result = self.search(entry.instance, on_progress)
        return self.checked(entry.instance, result) if self.is_in_doubt(result) else result

    def search(
        self, instance: Instance, on_progress: OnProgress = None, seed: int | None = None
    ) -> BaseResult:
        budget, seed = self.setup.budget, self.setup.seed if seed is None else seed
        if reason := instance.why_invalid():
            return self.setup.family.result(Status.INVALID, reason)
        for notice in self.strategy.notices_on(instance):
            logging.getLogger("searchlab").warning("%s", notice)
        if self._tries_interpreter(instance):
            with suppress(_TakeOver):
                return self._trial(instance, seed, on_progress)
        runner, engine = self._runner(instance, self._engine)
        try:
            result = runner.run(instance, budget, seed, on_progress)
        except CannotCompileError as error:
            runner, engine = self._runner(instance, INTERPRETED)
            result = runner.run(instance, budget, seed, on_progress)
            if result.status is not Status.ERROR:  # Else that says what went wrong.
                self._give_notice(error, instance)
        # Users' Python may remember its last run, and so be quicker, or count otherwise.
        may_repeat = not self.is_plugin or engine is COMPILED
        if self.setup.is_timed and may_repeat and _is_short(result):
            again = runner.run(instance, budget, seed, None)
            is_same = (again.status, again.steps) == (result.status, result.steps)
            if is_same and _STALL_FACTOR * (again.seconds or 0) < (result.seconds or 0):
                result.seconds = again.seconds
        return result

    def _tries_interpreter(self, instance: Instance) -> bool:
        """Not where starting again would run a plug-in's side effects twice."""
        return self._allowance > 0 and (instance.may_restart or not self.is_plugin)

    def _trial(self, instance: Instance, seed: int, on_progress: OnProgress) -> BaseResult:
        """Interprets until the first report, and beyond it if the search cannot be compiled."""

        def hand_over() -> None:
            if self._allowance > 0:
                self._allowance = 0
                if self._runner(instance, self._engine)[1] is COMPILED:
                    raise _TakeOver

        def listen(progress: Any) -> object:
            hand_over()
            return on_progress and on_progress(progress)

        runner = self._runner(instance, INTERPRETED)[0]
        result = runner.run(instance, self.setup.budget, seed, listen)
        if result.status is Status.TIMEOUT:
            hand_over()
        self._allowance -= result.seconds or 0
        return result

    def _give_notice(self, error: CannotCompileError, instance: Instance) -> None:
        if str(error) not in self._notices:
            self._notices.add(str(error))
            # A problem's fault is one line, however many strategies meet it.
            is_problems = instance.may_restart and not self.strategy.users_code()
            subject = "the search" if is_problems else self.strategy.name
            logging.getLogger("searchlab").warning("%s, so %s runs interpreted", error, subject)

    def is_in_doubt(self, result: BaseResult) -> bool:
        """A plug-in that prunes too much proves nothing."""
        return result.status is Status.UNSOLVABLE and self.strategy.may_lose_solutions()

    def checked(self, instance: Instance, result: BaseResult) -> BaseResult:
        truth = self.setup.family.second_opinion(instance)
        if isinstance(self.strategy, BaseProgram):  # It may say so whenever it is stuck.
            return result if truth is Status.UNSOLVABLE else replace(result, status=Status.GAVE_UP)
        if truth is not Status.SOLVED:
            if truth is Status.UNSOLVABLE or self.setup.family.trusts_unchecked:
                return result
            reason = "the search found no solution, and a bounded search could not confirm that"
            return replace(result, status=Status.GAVE_UP, reason=reason)
        names = ", ".join(self.strategy.users_code())
        reason = f"{names} lost a solution: the search found none, but the puzzle has one"
        return replace(result, status=Status.ERROR, reason=reason)

    def _runner(self, instance: Instance, engine: Engine) -> tuple[Runner, Engine]:
        key = instance.runner_key(), engine
        if key not in self._runners:
            try:
                if self._has_choice:
                    engine = usable(engine)
                runner = self.strategy.make_runner(instance, engine)
                runner.draws, runner.is_quiet = self.setup.draws, self.setup.is_timed
                self._runners[key] = runner, engine
            except CannotCompileError as error:
                self._give_notice(error, instance)
                self._runners[key] = self._runner(instance, INTERPRETED)
            for oldest in list(self._runners)[:-_MOST_RUNNERS]:
                del self._runners[oldest]
                self._prepared.discard(oldest[0])
        return self._runners[key]


def _is_short(result: BaseResult) -> bool:
    longest = _LONGEST_STALL if (result.steps or 0) < _FEW_STEPS else _SHORT_SECONDS
    return result.status in FINISHED and (result.seconds or 0) < longest
