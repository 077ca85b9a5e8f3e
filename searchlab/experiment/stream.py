"""Solves a stream of instances with one strategy, giving each result in order as it is ready."""

from collections.abc import Generator, Iterable
from typing import Any

from searchlab.core.entry import BaseEntry
from searchlab.core.result import OnProgress
from searchlab.experiment.plan import Setup, Task


def solve_stream(
    setup: Setup, entries: Iterable[BaseEntry[Any]], jobs: int = 1, on_progress: OnProgress = None
) -> Generator[tuple[Task, Any], None, None]:
    ((name, solver),) = setup.solvers().items()
    tasks = (
        Task(entry, entry.instance, name, number, setup.seed)
        for number, entry in enumerate(entries, 1)
    )
    if jobs > 1 or solver.is_plugin:  # A plug-in may hang or crash, so it gets its own process.
        from searchlab.experiment.workers.pool import run_in_pool

        yield from run_in_pool(setup, tasks, jobs, in_order=True, on_progress=on_progress)
        return
    for task in tasks:
        yield task, solver.solve(task.entry, on_progress)
