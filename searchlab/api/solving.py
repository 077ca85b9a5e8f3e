"""Solving and counting, in the caller's own process."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, cast, overload

from searchlab.core.budget import MAX_MEMORY, SOLVE_TIMEOUT, Budget
from searchlab.core.errors import GaveUpError, InputError, UsageError
from searchlab.core.options import Options
from searchlab.core.result import BaseResult, OnProgress, Status
from searchlab.engine.choice import EngineName
from searchlab.kinds.choice import choose_kind, strategy_for
from searchlab.kinds.kind import Kind
from searchlab.running.solver import Solver
from searchlab.running.strategy import BaseStrategy, StrategyLike
from searchlab.sudoku.puzzle import Puzzle
from searchlab.sudoku.result import Result

if TYPE_CHECKING:
    from searchlab.paths import result as paths
    from searchlab.paths.problem import Problem

_MOST_IDLE_SOLVERS = 16
_idle: dict[object, Solver] = {}


@overload
def solve(puzzle: Puzzle | str, strategy: StrategyLike | None = ..., **options: Any) -> Result: ...


@overload
def solve(
    puzzle: "Problem", strategy: StrategyLike | None = ..., **options: Any
) -> "paths.Result": ...


@overload
def solve(puzzle: object, strategy: StrategyLike | None = ..., **options: Any) -> Result: ...


def solve(
    puzzle: object,
    strategy: StrategyLike | None = None,
    *,
    timeout: float = SOLVE_TIMEOUT,
    max_steps: int = 0,
    max_memory: float = MAX_MEMORY,
    engine: EngineName = "auto",
    seed: int = 0,
    progress: OnProgress = None,
    problem: object = None,
    **options: object,
) -> BaseResult:
    """Solve a Sudoku, by default with propagate; or a path problem, by default with astar.

    `progress` is called four times a second. The other keywords are the command's options.
    """
    if not (progress is None or callable(progress)):
        raise UsageError("progress must be a function that takes a Progress, such as print")
    kind, budget = choose_kind([puzzle], problem, options), Budget(timeout, max_steps, max_memory)
    entry = kind.entry(puzzle)
    with solver_for(kind, strategy_for(kind, strategy), budget, engine, seed) as solver:
        return solver.solve(entry, progress)


def count(
    puzzle: object,
    limit: int = 2,
    *,
    timeout: float = SOLVE_TIMEOUT,
    max_steps: int = 0,
    max_memory: float = MAX_MEMORY,
    engine: EngineName = "auto",
    problem: object = None,
    **options: object,
) -> int:
    """The number of solutions, up to `limit`. Raises InputError or GaveUpError."""
    kind, budget = choose_kind([puzzle], problem, options), Budget(timeout, max_steps, max_memory)
    with solver_for(kind, kind.family().catalogue.counter(limit), budget, engine) as solver:
        result = cast(Result, solver.solve(kind.entry(puzzle)))
    if result.solutions is None:
        raise (InputError if result.status is Status.INVALID else GaveUpError)(result.reason)
    return result.solutions


@contextmanager
def solver_for(
    kind: Kind[Options], strategy: BaseStrategy, budget: Budget, engine: str, seed: int = 0
) -> Iterator[Solver]:
    """Reuses solvers, as making one costs more than an easy search. Plug-ins may have changed."""
    fresh = kind.setup([strategy], budget, engine, seed).solver()
    if fresh.is_plugin:
        yield fresh
        return
    key = type(kind), type(strategy), tuple(vars(strategy).items()), budget, engine, seed
    solver = _idle.pop(key, fresh)  # Taken out while in use, so no two threads share it.
    yield solver
    _idle[key] = solver
    for oldest in list(_idle)[:-_MOST_IDLE_SOLVERS]:
        _idle.pop(oldest, None)
