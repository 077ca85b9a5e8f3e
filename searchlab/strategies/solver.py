"""Solves puzzles with one strategy, on the engine that suits it."""

import logging
from dataclasses import replace

from searchlab.core.arguments import whole_number
from searchlab.core.budget import Budget
from searchlab.core.check import find_clash
from searchlab.core.errors import CannotCompileError, UsageError
from searchlab.core.geometry import Geometry
from searchlab.core.puzzle import Puzzle
from searchlab.core.result import Result, Status
from searchlab.engine.choice import COMPILED, INTERPRETED, Engine, check_engine
from searchlab.strategies.dlx import DLX
from searchlab.strategies.fast.strategy import Fast, FastRig
from searchlab.strategies.rig import OnProgress, Rig
from searchlab.strategies.strategy import Strategy, as_algorithm, users_code

# `auto` interprets for about a third of the time that loading the compiled engine takes.
_INTERPRETER_ALLOWANCE = 0.15
_AUDIT_BUDGET = Budget(timeout=5)

_log = logging.getLogger("searchlab")


class Solver:
    """`engine` is auto, compiled or python. Code that cannot be compiled is interpreted."""

    def __init__(self, strategy: Strategy, budget: Budget, engine: str, seed: int = 0) -> None:
        check_engine(engine)
        self.strategy, self.budget, self._seed = strategy, budget, whole_number("seed", seed, None)
        self.is_plugin = bool(users_code(strategy))
        self._rigs: dict[tuple[Geometry, Engine], Rig | FastRig] = {}
        self._is_fast = type(strategy) is Fast
        if self._is_fast and engine == "python":
            raise UsageError("fast needs the compiled engine: drop --engine python, or use dlx")
        compiles = engine != "python" and (self._is_fast or as_algorithm(strategy))
        self._engine = COMPILED if compiles else INTERPRETED
        # Plug-ins never switch engines: starting again would run their side effects twice.
        may_switch = engine == "auto" and not (self.is_plugin or self._is_fast)
        self._allowance = _INTERPRETER_ALLOWANCE if may_switch else 0.0

    def prepare(self, geometry: Geometry) -> str:
        """Compile and warm up ahead of the first puzzle, and name the engine that will run."""
        if self._allowance > 0:
            return INTERPRETED.name
        rig = self._rig(geometry, self._engine)
        if not self.is_plugin:
            rig.run(Puzzle(bytes(geometry.cell_count), geometry), Budget(0.1, 200), 0, None)
        return self._engine.name

    def solve(self, puzzle: Puzzle, on_progress: OnProgress = None) -> Result:
        result = self.search(puzzle, on_progress)
        return self.audit(puzzle, result) if self.needs_audit(result) else result

    def search(self, puzzle: Puzzle, on_progress: OnProgress = None) -> Result:
        if clash := find_clash(puzzle):
            return Result(Status.INVALID, clash)
        if self._allowance > 0:
            trial = replace(self.budget, timeout=min(self._allowance, self.budget.timeout or 1))
            result = self._rig(puzzle.geometry, INTERPRETED).run(puzzle, trial, self._seed, None)
            if result.status is not Status.TIMEOUT:
                self._allowance -= result.seconds or 0
                return result
            self._allowance = 0
        rig = self._rig(puzzle.geometry, self._engine)
        return rig.run(puzzle, self.budget, self._seed, on_progress)

    def needs_audit(self, result: Result) -> bool:
        return self.is_plugin and result.status is Status.UNSOLVABLE

    def audit(self, puzzle: Puzzle, result: Result) -> Result:
        """A plug-in that prunes too much proves nothing, so its `unsolvable` is put to dlx."""
        if Solver(DLX(), _AUDIT_BUDGET, "auto").solve(puzzle).status is not Status.SOLVED:
            return result
        names = ", ".join(users_code(self.strategy))
        reason = f"{names} lost a solution: the search found none, but the puzzle has one"
        return replace(result, status=Status.ERROR, reason=reason)

    def _rig(self, geometry: Geometry, engine: Engine) -> Rig | FastRig:
        if (geometry, engine) not in self._rigs:
            try:
                rig = FastRig() if self._is_fast else Rig(self.strategy, geometry, engine)
                self._rigs[geometry, engine] = rig
            except CannotCompileError as error:
                _log.warning("%s, so %s runs interpreted", error, self.strategy.name)
                self._engine = INTERPRETED
                return self._rig(geometry, INTERPRETED)
        return self._rigs[geometry, engine]
