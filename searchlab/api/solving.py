"""Solving and counting, in the caller's own process."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, cast, overload

from searchlab.core.budget import MAX_MEMORY, SOLVE_TIMEOUT, Budget
from searchlab.core.entry import BaseEntry
from searchlab.core.errors import GaveUpError, InputError, UsageError
from searchlab.core.instance import Instance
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
_PLAIN = {str, int, float, type(None)}
# A solver is taken out of these while in use, so no two threads share it.
_idle: dict[object, Solver] = {}
_repeats: dict[object, tuple[Solver, object]] = {}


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
    # Working out what a call asks for takes longer than a good search, so a repeat skips that.
    call = type(puzzle), strategy, timeout, max_steps, max_memory, engine, seed
    is_plain = problem is None and not options and _PLAIN.issuperset(map(type, call[1:]))
    solver, names = _repeats.pop(call, (None, None)) if is_plain else (None, None)
    if solver and names == _plugin_names(solver):
        entry = BaseEntry(1, cast(Instance, puzzle))
    else:
        kind = choose_kind([puzzle], problem, options)
        budget, entry = Budget(timeout, max_steps, max_memory), kind.entry(puzzle)
        chosen = strategy_for(kind, strategy)
        if not (is_plain and entry.instance is puzzle):
            with solver_for(kind, chosen, budget, engine, seed) as solver:
                return solver.solve(entry, progress)
        solver = kind.setup([chosen], budget, engine, seed).solver()
        names = _plugin_names(solver)
    result = solver.solve(entry, progress)
    if not solver.is_plugin:
        _keep(_repeats, call, (solver, names))
    return result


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
    solver = _idle.pop(key, fresh)
    yield solver
    _keep(_idle, key, solver)


def _keep(idle: dict[object, Any], key: object, value: object) -> None:
    idle[key] = value
    for oldest in list(idle)[:-_MOST_IDLE_SOLVERS]:
        idle.pop(oldest, None)


def _plugin_names(solver: Solver) -> object:
    """A new one may take over a built-in name."""
    return list(solver.setup.family.catalogue.plugins)
