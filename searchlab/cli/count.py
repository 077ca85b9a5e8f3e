"""searchlab count"""

from contextlib import closing
from typing import Any

import click

from searchlab.api.families import family_for
from searchlab.cli import options, outputs, printing
from searchlab.core.budget import SOLVE_TIMEOUT, Budget
from searchlab.core.errors import UsageError
from searchlab.experiment.plan import Setup
from searchlab.experiment.stream import solve_stream
from searchlab.sudoku.catalogue import SolutionCounter
from searchlab.sudoku.family import Sudoku


@click.command(epilog="Example: searchlab count puzzles.txt --limit 1000")
@options.files("[FILE]...")
@options.number("--limit", 2, "Stop at this many; 0 lifts it.")
@options.budgets(SOLVE_TIMEOUT)
@options.engine
@options.jobs
@options.reading
def command(files: tuple[str, ...], limit: int, **given: Any) -> int:
    """Print each puzzle's number of solutions, up to the limit. 1 means that it is unique."""
    family = family_for(files, given)
    if not isinstance(family, Sudoku):
        raise UsageError("count is for Sudoku only")
    setup = Setup(family, [SolutionCounter(limit)], Budget.of(given), given["engine"])
    outputs.check_not_reading_back(files, given)
    entries, status = options.open_inputs(family, files), 0
    with closing(solve_stream(setup, entries, given["jobs"])) as outcomes:
        for task, result in outcomes:
            printing.write(f"{result.status if result.solutions is None else result.solutions}\n")
            if result.solutions is None:
                printing.tell(task.entry, result.reason)
                status = 1
    return status
