"""searchlab STRATEGY [FILE ...]"""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from typing import Any

import click

from searchlab.cli import options, printing
from searchlab.cli.main import COMMANDS
from searchlab.core.budget import SOLVE_TIMEOUT
from searchlab.core.errors import UsageError
from searchlab.core.result import Status
from searchlab.core.spelling import suggestion
from searchlab.experiment.plan import Setup
from searchlab.experiment.runs_csv import RunWriter
from searchlab.experiment.stream import solve_stream
from searchlab.formats.entry import Entry
from searchlab.formats.text import expand
from searchlab.strategies.registry import resolve
from searchlab.strategies.strategy import Strategy


@click.command(epilog="Example: searchlab mrv+lcv+lookahead puzzles.txt --stats")
@click.argument("strategy")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@options.output_format
@click.option("--stats", is_flag=True, help="Show each puzzle's time and counts.")
@click.option("--progress", is_flag=True, help="Show the board during a long search.")
@click.option("--csv", metavar="PATH", help="Write a row for each puzzle.")
@options.budgets(SOLVE_TIMEOUT)
@options.engine
@options.jobs
@options.seed
@options.plugins
@options.reading
def command(strategy: str, files: tuple[str, ...], **given: Any) -> int:
    """Solve puzzles from files, bundled sets or standard input.

    STRATEGY is a name from `searchlab list`, or an order and parts joined by +.
    """
    options.load_plugins(given)
    setup = Setup([_strategy(strategy)], options.budget_from(given), given["engine"], given["seed"])
    setup.solvers()
    items = options.open_inputs(files, given)
    options.check_not_input(given["csv"], [*files, *given["plugin"]] if files else [])
    return 0 if _solve_each(setup, expand(items), given) else 1


def _strategy(spelling: str) -> Strategy:
    try:
        return resolve(spelling)
    except UsageError:
        if cure := suggestion(spelling, COMMANDS, cutoff=0.75):
            raise UsageError(f"unknown command {spelling!r}{cure}") from None
        raise


def _solve_each(setup: Setup, entries: Iterable[Entry], given: dict[str, Any]) -> bool:
    display, all_solved = printing.ProgressDisplay(), True
    with ExitStack() as stack:
        writer = None
        if given["csv"]:
            writer = RunWriter(stack.enter_context(open(given["csv"], "wb", buffering=0)))
            writer.write_header()
        outcomes = solve_stream(
            setup, entries, given["jobs"], display if given["progress"] else None
        )
        for task, result in stack.enter_context(closing(outcomes)):
            display.clear()
            if writer:
                writer.write(task, result)
            printing.write(printing.laid_out(result.solution or result.status, given["layout"]))
            if result.status is not Status.SOLVED:
                all_solved = False
                printing.tell(task.entry, result.reason)
            if given["stats"] and result.seconds is not None:
                printing.tell(task.entry, printing.stats(task.entry, result))
    return all_solved
