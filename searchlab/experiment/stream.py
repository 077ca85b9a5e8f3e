"""Solves a stream of puzzles with one strategy, giving each result in order as it is ready."""

from collections.abc import Generator, Iterable

from searchlab.core.result import Result, Status
from searchlab.experiment.plan import Setup, Task
from searchlab.formats.entry import Entry
from searchlab.strategies.rig import OnProgress
from searchlab.strategies.solver import Solver


def solve_stream(
    setup: Setup, entries: Iterable[Entry], jobs: int = 1, on_progress: OnProgress = None
) -> Generator[tuple[Task, Result], None, None]:
    ((name, solver),) = setup.solvers().items()
    tasks = (Task(entry, entry.puzzle, name, number) for number, entry in enumerate(entries, 1))
    if jobs > 1 or solver.is_plugin:  # A plug-in may hang or crash, so it gets its own process.
        from searchlab.experiment.pool import run_in_pool

        yield from run_in_pool(setup, tasks, jobs, in_order=True, on_progress=on_progress)
        return
    for task in tasks:
        yield task, solve_entry(solver, task.entry, on_progress)


def solve_entry(solver: Solver, entry: Entry, on_progress: OnProgress = None) -> Result:
    if entry.puzzle is None:
        return Result(Status.INVALID, entry.reason)
    return solver.solve(entry.puzzle, on_progress)
