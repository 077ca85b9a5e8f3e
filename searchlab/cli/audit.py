"""searchlab audit"""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import cast

import click

from searchlab.api.auditing import for_paths
from searchlab.cli import options, printing
from searchlab.core.budget import MAX_MEMORY, SOLVE_TIMEOUT, Budget
from searchlab.core.errors import UsageError
from searchlab.kinds.choice import choose_kind
from searchlab.paths.audit.audit import MAX_STATES, audit_heuristic
from searchlab.paths.instance import PathEntry


@click.command(
    cls=options.Reading,
    short_help="Check a heuristic against true distances.",
    epilog="Example: searchlab audit manhattan mazes --moves 8",
)
@click.argument("heuristic")
@options.files("[FILE|SET]...")
@options.number("--max-states", MAX_STATES, "Check a larger space by a sample.", least=1)
@options.number("--timeout", SOLVE_TIMEOUT, "Time in all; 0 lifts it.", metavar="SECONDS")
@options.number("--max-memory", MAX_MEMORY, "Memory in all; 0 lifts it.", metavar="MIB")
@options.seed
@options.plugins
@options.problem
def command(
    heuristic: str,
    files: Sequence[str],
    max_states: int,
    timeout: float,
    max_memory: float,
    seed: int,
    plugins: Sequence[str],
    problem: str | None,
    **given: object,
) -> int:
    """Check a heuristic against true distances. The exit status is 1 if it is not admissible.

    HEURISTIC is a name from `searchlab list`, or `default` for the problem's own.
    """
    kind, budget = for_paths(choose_kind(files, problem, given)), Budget(timeout, 0, max_memory)
    with redirect_stdout(sys.stderr):  # A plug-in may print.
        entries = list(options.open_inputs(kind, options.sources_to_solve(kind, files)))
        for entry in entries:
            if entry.instance is None:
                printing.tell(entry, entry.reason)
        if not (valid := [entry for entry in entries if entry.instance is not None]):
            raise UsageError("there is no valid problem to audit on")
        audit = audit_heuristic(heuristic, cast(list[PathEntry], valid), max_states, seed, budget)
    print(audit)
    return int(not audit.admissible)
