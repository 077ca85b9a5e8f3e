"""Solves instances with one strategy, on the engine that suits it."""

import logging
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from searchlab.core.arguments import whole_number
from searchlab.core.budget import Budget
from searchlab.core.entry import BaseEntry
from searchlab.core.errors import CannotCompileError
from searchlab.core.result import BaseResult, OnProgress, Status
from searchlab.engine.choice import INTERPRETED, Engine, check_engine, may_compile, usable
from searchlab.running.catalogue import BaseStrategy
from searchlab.running.family import Family, Runner
from searchlab.running.program import BaseProgram

# `auto` interprets for about a third of the time that loading the compiled engine takes.
_INTERPRETER_ALLOWANCE = 0.15
_MOST_RUNNERS = 12
_WARM_UP = Budget(0.1, 200)


class Solver:
    """`engine` is auto, compiled or python. Code that cannot be compiled is interpreted."""

    def __init__(
        self,
        family: Family[Any],
        strategy: BaseStrategy,
        budget: Budget,
        engine: str,
        seed: int = 0,
    ) -> None:
        check_engine(engine)
        self.family, self.strategy, self.budget = family, strategy, budget
        self._seed, self.is_plugin = (
            whole_number("seed", seed, None),
            bool(family.users_code(strategy)),
        )
        self._runners: dict[tuple[Hashable, Engine], tuple[Runner, Engine]] = {}
        self._prepared: set[Hashable] = set()
        self._notices: set[str] = set()
        engines = family.engines(strategy, engine)
        self._has_choice = len(engines) > 1
        if self._has_choice and (engine == "python" or not may_compile()):
            engines = (INTERPRETED,)
        self._engine = engines[-1]
        # Plug-ins never switch engines: starting again would run their side effects twice.
        may_switch = engine == "auto" and len(engines) > 1 and not self.is_plugin
        self._allowance = _INTERPRETER_ALLOWANCE if may_switch else 0.0

    def is_prepared(self, instance: object) -> bool:
        return self.family.layout(instance) in self._prepared

    def prepare(self, instance: object) -> str:
        """Compile and warm up ahead of the first run, and name the engine that will make it."""
        runner, engine = self._runner(
            instance, INTERPRETED if self._allowance > 0 else self._engine
        )
        if not self.family.flaw(instance):
            self._prepared.add(self.family.layout(instance))
            if not self.is_plugin:
                runner.run(instance, _WARM_UP, 0, None)
        return engine.name

    def solve(self, entry: BaseEntry[Any], on_progress: OnProgress = None) -> Any:
        if entry.instance is None:
            return self.family.result(Status.INVALID, entry.reason)
        result = self.search(entry.instance, on_progress)
        return self.checked(entry.instance, result) if self.is_in_doubt(result) else result

    def search(
        self, instance: object, on_progress: OnProgress = None, seed: int | None = None
    ) -> BaseResult:
        seed = self._seed if seed is None else seed
        if flaw := self.family.flaw(instance):
            return self.family.result(Status.INVALID, flaw)
        if self._allowance > 0:
            trial = replace(self.budget, timeout=min(self._allowance, self.budget.timeout or 1))
            result = self._runner(instance, INTERPRETED)[0].run(instance, trial, seed, None)
            if result.status is not Status.TIMEOUT:
                self._allowance -= result.seconds or 0
                return result
            self._allowance = 0
        runner, _ = self._runner(instance, self._engine)
        return runner.run(instance, self.budget, seed, on_progress)

    def is_in_doubt(self, result: BaseResult) -> bool:
        """A plug-in that prunes too much proves nothing."""
        return self.is_plugin and result.status is Status.UNSOLVABLE

    def checked(self, instance: object, result: BaseResult) -> BaseResult:
        truth = self.family.second_opinion(instance)
        if isinstance(self.strategy, BaseProgram):  # It may say so whenever it is stuck.
            return result if truth is Status.UNSOLVABLE else replace(result, status=Status.GAVE_UP)
        if truth is not Status.SOLVED:
            return result
        names = ", ".join(self.family.users_code(self.strategy))
        reason = f"{names} lost a solution: the search found none, but the puzzle has one"
        return replace(result, status=Status.ERROR, reason=reason)

    def _runner(self, instance: object, engine: Engine) -> tuple[Runner, Engine]:
        key = self.family.layout(instance), engine
        if key not in self._runners:
            try:
                engine = usable(engine) if self._has_choice else engine
                self._runners[key] = self.family.runner(self.strategy, instance, engine), engine
            except CannotCompileError as error:
                if str(error) not in self._notices:
                    self._notices.add(str(error))
                    message = "%s, so %s runs interpreted"
                    logging.getLogger("searchlab").warning(message, error, self.strategy.name)
                self._runners[key] = self._runner(instance, INTERPRETED)
            for oldest in list(self._runners)[:-_MOST_RUNNERS]:
                del self._runners[oldest]
                self._prepared.discard(oldest[0])
        return self._runners[key]
