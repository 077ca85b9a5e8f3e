"""searchlab count"""

from collections.abc import Sequence
from contextlib import closing
from typing import cast

import click

from searchlab.cli import options, outputs, printing
from searchlab.core.budget import SOLVE_TIMEOUT, Budget
from searchlab.csp.result import BoardResult
from searchlab.experiment.stream import solve_stream
from searchlab.kinds.choice import choose_kind


@click.command(
    cls=options.Reading,
    short_help="Count each puzzle's solutions.",
    epilog="Example: searchlab count puzzles.txt --limit 1000",
)
@options.files("[FILE]...")
@options.number("--limit", 2, "Stop at this many; 0 lifts it.")
@options.budgets(SOLVE_TIMEOUT)
@options.engine
@options.jobs
@options.plugins
@options.problem
def command(
    files: Sequence[str],
    limit: int,
    budget: Budget,
    engine: str,
    jobs: int,
    plugins: Sequence[str],
    problem: str | None,
    **given: object,
) -> int:
    """Print each puzzle's number of solutions, up to the limit. 1 means that it is unique."""
    kind = choose_kind(files, problem, given)
    setup = kind.setup([kind.family().catalogue.counter(limit)], budget, engine)
    sources, status = options.sources_to_solve(kind, files), 0
    outputs.check_not_reading_back(outputs.inputs_of(kind, sources, plugins))
    with closing(solve_stream(setup, options.open_inputs(kind, sources), jobs)) as outcomes:
        for task, outcome in outcomes:
            result = cast(BoardResult, outcome)
            printing.write(f"{result.status if result.solutions is None else result.solutions}\n")
            if result.solutions is None:
                printing.tell(task.entry, result.reason)
                status = 1
    return status
